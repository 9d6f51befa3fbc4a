"""History as a list of people's tasks, with each file under the name that it has today."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator

from msgspec import Struct

from icm.repository import paths
from icm.repository.history.changes import FileChange
from icm.repository.history.log import Commit

MOST_FILES_IN_A_TASK = 30

_DEEPEST_NAMESAKE = 3


class Task(Struct, gc=False):
    """A commit small enough to have had one purpose."""

    age: int
    commit: Commit
    files: dict[str, FileChange]
    """What the commit changed among the files that still exist."""

    @property
    def added(self) -> list[str]:
        return [path for path, change in self.files.items() if change.status == "A"]


class Trigger(Struct, frozen=True, order=True):
    """A kind of change: any change to one file, or a new file that a glob matches."""

    pattern: str
    added: bool = False
    """The pattern is a glob, and only a new file counts."""


class Timeline:
    """Tasks, newest first. A task's age is its place in that list."""

    def __init__(self, commits: Iterable[Commit], existing: Container[str]) -> None:
        self.tasks: list[Task] = []
        self.ages: dict[Trigger, list[int]] = defaultdict(list)
        """The tasks in which each kind of change happened."""
        self._oldest_age: dict[str, int] = {}
        names: dict[str, str] = {}  # from a past path to today's
        for commit in commits:
            moves = dict(_moves(commit))
            moved = moves.keys() | moves.values()
            files = {}
            for change in commit.changes:
                path = names.get(change.path, change.path)
                if change.path not in moved and path in existing:
                    files[path] = change
            # The first commit adds everything, which says nothing of any task.
            if commit.parents and not commit.is_by_bot and commit.size <= MOST_FILES_IN_A_TASK:
                self._add(Task(len(self.tasks), commit, files))
            for path, change in files.items():
                if change.status == "A":
                    self._oldest_age.setdefault(path, len(self.tasks) - 1)
            names |= {old: names.get(new, new) for old, new in moves.items()}

    def ages_of(self, triggers: Iterable[Trigger]) -> list[int]:
        return sorted({age for trigger in triggers for age in self.ages.get(trigger, ())})

    def occasions(self, triggers: Iterable[Trigger]) -> list[Task]:
        """The tasks in which any of the triggers happened, newest first."""
        return [self.tasks[age] for age in self.ages_of(triggers)]

    def existing(self, task: Task, files: Iterable[str]) -> list[str]:
        """The files that were there by the end of the task."""
        return [path for path in files if task.age <= self._oldest_age.get(path, task.age)]

    def left_out(self, task: Task, files: Iterable[str]) -> list[str]:
        """The files that the task could have changed and did not."""
        return [path for path in self.existing(task, files) if path not in task.files]

    def next_change(self, path: str, task: Task) -> Task | None:
        """The first task after that one to change the file."""
        ages = self.ages.get(Trigger(path), [])
        newer = bisect_left(ages, task.age)
        return self.tasks[ages[newer - 1]] if newer else None

    def _add(self, task: Task) -> None:
        triggers = set(map(Trigger, task.files))
        for path in task.added:
            triggers.update(Trigger(glob, added=True) for glob in families_of(path))
        for trigger in triggers:
            self.ages[trigger].append(task.age)
        self.tasks.append(task)


def families_of(path: str) -> Iterator[str]:
    """Globs for a file and its like: `locales/**/*.json`, and `locales/*/messages.json`."""
    folder, _, name = path.rpartition("/")
    segments = path.split("/")
    for at in range(len(segments) - 2, max(0, len(segments) - 2 - _DEEPEST_NAMESAKE), -1):
        yield "/".join([*segments[:at], "*", *segments[at + 1 :]])
    if (extension := name[1:].rpartition(".")[2]) != name[1:]:
        yield from (f"{above}/**/*.{extension}" for above in paths.ancestors(folder) if above)


def _moves(commit: Commit) -> Iterator[tuple[str, str]]:
    """Old and new paths, paired by content or else by name. That needs no blob to be read."""
    if not commit.removed:
        return
    arrivals: dict[str, list[str]] = defaultdict(list)
    for change in commit.changes:
        if change.status == "A":
            arrivals[change.new_blob].append(change.path)
            arrivals[paths.name(change.path)].append(change.path)
    for change in commit.changes:
        if change.status == "D":
            keys = (change.old_blob, paths.name(change.path))
            if new := next((arrivals[key] for key in keys if len(arrivals[key]) == 1), None):
                yield change.path, new[0]
