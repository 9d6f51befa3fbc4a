"""An editor's text: icm counts characters from 1, and editors count their own units from 0."""

import re
from bisect import bisect_right
from itertools import accumulate

from lsprotocol import types
from pygls.workspace import PositionCodec

# Not `splitlines`, which also splits at a form feed.
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")


class Text:
    """One document, with conversions between icm's positions and the protocol's."""

    def __init__(self, source: str, codec: PositionCodec) -> None:
        self._lines = _LINE.findall(source)
        self._codec = codec

    def position(self, line: int, column: int) -> types.Position:
        text = self._line(line)
        before = text[: column - 1 + text.startswith("\ufeff")]
        return types.Position(line - 1, self._codec.client_num_units(before))

    def span(self, line: int, column: int, end_line: int, end_column: int) -> types.Range:
        """A finding's range. With no extent it is the rest of the line, to be underlined."""
        if (end_line, end_column) <= (line, column):
            end_line, end_column = line, len(self._line(line)) + 1
        return types.Range(self.position(line, column), self.position(end_line, end_column))

    def place(self, position: types.Position) -> tuple[int, int]:
        text = self._line(position.line + 1)
        ends = list(accumulate(map(self._codec.client_num_units, text)))
        column = bisect_right(ends, position.character) + 1
        return position.line + 1, column - text.startswith("\ufeff")

    def edit_to(self, source: str) -> types.TextEdit:
        """The edit that gives `source`, leaving out the lines that stay."""
        old, new = list(self._lines), _LINE.findall(source)
        first = 0
        while first < min(len(old), len(new)) and old[first] == new[first]:
            first += 1
        while min(len(old), len(new)) > first and old[-1] == new[-1]:
            del old[-1], new[-1]
        end = types.Position(len(old), 0)
        if old and not old[-1].endswith(("\r", "\n")):
            end = types.Position(len(old) - 1, self._codec.client_num_units(old[-1]))
        return types.TextEdit(types.Range(types.Position(first, 0), end), "".join(new[first:]))

    def _line(self, line: int) -> str:
        return "".join(self._lines[line - 1 : line]).rstrip("\r\n")
