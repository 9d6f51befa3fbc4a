"""The word lists, one file for each topic, with English and Portuguese side by side."""

import re
from functools import cached_property
from typing import Literal

Language = Literal["en", "pt"]


class Words:
    """A list in lower case and without accents, to be compared with folded text.

    It holds either single words with spaces between them, read with `set`, or regular expressions
    with ` | ` or a line end between them, read with `regex` or `pattern`. Nothing is parsed or
    compiled until it is used.
    """

    def __init__(self, en: str = "", pt: str = "") -> None:
        self.en, self.pt = en, pt
        self._by_language: dict[Language, Words] = {}

    def only(self, language: Language) -> "Words":
        """The part of the list that is in one language."""
        if language not in self._by_language:
            self._by_language[language] = Words(self.en) if language == "en" else Words(pt=self.pt)
        return self._by_language[language]

    @cached_property
    def set(self) -> frozenset[str]:
        return frozenset(f"{self.en} {self.pt}".split())

    @cached_property
    def regex(self) -> str:
        """The expressions as one group, for use inside a larger expression."""
        entries = f"{self.en}\n{self.pt}".replace(" | ", "\n").splitlines()
        return f"(?:{'|'.join(filter(None, map(str.strip, entries))) or '(?!)'})"

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        """Finds any of the expressions, never starting or ending inside a word."""
        edge = r"(?:(?<!\w)|(?!\w))"
        return re.compile(edge + self.regex + edge)
