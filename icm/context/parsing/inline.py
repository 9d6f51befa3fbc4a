"""Code spans, comments and links inside a block, with their offsets.

markdown-it-py keeps no position for inline content, and findings and fixes need exact ones.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator

from msgspec import Struct

from icm.context.document import Block
from icm.text.backticks import Backticks

CODE = "\ue000"
"""Fills the place of a code span in `Inline.prose`."""

_OPENER = re.compile(r"\\[\\`<]|`+|<!--")
_LINK = re.compile(
    r"(?<!\\)\[(?P<label>(?>(?:[^\[\]\\]++|\\.|\[[^\[\]]*+\]){0,40}))\]\([ \n]{0,9}+"
    r"(?:<(?P<wrapped>[^<>\n]{1,999})>|(?P<plain>(?>(?:[^\s()]++|\([^\s()]*+\)){0,9}))"
    r"|(?P<spaced>[^\n()\"]{1,200}\.md))"
    r"(?:\s{1,9}(?:\"[^\"\n]{0,300}\"|'[^'\n]{0,300}'))?\s{0,9}\)"
)
_DEFINITION = re.compile(r"^ {0,3}\[(?!\^)([^\[\]\n]+)\]: +<?([^\s<>]+)>?(?: +\".*\")? *$", re.M)
_HTML_LINK = re.compile(r"<(a|img)\s[^<>]{0,300}?\b(?:href|src)=\"([^\"<>\n]+)\"")


class Span(Struct, gc=False):
    """A code span or a comment, by its offsets in the block."""

    start: int
    end: int
    text: str
    """The content, without the marks around it."""
    at: int
    """Where the content starts."""


class Link(Struct, gc=False):
    """A link, by its offsets in the block."""

    start: int
    end: int
    label: str
    target: str
    at: int
    """Where the target starts."""


class Inline:
    """One block as it stands in the file, from its first character of text."""

    def __init__(self, block: Block, lines: list[str]) -> None:
        self.block = block
        self.source = "\n".join(lines[block.line - 1 : block.end_line])[block.column - 1 :]
        self.code: list[Span] = []
        self.comments: list[Span] = []
        self.links: list[Link] = []
        self._line_starts = [0, *(found.end() for found in re.finditer("\n", self.source))]
        self.prose = self._without_code_and_comments()
        """The source at the same offsets, with code spans filled in and comments blanked."""
        if "]" in self.prose or "<" in self.prose:
            self.links = sorted(self._find_links(), key=lambda link: link.start)

    def position(self, offset: int) -> tuple[int, int]:
        row = bisect_right(self._line_starts, offset) - 1
        column = offset - self._line_starts[row] + (1 if row else self.block.column)
        return self.block.line + row, column

    def without(self, spans: list[tuple[int, int]], text: str, filler: str = " ") -> str:
        """`text`, which is the source or the prose, with those spans filled in."""
        parts, done = [], 0
        for start, end in sorted(spans):
            if start >= done:
                parts += [text[done:start], filler * (end - start)]
                done = end
        return "".join(parts) + text[done:]

    def _without_code_and_comments(self) -> str:
        source = self.source
        if "`" not in source and "<!--" not in source:
            return source
        backticks = Backticks(source)
        last_close, done = source.rfind("-->"), 0
        while opener := _OPENER.search(source, done):
            start, done = opener.span()
            if opener[0] == "<!--" and last_close >= done:
                end = source.index("-->", done)
                self.comments.append(Span(start, end + 3, source[done:end], done))
                done = end + 3
            elif opener[0][0] == "`":
                done = self._close_code(start, done, backticks.closer(start, done))
        prose = self.without([(span.start, span.end) for span in self.code], source, CODE)
        return self.without([(span.start, span.end) for span in self.comments], prose)

    def _close_code(self, start: int, inside: int, closer: int | None) -> int:
        if closer is None:
            return inside
        content = self.source[inside:closer]
        if self.block.kind == "table" and "\n" in content:
            return inside
        end = closer + inside - start
        at = inside + len(content) - len(content.lstrip())
        self.code.append(Span(start, end, content.strip(), at))
        return end

    def _find_links(self) -> Iterator[Link]:
        for found in _LINK.finditer(self.prose):
            group = next(g for g in ("wrapped", "plain", "spaced") if found[g] is not None)
            label = self.source[slice(*found.span("label"))]
            yield Link(*found.span(), label, found[group], found.start(group))
        for pattern in (_DEFINITION, _HTML_LINK):
            for found in pattern.finditer(self.prose):
                yield Link(*found.span(), found[1], found[2], found.start(2))
