"""What the edits in past commits said."""

import re
from collections.abc import Iterable

from icm.repository.git import Git
from icm.repository.history.changes import FileChange
from icm.suggest.couplings.files import letters

_MOST_BYTES = 500_000
_WORD = re.compile(r"\d+(?:\.\d+)+|\w+(?:-\w+)*")


class Edits:
    """Old versions of files. One that is very large, or that a partial clone lacks, is unknown."""

    def __init__(self, git: Git) -> None:
        self._git = git
        self._texts: dict[str, str | None] = {}

    def preload(self, changes: Iterable[FileChange]) -> None:
        blobs = {blob for change in changes for blob in (change.old_blob, change.new_blob)}
        wanted = sorted(blob for blob in blobs - self._texts.keys() if blob.strip("0"))
        for blob, content in zip(
            wanted, self._git.blobs(wanted, most=_MOST_BYTES + 1), strict=True
        ):
            is_known = content is not None and len(content) <= _MOST_BYTES
            self._texts[blob] = (
                content.decode(errors="replace") if content is not None and is_known else None
            )

    def sides(self, change: FileChange) -> tuple[str, str] | None:
        """The file's text before and after the change."""
        self.preload([change])
        old, new = self._texts.get(change.old_blob, ""), self._texts.get(change.new_blob, "")
        return None if old is None or new is None else (old, new)

    def words(self, change: FileChange) -> tuple[set[str], set[str]]:
        """The words that only the removed lines have, and those that only the added lines have."""
        before, after = (set(text.split("\n")) for text in self.sides(change) or ("", ""))
        removed, added = (set(_WORD.findall(" ".join(s))) for s in (before - after, after - before))
        return set(map(letters, removed - added)), set(map(letters, added - removed))
