"""Where the files that a change removed went."""

from collections import Counter
from contextlib import suppress

from icm.cache import digest
from icm.errors import IcmError
from icm.repository import paths
from icm.repository.git import Git
from icm.repository.history.changes import changed_files
from icm.repository.snapshot import Snapshot

Moves = dict[str, tuple[str, bool]]
"""Old path to new, and whether that is certain."""

_EMPTY_BLOBS = ("e69de29bb2d1d643", "473a0f4c3be8a936")  # by SHA-1 and by SHA-256
_CERTAIN_LIKENESS = 80


def find_renames(git: Git, command: str, *sides: str) -> tuple[Moves, bool]:
    """The moves in a diff, and whether git had every blob that it needed."""
    is_whole = True
    try:
        changes = changed_files(git, command, "--diff-filter=AR", "-M", "-l3000", *sides)
    except IcmError:  # likeness needs the blobs; identical files need only their ids
        changes, is_whole = [], False
        with suppress(IcmError):
            changes = changed_files(git, command, "--diff-filter=AR", "-M100%", *sides)
    arrivals = Counter(change.new_blob for change in changes)
    renames = [(c.old_path, c.path, c.likeness, c.new_blob) for c in changes if c.status == "R"]
    moves = {
        old: (new, _is_certain(old, new, likeness, twins=arrivals[blob] > 1))
        for old, new, likeness, blob in renames
        # All empty files are alike.
        if not blob.startswith(_EMPTY_BLOBS) or paths.name(old) == paths.name(new)
    }
    return moves, is_whole


def find_untracked_moves(git: Git, snapshot: Snapshot, removed: list[str]) -> Moves:
    """git pairs only the files that it tracks, so a plain `mv` is found by its content."""
    arrivals: dict[str, list[str]] = {}
    for path, content in snapshot.stream(p for p, blob in snapshot.files.items() if not blob):
        arrivals.setdefault(digest(content or b""), []).append(path)
    contents = git.blobs(f"{snapshot.head}:./{path}" for path in removed)
    return {
        path: (same[0], True)
        for path, content in zip(removed, contents, strict=True)
        if content and len(same := arrivals.get(digest(content), [])) == 1
    }


def folder_move(folder: str, inside: list[str], moves: Moves) -> tuple[str | None, bool]:
    """Where most of a folder's files went under their own names; certain if all of them did."""
    homes = Counter[str]()
    for old in inside:
        new, tail = moves.get(old, ("", False))[0], old[len(folder) :]
        if new.endswith(tail):
            homes[new.removesuffix(tail)] += 1
    for home, count in homes.most_common(1):
        if count * 2 > len(inside):
            return home, count == len(inside)
    return None, False


def _is_certain(old: str, new: str, likeness: int, *, twins: bool) -> bool:
    """git pairs identical files arbitrarily, and calls half-alike files renamed."""
    if paths.name(old) == paths.name(new):
        return not twins or paths.name(paths.parent(old)) == paths.name(paths.parent(new))
    return likeness >= _CERTAIN_LIKENESS and not twins
