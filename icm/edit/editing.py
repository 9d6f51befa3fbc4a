"""Changing people's files: one writer at a time, and only the characters that were meant."""

import codecs
import os
import re
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from icm.cache import digest
from icm.context.compile import compile_context
from icm.context.model import Context
from icm.errors import IcmError
from icm.repository.open import find_root, work_tree
from icm.repository.snapshot import Snapshot
from icm.repository.write import write_atomically

_LOCK_SECONDS = 60


class Draft:
    """A text file as lines that can be added to. Its BOM and each line's end are kept."""

    def __init__(self, content: bytes = b"") -> None:
        self._encoding = "utf-8-sig" if content.startswith(codecs.BOM_UTF8) else "utf-8"
        parts = re.split(r"(\r\n|\r|\n)", content.decode("utf-8-sig"))
        self.lines, self._ends = parts[::2], [*parts[1::2], ""]
        self._newline = self._ends[0] or "\n"
        if not self.lines[-1]:
            del self.lines[-1], self._ends[-1]

    @classmethod
    def of(cls, snapshot: Snapshot, path: str) -> "Draft":
        """An empty draft if there is no such file yet."""
        location = Path(_location(snapshot, path))
        try:
            return cls(location.read_bytes() if location.exists() else b"")
        except UnicodeDecodeError:
            raise IcmError(f"{path} is not UTF-8", "save it as UTF-8") from None

    @property
    def content(self) -> bytes:
        return "".join(map(str.__add__, self.lines, self._ends)).encode(self._encoding)

    def insert(self, after: int, lines: list[str]) -> None:
        """Add lines below line number `after`."""
        if after:
            self._ends[after - 1] = self._ends[after - 1] or self._newline
        self.lines[after:after] = lines
        self._ends[after:after] = [self._newline] * len(lines)

    def insert_apart(self, after: int, lines: list[str]) -> int:
        """As `insert`, with a blank line on each side. Returns the last added line's number."""
        above = [""] if after and self.lines[after - 1].strip() else []
        below = [""] if after < len(self.lines) and self.lines[after].strip() else []
        self.insert(after, above + lines + below)
        return after + len(above) + len(lines)


@contextmanager
def editing() -> Iterator[Context]:
    """The work tree's context, which no other icm command changes until the block ends."""
    root, git = find_root()
    private = git and git.ask("rev-parse", "--absolute-git-dir")
    folder = private if private and os.access(private, os.W_OK) else tempfile.gettempdir()
    try:
        with FileLock(os.path.join(folder, f"icm-{digest(root)}.lock"), timeout=_LOCK_SECONDS):
            yield compile_context(work_tree(root))
    except Timeout:
        raise IcmError("another icm command is still writing here", "let it end") from None


def is_taken(snapshot: Snapshot, path: str) -> bool:
    """Whether anything is there, even an ignored file or a broken symlink."""
    return path in snapshot.files or os.path.lexists(snapshot.location(path))


def save(snapshot: Snapshot, contents: Mapping[str, bytes]) -> None:
    locations = {path: Path(_location(snapshot, path)) for path in contents}
    for location in locations.values():
        location.parent.mkdir(parents=True, exist_ok=True)
    for path, location in locations.items():
        location.touch()
        write_atomically(location, contents[path])


def _location(snapshot: Snapshot, path: str) -> str:
    real = os.path.realpath(snapshot.location(path))
    if not Path(real).is_relative_to(snapshot.folder):
        raise IcmError(f"{path} is a symlink to a place outside the repository", "edit it by hand")
    if path in snapshot.files and not os.path.exists(real):
        raise IcmError(f"{path} is not checked out", "add its folder to the sparse checkout")
    return real
