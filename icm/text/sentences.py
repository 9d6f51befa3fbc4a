"""Where the sentences of a paragraph end."""

import re
from collections.abc import Iterator

from icm.text.backticks import CODE_SPAN
from icm.text.words.sentences import ABBREVIATIONS

_CODE_OR_END = rf"{CODE_SPAN}|(?P<end>[.!?][*_\"'”)]{{0,3}})\s+(?=\S)"
_LONGEST_ABBREVIATION = 12


def sentence_spans(text: str) -> Iterator[tuple[int, int]]:
    """Each sentence's start and end, with its full stop. A code span is never cut."""
    start = 0
    for found in re.finditer(_CODE_OR_END, text):
        if found["end"] and not _ends_abbreviation(text, found.start()):
            yield start, found.end("end")
            start = found.end()
    yield start, len(text)


def split_sentences(text: str) -> list[str]:
    """The sentences of a text: always at least one, which may be empty."""
    return [text[start:end] for start, end in sentence_spans(text)]


def _ends_abbreviation(text: str, stop: int) -> bool:
    word = re.split(r"[^\w.]", text[max(stop - _LONGEST_ABBREVIATION, 0) : stop])[-1]
    return text[stop] == "." and word.lower() in ABBREVIATIONS.set
