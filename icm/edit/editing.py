"""The one way that icm changes people's files: one writer at a time, and no text lost."""

import os
import shutil
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from difflib import unified_diff
from pathlib import Path
from typing import BinaryIO

from icm.cache import digest
from icm.edit.draft import Draft
from icm.errors import IcmError
from icm.repository.open import find_root
from icm.repository.snapshot import Snapshot
from icm.text.secrets import mask_secrets

_LOCK_SECONDS = 60


@contextmanager
def locked(start: str) -> Iterator[None]:
    """Hold the repository's write lock, so that no other icm command writes meanwhile."""
    from filelock import FileLock, Timeout

    root, git = find_root(start)
    private = git and git.ask("rev-parse", "--absolute-git-dir")
    folder = private if private and os.access(private, os.W_OK) else tempfile.gettempdir()
    try:
        with FileLock(os.path.join(folder, f"icm-{digest(root)}.lock"), timeout=_LOCK_SECONDS):
            yield
    except Timeout:
        raise IcmError("another icm command is still writing here", "let it end") from None


def open_draft(snapshot: Snapshot, path: str) -> Draft:
    """The file as it is on disk, or an empty draft if there is none yet."""
    location = _location(snapshot, path)
    try:
        return Draft(location.read_bytes() if location.exists() else b"")
    except UnicodeDecodeError:
        raise IcmError(f"{path} is not UTF-8", "save it as UTF-8") from None


def is_taken(snapshot: Snapshot, path: str) -> bool:
    """Whether anything is at that path, even an ignored file or a broken symlink."""
    return path in snapshot.files or os.path.lexists(snapshot.location(path))


def leads_outside(snapshot: Snapshot, path: str) -> bool:
    """Whether a symlink, even an ignored one, takes that path out of the repository."""
    return not Path(snapshot.location(path)).resolve().is_relative_to(snapshot.folder)


def save(snapshot: Snapshot, contents: Mapping[str, bytes]) -> None:
    """Write or create files of the repository, as `save_at` does."""
    save_at({_location(snapshot, path): new for path, new in contents.items()})


def save_at(contents: dict[Path, bytes]) -> None:
    """Write or create files. None is touched until the content of all is safely on the disk.

    However the process ends, each line that the new contents keep is still in one of the files.
    """
    writes = _in_safe_order(contents)
    spares: list[Path] = []
    try:
        for location, content in writes:
            location.parent.mkdir(parents=True, exist_ok=True)
            # The name is fixed, so that running a killed command again clears what it left.
            spare = location.with_name(f".icm-{digest(os.fsencode(location.name), content)}")
            spares.append(spare)
            spare.unlink(missing_ok=True)
            with open(spare, "xb") as file:
                _write_at(file, 0, content)
        for (location, _), spare in zip(writes, spares, strict=True):
            _put_in_place(spare, location)
    finally:
        for spare in spares:
            spare.unlink(missing_ok=True)


def as_diff(snapshot: Snapshot, contents: Mapping[str, bytes]) -> str:
    """The diff that `save` would make, with secrets masked."""
    lines = []
    for path, content in contents.items():
        before = open_draft(snapshot, path).content
        old, new = (_masked_lines(side) for side in (before, content))
        source = f"a/{path}" if is_taken(snapshot, path) else "/dev/null"
        for line in unified_diff(old, new, source, f"b/{path}"):
            lines.append(line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n")
    return "".join(lines)


def _masked_lines(content: bytes) -> list[str]:
    # As bytes, since text would be split at form feeds too.
    masked = mask_secrets(content.decode()).encode()
    return [line.decode() for line in masked.splitlines(keepends=True)]


def _in_safe_order(contents: dict[Path, bytes]) -> list[tuple[Path, bytes]]:
    """The writes, ordered so that a line reaches its new file before it leaves its old one."""
    old = {location: location.read_bytes() if location.exists() else b"" for location in contents}
    lost, awaited = {}, {}
    for location, content in contents.items():
        before, after = _lines(old[location]), _lines(content)
        lost[location], awaited[location] = before - after, after - before
    writes = []
    while lost:
        in_transit = set[bytes]().union(*awaited.values())
        ready = [location for location in lost if lost[location].isdisjoint(in_transit)]
        for location in ready:
            writes.append((location, contents[location]))
            del lost[location]
            awaited.pop(location, None)
        if not ready:  # the files swap lines, so one holds both its versions for a moment
            location, _ = awaited.popitem()
            writes.append((location, old[location] + b"\n" + contents[location]))
    return writes


def _lines(content: bytes) -> set[bytes]:
    return {line.strip() for line in content.splitlines()} - {b""}


def _put_in_place(spare: Path, location: Path) -> None:
    if location.exists():
        if location.stat().st_nlink > 1:  # replacing it would part it from its hard links
            _overwrite(location, spare.read_bytes())
            return
        shutil.copymode(location, spare)
    spare.replace(location)


def _overwrite(location: Path, content: bytes) -> None:
    """Write in place. A copy goes after the old text first, so one version is always whole."""
    size = location.stat().st_size
    with open(location, "r+b") as file:
        _write_at(file, size, b"\n" * max(len(content) - size, 1) + content)
        _write_at(file, 0, content)
        file.truncate()


def _write_at(file: BinaryIO, offset: int, content: bytes) -> None:
    file.seek(offset)
    file.write(content)
    file.flush()
    os.fsync(file.fileno())


def _location(snapshot: Snapshot, path: str) -> Path:
    if leads_outside(snapshot, path):
        raise IcmError(f"{path} is a symlink to a place outside the repository", "edit it by hand")
    real = Path(snapshot.location(path)).resolve()
    if path in snapshot.files and not real.exists():
        raise IcmError(f"{path} is not checked out", "add its folder to the sparse checkout")
    return real
