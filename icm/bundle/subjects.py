"""Whether the subject of a fact, a skill or a described rule comes up in a thread."""

from collections import Counter, defaultdict
from collections.abc import Container, Sequence
from math import log, sqrt

from msgspec import Struct

from icm.bundle.search.matches import Matches
from icm.bundle.search.query import Query, is_generic
from icm.bundle.search.terms import word_pairs
from icm.context.tokens import commonest_tokens

_SUMMARY_WEIGHT = 1.5
_LEAST_RARITY = 0.3
_COMMON_RANK, _RARE_RANK = 200, 30_000
_USUAL_CHARACTERS = 400
_USUAL_MASS = 16
_IMAGINED_NOTES = 12
_SHARE_OF_BEST = 0.45
_TITLE_SHARE = 0.5
_ASIDE_MARGIN = 1.25


class Note(Struct):
    """A fact, a skill or a described rule."""

    summary: str
    """What the author says that the note is about: a title and a hook, or a description."""
    body: str = ""


class Fit(Struct):
    """How well a note fits a task."""

    score: float
    reason: str
    is_central: bool
    """The task's title bears the fit out, or else the body does so twice over."""


def fitting_notes(
    query: Query,
    notes: Sequence[Note],
    enough: float,
    commonplace: Container[str] = (),
) -> dict[int, Fit]:
    """By position, the notes that share enough rare words with the thread.

    `commonplace` holds the terms that the repository uses everywhere, and that so say little.
    """
    summaries, bodies = [note.summary for note in notes], [note.body for note in notes]
    in_summary = Matches(query, enumerate(summaries)).counts
    in_body = Matches(query, enumerate(bodies)).counts
    # Two of the task's words in a row say more than the two apart.
    for counts, texts in ((in_summary, summaries), (in_body, bodies)):
        for at, words in Counter(at for holders in counts.values() for at in holders).items():
            if words > 1:
                for pair in query.weights.keys() & word_pairs(texts[at]):
                    counts.setdefault(pair, {})[at] = 1
    shared: dict[int, dict[str, float]] = defaultdict(dict)
    # Among three notes every word looks common or unique, so a few more are imagined.
    among = len(notes) + _IMAGINED_NOTES
    for term, worth in _worths(query, commonplace).items():
        holders = in_summary.get(term, {}).keys() | in_body.get(term, {}).keys()
        for at in holders:
            rarity = log(among / len(holders)) / log(among)
            brevity = sqrt(_USUAL_CHARACTERS / max(len(notes[at].body), _USUAL_CHARACTERS))
            place = _SUMMARY_WEIGHT if at in in_summary.get(term, ()) else brevity
            shared[at][term] = worth * rarity * place
    scores = {at: sum(terms.values()) for at, terms in sorted(shared.items())}
    # A long thread shares more words with anything.
    mass = sum(sqrt(weight) for term, weight in query.weights.items() if "_" not in term)
    enough *= max(1, mass / _USUAL_MASS) ** 0.35
    needed = max(enough, _SHARE_OF_BEST * max(scores.values(), default=0))

    def fit(terms: dict[str, float]) -> Fit:
        words = query.spelled(sorted(terms, key=lambda term: -terms[term]))
        score, by_title = sum(terms.values()), sum(terms.get(term, 0) for term in query.subject)
        return Fit(
            score,
            f"its subject comes up: {words}",
            by_title >= _TITLE_SHARE * score or score >= 2 * enough,
        )

    fits = {at: fit(shared[at]) for at, score in scores.items() if score >= needed}
    return {at: f for at, f in fits.items() if f.is_central or f.score >= _ASIDE_MARGIN * enough}


def _worths(query: Query, commonplace: Container[str]) -> dict[str, float]:
    """The tokenizer's vocabulary, which is in order of frequency, tells everyday words apart."""
    terms = {f" {query.spelled([term])}".encode(): term for term in query.weights}
    frequent = enumerate(commonest_tokens(_RARE_RANK))
    ranks = {terms[token]: rank for rank, token in frequent if token in terms}

    def rarity(term: str) -> float:
        if is_generic(term) or term in commonplace:
            return _LEAST_RARITY
        rank = ranks.get(term, _RARE_RANK)
        return max(_LEAST_RARITY, log(rank / _COMMON_RANK) / log(_RARE_RANK / _COMMON_RANK))

    return {term: sqrt(weight) * rarity(term) for term, weight in query.weights.items()}
