"""Prose, identifiers and paths reduced to the same search terms.

A term is the English stem of a word, or a whole identifier as its stems joined by `_`. Code is
indexed this way whatever its language; a Portuguese query lists the forms that it stands for.
"""

import re
from collections import Counter
from functools import lru_cache
from itertools import pairwise
from threading import Lock
from unicodedata import normalize

import snowballstemmer

_LONGEST_NAME = 80
_WORD = re.compile(r"[A-Z]+?(?=[A-Z][a-z]{2})|[A-Z]*[a-z0-9]+|[A-Z]+")
_ACCENT = re.compile("[\u0300-\u036f]")
_SEPARATE_NAMES = bytes(
    byte if byte > 127 or chr(byte).isalnum() or chr(byte) in "_-" else ord(" ")
    for byte in range(256)
)
_STEMMER = snowballstemmer.stemmer("english")
_ONE_AT_A_TIME = Lock()


def split_words(text: str) -> list[str]:
    """`getHTTPRelatório_v2` gives get, http, relatorio and v2."""
    if not text.isascii():  # `fold` would lose the capitals that part the words
        text = _ACCENT.sub("", normalize("NFKD", text))
    return " ".join(_WORD.findall(text)).lower().split()


@lru_cache(maxsize=100_000)
def stem(word: str) -> str:
    with _ONE_AT_A_TIME:  # a stemmer keeps its word in itself
        return str(_STEMMER.stemWord(word))


def count_terms(text: str | bytes) -> Counter[str]:
    data = text.encode(errors="replace") if isinstance(text, str) else text
    counts: dict[str, int] = {}
    for name, times in Counter(data.translate(_SEPARATE_NAMES).split()).items():
        for term in _terms_of(name):
            counts[term] = counts.get(term, 0) + times
    return Counter(counts)


def word_pairs(text: str) -> list[str]:
    """Each two words in a row, as the term of an identifier that was made of them."""
    phrases = (map(stem, split_words(phrase)) for phrase in re.split(r"[.,;:!?]\s|\n", text))
    return [f"{first}_{second}" for phrase in phrases for first, second in pairwise(phrase)]


@lru_cache(maxsize=100_000)
def _terms_of(name: bytes) -> tuple[str, ...]:
    if len(name) > _LONGEST_NAME:
        return ()
    if name.isalpha() and name[1:].islower():  # most are one plain word
        return (stem(name.decode().lower()),)
    stems = list(map(stem, split_words(name.decode(errors="replace"))))
    # Of numbers, only those as long as a status or an error code say anything.
    terms = [s for s in stems if (3 <= len(s) <= 6 if s.isdigit() else len(s) > 1)]
    return (*terms, "_".join(stems)) if len(stems) > 1 else tuple(terms)
