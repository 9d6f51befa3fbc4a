"""Where a task probably lies: the files that a thread names, and a chance for each likely one."""

import re
from collections import Counter, defaultdict
from copy import deepcopy
from functools import cached_property
from math import exp, log1p

from msgspec import Struct

from icm.bundle.scope.bridge import expand_query_from_context
from icm.bundle.scope.commits import PastTask, PastTasks, read_past_tasks
from icm.bundle.scope.files import FileIndex
from icm.bundle.scope.kinds import is_program, kind_of
from icm.bundle.scope.mentions import Mentions
from icm.bundle.scope.signals import MOST_CONSIDERED, FileSearch, Scores
from icm.bundle.scope.weights import WEIGHTS, weighted_sum
from icm.bundle.search.matches import leaders
from icm.bundle.search.query import Query
from icm.context.model import Context
from icm.repository import paths
from icm.text.secret_files import is_secret_file
from icm.trackers.thread import Thread

MOST_LIKELY = 5
MOST_NAMED = 40
ELSEWHERE = ""
"""The candidate that stands for all the files that were not considered."""

_MOST_CANDIDATES = {"source": 30, "other": 5, "test": 4, "document": 4, "example": 2}
_LEAST_CHANCE = 0.001
_FEW_FILES = 100
# Most candidates have these signals, so one is given as the reason only when little else is.
_DULLNESS = {"passage": 3, "tests": 2, "history": 2}
_REASONS = {
    "named": "the thread may name it",
    "frame": "a pasted trace passes through it",
    "context": "the context names it for this subject",
    "quote": "the thread quotes its text",
    "history": "commits with the same words changed it",
    "tests": "tests that read like the task go with it",
}


class Likely(Struct, frozen=True):
    """A file, and the chance that it is where the task's change lies."""

    path: str
    chance: float
    reason: str


def find_places(context: Context, thread: Thread) -> "Places":
    """Where a task's change may lie. `thread` holds only what people wrote."""
    return Places(context, Mentions(context, thread))


class Places:
    """The search for a task's files. Each part runs only when an answer needs it."""

    def __init__(self, context: Context, mentions: Mentions) -> None:
        self._context = context
        self.mentions = mentions
        title, *prose = mentions.prose
        self.wording = Query(title, "\n".join(prose), "\n".join(mentions.pasted))
        """The thread's own words."""

    @cached_property
    def named(self) -> list[str]:
        """The files and folders that the thread or its plan asks to change, new files included."""
        named = dict.fromkeys([*self.mentions.planned, *self.mentions.named[:MOST_NAMED]])
        files = self._context.files
        return [path for path in named if not (path in files and files[path].is_private)]

    @cached_property
    def likely(self) -> list[Likely]:
        """The likeliest few files, best first. None is there for a stray word, or as filling."""
        probable = (path for path, chance in self.chances.items() if chance >= _LEAST_CHANCE)
        related = [Likely(p, self.chances[p], why) for p in probable if (why := self.reason(p))]
        leading = [file for file in related if self._may_lead(file.path)]
        return (leading or related)[:MOST_LIKELY]

    @property
    def has_source(self) -> bool:
        return any(kind_of(path) == "source" for path in self._context.snapshot.files)

    def resolve(self, written: str) -> list[str]:
        """The files and folders that a path, a module or a symbol such as `Cart.total()` means."""
        written = written.strip("` ")
        symbol = re.fullmatch(r"(\w+(?:(?:\.|::|#|->)\w+)*)(?:\(.*\))?", written)
        quoted = f"`{symbol[1] if symbol else written}`"
        if found := next(self.mentions.finder.paths_in(quoted), None):
            return list(found)
        if not symbol:
            return []
        *owners, name = re.findall(r"\w+", symbol[1])
        files = self.index.definers(name)
        if owners and (homes := self.index.definers(owners[-1])):
            return [path for path in files if path in homes] or homes
        return files

    def reason(self, path: str) -> str:
        """What speaks most for a candidate, or "" if no more than a stray word does."""
        signals, search, query = self.signals[path], self.search, self.query
        terms = search.terms_of(path)
        reasons = {name: _REASONS[name] for name in ("named", "frame", "context")}
        if query.is_significant_match(terms):
            reasons |= _REASONS
            reasons["defines"] = f"it defines {', '.join(search.defined.get(path, [])[:3])}"
            reasons["path"] = f"its path matches: {query.spelled(search.in_paths.terms_at(path))}"
            reasons["passage"] = (
                f"its text matches: {query.spelled(search.in_texts.terms_at(path))}"
            )
        elif query.is_significant_match(self.tasks.terms_of(path)):
            reasons["history"] = _REASONS["history"]
        worths = {
            name: WEIGHTS.files[name] * signals[name] / _DULLNESS.get(name, 1)
            for name in reasons
            if signals.get(name)
        }
        return next((reasons[name] for name in leaders(worths, 1)), "")

    def test_of(self, source: str) -> str | None:
        """A file's test: its namesake, or else the one that its commits most often changed."""
        own = self.tasks.by_file.get(source, [])
        changed = Counter(path for at in own for path in self.tasks.all[at].files)
        usual = (
            path
            for path, times in changed.most_common()
            if times > max(1, len(own) / 3) and kind_of(path) == "test" and is_program(path)
        )
        test = self.index.namesake(source, "test") or next(usual, None)
        return test if test and self.is_allowed(test) else None

    def is_allowed(self, path: str) -> bool:
        """False for what the thread forbids or only cites, for context, and for secrets."""
        mentions, file = self.mentions, self._context.files.get(path)
        if path not in self.index or is_secret_file(path):
            return False
        if file and (file.is_private or file.kind not in ("reference", "guide", "hooks")):
            return False
        return path in mentions.written or not (mentions.forbids(path) or path in mentions.cited)

    @cached_property
    def chances(self) -> Scores:
        """Each candidate's chance, best first. The chances add up to less than 1."""
        sums = {path: weighted_sum(each, WEIGHTS.files) for path, each in self.signals.items()}
        odds = {path: exp(score - max(sums.values())) for path, score in sums.items()}
        # The weights were fitted on large repositories. A small one has few other places.
        others = len(self.index.files) - len(odds) + 2
        odds[ELSEWHERE] *= others / (others + _FEW_FILES)
        total = sum(odds.values())
        return {path: odds[path] / total for path in leaders(odds, len(odds)) if path != ELSEWHERE}

    @cached_property
    def signals(self) -> dict[str, Scores]:
        """The candidates, each with its evidence."""
        quick = self.search.quick_signals(self.mentions, self._bridged[1])
        rough = self._candidates(quick)
        files = list(rough)
        signals = quick | self.search.close_signals(files) | self.search.kind_signals(files)
        signals["neighbours"] = _neighbours(rough)
        rows = {
            path: {name: scores[path] for name, scores in signals.items() if path in scores}
            for path in files
        }
        unmatched = min(map(self.search.unmatched, files[:MOST_LIKELY]), default=1)
        return rows | {ELSEWHERE: {"elsewhere": 1, "unmatched": unmatched}}

    @property
    def query(self) -> Query:
        """The wording, with the names that the context gives for it."""
        return self._bridged[0]

    @cached_property
    def tasks(self) -> PastTasks:
        return PastTasks(self._history, self.query, self._context.snapshot.cache)

    @cached_property
    def index(self) -> FileIndex:
        active = {path for task in self._history for path in task.files}
        return FileIndex(self._context.snapshot, active)

    @cached_property
    def _history(self) -> list[PastTask]:
        return read_past_tasks(self._context.snapshot)

    @cached_property
    def _bridged(self) -> tuple[Query, Scores]:
        query = deepcopy(self.wording)
        return query, expand_query_from_context(self._context, query, self.index)

    @cached_property
    def search(self) -> FileSearch:
        return FileSearch(self.index, self.tasks, self.query)

    def _may_lead(self, path: str) -> bool:
        """A test or a document may only if the title is about such files."""
        return self.signals[path].keys().isdisjoint(("test", "document"))

    def _candidates(self, quick: dict[str, Scores]) -> Scores:
        """The best few files of each kind."""
        totals: Scores = defaultdict(float)
        for name, scores in quick.items():
            for path, score in scores.items():
                totals[path] += WEIGHTS.files[name] * score
        room, chosen = dict(_MOST_CANDIDATES), {}
        for path in leaders(totals, MOST_CONSIDERED):
            if room[kind := kind_of(path)] and self.is_allowed(path):
                room[kind] -= 1
                chosen[path] = totals[path]
        return chosen


def _neighbours(rough: Scores) -> Scores:
    """For each candidate, how well the others in its folder fit."""
    best = max(rough.values(), default=0)
    odds = {path: exp(score - best) for path, score in rough.items()}
    folders: Scores = defaultdict(float)
    for path, share in odds.items():
        folders[paths.parent(path)] += share
    return {path: log1p(folders[paths.parent(path)] - share) for path, share in odds.items()}
