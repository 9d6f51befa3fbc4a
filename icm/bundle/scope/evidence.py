"""Files ranked by how well their names, their contents and their past commits fit a task."""

from collections import defaultdict
from collections.abc import Mapping
from heapq import nlargest
from math import sqrt
from typing import TypeVar

from msgspec import Struct

from icm.bundle.scope.commits import recent_commits
from icm.bundle.scope.files import FileSearch
from icm.bundle.scope.mentions import Mentions
from icm.bundle.search.corpus import Matches
from icm.bundle.search.query import Query
from icm.context.model import Context, ContextFile
from icm.context.names import is_private
from icm.repository import paths

Key = TypeVar("Key")

_WEIGHTS = {"name": 0.6, "content": 1.0, "history": 0.4, "context": 0.5, "mention": 0.5}
_MOST_SIMILAR_COMMITS = 40
_MOST_CONSIDERED = 1000
_MOST_RANKED = 50
_SHARPNESS = 6


class Ranked(Struct):
    path: str
    share: float
    """Of all the evidence; the ranked files' shares add up to 1."""
    fit: float
    """1 for the best file, less for the others."""
    signal: str
    """The strongest one."""
    terms: list[str]
    is_credible: bool
    """More than a stray word speaks for it."""


class Evidence:
    def __init__(
        self, context: Context, query: Query, mentions: Mentions, pointed: Mapping[str, float]
    ) -> None:
        """`pointed` holds the files that the context's own text suggests."""
        snapshot = self._snapshot = context.snapshot
        self.query = query
        self.named = mentions.named
        self._barred = mentions.forbidden | (mentions.cited - snapshot.folders)
        self._aside = {*filter(None, map(_set_aside, context.files.values())), *snapshot.links}
        self.commits = recent_commits(snapshot)
        self.in_commits = Matches(query, [commit.subject for commit in self.commits])
        activity: dict[str, float] = defaultdict(float)
        for commit in self.commits:
            for path in commit.files:
                activity[path] += commit.weight
        candidates = [path for path in sorted(snapshot.files) if path not in self._aside]
        self.search = FileSearch(snapshot, candidates, query, activity)
        signals = {
            "name": _relative(self.search.name_scores()),
            "content": _relative(self.search.content_scores()),
            "history": _relative(self._changed_by_similar_commits()),
            "context": pointed,
            "mention": self.named,
        }
        self.files = self._ranked(signals, activity)

    def is_allowed(self, path: str) -> bool:
        """False for what the thread forbids or only cites, and for what is no source file."""
        if path not in self._snapshot.files or path in self._aside or is_private(path):
            return False
        return path in self.named or self._barred.isdisjoint(paths.ancestors(path))

    def _changed_by_similar_commits(self) -> dict[str, float]:
        likeness = {
            at: score**3 * sqrt(self.commits[at].weight)
            for at, score in self.in_commits.scores().items()
        }
        scores: dict[str, float] = defaultdict(float)
        for at, share in _leading_shares(likeness, _MOST_SIMILAR_COMMITS).items():
            for path in self.commits[at].files:
                scores[path] += share / sqrt(len(self.commits[at].files))
        return {path: sqrt(score) for path, score in scores.items()}

    def _ranked(
        self, signals: Mapping[str, Mapping[str, float]], activity: Mapping[str, float]
    ) -> list[Ranked]:
        totals: dict[str, float] = defaultdict(float)
        for signal, scores in signals.items():
            for path, score in scores.items():
                totals[path] += _WEIGHTS[signal] * score
        odds = {
            path: totals[path] ** _SHARPNESS * sqrt(activity.get(path, 0) + 0.1)
            for path in nlargest(_MOST_CONSIDERED, totals, key=totals.__getitem__)
            if self.is_allowed(path)
        }
        shares = _leading_shares(odds, _MOST_RANKED)
        terms = defaultdict(list, self.search.terms_in(shares))

        def ranked(path: str, fit: float) -> Ranked:
            signal = max(signals, key=lambda name: _WEIGHTS[name] * signals[name].get(path, 0))
            is_credible = signal not in ("name", "content") or self.query.is_borne_out(terms[path])
            fit **= 1 / _SHARPNESS
            return Ranked(path, shares[path], fit, signal, terms[path], is_credible)

        return [ranked(path, fit) for path, fit in _relative(shares).items()]


def _set_aside(file: ContextFile) -> str | None:
    """A folder's own layer speaks for that folder; other context speaks of the whole repository."""
    is_at_home = file.kind == "layer" and file.folder and paths.parent(file.path) == file.folder
    return None if is_at_home or file.kind in ("reference", "guide", "hooks") else file.path


def _leading_shares(weights: Mapping[Key, float], most: int) -> dict[Key, float]:
    """The heaviest few, heaviest first, scaled to add up to 1."""
    leaders = nlargest(most, filter(weights.__getitem__, weights), key=weights.__getitem__)
    total = sum(weights[key] for key in leaders)
    return {key: weights[key] / total for key in leaders}


def _relative(scores: Mapping[str, float]) -> dict[str, float]:
    best = max(scores.values(), default=1)
    return {path: score / best for path, score in scores.items()}
