"""A task as weighted search terms."""

import re
from collections.abc import Iterable
from functools import cache
from math import log, sqrt

from icm.bundle.search.portuguese import inflections, translations
from icm.bundle.search.terms import count_terms, split_words, stem, word_pairs
from icm.text.language import detect_language
from icm.text.words import Language
from icm.text.words.search import GENERIC_WORDS
from icm.text.words.sentences import STOP_WORDS

MOST_CHARACTERS = 60_000
_MOST_TERMS = 400
_MOST_SPELLED = 4
_MOST_TERMS_IN_A_NAME = 4

_PROSE_WEIGHT = 0.4
_PASTED_WEIGHT = 0.25
_SHORT_TEXT_WORDS = 25
_TRANSLATION_WEIGHT = 0.8

_NOISE = re.compile(r"https?://\S+|#\d+|^(?:#{1,6} .{0,40}$|\[[ xX]\] (?:I|Eu)\b.*)", re.MULTILINE)


class Query:
    """Pasted code and logs are weighed apart, so that they cannot drown what people wrote."""

    def __init__(
        self, title: str, prose: str = "", pasted: str = "", language: Language | None = None
    ) -> None:
        self.title = _NOISE.sub(" ", title[:MOST_CHARACTERS].lstrip("# "))
        self.prose = _NOISE.sub(" ", prose[:MOST_CHARACTERS])
        self.pasted = _NOISE.sub(" ", pasted[:MOST_CHARACTERS])
        self.language = language or detect_language(f"{self.title}\n{self.prose}")
        self._written: dict[str, str] = {}
        self._inflections: dict[str, str] = {}
        weights = self._read(self.title, self.language)
        self.subject = [term for term in weights if "_" not in term]
        """The terms that stand for the title's words."""
        for terms, share in (
            (self._read(self.prose, self.language), _PROSE_WEIGHT),
            (self._read(self.pasted, "en"), _PASTED_WEIGHT),
        ):
            # A long text has more words to match by chance, so each says less.
            length = max(sum("_" not in term for term in terms), _SHORT_TEXT_WORDS)
            for term, weight in terms.items():
                weight *= share * sqrt(_SHORT_TEXT_WORDS / length)
                weights[term] = weights.get(term, 0) + weight
        heaviest = sorted(weights, key=lambda term: -weights[term])[:_MOST_TERMS]
        self.weights = {term: weights[term] for term in heaviest}

    def add_names(self, names: Iterable[str], weight: float) -> None:
        """Also search for the words of these identifiers."""
        added = self._read(", ".join(names), "en")
        self.weights = {term: weight * share for term, share in added.items()} | self.weights
        # A name or two is a translation of the subject; more are only related to it.
        if len(added) <= _MOST_TERMS_IN_A_NAME:
            self.subject += [term for term in added if term not in self.subject]

    def forms(self) -> dict[str, str]:
        """Each term that a text may hold, with the query's term that it counts for."""
        inflected = {
            form: term
            for form, term in self._inflections.items()
            if term in self.weights and form not in _stop_terms("pt")
        }
        return inflected | {term: term for term in self.weights}

    def is_significant_match(self, terms: Iterable[str]) -> bool:
        """Whether sharing these terms is more than chance: two specific ones, or the title's."""
        specific = {term for term in terms if not is_generic(term)}
        return len(specific) > 1 or not specific.isdisjoint(self.subject)

    def has_word(self, word: str) -> bool:
        """Whether the task uses this very word, or its plural."""
        written = self._written.get(stem(word), "")
        return written.removesuffix("s") == word.removesuffix("s")

    def spelled(self, terms: Iterable[str]) -> str:
        """A few terms for people to read, as the task wrote them."""
        words = dict.fromkeys(self._written.get(term, term) for term in terms if "_" not in term)
        return ", ".join([*words][:_MOST_SPELLED])

    def _read(self, text: str, language: Language) -> dict[str, float]:
        counts = count_terms(text)
        weights = {t: 1 + log(n) for t, n in counts.items() if t not in _stop_terms(language)}
        for word in dict.fromkeys(split_words(text)):
            if (term := stem(word)) not in weights:
                continue
            self._written.setdefault(term, word)
            if language == "pt":
                for form in sorted(inflections(word)):
                    self._inflections.setdefault(form, term)
                for english in translations(word):
                    weights.setdefault(stem(english), _TRANSLATION_WEIGHT * weights[term])
                    self._written.setdefault(stem(english), english)
        # Two words in a row may be an identifier: "delay queue" finds `DelayQueue`.
        for pair in word_pairs(text):
            if all(term in weights for term in pair.split("_")):
                weights.setdefault(pair, 1)
        return weights


def is_generic(term: str) -> bool:
    """Whether any task may use the word, whatever the task is about."""
    return _generic_terms().issuperset(term.split("_"))


@cache
def _stop_terms(language: Language) -> frozenset[str]:
    return frozenset(map(stem, STOP_WORDS.only("en").set | STOP_WORDS.only(language).set))


@cache
def _generic_terms() -> frozenset[str]:
    inflected = (form for word in GENERIC_WORDS.only("pt").set for form in (word, f"{word}s"))
    return _stop_terms("pt").union(map(stem, [*GENERIC_WORDS.only("en").set, *inflected]))
