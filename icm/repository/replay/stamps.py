"""Validating a cached answer about a work tree by file times, with no git process.

A replay must first list the whole work tree, which an agent should not wait for at every tool
call. The record says which files were read and which new or removed paths would matter. Creating
or removing a path changes its folder's time, so only the folders with a new time are listed.
"""

from __future__ import annotations

import marshal
import os
from collections.abc import Iterable
from unicodedata import normalize

from icm.light_typing import TYPE_CHECKING, NamedTuple
from icm.repository import paths

if TYPE_CHECKING:
    from icm.repository.replay.record import Record
    from icm.repository.snapshot import Snapshot

# A file's clock may lag a little behind the system's.
_CLOCK_MARGIN = 0.02
_MOST_FOLDERS_LISTED = 30


class Stamps(NamedTuple):
    """What a record depends on, as places on disk that were last written before `time`."""

    time: float
    files: list[str]
    folders: dict[str, str]
    """Every folder that git does not ignore, with its `_entries`."""
    record: bytes
    """Encoded, since it is needed only when a file has come or gone."""

    def are_valid(self, root: str) -> bool:
        """False if the answer may have changed. A replay can then tell."""
        if _written_since(self.time, root, self.files):
            return False
        changed = _written_since(self.time, root, self.folders)
        if len(changed) > _MOST_FOLDERS_LISTED:
            return False
        came_or_went = []
        for folder in changed:
            then, now = self.folders[folder], _entries(root, folder)
            names = set(then.split("\0")) ^ set(now.split("\0"))
            came_or_went += [f"{folder}/{name}".lstrip("/") for name in names if name]
        if not came_or_went:
            return True
        if any(path.endswith(("/", "@", ".gitignore")) for path in came_or_went):
            return False
        from icm.repository.replay.record import Record

        files = [normalize("NFC", path) for path in came_or_went]
        records = _with_inner(Record.of(marshal.loads(self.record)))
        return not any(record.notices(files, ()) for record in records)


def stamp(snapshot: Snapshot, listed_at: float) -> Stamps | None:
    """Stamps for a work tree's record; None if file times cannot show that it is still valid."""
    records = _with_inner(snapshot.record)
    if any(r.unknown or r.head or r.past or r.words or r.every_content for r in records):
        return None
    read = {path for record in records for path in record.read}
    read.update(path for path in snapshot.listing.files if path.endswith(".gitignore"))
    root, start = snapshot.folder, len(snapshot.folder) + 1
    files = [snapshot.contents.location(p)[start:] for p in read - snapshot.listing.not_checked_out]
    folders, time = _walk(snapshot), listed_at - _CLOCK_MARGIN
    if _written_since(time, root, folders):  # the walk may have seen a file that git did not
        return None
    return Stamps(time, files, folders, marshal.dumps(snapshot.record.stored()))


def _with_inner(record: Record) -> list[Record]:
    """A record, and those of the questions that it asked."""
    inner = (record.of(stored) for _, stored in record.questions.values())
    return [record, *(each for asked in inner for each in _with_inner(asked))]


def _walk(snapshot: Snapshot) -> dict[str, str]:
    """The entries of each folder that could gain a listed file. git lists no empty folder."""
    skipped = {*snapshot.submodules}
    if snapshot.clone:
        query = ("ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
        ignored = os.fsdecode(snapshot.clone.git.run(*query)).replace("/\0", "\0").split("\0")
        # git also names a folder that merely holds ignored files, and then those files.
        skipped |= set(ignored) - paths.folders_of(ignored)
    found, folders = {}, [""]
    for folder in folders:
        found[folder] = _entries(snapshot.folder, folder)
        for name in found[folder].split("\0"):
            if name.endswith("/") and name != ".git/":
                inner = f"{folder}/{name}".strip("/")
                is_ignored = not snapshot.clone and snapshot.is_ignored(f"{inner}/")
                if inner not in skipped and not is_ignored:
                    folders.append(inner)
    return found


def _entries(root: str, folder: str) -> str:
    """A folder's names, between NULs. As in `ls -F`, a folder ends in `/` and a symlink in `@`."""
    try:
        return "\0".join(
            entry.name + ("@" if entry.is_symlink() else "/" if entry.is_dir() else "")
            for entry in os.scandir(f"{root}/{folder}")
        )
    except OSError:
        return ""


def _written_since(time: float, root: str, places: Iterable[str]) -> list[str]:
    """The places that have been written or removed since that time."""
    written = []
    for place in places:
        try:
            status = os.lstat(f"{root}/{place}")
            if status.st_mtime >= time or status.st_ctime >= time:
                written.append(place)
        except OSError:
            written.append(place)
    return written
