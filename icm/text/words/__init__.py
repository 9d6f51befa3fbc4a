r"""The words that icm knows, with one file for each language.

A list is a string with the same name in each file, in lower case and without accents, to be
compared with folded text. It has one of two forms:

- single words with spaces between them, read with `word_set`;
- regular expressions with ` | ` or a line end between them, read with `either` or `pattern`.

A language may leave out a list that it has no use for.
"""

import re
from functools import cache
from typing import Literal

from icm.text.words import en, pt

Language = Literal["en", "pt"]

_FILES = {"en": en, "pt": pt}


@cache
def word_set(name: str, language: Language | None = None) -> frozenset[str]:
    """A list of single words, in one language or in all."""
    return frozenset(list_text(name, language).split())


@cache
def either(name: str, language: Language | None = None) -> str:
    """A list of expressions as one group, for use inside a larger expression."""
    entries = list_text(name, language).replace(" | ", "\n").splitlines()
    return f"(?:{'|'.join(filter(None, map(str.strip, entries))) or '(?!)'})"


@cache
def pattern(name: str, language: Language | None = None) -> re.Pattern[str]:
    """Finds any expression of a list, never starting or ending inside a word.

    Call it where it is used: it is compiled once, and only by the runs that need it.
    """
    edge = r"(?:(?<!\w)|(?!\w))"
    return re.compile(edge + either(name, language) + edge)


def list_text(name: str, language: Language | None = None) -> str:
    """A list as it is written."""
    lists = {code: vars(file)[name] for code, file in _FILES.items() if name in vars(file)}
    if not lists:
        raise KeyError(name)
    return lists.get(language, "") if language else "\n".join(lists.values())
