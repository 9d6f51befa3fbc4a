"""Past commits as `judge` would have seen them, had today's rules been there."""

import math
from collections.abc import Collection
from functools import partial
from typing import NamedTuple

from icm.context.names import INDEX_NAME, SKILL_NAME, layer_of, role_of
from icm.parallel import map_on_cores, usable_cores
from icm.progress import report_progress
from icm.repository import paths
from icm.repository.git import Git, decoded
from icm.repository.globs import matches
from icm.repository.history.changes import FileChange
from icm.repository.history.log import Commit
from icm.repository.members import Members
from icm.rules.delta import Contents, Delta
from icm.rules.judge import Breach, judge
from icm.rules.rulebook import Coupling, Rulebook
from icm.rules.waivers import read_waivers

_COMMITS_FOR_ONE_CORE = 200
_NO_FILE = ("000000", "160000")  # git's modes for nothing, and for a submodule


class Verdict(NamedTuple):
    """What `judge` says of one past commit."""

    commit: Commit
    breaches: list[Breach]
    unwaived: list[Breach]
    is_whole: bool
    """False if a partial clone lacks a file that a rule needed."""


def replay(git: Git, rulebook: Rulebook, commits: list[Commit]) -> list[Verdict]:
    """Judge a line of first parents, newest first, with all the rules at once."""
    if not (commits and rulebook.entries):
        return []
    # Only forbidden text has files read, which is what takes the time.
    is_slow = len(commits) > _COMMITS_FOR_ONE_CORE and any(rule.bans for rule in rulebook.entries)
    size = math.ceil(len(commits) / (usable_cores() if is_slow else 1))
    parts = [commits[start : start + size] for start in range(0, len(commits), size)]
    judged = map_on_cores(partial(_replay_part, git.folder, rulebook), parts)
    return [verdict for part in judged for verdict in part]


def _replay_part(folder: str, rulebook: Rulebook, commits: list[Commit]) -> list[Verdict]:
    git, verdicts = Git(folder), []
    tree = _Tree(git, commits[0].id)
    after = _with_files_of(tree, rulebook)
    for done, commit in enumerate(commits):
        report_progress(f"{done / len(commits):.0%} of the commits")
        # The first commit, or a shallow clone's oldest, has no base to be compared with.
        if not commit.parents:
            break
        is_regrouped = tree.rewind(commit)
        before = _with_files_of(tree, rulebook) if is_regrouped else after
        rules = after.since(before) if is_regrouped else after
        context_then = filter(_is_context_by_name, commit.paths)
        rules = rules._replace(context_files=rules.context_files.union(context_then))
        delta = PastDelta(git, commit.changes, tree)
        breaches = judge(rules, delta)
        waivers = read_waivers(_messages(git, commit)) if breaches else ()
        unwaived = judge(rules, delta, waivers) if waivers else breaches
        verdicts.append(Verdict(commit, breaches, unwaived, delta.is_whole))
        after = before
    return verdicts


def _messages(git: Git, commit: Commit) -> str:
    """A merge's waivers are in the commits of its branch."""
    if len(commit.parents) == 1:
        return commit.message
    return git.ask("log", "--format=%B", f"{commit.parents[0]}..{commit.id}", "--") or ""


def _is_context_by_name(path: str) -> bool:
    return bool(role_of(path)) or paths.name(path) in (INDEX_NAME, SKILL_NAME)


class _Tree:
    """The paths of one commit after another, going back, with a single listing from git."""

    def __init__(self, git: Git, commit: str) -> None:
        listed = git.run("ls-tree", "-r", "-z", "--name-only", commit)
        self._paths = set(decoded(listed).split("\0")[:-1])
        self._groups: dict[str, tuple[Members, set[str]]] = {}

    def files_of(self, member: str) -> set[str]:
        if member in self._paths:
            return {member}
        if member not in self._groups:
            members = Members([member])
            self._groups[member] = members, set(members.among(self._paths))
        return self._groups[member][1]

    def rewind(self, commit: Commit) -> bool:
        """Step to the commit's parent. Returns whether any answer of `files_of` has changed."""
        moved = {change.path for change in commit.changes if change.status in "AD"}
        self._paths ^= moved
        is_regrouped = False
        for members, files in self._groups.values():
            own = members.among(moved)
            files.symmetric_difference_update(own)
            is_regrouped |= bool(own)
        return is_regrouped


class PastDelta(Delta):
    """A commit, from its row in the log. Without its parent's tree, every partner may exist."""

    def __init__(self, git: Git, changes: list[FileChange], parent: _Tree | None = None) -> None:
        super().__init__(
            # As in a diff of snapshots, a new mode alone is no change.
            (change.path for change in changes if change.old_blob != change.new_blob),
            (change.path for change in changes if change.status == "A"),
            (change.path for change in changes if change.status == "D"),
        )
        self._git, self._parent = git, parent
        self._old = {c.path: c.old_blob for c in changes if c.old_mode not in _NO_FILE}
        self._new = {c.path: c.new_blob for c in changes if c.new_mode not in _NO_FILE}
        self.is_whole = True
        """False once a partial clone has lacked a file that was asked for."""

    def old(self, wanted: Collection[str]) -> Contents:
        return self._read(self._old, wanted)

    def new(self, wanted: Collection[str]) -> Contents:
        return self._read(self._new, wanted)

    def exists(self, member: str) -> bool:
        if self._parent is None or Members([member]).among(self.added):
            return True
        return not self._parent.files_of(member) <= self.removed

    def _read(self, blobs: dict[str, str], wanted: Collection[str]) -> Contents:
        files = [path for path in wanted if path in blobs]
        for path, content in zip(files, self._git.blobs(blobs[p] for p in files), strict=True):
            self.is_whole &= content is not None
            yield path, content


def _with_files_of(tree: _Tree, rulebook: Rulebook) -> Rulebook:
    """The rulebook, with each glob of partners standing for the files that it matched then."""

    def as_then(coupling: Coupling) -> Coupling:
        if not coupling.globbed:
            return coupling
        files: list[str] = []
        for member in coupling.globbed:
            if member in coupling.also:
                files.append(member)
            else:
                matched = sorted(path for path in tree.files_of(member) if matches(path, member))
                files += [path for path in matched if not layer_of(path)] or matched
        also = Members(files)
        return coupling._replace(when=also if coupling.edited else coupling.when, also=also)

    entries = [
        rule._replace(couplings=tuple(map(as_then, rule.couplings))) for rule in rulebook.entries
    ]
    return rulebook._replace(entries=entries)
