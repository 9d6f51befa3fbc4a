"""The one way that icm changes people's files: one writer at a time, and whole files or none."""

import os
import shutil
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from difflib import unified_diff
from pathlib import Path

from icm.cache import digest
from icm.edit.draft import Draft
from icm.errors import IcmError
from icm.repository.open import find_root
from icm.repository.snapshot import Snapshot
from icm.text.secrets import mask_secrets

_LOCK_SECONDS = 60


@contextmanager
def locked(start: str) -> Iterator[None]:
    """No other icm command writes in that repository until the block ends."""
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
    """Whether anything is there, even an ignored file or a broken symlink."""
    return path in snapshot.files or os.path.lexists(snapshot.location(path))


def leads_outside(snapshot: Snapshot, path: str) -> bool:
    """Whether a symlink, even an ignored one, takes that path out of the repository."""
    return not Path(snapshot.location(path)).resolve().is_relative_to(snapshot.folder)


def save(snapshot: Snapshot, contents: Mapping[str, bytes]) -> None:
    """Write or create files. None is touched until the content of all is safely on the disk."""
    locations = {_location(snapshot, path): content for path, content in contents.items()}
    spares: dict[Path, Path] = {}
    try:
        for location, content in locations.items():
            location.parent.mkdir(parents=True, exist_ok=True)
            spares[location] = location.with_name(f".icm-{os.urandom(6).hex()}")
            spares[location].write_bytes(content)
        for location, spare in spares.items():
            _put_in_place(spare, location)
    finally:
        for spare in spares.values():
            spare.unlink(missing_ok=True)


def as_diff(snapshot: Snapshot, contents: Mapping[str, bytes]) -> str:
    """What `save` would change, with secrets masked."""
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


def _put_in_place(spare: Path, location: Path) -> None:
    if location.exists():
        if location.stat().st_nlink > 1:  # replacing it would part it from its hard links
            with open(location, "r+b") as file:
                file.write(spare.read_bytes())
                file.truncate()
            return
        shutil.copymode(location, spare)
    spare.replace(location)


def _location(snapshot: Snapshot, path: str) -> Path:
    if leads_outside(snapshot, path):
        raise IcmError(f"{path} is a symlink to a place outside the repository", "edit it by hand")
    real = Path(snapshot.location(path)).resolve()
    if path in snapshot.files and not real.exists():
        raise IcmError(f"{path} is not checked out", "add its folder to the sparse checkout")
    return real
