"""Where the sentences of a paragraph end."""

import re
from collections.abc import Iterator

from icm.text.words.sentences import ABBREVIATIONS

CODE_SPAN = r"``[^\n]{1,500}?``|`[^`\n]{1,500}`"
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
    """There is always one, though it may be empty."""
    return [text[start:end] for start, end in sentence_spans(text)]


def _ends_abbreviation(text: str, stop: int) -> bool:
    word = re.split(r"[^\w.]", text[max(stop - _LONGEST_ABBREVIATION, 0) : stop])[-1]
    return text[stop] == "." and word.lower() in ABBREVIATIONS.set
