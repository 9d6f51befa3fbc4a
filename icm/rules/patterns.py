"""The patterns of `forbid-pattern`: RE2's syntax, matched on each line by itself.

RE2 has no wheel for musl or for older Macs, so the `regex` library matches them. That library can
backtrack without end, so a search that stalls is handed to a slower one that runs in linear time.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from time import process_time

import regex

from icm.errors import IcmError

Span = tuple[int, int]

_MOST_SECONDS, _SLOWEST_CHARACTERS_A_SECOND = 0.2, 5_000_000
_NOTATION = re.compile(
    r"\\Q(?P<quoted>.*?)(?:\\E|$)|\\x\{(?P<code>[0-9a-fA-F]+)\}"
    r"|(?P<backtracking>\(\?<?[=!]|\(\?P=|\\[1-9](?![0-7]))|(?P<flags>\(\?[imsU]+[:)])|\\."
)
_LINE_ANCHORS = {r"\A": "^", r"\z": "$"}


class Pattern:
    """A compiled pattern."""

    def __init__(self, pattern: str) -> None:
        """Raises ValueError, with the reason, if the pattern cannot be used."""
        self._source = _NOTATION.sub(_translated, pattern)
        try:
            self._compiled = regex.compile(self._source, regex.MULTILINE)
        except regex.error as error:
            raise ValueError(str(error)) from None
        if self._compiled.search(""):
            raise ValueError("it matches an empty line")

    def spans(self, text: str) -> list[Span]:
        seconds = _MOST_SECONDS + len(text) / _SLOWEST_CHARACTERS_A_SECOND
        try:
            return list(self._matches(text, process_time() + seconds))
        except TimeoutError:
            return list(self._matching_lines(text))

    def _matches(self, text: str, deadline: float) -> Iterator[Span]:
        """A search of the whole text finds the next line that is worth a search of its own."""

        def left() -> float:
            return max(deadline - process_time(), 0)

        end = -1
        while end < len(text) and (found := self._compiled.search(text, end + 1, timeout=left())):
            start, end = text.rfind("\n", 0, found.start()) + 1, text.find("\n", found.start())
            end = len(text) if end < 0 else end
            yield from (m.span() for m in self._compiled.finditer(text, start, end, timeout=left()))

    def _matching_lines(self, text: str) -> Iterator[Span]:
        """Each whole line that has a match. The linear-time library cannot say where it is."""
        from pydantic_core import SchemaError, SchemaValidator, core_schema

        try:
            matcher = SchemaValidator(core_schema.str_schema(pattern=self._source))
        except SchemaError:
            raise IcmError(f"the pattern `{self._source}` takes too long", "simplify it") from None
        start = 0
        for line in text.split("\n"):
            if matcher.isinstance_python(line):
                yield start, start + len(line)
            start += len(line) + 1


def _translated(notation: re.Match[str]) -> str:
    """One of RE2's notations, as both libraries read it."""
    if notation["backtracking"]:
        raise ValueError(f"`{notation[0]}` is not supported")
    if notation["flags"]:  # `U` only changes how far a match goes, and `regex` lacks it
        return notation[0].replace("U", "").replace("(?)", "")
    if notation["code"]:
        return rf"\U{int(notation['code'], 16):08x}"
    if notation["quoted"] is not None:
        return re.escape(notation["quoted"])
    return _LINE_ANCHORS.get(notation[0], notation[0])


compile_pattern = lru_cache(maxsize=256)(Pattern)
