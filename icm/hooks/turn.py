"""What was uncommitted at a prompt, so that the stop can tell what the agent changed."""

from __future__ import annotations

import os
from collections.abc import Iterable
from contextlib import suppress

from icm.errors import IcmError
from icm.repository.clone import Clone
from icm.repository.git import Git, decoded, finish, native
from icm.repository.history.changes import RAW_OPTIONS, parse_changes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_MOST_FILE_BYTES = 256 * 1024
_MOST_FILES_KEPT = 100
_ABSENT = (-1, 0)


class Uncommitted:
    """The files that may differ from a commit. git looks for them while the caller goes on."""

    def __init__(self, git: Git, base: str | None = "HEAD") -> None:
        self._git, self._clone = git, Clone(git, "HEAD")
        self._untracked = git.start("ls-files", "-z", "--others", "--exclude-standard")
        self._tracked = git.start(
            "diff-index", "--ignore-submodules", *RAW_OPTIONS, base or "", "--"
        )

    @property
    def head(self) -> str | None:
        return self._clone.commit

    def old_blobs(self) -> dict[str, str | None]:
        """What each was in the commit; None if it is new. To be called once."""
        new, old = finish(self._untracked), {}
        try:
            changes = parse_changes(finish(self._tracked))
            old = {c.path: None if c.status == "A" else c.old_blob for c in changes}
        except IcmError:  # there is no such commit
            new += self._git.run("ls-files", "-z")
        return dict.fromkeys(decoded(new).split("\0")[:-1]) | old


class Turn:
    """From one prompt to the next. It holds only plain values, so `vars` of it can be stored."""

    def __init__(
        self, root: str, head: str | None, uncommitted: Iterable[str], began: float
    ) -> None:
        self.root, self.head, self.began = root, head, began
        self.rulebooks = b"", b""
        """As they were then: deleting a rule during the turn is no way around it."""
        self.stamps = {path: self._stamp(path) for path in uncommitted}
        """The size and time of each uncommitted file."""
        self.contents: dict[str, bytes] = {}
        """The bytes of the latest of those. The others are judged from the commit."""
        small = [path for path, (size, _) in self.stamps.items() if 0 <= size <= _MOST_FILE_BYTES]
        for path in sorted(small, key=lambda path: -self.stamps[path][1])[:_MOST_FILES_KEPT]:
            location = os.path.join(root, native(path))
            if os.path.isfile(location) and not os.path.islink(location):
                with suppress(OSError), open(location, "rb") as file:
                    self.contents[path] = file.read()

    @classmethod
    def of(cls, stored: dict[str, Any]) -> Turn:
        turn = cls.__new__(cls)
        vars(turn).update(stored)
        return turn

    def count_from(self, earlier: Turn | None, files: Iterable[str]) -> None:
        """Judge these files from an earlier prompt, or else from the commit."""
        for path in files:
            self.stamps.pop(path, None)
            self.contents.pop(path, None)
            if earlier and path in earlier.stamps:
                self.stamps[path] = earlier.stamps[path]
            if earlier and path in earlier.contents:
                self.contents[path] = earlier.contents[path]

    def old_versions(self, old_blobs: dict[str, str | None]) -> dict[str, str | bytes | None]:
        """Each file that was written since the prompt, as it was then: a blob, bytes, or None.

        `old_blobs` holds the files that now differ from the turn's commit.
        """
        versions: dict[str, str | bytes | None] = dict(old_blobs)
        for path, stamp in self.stamps.items():
            if stamp == self._stamp(path):
                versions.pop(path, None)
            elif stamp == _ABSENT or path in self.contents:
                versions[path] = self.contents.get(path)
        return versions

    def _stamp(self, path: str) -> tuple[int, int]:
        try:
            status = os.lstat(os.path.join(self.root, native(path)))
        except OSError:
            return _ABSENT
        return status.st_size, status.st_mtime_ns
