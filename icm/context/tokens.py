"""Exact o200k_base token counts, from a vocabulary that ships with icm.

Loading all 200,000 tokens takes longer than a whole lint should. A text can only use the tokens
that occur in it, so tiktoken is given just those until that stops being the cheaper way.
"""

from __future__ import annotations

import os
import re
import threading
from collections.abc import Sequence
from functools import cache
from itertools import compress, count
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tiktoken import Encoding

_UPPER = r"[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]"
_LOWER = r"[\p{Ll}\p{Lm}\p{Lo}\p{M}]"
_LEAD = r"[^\r\n\p{L}\p{N}]?"
_CONTRACTION = r"(?i:'s|'t|'re|'ve|'m|'ll|'d)?"
PATTERN = (
    f"{_LEAD}{_UPPER}*{_LOWER}+{_CONTRACTION}|{_LEAD}{_UPPER}+{_LOWER}*{_CONTRACTION}"
    r"|\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n/]*|\s*[\r\n]+|\s+(?!\S)|\s+"
)

# Places that no token spans: after a letter that ends a word, and on both sides of a number.
_SURE_BOUNDARY = re.compile(
    rb"(?<=[A-Za-z])(?=[^A-Za-z'\x80-\xff])|(?<=[0-9])(?=[^0-9\x80-\xff])"
    rb"|(?<=[^0-9\x80-\xff])(?=[0-9])|(?<=[!-~])(?= )|(?<=[a-z])(?<!'[a-z])(?=[A-Z])"
)
_LONGEST_TOKEN = 128
_MOST_SUBSTRINGS = 1_200_000
_MOST_PARTIAL_LOADS = 3
# tiktoken's pattern overflows its stack near a million blanks in a row.
_SLICE = 200_000


def count_tokens(text: str) -> int:
    return count_each([text])[0]


def count_each(texts: Sequence[str]) -> list[int]:
    """Counting many texts in one call loads the vocabulary once."""
    if not any(texts):
        return [0] * len(texts)
    encode = _encodings.covering(texts).encode_ordinary
    return [sum(len(encode(part)) for part in _safe_parts(text)) for text in texts]


@cache
def vocabulary() -> list[bytes]:
    """Every token, in rank order."""
    location = os.path.join(os.path.dirname(__file__), "vocabulary", "o200k_base.packed")
    with open(location, "rb") as file:
        tokens = file.read().split(b"\xff")
    tokens[tokens.index(b"")] = b"\xff"
    return tokens


def _safe_parts(text: str) -> list[str]:
    if len(text) <= _SLICE:
        return [text]
    cuts = [0]
    for run in re.finditer(r"\s{1000,}", text):
        cuts.extend(range(run.start() + _SLICE, run.end(), _SLICE))
    return [text[start:end] for start, end in zip(cuts, [*cuts[1:], len(text)], strict=True)]


class _Encodings:
    def __init__(self) -> None:
        self._current: Encoding | None = None
        self._pieces: set[bytes] = set()
        self._ranks: dict[bytes, int] = {}
        self._loads = 0
        self._whole = False
        self._lock = threading.Lock()

    def covering(self, texts: Sequence[str]) -> Encoding:
        with self._lock:
            if not self._whole:
                pieces = set[bytes]()
                for text in texts:
                    pieces.update(_SURE_BOUNDARY.split(text.encode(errors="replace")))
                if pieces := pieces - self._pieces:
                    self._load(pieces)
            assert self._current
            return self._current

    def _load(self, pieces: set[bytes]) -> None:
        from tiktoken import Encoding

        tokens = vocabulary()
        self._loads += 1
        self._pieces |= pieces
        work = sum(len(piece) * min(len(piece), _LONGEST_TOKEN) // 2 for piece in pieces)
        if work > _MOST_SUBSTRINGS or self._loads > _MOST_PARTIAL_LOADS:
            self._whole, self._ranks = True, dict(zip(tokens, count()))
        else:
            wanted = {bytes([byte]) for byte in range(256)} | {
                piece[start:end]
                for piece in pieces
                for start in range(len(piece) - 1)
                for end in range(start + 2, min(len(piece), start + _LONGEST_TOKEN) + 1)
            }
            usable = compress(count(), map(wanted.__contains__, tokens))
            self._ranks.update((tokens[rank], rank) for rank in usable)
        self._current = Encoding(
            "o200k_base", pat_str=PATTERN, mergeable_ranks=self._ranks, special_tokens={}
        )


_encodings = _Encodings()
