"""What git remembers of paths that are gone."""

from __future__ import annotations

import json
import threading
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec import Struct

from icm.cache import digest
from icm.repository import paths
from icm.repository.git import Git, decoded
from icm.repository.history.log import Log
from icm.repository.history.renames import Moves, find_renames, find_untracked_moves, folder_move
from icm.repository.memo import Memo

if TYPE_CHECKING:
    from icm.repository.snapshot import Snapshot

UNCOMMITTED = ""
"""Stands for the commit of a change that has not been committed yet."""

_MOST_HOPS = 12


class Fate(Struct, frozen=True):
    """What became of a path."""

    commit: str
    moved_to: str | None = None
    certain: bool = False
    """The content went whole, or nearly so, to that one place."""

    def __str__(self) -> str:
        when = f"in {self.commit[:7]}" if self.commit else "in this change"
        return f"moved to `{self.moved_to}` {when}" if self.moved_to else f"deleted {when}"


class History:
    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        past = snapshot.past
        self._git = past.git if past else None
        self._head = past.head if past else ""
        self._committed: dict[str, str] = {}
        self._uncommitted_removals: list[str] = []
        self._shallow = bool(past and past.is_shallow)
        self._lacks_objects = False
        self._log: Log | None = None
        self._reader: threading.Thread | None = None

    def start(self) -> threading.Thread:
        """Have git walk the history now, on another core, instead of when it is first needed."""
        if self._reader is None:
            self._reader = threading.Thread(target=self._read, daemon=True)
            self._reader.start()
        return self._reader

    @property
    def advice(self) -> str | None:
        """What would let icm see more, if this clone hides part of the past."""
        self.start().join()
        missed = "so some moved and deleted paths go unnoticed"
        if not self._snapshot.has_git:
            return f"there is no git history here, {missed}; run icm in a clone"
        if self._shallow:
            return f"this clone is shallow, {missed}; `git fetch --unshallow` would help"
        if self._lacks_objects or self._snapshot.not_downloaded:
            return f"this clone is partial, {missed}; a clone without `--filter` would help"
        return None

    @property
    def may_change(self) -> bool:
        """Whether staging or fetching could change the answers, with the same files and HEAD."""
        self.start().join()
        return bool(
            self._lacks_objects or self._snapshot.not_downloaded or self._uncommitted_removals
        )

    @property
    def fingerprint(self) -> str:
        """The same for any two commits that remember the same removals."""
        self.start().join()
        return digest(json.dumps(self._committed), self.advice or "")

    @cached_property
    def removed(self) -> dict[str, str]:
        """Each file that once existed and does not now, with the last commit to remove it."""
        self.start().join()
        files = self._snapshot.files
        found = dict.fromkeys(self._uncommitted_removals, UNCOMMITTED)
        for path, commit in self._committed.items():
            if path not in files:
                found.setdefault(path, commit)
        return found

    @cached_property
    def removed_folders(self) -> dict[str, str]:
        """Each folder that is gone, with the commit that removed the last of its files."""
        found: dict[str, str] = {}
        existing = self._snapshot.folders
        for path, commit in self.removed.items():
            folder = path.rpartition("/")[0]
            while folder not in found and folder not in existing:
                found[folder] = commit
                folder = paths.parent(folder)
        return found

    def log(self) -> Log:
        """Only for a snapshot that has a `head`."""
        assert self._git
        self.start().join()
        return self._walk(self._git)

    def once_held(self, path: str) -> bool:
        return path in self.removed or path in self.removed_folders

    def removal(self, path: str) -> str:
        return self.removed[path] if path in self.removed else self.removed_folders[path]

    def fate(self, path: str) -> Fate:
        """Follow a path that `once_held` through each of its moves."""
        first, certain = self.removal(path), True
        for _ in range(_MOST_HOPS):
            commit = self.removal(path)
            target, sure = self._step(path, commit)
            if target is None:
                return Fate(commit)
            certain = certain and sure
            if self._snapshot.resolve(target) is not None:
                return Fate(commit, target, certain)
            if not self.once_held(target):
                break
            path = target
        return Fate(first)

    def mentioned_before(self, commit: str, file: str, text: str) -> bool:
        """Whether `file` already held `text` when `commit` was made."""
        before = f"{commit}^" if commit else self._head
        key = digest(before, file, text)
        if (known := self._mentions.get(key)) is not None:
            return known
        content = next(self._git.blobs([f"{before}:./{file}"])) if self._git else None
        wanted = " ".join(decoded(text.encode()).split())
        answer = content is not None and wanted in " ".join(decoded(content).split())
        return self._mentions.put(key, answer) if content or not self.advice else answer

    def save(self) -> None:
        for table in self.__dict__.values():
            if isinstance(table, Memo):
                table.save()

    def _step(self, path: str, commit: str) -> tuple[str | None, bool]:
        moves = self._moves(commit)
        if path in self.removed:
            return moves.get(path, (None, False))
        inside = [old for old in self._removed_by[commit] if old.startswith(f"{path}/")]
        return folder_move(path, inside, moves)

    def _moves(self, commit: str) -> Moves:
        if commit == UNCOMMITTED:
            return self._uncommitted_moves
        if (known := self._known_moves.get(commit)) is not None:
            return known
        moves = self._renames("diff-tree", f"{commit}^", commit)
        return moves if self._lacks_objects else self._known_moves.put(commit, moves)

    def _renames(self, command: str, *sides: str) -> Moves:
        assert self._git
        moves, is_whole = find_renames(self._git, command, *sides)
        self._lacks_objects |= not is_whole
        return moves

    @cached_property
    def _removed_by(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for path, commit in self.removed.items():
            found.setdefault(commit, []).append(path)
        return found

    @cached_property
    def _uncommitted_moves(self) -> Moves:
        git = self._snapshot.git  # the answer depends on what is staged, and on every new file
        assert git
        moves = self._renames("diff-index", *self._uncommitted_sides)
        unpaired = [path for path in self._uncommitted_removals if path not in moves]
        if unpaired and self._snapshot.on_disk:
            moves |= find_untracked_moves(git, self._snapshot, unpaired)
        return moves

    def _find_uncommitted_removals(self) -> list[str]:
        if not self._git or self._snapshot.is_commit:
            return []
        options = ("-z", "--name-only", "--relative", "--no-renames", "--diff-filter=D")
        output = self._git.ask("diff-index", *options, *self._uncommitted_sides) or ""
        gone = decoded(output.encode()).split("\0")[:-1]
        return [path for path in gone if path not in self._snapshot.files]

    @property
    def _uncommitted_sides(self) -> tuple[str, ...]:
        return (self._head,) if self._snapshot.on_disk else ("--cached", self._head)

    @cached_property
    def _known_moves(self) -> Memo[Moves]:
        return Memo(self._snapshot.cache, "moves", Moves)

    @cached_property
    def _mentions(self) -> Memo[bool]:
        return Memo(self._snapshot.cache, "mentions", bool)

    def _read(self) -> None:
        if not self._git:
            return
        self._uncommitted_removals = self._find_uncommitted_removals()
        cache, key = self._snapshot.cache, f"removals {self._head}"
        if not self._shallow and (stored := cache.read(key)) is not None:
            self._committed = json.loads(stored)
            return
        self._committed = self._walk(self._git).removals()
        if not (self._shallow or self._lacks_objects) and cache.enabled:
            cache.write(key, json.dumps(self._committed).encode())

    def _walk(self, git: Git) -> Log:
        if self._log is None:
            self._log = Log(git, self._head, self._snapshot.cache, is_shallow=self._shallow)
            self._lacks_objects |= not self._log.is_whole
        return self._log
