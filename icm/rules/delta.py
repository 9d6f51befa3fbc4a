"""A change as `judge` sees it: paths, and bytes that are read only when a rule needs them."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from icm.repository import paths
from icm.repository.globs import is_glob
from icm.rules.matching import encoding_of

if TYPE_CHECKING:
    from icm.repository.diff import Diff
    from icm.repository.snapshot import Snapshot

Contents = Iterable[tuple[str, bytes | None]]
"""Paths with their bytes, in any order. None is unknown, as for a blob that a clone lacks."""


class Delta(ABC):
    """The files and submodules that one change adds, edits and removes."""

    def __init__(self, changed: Iterable[str], added: Iterable[str], removed: Iterable[str]):
        self.paths = sorted(changed)
        """All of them, the added and removed included."""
        self.added, self.removed = set(added), set(removed)
        self.other_parents: list[Delta] = []
        """For a merge, the same paths compared with each further parent."""

    @abstractmethod
    def old(self, wanted: Collection[str]) -> Contents:
        """Those of the changed paths that were files before the change."""

    @abstractmethod
    def new(self, wanted: Collection[str]) -> Contents:
        """Those of the changed paths that are files after it."""

    def exists(self, member: str) -> bool:
        """Whether a file, folder or glob, changed or not, may name anything after the change."""
        return True

    @cached_property
    def moves(self) -> dict[str, str]:
        """For each added file that has the bytes of a removed one, that file's path."""
        if not (self.added and self.removed):
            return {}
        by_name: dict[tuple[int, str], list[str]] = {}
        by_bytes: dict[int, list[str]] = {}
        for path, content in self.old(sorted(self.removed)):
            if content is not None:
                by_name.setdefault((hash(content), paths.name(path)), []).append(path)
            if content:  # all empty files are alike, so only its name can tell where one went
                by_bytes.setdefault(hash(content), []).append(path)
        found = {}
        for path, content in self.new(sorted(self.added)):
            origins = by_name.get((hash(content), paths.name(path))) or by_bytes.get(hash(content))
            if origins:
                found[path] = origins.pop(0)
        return found


class DiffDelta(Delta):
    """The change between snapshots: a commit being made, a branch, or an agent's turn."""

    def __init__(self, diff: Diff, parent: int = 0) -> None:
        self._old, self._new = diff.before[parent], diff.after
        changed = diff.paths
        super().__init__(changed, _lacking(self._old, changed), _lacking(self._new, changed))
        if parent == 0:
            self.other_parents = [DiffDelta(diff, other) for other in range(1, len(diff.before))]

    def old(self, wanted: Collection[str]) -> Contents:
        return whole_files(self._old, wanted)

    def new(self, wanted: Collection[str]) -> Contents:
        return whole_files(self._new, wanted)

    def exists(self, member: str) -> bool:
        if self._new.resolve(member) is not None:
            return True
        return is_glob(member) and self._new.first_match(member) is not None


class TextDelta(Delta):
    """A change that is only in memory: an edit that an agent proposes, or an editor's text."""

    def __init__(
        self,
        old: Mapping[str, bytes | None],
        new: Mapping[str, bytes | None],
        exists: Callable[[str], bool] = lambda member: True,
    ) -> None:
        """A path that only one side has is added or removed."""
        super().__init__({*old, *new}, new.keys() - old.keys(), old.keys() - new.keys())
        self._old, self._new, self._exists = old, new, exists

    def old(self, wanted: Collection[str]) -> Contents:
        return [(path, self._old[path]) for path in wanted if path in self._old]

    def new(self, wanted: Collection[str]) -> Contents:
        return [(path, self._new[path]) for path in wanted if path in self._new]

    def exists(self, member: str) -> bool:
        return self._exists(member)


def _lacking(snapshot: Snapshot, changed: list[str]) -> list[str]:
    return [p for p in changed if p not in snapshot.files and p not in snapshot.submodules]


def whole_files(snapshot: Snapshot, wanted: Collection[str]) -> Iterator[tuple[str, bytes | None]]:
    from icm.repository.contents import MOST_FILE_BYTES

    for path, content in snapshot.stream([path for path in wanted if path in snapshot.files]):
        if content and len(content) > MOST_FILE_BYTES and encoding_of(path, content):
            content = snapshot.contents.whole(path)
        yield path, content
