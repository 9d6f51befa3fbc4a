"""The terms under which a Portuguese word may stand in an index of English stems.

Snowball's Portuguese stemmer needs accents, which neither code nor hurried people write.
"""

from functools import cache

from icm.bundle.search.terms import stem
from icm.text.words.search import ENDINGS, GLOSSARY

_SHORTEST_ROOT = 4
_SHORTEST_COGNATE = 5


def inflections(word: str) -> set[str]:
    """A word's other forms and English cognates: `notificacao` finds `notifications`."""
    root = _root(word)
    endings = _endings() if len(root) >= _SHORTEST_ROOT else ["s"]
    if len(root) >= _SHORTEST_COGNATE:
        endings = [*endings, *ENDINGS.en.split()]
    return {stem(root + ending) for ending in ("", *endings)}


def translations(word: str) -> list[str]:
    """The glossary's English for a Portuguese word."""
    return _glossary().get(_root(word), [])


def _root(word: str) -> str:
    for ending in _endings():
        shortest = _SHORTEST_ROOT - 1 if ending == "s" else _SHORTEST_ROOT
        if word.endswith(ending) and len(word) - len(ending) >= shortest:
            return word.removesuffix(ending)
    return word


@cache
def _endings() -> list[str]:
    return sorted(ENDINGS.pt.split(), key=len, reverse=True)


@cache
def _glossary() -> dict[str, list[str]]:
    table: dict[str, list[str]] = {}
    for word, *english in map(str.split, GLOSSARY.pt.split(";")):
        # A short word and its plural lose different endings: `fila` and `filas`.
        for root in {_root(word), _root(f"{word}s")}:
            table.setdefault(root, []).extend(english)
    return table
