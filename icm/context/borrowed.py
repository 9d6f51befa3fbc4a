"""Rules that a layer imports from a submodule or an installed package."""

import os

from icm.context import names
from icm.repository import extensions, paths
from icm.repository.snapshot import MOST_FILE_BYTES, Snapshot


def is_borrowed(snapshot: Snapshot, path: str) -> bool:
    """Whether a path is a page of another project that lies inside this one."""
    if paths.extension(path) not in extensions.MARKDOWN:
        return False
    in_submodule = any(folder in snapshot.submodules for folder in paths.ancestors(path))
    return in_submodule or names.is_vendored(paths.parent(path))


def read_borrowed(snapshot: Snapshot, path: str) -> bytes | None:
    """A borrowed page as it is on disk, which is what agents load, or None if it is not there.

    git does not list such a file, so no answer that depends on it is cached.
    """
    root = snapshot.root.resolve()
    try:
        real = (root / path).resolve(strict=True)
        # A symlink must not lead to a secret, or out of the repository.
        if not is_borrowed(snapshot, real.relative_to(root).as_posix()) or not os.path.isfile(real):
            return None
        with open(real, "rb") as file:
            return file.read(MOST_FILE_BYTES + 1)
    except (OSError, ValueError, RuntimeError):
        return None
