"""Keeping the briefing between calls."""

from __future__ import annotations

import marshal
import os
from collections.abc import Iterable

from icm.cache import Cache
from icm.errors import IcmError
from icm.hooks.briefing import Briefing
from icm.hooks.turn import Turn
from icm.repository import paths
from icm.repository.git import Git
from icm.repository.history.changes import changed_files
from icm.repository.snapshot import Snapshot

# A file's clock may lag a little behind the system's.
_CLOCK_MARGIN = 0.02


class BriefingStore:
    """The briefing for one agent. `start` is the one folder whose layers it loads, if so."""

    def __init__(self, root: str, agent: str, start: str | None) -> None:
        self._root, self._agent, self._start = root, agent, start
        self._key = f"briefing {agent} {start}"
        self._cache = Cache(root)

    def if_untouched(self, files: Iterable[str], turn: Turn | None = None) -> Briefing | None:
        """The last one, if nothing that could change it for these files has been written since.

        This spares most calls the listing of the whole work tree. As a `turn` begins, every file
        that is uncommitted or newly committed counts.
        """
        if (stored := self._cache.read(self._key)) is None:
            return None
        checked_at, head, values = marshal.loads(stored)
        briefing = _briefing_of(values)
        folders = {folder for path in files for folder in paths.ancestors(paths.parent(path))}
        others = [os.path.join(folder, name) for folder in folders for name in briefing.layer_names]
        if turn:
            others += turn.stamps
            if turn.head != head:
                try:
                    moved = changed_files(Git(self._root), "diff-tree", str(head), str(turn.head))
                except IcmError:
                    return None
                others += (change.path for change in moved)
        is_same = all(0 < self._written_at(path) < checked_at for path in briefing.sources)
        return (
            briefing if is_same and all(self._written_at(p) < checked_at for p in others) else None
        )

    def current(self, snapshot: Snapshot, taken_at: float) -> Briefing:
        from icm.repository.replay import answers

        if (values := answers.recall(snapshot.view(), self._key)) is None:
            from icm.hooks.prepare import prepare_briefing

            view = snapshot.view()
            values = vars(prepare_briefing(view, self._agent, self._start))
            answers.remember(view, self._key, values)
        self._cache.write(
            self._key, marshal.dumps((taken_at - _CLOCK_MARGIN, snapshot.head, values))
        )
        return _briefing_of(values)

    def _written_at(self, path: str) -> float:
        """0 if nothing is there."""
        try:
            status = os.stat(os.path.join(self._root, path))
        except OSError:
            return 0
        return max(status.st_mtime, status.st_ctime)


def _briefing_of(values: dict[str, object]) -> Briefing:
    briefing = Briefing()
    vars(briefing).update(values)
    return briefing
