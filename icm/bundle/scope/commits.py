"""Recent commits, as examples of which words go with which files."""

from msgspec import Struct

from icm.bundle.scope.remember import remembered
from icm.bundle.search.words import plain
from icm.errors import IcmError
from icm.repository.git import Git
from icm.repository.history.log import read_commits
from icm.repository.snapshot import Snapshot

MOST_COMMITS = 2000
_MOST_FILES_IN_A_TASK = 30
_HALF_WEIGHT_AGE = 150


class Commit(Struct, array_like=True, gc=False):
    subject: str
    """In plain words."""
    files: list[str]
    weight: float
    """1 for the newest, less for each older one."""


def recent_commits(snapshot: Snapshot) -> list[Commit]:
    """Those that look like one person's task, newest first."""
    git, head = snapshot.git, snapshot.head
    if not (git and head):
        return []
    # Deepening a shallow clone changes its history but not its head.
    state = f"{head} {git.ask('rev-list', '--count', f'-n{MOST_COMMITS + 1}', head, '--')}"
    try:
        return remembered(
            snapshot.cache, "bundle-commits", state, list[Commit], lambda: _read(git, head)
        )
    except IcmError:  # a partial clone without old trees
        return []


def _read(git: Git, head: str) -> list[Commit]:
    commits: list[Commit] = []
    log, is_whole = read_commits(git, f"-n{MOST_COMMITS}", head, "--")
    if not is_whole:
        raise IcmError("this clone lacks part of its history")
    for commit in log:
        # A commit without a parent adds everything, which says nothing of any task.
        if commit.parents and not commit.is_by_bot and 0 < commit.size <= _MOST_FILES_IN_A_TASK:
            weight = 1 / (1 + len(commits) / _HALF_WEIGHT_AGE)
            commits.append(Commit(plain(commit.title[:300]), sorted(commit.paths), weight))
    return commits
