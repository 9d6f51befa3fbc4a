"""Prose, identifiers and paths reduced to the same search terms.

A term is the English stem of a word, or a whole identifier as its stems joined by `_`. Code is
indexed this way whatever its language; a Portuguese query lists the forms that it stands for.
"""

import re
from collections import Counter
from functools import lru_cache
from itertools import chain, pairwise
from threading import Lock

import snowballstemmer

from icm.text.language import fold

_LONGEST_NAME = 80
_WORD = re.compile(r"[a-z0-9]+")
_HUMP = re.compile(r"(?=[A-Z])(?:(?<=[a-z0-9])|(?<=[A-Z])(?=.[a-z]{2}))")
_SEPARATE_NAMES = bytes(
    byte if byte > 127 or chr(byte).isalnum() or chr(byte) in "_-" else ord(" ")
    for byte in range(256)
)
_STEMMER = snowballstemmer.stemmer("english")
_ONE_AT_A_TIME = Lock()


def split_words(text: str) -> list[str]:
    """`getHTTPRelatório_v2` gives get, http, relatorio and v2."""
    return _WORD.findall(fold(_HUMP.sub(" ", text)))


@lru_cache(maxsize=100_000)
def stem(word: str) -> str:
    with _ONE_AT_A_TIME:  # a stemmer keeps its word in itself
        return str(_STEMMER.stemWord(word))


def count_terms(text: str | bytes) -> Counter[str]:
    data = text.encode(errors="replace") if isinstance(text, str) else text
    return Counter(chain.from_iterable(map(_terms_of, data.translate(_SEPARATE_NAMES).split())))


def word_pairs(text: str) -> list[str]:
    """Each two words in a row, as the term of an identifier that was made of them."""
    phrases = (map(stem, split_words(phrase)) for phrase in re.split(r"[.,;:!?]\s|\n", text))
    return [f"{first}_{second}" for phrase in phrases for first, second in pairwise(phrase)]


@lru_cache(maxsize=100_000)
def _terms_of(name: bytes) -> tuple[str, ...]:
    if len(name) > _LONGEST_NAME:
        return ()
    stems = [stem(word) for word in split_words(name.decode(errors="replace"))]
    # Of numbers, only those as long as a status or an error code say anything.
    terms = [s for s in stems if (3 <= len(s) <= 6 if s.isdigit() else len(s) > 1)]
    return (*terms, "_".join(stems)) if len(stems) > 1 else tuple(terms)
