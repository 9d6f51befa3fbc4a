"""Exact o200k_base token counts, from a vocabulary that ships with icm.

Loading all 200,000 tokens into tiktoken takes longer than a whole lint should. No token spans two
of the pieces that a text is first cut into, and most pieces are one token. So each distinct piece
is counted once, and tiktoken merges the rest with only the tokens that occur in them.
"""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Sequence
from functools import cache
from itertools import compress, count
from unicodedata import category

# tiktoken's own, in which `_splitter` spells out the classes that Python's `re` lacks.
_UPPER = r"[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]"
_LOWER = r"[\p{Ll}\p{Lm}\p{Lo}\p{M}]"
_LEAD = r"[^\r\n\p{L}\p{N}]?"
_CONTRACTION = r"(?i:'s|'t|'re|'ve|'m|'ll|'d)?"
PATTERN = (
    f"{_LEAD}{_UPPER}*{_LOWER}+{_CONTRACTION}|{_LEAD}{_UPPER}+{_LOWER}*{_CONTRACTION}"
    r"|\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n/]*|\s*[\r\n]+|\s+(?!\S)|\s+"
)
_SPACES = r"\t-\r \x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000"

_BETWEEN_TOKENS = b"\xff"
_LONGEST_TOKEN = 128
_MOST_SUBSTRINGS = 1_200_000
_MOST_SEARCHES = 40


def count_tokens(text: str) -> int:
    return count_each([text])[0]


def count_each(texts: Sequence[str], known: dict[str, int] | None = None) -> list[int]:
    """Each text's token count. `known` caches the counts of pieces, and gains the new ones."""
    known = {} if known is None else known
    split = _splitter(texts).findall
    distinct: dict[str, str] = {}
    # With one string for each distinct piece, the pieces of many texts fit in little memory.
    cut = [list(map(distinct.setdefault, pieces, pieces)) for pieces in map(split, texts)]
    known |= _count_pieces(distinct.keys() - known.keys())
    vocabulary.cache_clear()  # it takes 14 MB
    return [sum(map(known.__getitem__, pieces)) for pieces in cut]


@cache
def vocabulary() -> list[bytes]:
    """Every token, in the order of their ranks."""
    tokens = _packed().split(_BETWEEN_TOKENS)[:-1]
    tokens[tokens.index(b"")] = _BETWEEN_TOKENS
    return tokens


def commonest_tokens(most: int) -> list[bytes]:
    """The first tokens by rank, which is the order of frequency."""
    return _packed().split(_BETWEEN_TOKENS, most)[:most]


def _splitter(texts: Sequence[str]) -> re.Pattern[str]:
    """PATTERN, with each Unicode class cut down to the characters that the texts use."""
    used = set(map(chr, range(128))).union(*(text for text in texts if not text.isascii()))
    kinds = {character: category(character) for character in sorted(used)}
    pattern = PATTERN.replace(r"\p{N}{", r"[\p{N}]{").replace(r"[^\s", f"[^{_SPACES}")
    pattern = pattern.replace(r"\s", f"[{_SPACES}]").replace(r"\S", f"[^{_SPACES}]")
    for name in ("Lu", "Lt", "Lm", "Lo", "Ll", "L", "M", "N"):
        members = "".join(character for character in kinds if kinds[character].startswith(name))
        pattern = pattern.replace(rf"\p{{{name}}}", members)
    return re.compile(pattern)


def _count_pieces(pieces: set[str]) -> dict[str, int]:
    encoded = {piece.encode(errors="replace"): piece for piece in pieces}
    whole = _ranks(encoded)
    counts = dict.fromkeys(pieces, 1)
    if rest := [data for data in encoded if len(data) > 1 and data not in whole]:
        from tiktoken import Encoding

        merger = Encoding("", pat_str="(?s).+", mergeable_ranks=_ranks_in(rest), special_tokens={})
        counts |= {encoded[data]: len(merger.encode_ordinary(data.decode())) for data in rest}
    return counts


def _ranks_in(pieces: list[bytes]) -> dict[bytes, int]:
    """The tokens that those pieces could be made of. tiktoken needs only their order."""
    if sum(len(piece) * min(len(piece), _LONGEST_TOKEN) for piece in pieces) > 2 * _MOST_SUBSTRINGS:
        return dict(zip(vocabulary(), count()))
    substrings = {
        piece[start:end]
        for piece in pieces
        for start in range(len(piece) - 1)
        for end in range(start + 2, min(len(piece), start + _LONGEST_TOKEN) + 1)
    }
    ranks = _ranks(substrings)
    ordered = [*(bytes([byte]) for byte in range(256)), *sorted(ranks, key=ranks.__getitem__)]
    return dict(zip(ordered, count()))


def _ranks(wanted: Collection[bytes]) -> dict[bytes, int]:
    """The tokens among `wanted`, with numbers in the order of their ranks."""
    if len(wanted) > _MOST_SEARCHES:
        tokens = vocabulary()
        return {tokens[rank]: rank for rank in compress(count(), map(wanted.__contains__, tokens))}
    # An edit brings a few new words, and searching the file for them is quicker than reading it.
    places = {token: _packed().find(_BETWEEN_TOKENS + token + _BETWEEN_TOKENS) for token in wanted}
    return {token: place for token, place in places.items() if place >= 0}


@cache
def _packed() -> bytes:
    """The tokens in the order of their ranks, each ended by a byte that UTF-8 never uses."""
    location = os.path.join(os.path.dirname(__file__), "vocabulary", "o200k_base.packed")
    with open(location, "rb") as file:
        return file.read() + _BETWEEN_TOKENS
