"""A snapshot's history: what each file held before it changed, and which paths are gone."""

from __future__ import annotations

import threading
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from msgspec import Struct

from icm.errors import IcmError
from icm.repository import paths
from icm.repository.globs import fixed_folder, matches
from icm.repository.history.changes import FileChange, changed_files
from icm.repository.history.log import Commit, Log
from icm.repository.memo import Memo
from icm.repository.replay.record import ByPath

if TYPE_CHECKING:
    from icm.repository.snapshot import Snapshot

Value = TypeVar("Value")

_MOST_BYTES_READ = 2**20


class Version(Struct, frozen=True, array_like=True, gc=False):
    """What a file held until the step of that age changed it."""

    age: int
    path: str
    blob: str
    """"" if that step made the file."""
    next_blob: str
    """"" if that step removed the file."""


class _Outline(Struct, array_like=True):
    """What most runs need of the commits, which is much quicker to read from the cache."""

    ids: list[str] = []
    removals: dict[str, int] = {}
    """Each path that a commit removed, with the age of the latest to do so."""


class History:
    """The steps that led to a snapshot, numbered by age.

    Step 0 is what has not been committed, and the others are commits. Given a `base`, step 0 is
    all that happened since that snapshot's commit, and there are no others.
    """

    def __init__(self, snapshot: Snapshot, base: Snapshot | None = None) -> None:
        self.snapshot, self.base = snapshot, base
        self._past = past = snapshot.past
        self._has_commits = past is not None and base is None
        self.start_commit: str = base.history.start_commit if base else (past.head if past else "")
        """The commit that step 0 starts from."""
        self.key = f"{self.start_commit} {self._has_commits} {past and past.state}"
        """The cache key for an answer that only the committed steps decide."""
        self.lacks_objects = False
        self._log: Log | None = None
        self._reader: threading.Thread | None = None
        self._known_outline = _Outline()
        self._comparer: threading.Thread | None = None
        self._old_blobs: dict[str, str] | None = None
        self._steps: list[list[Version]] = []
        self._by_path: dict[str, list[Version]] = defaultdict(list)
        self._memos: dict[str, Memo] = {}  # type: ignore[type-arg]

    def start(self) -> threading.Thread:
        """Have git walk the history now, on another core, instead of when it is first needed."""
        if self._reader is None:
            self._reader = threading.Thread(target=self._read_outline, daemon=True)
            self._reader.start()
        return self._reader

    def read_ahead(self) -> None:
        """As `start`, and have git find what is not committed too."""
        self.start()
        self._comparer = threading.Thread(target=self._compare, daemon=True)
        self._comparer.start()

    @property
    def is_started(self) -> bool:
        """Whether the commits have been asked for."""
        return self._reader is not None

    @property
    def is_incomplete(self) -> bool:
        """Whether this clone lacked an object that was asked for."""
        return self.lacks_objects or bool(self.snapshot.not_downloaded)

    def log(self) -> Log:
        """The log, for a snapshot with a `head`. Any commit invalidates an answer that read it."""
        self.snapshot.record.head = True
        self.start().join()
        return self._walk()

    @property
    def advice(self) -> str | None:
        """What would let icm see more, if this clone hides part of the past."""
        missed = "so some moved and deleted paths go unnoticed"
        if self._reader:
            self._reader.join()
        if not self.snapshot.has_git:
            return f"there is no git history here, {missed}; run icm in a clone"
        if self._past and self._past.is_shallow:
            return f"this clone is shallow, {missed}; `git fetch --unshallow` would help"
        if self.is_incomplete:
            return f"this clone is partial, {missed}; a clone without `--filter` would help"
        return None

    @property
    def depth(self) -> int:
        """The age of the oldest step that can be read."""
        return max(len(self._outline.ids), 1) if self._has_commits else 1

    def commit(self, age: int) -> str:
        """The commit that a step led to: "" for step 0, and for one older than all that is read."""
        if age <= 1:
            return self.start_commit if age else ""
        return self._outline.ids[age - 1] if age <= self.depth else ""

    def step(self, age: int) -> list[Version]:
        """The versions that a step replaced; none for a step older than the log."""
        while age >= len(self._steps) and self._read_step():
            pass
        return self._steps[age] if age < len(self._steps) else []

    def versions(self, path: str, after: int = -1) -> Iterator[Version]:
        """A file's versions in the steps older than `after`, newest first, back to its making."""
        position = 0
        while position < len(self._by_path.get(path, ())) or self._read_step():
            for version in self._by_path.get(path, [])[position:]:
                position += 1
                if version.age > after:
                    yield version
                    if not version.blob:
                        return

    def since(self, age: int, path: str) -> list[Version]:
        """The versions replaced after that step. The last is the file as that step left it."""
        self.step(age - 1)
        return [version for version in self._by_path.get(path, ()) if version.age < age]

    def changed_since(self, age: int) -> list[str]:
        """The files changed after the step of that age, latest first."""
        self.step(age - 1)
        return [path for path, known in self._by_path.items() if known[0].age < age]

    def had(self, age: int, path: str) -> bool:
        """Whether a file or folder was there after that step."""
        inside = [*self.snapshot.under(path), *self.removed_under(path)]
        for file in (path, *inside):
            versions = self.since(age, file)
            if versions[-1].blob if versions else file in self.snapshot.files:
                return True
        return False

    def contents(self, blobs: Iterable[str]) -> Iterator[tuple[str, bytes]]:
        """Read many blobs with one git process, leaving out those that this clone lacks."""
        wanted = [blob for blob in dict.fromkeys(blobs) if blob]
        if self._past and wanted:
            found = self._past.git.blobs(wanted, _MOST_BYTES_READ)
            for blob, content in zip(wanted, found, strict=True):
                if content is not None:
                    yield blob, content
                elif ":" not in blob:
                    self.lacks_objects = self.snapshot.history.lacks_objects = True

    def content_after(self, age: int, path: str) -> bytes:
        """A file's bytes as that step left them; empty if there was no such file."""
        if not age:
            return self.snapshot.read(path) or b""
        return next(self.contents([f"{self.commit(age)}:./{path}"]), ("", b""))[1]

    @cached_property
    def removed(self) -> Mapping[str, int]:
        """Each file and folder that is gone, with the age of the last step to remove from it."""
        return ByPath(self._removed, self.snapshot.record)

    @cached_property
    def _removed(self) -> dict[str, int]:
        self.start()
        uncommitted = {version.path: 0 for version in self.step(0) if not version.next_blob}
        listing, found = self.snapshot.listing, dict[str, int]()
        for path, age in (*uncommitted.items(), *self._outline.removals.items()):
            while path not in found and path not in listing.files and path not in listing.folders:
                found[path], path = age, paths.parent(path)
        return found

    @cached_property
    def _removed_in_order(self) -> list[str]:
        return sorted(self._removed)

    def removed_under(self, folder: str) -> list[str]:
        self.snapshot.record.walked.add(folder)
        return paths.below(folder, self._removed_in_order)

    def removed_matching(self, glob: str) -> list[str]:
        self.snapshot.record.note_test(matches, (glob,))
        below = paths.below(fixed_folder(glob), self._removed_in_order)
        return [path for path in below if matches(path, glob)]

    def removed_ending_in(self, tail: str) -> list[str]:
        """The removed paths with that tail, latest first. The tail may omit a file's extension."""
        stem = paths.name(tail).partition(".")[0]
        self.snapshot.record.names.add((stem or paths.name(tail)).lower())
        named = self._removed_by_stem.get(stem, ())
        return [
            p
            for p in named
            if any(f"/{s}".endswith(f"/{tail}") for s in (p, paths.without_extension(p)))
        ]

    def depend_on(self, files: Iterable[str]) -> None:
        """Have any commit to these files invalidate the answer, which reads their old versions."""
        for path in files:
            self.snapshot.content_id(path)

    def memo(self, name: str, value_type: type[Value]) -> Memo[Value]:
        """A cache of answers about the past, which is not saved if this clone lacked an object."""
        memos = self.snapshot.history._memos
        if name not in memos:
            memos[name] = Memo(self.snapshot.cache, name, value_type)
        return memos[name]

    def save(self) -> None:
        if self._comparer:
            self._comparer.join()  # no git outlives the run
        if not self.lacks_objects:
            for memo in list(self._memos.values()):
                memo.save()

    @property
    def _outline(self) -> _Outline:
        self.start().join()
        return self._known_outline

    @property
    def _commits(self) -> list[Commit]:
        self.start().join()
        return self._walk().commits

    @cached_property
    def _removed_by_stem(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for path in self._removed:
            found[paths.name(path).partition(".")[0]].append(path)
        return found

    def _read_step(self) -> bool:
        age = len(self._steps)
        if not age:
            step = self._uncommitted()
        elif self._has_commits and age <= len(commits := self._commits):
            step = [_version(age, change) for change in commits[age - 1].changes]
        else:
            return False
        self._steps.append(step)
        for version in step:
            self._by_path[version.path].append(version)
        return True

    def _uncommitted(self) -> list[Version]:
        if self._comparer:
            self._comparer.join()
        else:
            self._compare()
        if self._old_blobs is None:
            return []
        # git's diff shows neither untracked files nor unsaved buffers.
        listing = self.snapshot.listing
        old = dict.fromkeys(sorted(listing.new_to_git), "") | self._old_blobs
        now = {path: listing.files[path] or "on disk" for path in old if path in listing.files}
        return [Version(0, path, blob, now.get(path, "")) for path, blob in old.items()]

    def _compare(self) -> None:
        """Note what each file that step 0 changed had held, if there can be such a step."""
        snapshot, start = self.snapshot, self.start_commit
        if not (self._past and start) or (snapshot.is_commit and start == self._past.head):
            return
        sides = (
            ["diff-tree", start, self._past.head] if snapshot.is_commit else ["diff-index", start]
        )
        if not (snapshot.is_commit or snapshot.on_disk):
            sides.append("--cached")
        try:
            changes = changed_files(self._past.git, *sides)
        except IcmError:  # a partial clone lacks a tree
            self.lacks_objects, changes = True, []
        self._old_blobs = {change.path: _version(0, change).blob for change in changes}

    def _read_outline(self) -> None:
        if not self._has_commits:
            return
        memo = Memo(self.snapshot.cache, "outline", _Outline)
        if (outline := memo.get(self.key)) is None:
            outline = memo.put(self.key, _Outline())
            for age, commit in enumerate(self._walk().commits, 1):
                outline.ids.append(commit.id)
                for path in commit.removed:
                    outline.removals.setdefault(path, age)
            if not self.lacks_objects:
                memo.save()
        self._known_outline = outline

    def _walk(self) -> Log:
        past = self._past
        assert past
        if self._log is None:
            self._log = Log(past.git, past.head, self.snapshot.cache, is_shallow=past.is_shallow)
            self.lacks_objects |= not self._log.is_whole
        return self._log


def when(commit: str) -> str:
    """The words that date a step in a message."""
    return f"in {commit[:7]}" if commit else "in this change"


def _version(age: int, change: FileChange) -> Version:
    old = "submodule:" if change.old_mode == "160000" else change.old_blob
    new = "submodule:" if change.new_mode == "160000" else change.new_blob
    return Version(
        age, change.path, "" if change.status == "A" else old, "" if change.status == "D" else new
    )
