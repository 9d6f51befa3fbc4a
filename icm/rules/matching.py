"""Finding forbidden text in a file, whatever its size, encoding or format."""

from __future__ import annotations

import codecs
import json
from collections.abc import Iterator
from unicodedata import normalize

from icm.light_typing import NamedTuple
from icm.rules.rulebook import Ban

_SNIFFED_BYTES = 8000  # as many as git looks at
MOST_AROUND = 80


class Match(NamedTuple):
    """One place where a ban's text stands."""

    path: str
    line: int
    column: int
    text: str
    whole_line: str
    start: int
    """Where `text` starts in `whole_line`. In a notebook, `column` also counts the JSON."""

    @property
    def before(self) -> str:
        return self.whole_line[max(self.start - MOST_AROUND, 0) : self.start]

    @property
    def after(self) -> str:
        end = self.start + len(self.text)
        return self.whole_line[end : end + MOST_AROUND]

    @property
    def excerpt(self) -> str:
        return f"{self.before}{self.text}{self.after}".strip()


class Source:
    """The text of one file. That of a notebook is its cells', and a binary file has none."""

    def __init__(self, path: str, content: bytes) -> None:
        self._path = path
        self._text = decode(path, content)
        self._cells = None
        if path.endswith(".ipynb"):
            from icm.rules.notebooks import cell_lines

            self._cells = cell_lines(self._text)
        if self._cells is not None:
            self._text = "\n".join(line.text for line in self._cells)
        self._text = normalize("NFC", self._text)  # an accent may be saved apart from its letter

    def matches(self, ban: Ban) -> list[Match]:
        text = self._text
        found: list[Match] = []
        line, line_start, seen, whole = 0, 0, 0, ""
        for start, end in _spans_of(ban, text):
            if passed := text.count("\n", seen, start):
                line, line_start = line + passed, text.rindex("\n", seen, start) + 1
            if passed or not found:  # the matches of one line share its text
                line_end = text.find("\n", start)
                whole = text[line_start : line_end if line_end >= 0 else None]
            seen, offset = start, start - line_start
            number, column = line + 1, offset + 1
            if self._cells:
                number, column = self._cells[line].number, self._cells[line].margin + column
            found.append(Match(self._path, number, column, text[start:end], whole, offset))
        return found


def decode(path: str, content: bytes) -> str:
    """A file's text, with `\\n` line ends; "" if it is binary."""
    if (encoding := encoding_of(path, content)) is None:
        return ""
    errors = "icm-western" if encoding.startswith("utf-8") else "replace"
    return content.decode(encoding, errors).replace("\r\n", "\n")


def encoding_of(path: str, content: bytes) -> str | None:
    """UTF-8, UTF-16 or UTF-32, as the first bytes show; None for a binary file."""
    encoding = json.detect_encoding(content)
    start = content[:_SNIFFED_BYTES].decode(encoding, "replace")
    if not encoding.startswith("utf-8"):
        return None if "\0" in start or "\ufffd" in start[:-1] else encoding
    if "\0" in start:
        from icm.repository.code import is_code

        return encoding if is_code(path) else None
    return encoding


def _as_western(error: UnicodeError) -> tuple[str, int]:
    """Bytes that are not UTF-8 are Windows-1252, in which `ação` is still that word."""
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("icm-western", _as_western)


def _spans_of(ban: Ban, text: str) -> Iterator[tuple[int, int]]:
    sought = normalize("NFC", ban.text)
    if ban.is_pattern:
        from icm.rules.patterns import compile_pattern

        yield from compile_pattern(sought).spans(text)
        return
    end = 0
    while (start := text.find(sought, end)) >= 0:
        end = start + len(sought)
        yield start, end
