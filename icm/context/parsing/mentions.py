"""The paths, commands and symbols that a block of prose names."""

import re
from collections.abc import Iterator

from icm.context.document import Claim, Reference, Symbol, SymbolKind
from icm.context.parsing.inline import CODE, Inline
from icm.context.parsing.pathlike import split_address, split_path
from icm.context.parsing.shell import SHELL_LANGUAGES, shell_references, shell_symbols

_IMPORT = re.compile(rf"(?<![^\s*_(])@((?:\\ |[^\s{CODE}])+)")
_WORD = re.compile(rf"[^\s{CODE}|\"“”‘’',;()]+")
_COMMENT = re.compile(r"(?:^|\s)(?:#|//|--|/?\*|<!--|\{/\*)\s")
_SHELL_COMMENT = re.compile(r"(?:^|\s)(?:#|//|←)\s")
_DOUBLE_BRACKETS = re.compile(
    rf"(?:(?P<file>#\[\[file:)|\[\[)(?P<name>[^\s\[\]|#:{CODE}][^\[\]|#:\n{CODE}]{{0,200}}+)"
    r"(?:[|#:][^\[\]\n]{0,200}+)?\]\]"
)
# A tool, a package, a skill or a slash command.
_PLAIN_WORD = re.compile(r"(?:@[a-z0-9-]+/|/)?[a-z][a-z0-9]*+(?>(?:[:-][a-z0-9]++)*)")
_QUALIFIED_NAME = re.compile(r"@?(?>(?:\w++(?:\.|::|#|->))*)\w+(?:\(.*\))?")
# Neither a file's name, nor part of a path or a pattern.
_IDENTIFIER = re.compile(
    r"(?<![\w/*<{-])[A-Za-z_][A-Za-z0-9_]*+(?![\w/*{-]|<\w+>$|\.[a-z]{1,4}(?![\w(]))"
)
_COMPOUND_NAME = re.compile(r"[A-Za-z0-9]__?[A-Za-z0-9]|[a-z][A-Z]|^_[a-zA-Z]{3}")
_SPACED_FOLDER = re.compile(r"\w[\w-]*+(?: \w[\w-]*+){1,4}/[\w/ -]++\.\w+")
_MOST_SPAN_CHARACTERS = 1000


def prose_references(
    inline: Inline, block: int, skipped: list[tuple[int, int]]
) -> Iterator[Reference]:
    """The references in a block of prose, outside the `skipped` spans of its citations."""
    links = [(link.start, link.end) for link in inline.links]
    open_prose = inline.without(skipped, inline.prose)
    unlinked = inline.without(links, open_prose)
    yield from _links(inline, block, open_prose)
    if "[[" in unlinked:
        yield from _double_brackets(inline, block, unlinked)
        unlinked = _DOUBLE_BRACKETS.sub(lambda found: " " * len(found[0]), unlinked)
    yield from _code_spans(inline, block, unlinked)
    yield from _words(inline, block, unlinked)


def prose_symbols(inline: Inline, block: int) -> Iterator[Symbol]:
    for span in inline.code:
        for name, at, kind, text in _names_in(span.text):
            yield Symbol(name, text, *inline.position(span.at + at), block, kind)


def comment_references(
    lines: list[str], first_line: int, block: int, language: str
) -> Iterator[Reference]:
    """The paths in a sample's comments. Only history can show that they are more than samples."""
    opener = _SHELL_COMMENT if language in SHELL_LANGUAGES else _COMMENT
    for number, line in enumerate(lines, first_line):
        if len(line) < _MOST_SPAN_CHARACTERS and (comment := opener.search(line)):
            for word in _WORD.finditer(line.replace("`", " "), comment.end()):
                text = word[0].rstrip(".:!?")
                if path := split_path(text):
                    yield Reference(
                        "comment", text, path[0], number, word.start() + 1, block, Claim.WEAK
                    )


def _names_in(text: str) -> Iterator[tuple[str, int, SymbolKind, str]]:
    """Each name in a code span, with its offset, its kind and the text that it is part of."""
    if len(text) > 200:
        return
    if _PLAIN_WORD.fullmatch(text):
        yield text, 0, "word", text
        return
    for found in shell_symbols([text.replace("\n", " ")], 0, 0):
        if found.kind != "code":
            yield found.name, found.column - 1, found.kind, found.text
    is_one_name = _QUALIFIED_NAME.fullmatch(text)
    for name in _IDENTIFIER.finditer(text):
        is_called = text.startswith("(", name.end()) and len(name[0]) > 3
        is_class = is_one_name and re.fullmatch(r"[A-Z][a-z]{4,}", name[0])
        if is_called or is_class or _COMPOUND_NAME.search(name[0]):
            yield name[0], name.start(), "code", text


def _links(inline: Inline, block: int, open_prose: str) -> Iterator[Reference]:
    for link in inline.links:
        is_open = open_prose[link.start] != " " and CODE not in link.target
        if is_open and (split := split_address(link.target)):
            position = inline.position(link.at)
            yield Reference("link", link.target, split[0], *position, block, Claim.PLAIN, split[1])


def _double_brackets(inline: Inline, block: int, unlinked: str) -> Iterator[Reference]:
    """Kiro's `#[[file:PATH]]`, which it loads, and `[[name]]`, a page of a wiki or a fact."""
    for found in _DOUBLE_BRACKETS.finditer(unlinked):
        text, position = found["name"].rstrip(), inline.position(found.start("name"))
        if found["file"]:
            yield Reference("link", text, text, *position, block, Claim.PLAIN)
        else:
            page = text if "." in text else f"{text}.md"
            yield Reference("wiki", text, page, *position, block, Claim.WEAK)


def _code_spans(inline: Inline, block: int, unlinked: str) -> Iterator[Reference]:
    for span in inline.code:
        if unlinked[span.start] != CODE or len(span.text) > _MOST_SPAN_CHARACTERS:
            continue
        line, column = inline.position(span.at)
        if path := split_path(span.text):
            yield Reference("code", span.text, path[0], line, column, block, Claim.PLAIN, path[1])
        elif re.search(r"\w[-/_]\n", span.text):
            continue  # a path that wraps, of which neither half is one
        elif " " in span.text or "\n" in span.text:
            # `área de carga/a.sql` has a command's shape; only history can show that it is a path.
            if _SPACED_FOLDER.fullmatch(span.text):
                yield Reference("code", span.text, span.text, line, column, block, Claim.WEAK)
            for reference in shell_references([span.text.replace("\n", " ")], 0, block):
                reference.line, reference.column = inline.position(span.at + reference.column - 1)
                yield reference


def _words(inline: Inline, block: int, unlinked: str) -> Iterator[Reference]:
    imports = list(_IMPORT.finditer(unlinked)) if "@" in unlinked else []
    for found in imports:
        text = found[0].rstrip("*_") if found[0].endswith(("**", "__")) else found[0]
        path, mark, anchor = text[1:].replace("\\ ", " ").partition("#")
        if path and len(text) < _MOST_SPAN_CHARACTERS:
            position = inline.position(found.start())
            yield Reference("import", text, path, *position, block, Claim.PLAIN, mark + anchor)
    for word in _WORD.finditer(inline.without([found.span() for found in imports], unlinked)):
        text = word[0]
        if ("/" not in text and "." not in text[:-1]) or len(text) > _MOST_SPAN_CHARACTERS:
            continue
        text = text.rstrip(".:!?")
        if emphasis := re.match(r"(\*\*|__|\*|_)(?!/)(.+?)[.:]?\1$", text):
            text = emphasis[2]
        elif text.count("**") == 1 and not re.search(r"^\*\*/|/\*\*(?:/|$)", text):
            text = text.strip("*").rstrip(".:")
        # Formatters escape a glob's stars, or take them for emphasis and write `_`.
        unescaped = text.replace("\\*_/_", "**/*").replace("\\*", "*").replace("\\_", "_")
        if split := split_path(unescaped):
            position = inline.position(word.start() + word[0].index(text))
            yield Reference("word", text, split[0], *position, block, Claim.PLAIN, split[1])
