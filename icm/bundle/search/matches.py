"""Scoring texts against a query, with BM25."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from math import log
from typing import Generic, TypeVar

from icm.bundle.search.index import TermIndex
from icm.bundle.search.query import Query
from icm.bundle.search.terms import count_terms

Key = TypeVar("Key", str, int)


class Matches(Generic[Key]):
    """Where a query's terms occur in some texts, each known by a key."""

    def __init__(
        self, query: Query, texts: TermIndex[Key] | Iterable[tuple[Key, str | bytes]]
    ) -> None:
        self._query = query
        self.sizes: dict[Key, int] = {}
        forms = query.forms()
        holders: dict[str, dict[Key, int]] = {form: {} for form in forms}
        if isinstance(texts, TermIndex):
            self.sizes, holders = texts.sizes, {form: texts.holders(form) for form in forms}
        else:
            for key, text in texts:
                terms = count_terms(text)
                self.sizes[key] = terms.total()
                for form in terms.keys() & forms.keys():
                    holders[form][key] = terms[form]
        self.counts: dict[str, dict[Key, int]] = {}
        """For each term that occurs, how often it does in each text."""
        for form, found in holders.items():
            if found and (known := self.counts.setdefault(forms[form], found)) is not found:
                known |= {key: count + known.get(key, 0) for key, count in found.items()}

    def rarity(self, term: str) -> float:
        found = len(self.counts.get(term, ()))
        return log(1 + (len(self.sizes) - found + 0.5) / (found + 0.5))

    def terms_at(self, key: Key) -> list[str]:
        """The terms that one text holds, the most telling first."""
        held = [term for term, counts in self.counts.items() if key in counts]
        return sorted(held, key=lambda term: -self._query.weights[term] * self.rarity(term))

    def scores(
        self,
        *,
        saturation: float = 1.2,
        length_bias: float = 0.75,
        rarity: Callable[[str], float] | None = None,
    ) -> dict[Key, float]:
        """`rarity` lends a larger collection's word frequencies to a small one."""
        scores: dict[Key, float] = defaultdict(float)
        usual = sum(self.sizes.values()) / max(len(self.sizes), 1) or 1
        least, per_term = saturation * (1 - length_bias), saturation * length_bias / usual
        for term, counts in self.counts.items():
            worth = self._query.weights[term] * (rarity or self.rarity)(term)
            for key, count in counts.items():
                scores[key] += worth * count / (count + least + per_term * self.sizes[key])
        return dict(scores)


def leaders(scores: Mapping[Key, float], most: int) -> list[Key]:
    """The keys with the highest scores, highest first; among equals, in their own order."""
    return sorted(sorted(scores), key=scores.__getitem__, reverse=True)[:most]


def relative(scores: Mapping[Key, float]) -> dict[Key, float]:
    """The scores, scaled so that the best is 1."""
    best = max(scores.values(), default=0) or 1
    return {key: score / best for key, score in scores.items()}
