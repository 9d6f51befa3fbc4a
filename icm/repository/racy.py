"""Refreshing a racy index, such as a new clone's.

git cannot trust the time of a file that was written in the same second as its index. It hashes
every such file on every call, until something writes the index in a later second.
"""

from __future__ import annotations

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from threading import Timer

from icm.repository.clone import Clone
from icm.repository.git import native
from icm.repository.listing import Listing
from icm.repository.snapshot import Snapshot

_FEWEST_RACY_FILES = 100
_REFRESH = ("update-index", "-q", "--refresh", "--force-write-index")
# A file's clock may lag a little behind the system's.
_CLOCK_MARGIN = 0.02


def refresh_if_racy(clone: Clone, listing: Listing) -> None:
    if _seconds_until_refresh(clone, listing) == 0:
        clone.git.ask(*_REFRESH)


@contextmanager
def refreshing_meanwhile(snapshot: Snapshot) -> Iterator[None]:
    """Refresh an index that is too new for it now, if its second ends while the block runs."""
    clone = snapshot.clone if snapshot.on_disk else None
    if not clone or (wait := _seconds_until_refresh(clone, snapshot.listing)) is None:
        yield
        return
    timer = Timer(wait, clone.git.ask, _REFRESH)
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        timer.join()  # git must not hold the index's lock after icm has ended


def _seconds_until_refresh(clone: Clone, listing: Listing) -> float | None:
    """How long until a refresh would help; None if few files are racy.

    git checks files out in the index's order, so one near the end stands for those after it.
    """
    tracked = (path for path, blob in reversed(listing.files.items()) if blob)
    if sample := next(islice(tracked, _FEWEST_RACY_FILES, None), None):
        with suppress(OSError):
            second = int(os.stat(clone.index_file).st_mtime)
            if int(os.lstat(os.path.join(clone.git.folder, native(sample))).st_mtime) == second:
                return max(second + 1 + _CLOCK_MARGIN - time.time(), 0)
    return None
