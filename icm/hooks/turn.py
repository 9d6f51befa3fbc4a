"""The work tree as it was at a prompt, so that the stop can tell what the agent changed."""

from __future__ import annotations

import os
from collections.abc import Iterable

from icm.repository.listing import ON_DISK
from icm.repository.snapshot import Snapshot

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_MOST_FILE_BYTES = 256 * 1024
_MOST_FILES_KEPT = 100


class Turn:
    """From one prompt to the next. It holds only plain values, so `vars` of it can be stored."""

    def __init__(self, snapshot: Snapshot, began: float, rulebooks: tuple[bytes, bytes]) -> None:
        self.began = began
        self.rulebooks = rulebooks
        """Deleting a rule during the turn is no way around it."""
        self.head = snapshot.head
        self.files = snapshot.listing.files.copy()
        unstaged = [path for path, blob in self.files.items() if blob == ON_DISK]
        self.stamps = {path: _stamp(snapshot, path) for path in unstaged}
        """The size and time of each file whose bytes git has not seen."""
        small = [path for path, (size, _) in self.stamps.items() if size <= _MOST_FILE_BYTES]
        latest = sorted(small, key=lambda path: -self.stamps[path][1])[:_MOST_FILES_KEPT]
        self.contents = {path: content or b"" for path, content in snapshot.scan(latest)}

    @classmethod
    def of(cls, stored: dict[str, Any]) -> Turn:
        turn = cls.__new__(cls)
        vars(turn).update(stored)
        return turn

    def carry_over(self, earlier: Turn, files: Iterable[str]) -> None:
        """Go on judging these files from an earlier prompt: that turn may have been cut short."""
        for path in files:
            for name in ("files", "stamps", "contents"):
                old, new = getattr(earlier, name), getattr(self, name)
                new.pop(path, None)
                if path in old:
                    new[path] = old[path]

    def count_from_commit(self, snapshot: Snapshot, files: Iterable[str]) -> None:
        """For files that the agent wrote before the hook first heard from it."""
        for path in files:
            self.stamps.pop(path, None)
            self.contents.pop(path, None)
            self.files.pop(path, None)
            if blob := self._committed(snapshot, path):
                self.files[path] = blob

    def written(self, now: Snapshot) -> set[str]:
        """The files that came, went or may hold other bytes since the prompt."""
        found = {path for path, _ in self.files.items() ^ now.listing.files.items()}
        unstaged = {path for path, stamp in self.stamps.items() if stamp != _stamp(now, path)}
        return (found - self.stamps.keys()) | unstaged

    def rewind(self, now: Snapshot, files: Iterable[str]) -> Snapshot:
        """The work tree with only those files as they were at the prompt."""
        return now.rewound({path: self._version(now, path) for path in files}, self.head)

    def _version(self, now: Snapshot, path: str) -> str | bytes | None:
        if path in self.contents:
            return self.contents[path]
        blob = self.files.get(path)
        return self._committed(now, path) if blob == ON_DISK else blob

    def _committed(self, snapshot: Snapshot, path: str) -> str | None:
        if not (self.head and snapshot.clone):
            return None
        return snapshot.clone.git.ask("rev-parse", "--verify", "-q", f"{self.head}:./{path}")


def _stamp(snapshot: Snapshot, path: str) -> tuple[int, int]:
    try:
        status = os.lstat(snapshot.location(path))
    except OSError:
        return -1, 0
    return status.st_size, status.st_mtime_ns
