"""What each of the latest commits changed.

Commits are read along first parents: one line of history, in which a merge is the sum of its
branch. A cached checkpoint and the commits after it then give exactly what a fresh walk would.
"""

import re
from collections.abc import Iterator

from icm.cache import Cache
from icm.repository.git import Git, decoded

COMMITS_READ = 5000
RAW_OPTIONS = ("--raw", "-z", "--no-abbrev", "--no-renames", "--relative")

_CHECKPOINT_SEARCH = 200
_CHECKPOINT_EVERY = 50
_CHANGE = re.compile(r":\d+ \d+ (\w+) \w+ (\w)\0([^\0]+)\0")


class Log:
    def __init__(self, git: Git, head: str, cache: Cache, *, is_shallow: bool) -> None:
        distance, checkpoint, older = (0, "", b"") if is_shallow else _checkpoint(git, head, cache)
        newer, self.is_whole = b"", True
        if checkpoint != head:
            span = f"{checkpoint}..{head}" if checkpoint else head
            walk = ("log", "--first-parent", "-m", "--format=%x01%H", f"-{COMMITS_READ}")
            # A partial clone may lack old trees.
            newer, self.is_whole = git.spool(*walk, *RAW_OPTIONS, span, "--")
        records = (newer + older).split(b"\x01")[1 : COMMITS_READ + 1]
        if (distance >= _CHECKPOINT_EVERY or not checkpoint) and self.is_whole and not is_shallow:
            cache.write(f"log {head}", b"\x01".join([b"", *records]))
        self._records = records

    def commits(self, most: int = COMMITS_READ) -> Iterator[tuple[str, list[tuple[str, str, str]]]]:
        """Newest first, each with its `changes`."""
        for record in self._records[:most]:
            yield record[: record.find(b"\0")].decode(), changes(record)

    def removals(self) -> dict[str, str]:
        """Each path that was ever removed, with the last commit to remove it."""
        found: dict[str, str] = {}
        for record in self._records:
            if b" D\0" in record:
                commit = record[: record.find(b"\0")].decode()
                for path in re.findall(rb"0{40} D\0([^\0]+)", record):
                    found.setdefault(decoded(path), commit)
        return found


def changes(raw: bytes) -> list[tuple[str, str, str]]:
    """From git's raw diff: each path's old blob id, its status letter, and the path."""
    return _CHANGE.findall(decoded(raw))


def _checkpoint(git: Git, head: str, cache: Cache) -> tuple[int, str, bytes]:
    if cache.enabled:
        recent = git.ask("rev-list", "--first-parent", f"-{_CHECKPOINT_SEARCH}", head) or ""
        for distance, commit in enumerate(recent.split()):
            if (stored := cache.read(f"log {commit}")) is not None:
                return distance, commit, stored
    return 0, "", b""
