"""Commits, each with its message and the files that it changed."""

from __future__ import annotations

import re
from functools import cached_property

from icm.cache import Cache
from icm.repository.git import Git, decoded
from icm.repository.history.changes import RAW_OPTIONS, FileChange, parse_changes

COMMITS_READ = 5000

_CHECKPOINT_SEARCH = 200
_CHECKPOINT_EVERY = 50
# No field is empty, so two zero bytes in a row can only stand between commits.
_BETWEEN_COMMITS = b"\0\0"
# Each option that a user's git settings could change is spelled out.
_LOG = (
    *"-c log.showRoot=false log --diff-merges=first-parent --no-notes --encoding=UTF-8".split(),
    "--format=%x00%H%n%P%n%aN%n%as%n%ct%n%B",
    *RAW_OPTIONS,
)


class Commit:
    """One commit. A merge's changes are those against its first parent: its branch's sum."""

    def __init__(self, record: bytes) -> None:
        header, _, self._raw = record.partition(b"\0")
        self.id, parents, self.author, self.date, time, self.message = decoded(header).split(
            "\n", 5
        )
        self.parents = parents.split()
        """Empty for the first commit and a shallow clone's oldest, which seem to add every file."""
        self.time = int(time or 0)
        """When it was committed, in seconds. `date` is the day it was written: 2024-05-31."""

    @cached_property
    def changes(self) -> list[FileChange]:
        return parse_changes(self._raw + b"\0") if self._raw else []

    @property
    def paths(self) -> list[str]:
        return [change.path for change in self.changes]

    @property
    def size(self) -> int:
        """How many files it changed, without the cost of reading them."""
        return (self._raw.count(b"\0") + 1) // 2

    @property
    def removed(self) -> list[str]:
        if b" D\0" not in self._raw:
            return []
        return [change.path for change in self.changes if change.status == "D"]

    @property
    def subject(self) -> str:
        return self.message.partition("\n")[0]

    @property
    def title(self) -> str:
        """The subject, or the pull request's title where a forge wrote the subject of a merge."""
        subject, _, body = self.message.partition("\n")
        if re.match(
            r"Merge (pull request #|branch '.+' into '|(remote-tracking )?branch )", subject
        ):
            return body.strip().partition("\n")[0] or subject
        return subject

    @property
    def is_by_bot(self) -> bool:
        return "[bot]" in self.author

    def __repr__(self) -> str:
        return f"<{self.id[:7]} {self.subject}>"


def read_commits(git: Git, *arguments: str) -> tuple[list[Commit], bool]:
    """`git log` with any revisions, filters and `-- PATH`s, and whether git got to the end.

    It stops early in a partial clone that lacks old trees. It needs no blobs, and is not cached.
    """
    records, is_whole = _read_records(git, "--root", *arguments)
    return list(map(Commit, records)), is_whole


class Log:
    """The latest commits along first parents, newest first.

    That is one line of history, so a cached checkpoint and the commits after it give exactly what
    a fresh walk would. A commit without parents is given no changes: it would list every file.
    """

    def __init__(self, git: Git, head: str, cache: Cache, *, is_shallow: bool) -> None:
        self.is_shallow = is_shallow
        self.is_whole = True
        """False if a partial clone ended the walk early."""
        distance, records = (COMMITS_READ, []) if is_shallow else _checkpoint(git, head, cache)
        if distance:
            newer, self.is_whole = _read_records(git, "--first-parent", f"-{distance}", head, "--")
            records = (newer + records)[:COMMITS_READ] if self.is_whole else newer
        if distance >= _CHECKPOINT_EVERY and self.is_whole and not is_shallow:
            cache.write(f"log {head}", _BETWEEN_COMMITS.join(records))
        self.commits = list(map(Commit, records))


def _read_records(git: Git, *arguments: str) -> tuple[list[bytes], bool]:
    output, is_whole = git.spool(*_LOG, *arguments)
    records = output.strip(b"\0").split(_BETWEEN_COMMITS) if output else []
    if not output.endswith(b"\0"):  # git stopped in the middle of one
        records = records[:-1]
    return records, is_whole


def _checkpoint(git: Git, head: str, cache: Cache) -> tuple[int, list[bytes]]:
    """How many commits must be read from git, and the cached records of those before them."""
    if cache.enabled:
        recent = git.ask("rev-list", "--first-parent", f"-{_CHECKPOINT_SEARCH}", head, "--") or ""
        for distance, commit in enumerate(recent.split()):
            if stored := cache.read(f"log {commit}"):
                return distance, stored.split(_BETWEEN_COMMITS)
    return COMMITS_READ, []
