"""What was asked of a snapshot, and so may have shaped an answer.

The hook's shortest path runs through here, so this module imports next to nothing.
"""

from __future__ import annotations

import sys
from collections.abc import (
    Callable,
    Collection,
    ItemsView,
    Iterable,
    Iterator,
    Mapping,
    Set,
    ValuesView,
)

from icm.repository import paths

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypeVar

    from icm.repository.listing import Listing

    Value = TypeVar("Value")

Call = tuple[str, tuple[object, ...]]
"""A function's `address` and the plain values that it was given."""


class Record:
    """The questions that were put to one snapshot, by kind."""

    def __init__(self) -> None:
        self.sought: set[str] = set()
        """Files and folders that were looked for, found or not."""
        self.names: set[str] = set()
        """Names and stems, in lower case, that were looked for in every folder."""
        self.listed: set[str] = set()
        """Folders whose own entries were listed."""
        self.walked: set[str] = set()
        """Folders whose paths were listed at every depth; "" is the whole file list."""
        self.tests: set[Call] = set()
        """Tests that every file's path was put to."""
        self.read: dict[str, str] = {}
        """Files whose content was asked for, with its id."""
        self.words: dict[str, dict[str, str]] = {}
        """For each test that chose the files to search: each word, and a file with it or ""."""
        self.questions: dict[Call, tuple[Any, dict[str, Any]]] = {}
        """What `Snapshot.ask` answered, and the record of working that out."""
        self.changes: dict[Call, tuple[object, Any]] = {}
        """What `Diff.ask` answered, and the questions to the change that it rested on."""
        self.every_content = False
        self.past = False
        """The history of the things above was asked about."""
        self.head = False
        """The commit itself was asked for."""
        self.unknown = False
        """Something was asked of git or the disk directly, so no answer can be cached."""

    def stored(self) -> dict[str, Any]:
        """The record as plain values. Sets become lists, which are much quicker to write."""
        return {
            name: list(value) if isinstance(value, set) else value
            for name, value in vars(self).items()
            if value
        }

    @classmethod
    def of(cls, stored: dict[str, Any]) -> Record:
        record = cls()
        for name, value in stored.items():
            setattr(record, name, set(value) if isinstance(value, list) else value)
        return record

    def note_test(self, test: Callable[..., object], given: tuple[object, ...]) -> None:
        if where := address(test):
            self.tests.add((where, given))
        else:
            self.walked.add("")

    def add(self, other: Record) -> None:
        """Merge in the questions of another record of the same state."""
        for name, theirs in vars(other).items():
            if name != "words":  # every other kind is a set, a flat dict or a flag
                vars(self)[name] |= theirs
        for where, holders in other.words.items():
            self.words.setdefault(where, {}).update(holders)

    def set_aside(self, files: Iterable[str]) -> Record:
        """Take out the reading of those files and the questions on the change, to `add` later."""
        aside = Record()
        aside.read = {path: self.read.pop(path) for path in files if path in self.read}
        aside.changes, self.changes = self.changes, {}
        return aside

    @property
    def is_unknown(self) -> bool:
        """Whether anything, in a nested question too, was asked without being recorded."""
        inner = (Record.of(stored) for _, stored in self.questions.values())
        return self.unknown or any(record.is_unknown for record in inner)

    @property
    def has_looked(self) -> bool:
        """Whether anything was asked of the snapshot itself."""
        return any(value for name, value in vars(self).items() if name != "changes")

    def notices(self, files: Collection[str], folders: Collection[str]) -> bool:
        """Whether an answer could differ because those files and folders came or went."""
        for path in (*files, *folders):
            if path in self.sought or paths.parent(path) in self.listed:
                return True
            if not self.walked.isdisjoint(paths.ancestors(paths.parent(path))):
                return True
            parts = paths.name(path).lower().split(".")
            if any(".".join(parts[: end + 1]) in self.names for end in range(len(parts))):
                return True
        return any(
            at(test)(path, *given) for path in (*files, *folders) for test, given in self.tests
        )


def address(function: Callable[..., object]) -> str | None:
    """Where a later process can find a function; None unless it is at the top of a module."""
    module, name = getattr(function, "__module__", ""), getattr(function, "__name__", "")
    is_there = getattr(sys.modules.get(module), name, None) is function
    return f"{module}:{name}" if is_there else None


def at(address: str) -> Callable[..., Any]:
    """The function that has this `address`."""
    module, _, name = address.partition(":")
    if module.startswith("icm."):
        __import__(module)
    function: Callable[..., Any] = getattr(sys.modules[module], name)
    return function


class ByPath(Mapping[str, "Value"]):
    """A table by path that notes each path that is looked up, and a walk over all of them."""

    def __init__(self, rows: dict[str, Value], record: Record) -> None:
        self._rows = rows
        self._record = record

    def __contains__(self, path: object) -> bool:
        if isinstance(path, str):
            self._record.sought.add(path)
        return path in self._rows

    def __getitem__(self, path: str) -> Value:
        self._record.sought.add(path)
        return self._rows[path]

    def __iter__(self) -> Iterator[str]:
        self._record.walked.add("")
        return iter(self._rows)

    def __len__(self) -> int:
        self._record.walked.add("")
        return len(self._rows)


class Files(ByPath[str]):
    """Each file and symlink with its git blob id, which is "" if git has not seen the bytes."""

    def __init__(self, listing: Listing, record: Record, identify: Callable[[str], str]) -> None:
        super().__init__(listing.files, record)
        self._identify = identify

    def __getitem__(self, path: str) -> str:
        blob = super().__getitem__(path)
        self.content_id(path)
        return blob

    def content_id(self, path: str) -> str:
        if path not in self._record.read:
            self._record.read[path] = self._identify(path)
        return self._record.read[path]

    def items(self) -> ItemsView[str, str]:
        self._record.every_content = True
        return self._rows.items()

    def values(self) -> ValuesView[str]:
        self._record.every_content = True
        return self._rows.values()


class Folders(Set[str]):
    """Each folder that holds a file, each submodule, and "" for the root."""

    def __init__(self, listing: Listing, record: Record) -> None:
        self._listing = listing
        self._record = record

    def __contains__(self, path: object) -> bool:
        if isinstance(path, str):
            self._record.sought.add(path)
        return path in self._listing.folders

    def __iter__(self) -> Iterator[str]:
        self._record.walked.add("")
        return iter(self._listing.folders)

    def __len__(self) -> int:
        self._record.walked.add("")
        return len(self._listing.folders)

    @classmethod
    def _from_iterable(cls, found: Any) -> Set[Any]:
        return set(found)
