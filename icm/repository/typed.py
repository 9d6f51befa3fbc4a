"""The paths that people type."""

import os

from icm.errors import IcmError
from icm.repository import paths
from icm.repository.git import decoded
from icm.repository.snapshot import Snapshot


def typed_path(snapshot: Snapshot, typed: str | os.PathLike[str], start: str) -> str:
    """A typed file, folder or glob as a path from the root, with its symlinks followed.

    It is read from the folder `start`, or else from the root, since findings give paths that way.
    If neither exists, it is the path that would be created from `start`.
    """
    near = _inside(snapshot, os.path.join(start, typed))
    for reading in (near, _inside(snapshot, os.path.join(snapshot.folder, typed))):
        if reading is not None and (found := _existing(snapshot, reading)) is not None:
            return found
    if near is None:
        raise IcmError(f"{typed} is outside the repository", f"name a path in {snapshot.folder}")
    return near if near in snapshot.links else snapshot.follow(near) or near


def _existing(snapshot: Snapshot, path: str) -> str | None:
    if (real := snapshot.resolve(path)) is not None:
        return real
    from icm.repository.globs import Glob, is_glob

    return path if is_glob(path) and Glob(path).first(snapshot.files) else None


def _inside(snapshot: Snapshot, location: str) -> str | None:
    try:
        inside = os.path.relpath(location, snapshot.folder)
        if inside.startswith(".."):
            inside = os.path.relpath(os.path.realpath(location), snapshot.folder)
    except ValueError:  # another drive
        return None
    return paths.join("", decoded(os.fsencode(inside)).replace(os.sep, "/"))
