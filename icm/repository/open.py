"""Finding the repository and taking snapshots of it."""

from __future__ import annotations

import os

from icm.cache import Cache
from icm.errors import IcmError
from icm.repository import listing
from icm.repository.clone import Clone
from icm.repository.git import Git, is_installed
from icm.repository.racy import refresh_if_racy
from icm.repository.root import root_of
from icm.repository.snapshot import Snapshot


def find_root(start: str | os.PathLike[str] = ".") -> tuple[str, Git | None]:
    """The repository's root, and git if that is in a work tree."""
    root, has_git = root_of(start)
    return root, Git(root) if has_git else None


def work_tree(start: str | os.PathLike[str] = ".", *, cached: bool = True) -> Snapshot:
    root, git = find_root(start)
    cache = Cache(root, enabled=cached)
    if git and is_installed():
        clone = Clone(git, "HEAD")
        files = listing.list_work_tree(git)
        refresh_if_racy(clone, files)
        # An unpacked copy inside a folder that some outer repository ignores lists nothing.
        if files.files or os.path.exists(os.path.join(root, ".git")):
            return Snapshot(root, files, clone=clone, cache=cache, source="work tree")
    return Snapshot(root, listing.list_folder(root), clone=None, cache=cache, source="work tree")


def index_tree(git: Git, *, cached: bool = True) -> Snapshot:
    """The commit that is being made, with its `parents`."""
    cache, clone = Cache(git.folder, enabled=cached), Clone(git, "HEAD")
    before, after = listing.list_staged(git)
    parents = [Snapshot(git.folder, before, clone=clone, cache=cache, source="commit")]
    parents += [commit_tree(git, other, cached=cached) for other in clone.being_merged]
    return Snapshot(git.folder, after, clone=clone, cache=cache, source="index", parents=parents)


def commit_tree(git: Git, ref: str | None, *, cached: bool = True) -> Snapshot:
    """A commit's snapshot. A `ref` of None is the empty state before the first commit."""
    clone = Clone(git, ref or "")
    if ref and not clone.commit:
        raise IcmError(f"there is no commit `{ref}` in this clone", "check the name, or fetch it")
    files = listing.list_commit(git, clone.commit) if clone.commit else listing.Listing()
    cache = Cache(git.folder, enabled=cached)
    return Snapshot(git.folder, files, clone=clone, cache=cache, source="commit")


def merge_base(git: Git, ref: str, head: str = "HEAD") -> str:
    """Where `head` left `ref`."""
    remedy = "fetch it with its history (in GitHub Actions: `fetch-depth: 0`)"
    if not (commit := git.commit(ref)):
        raise IcmError(f"the base `{ref}` is not in this clone", f"check the name, or {remedy}")
    if not (base := git.ask("merge-base", commit, head)):
        raise IcmError(f"`{ref}` and {head} share no commit in this clone", remedy)
    return base


def commit_parents(git: Git, head: str | None) -> list[str]:
    """The parents of the commit being made: none at first, several during a merge."""
    return [head, *Clone(git, head).being_merged] if head else []
