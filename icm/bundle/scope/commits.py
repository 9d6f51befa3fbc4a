"""Past commits, as examples of which words go with which files."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property

from msgspec import Struct

from icm.bundle.search.index import TermIndex
from icm.bundle.search.matches import Matches, leaders
from icm.bundle.search.query import Query, is_generic
from icm.bundle.search.terms import count_terms
from icm.cache import Cache
from icm.repository.memo import remembered
from icm.repository.snapshot import Snapshot

MOST_COMMITS = 2000
_MOST_FILES_IN_A_TASK = 30
_MOST_MESSAGE_CHARACTERS = 400
_HALF_WEIGHT_AGE = 150
_MOST_COMMITS_WITH_A_TELLING_TERM = 300
_USUAL_COMMITS_OF_A_FILE = 15
_MOST_COMPARED = 30
_SHARE_OF_BEST = 0.6


class PastTask(Struct, array_like=True, gc=False):
    """A commit that looks like one person's task."""

    id: str
    date: str
    title: str
    files: list[str]
    message: str
    """The start of the commit's message."""
    weight: float
    """A weight of 1 for the newest, less for each older one."""


class PastTasks:
    """The latest past tasks, newest first, searched by their messages."""

    def __init__(self, tasks: list[PastTask], query: Query, cache: Cache) -> None:
        self._query = query
        self.all = tasks
        versions = {task.id: at for at, task in enumerate(tasks)}
        index = TermIndex(cache, "bundle-messages", versions, self._texts, _terms)
        self.matches = Matches(query, index)

    @cached_property
    def by_file(self) -> dict[str, list[int]]:
        """The positions of the tasks that changed each file."""
        found = defaultdict(list)
        for at, task in enumerate(self.all):
            for path in task.files:
                found[path].append(at)
        return dict(found)

    def file_scores(self) -> dict[str, float]:
        """BM25, with the messages of a file's commits as its text."""
        scores: dict[str, float] = defaultdict(float)
        for term, using in self.matches.counts.items():
            if len(using) <= _MOST_COMMITS_WITH_A_TELLING_TERM:
                worth = self._query.weights[term] * self.matches.rarity(term)
                for path, count in Counter(p for at in using for p in self.all[at].files).items():
                    length = len(self.by_file[path]) / _USUAL_COMMITS_OF_A_FILE
                    scores[path] += worth * count / (count + 0.5 + 0.7 * length)
        return scores

    def terms_of(self, path: str) -> list[str]:
        """The query's terms in the messages of a file's commits."""
        own = self.by_file.get(path, ())
        return [t for t, using in self.matches.counts.items() if not using.keys().isdisjoint(own)]

    def most_alike(self, files: set[str], most: int) -> list[PastTask]:
        """The tasks whose titles share two specific words with this one's, or one and a file."""
        scores, forms, alike = self.matches.scores(), self._query.forms(), {}
        subject = {term for term in self._query.subject if not is_generic(term)}
        for at in leaders(scores, _MOST_COMPARED):
            shared = subject.intersection(map(forms.get, count_terms(self.all[at].title)))
            if files.isdisjoint(self.all[at].files):
                if len(shared) > 1:
                    alike[at] = scores[at] * _SHARE_OF_BEST
            elif shared:
                alike[at] = scores[at]
        least = _SHARE_OF_BEST * max(alike.values(), default=0)
        return [self.all[at] for at in leaders(alike, most) if alike[at] >= least]

    def _texts(self, positions: list[int]) -> Iterator[tuple[int, bytes]]:
        for at in positions:
            task = self.all[at]
            yield at, f"{task.title} {task.title} {task.message}".encode(errors="replace")


def _terms(_position: int, text: bytes) -> Counter[str]:
    return count_terms(text)


def read_past_tasks(snapshot: Snapshot) -> list[PastTask]:
    if not snapshot.past:
        return []
    key = f"{snapshot.past.head} {snapshot.past.state}"
    return remembered(
        snapshot.cache, "bundle-commits", key, list[PastTask], lambda: _read(snapshot)
    )


def _read(snapshot: Snapshot) -> list[PastTask]:
    tasks: list[PastTask] = []
    for commit in snapshot.history.log().commits:
        if not commit.is_by_bot and 0 < commit.size <= _MOST_FILES_IN_A_TASK:
            title = commit.title[:_MOST_MESSAGE_CHARACTERS]
            message = commit.message[:_MOST_MESSAGE_CHARACTERS]
            weight = 1 / (1 + len(tasks) / _HALF_WEIGHT_AGE)
            tasks.append(PastTask(commit.id, commit.date, title, commit.paths, message, weight))
            if len(tasks) == MOST_COMMITS:
                break
    return tasks
