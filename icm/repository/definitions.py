"""Names that earlier versions of the code defined.

Reading every old version would take minutes. A name is looked for where it is likeliest: in the
code as it was when the context first named it, and in what the latest commits replaced.
"""

import json
import re
from collections.abc import Iterable

from msgspec import Struct

from icm.cache import digest
from icm.repository import paths
from icm.repository.code import is_code
from icm.repository.git import Git, decoded
from icm.repository.history.changes import FileChange, changed_files
from icm.repository.history.removals import UNCOMMITTED
from icm.repository.snapshot import Snapshot
from icm.repository.table import Table
from icm.repository.words import WordSearch

COMMITS_SEARCHED = 2000

_MOST_KEPT = 20_000
_LATEST_COMMITS = 30
_MOST_LATEST_VERSIONS = 300
# `__it__` stands for the name.
_DEFINITION = (
    r"\b(?:def|class|function|func|fn|fun|struct|enum|trait|interface|type|module|record|model"
    r"|const|static|define|(?i:procedure|view|table))[ *!]+(?:\([^()\n]*\) )?(?:self\.)?__it__\b"
    r"|^(?:export )?(?:(?:let|var|val) )?__it__ *(?::[^=\n]+)?=[^=]"
    r"|^[ \t]*(?:[\w<>\[\],.?*&:]+ +)*__it__(?:<[^()\n]*>)?\([^;\n]*\)[^;=\n]*\{$"
)

Ask = tuple[str, str, str]
"""A context file, the folder that it is about, and a name in it."""


class Loss(Struct, frozen=True, array_like=True):
    path: str
    commit: str


class _Version(Struct, frozen=True, gc=False):
    """A file's content until a commit replaced it. Age 0 is the newest commit."""

    age: int
    commit: str
    path: str
    blob: str


def lost_definitions(
    snapshot: Snapshot, asked: set[Ask], since: str | None = None
) -> dict[tuple[str, str], Loss]:
    """For names that are not in the snapshot. The keys are a context file and a name."""
    git, head = snapshot.git, snapshot.head
    if not (git and head and asked):
        return {}
    table = Table(snapshot.cache, "losses", list[Loss])
    rows = {ask: digest(head, *ask) for ask in asked}
    if unknown := [ask for ask in sorted(asked) if table.get(rows[ask]) is None]:
        losses = _in_history(snapshot, unknown)
        for ask in unknown:
            table.put(rows[ask], [losses[ask]] if ask in losses else [])
        if not snapshot.history.advice:
            table.save()
    found = {ask: loss for ask in asked for loss in table.get(rows[ask]) or ()}
    side = ("--cached",) if not snapshot.on_disk else ()
    sides = (since or head, *((head,) if snapshot.is_commit else side))
    uncommitted = changed_files(git, "diff", *sides)
    replaced = [v for v in _versions([(UNCOMMITTED, uncommitted)]) if is_code(v.path)]
    definers = _definers(snapshot, replaced, {name for _, _, name in asked})
    for ask in asked:
        for version in definers.get(ask[2], ())[:1]:
            found[ask] = Loss(version.path, UNCOMMITTED)
    return {(file, name): loss for (file, _, name), loss in found.items()}


def _in_history(snapshot: Snapshot, asked: list[Ask]) -> dict[Ask, Loss]:
    git, head = snapshot.git, snapshot.head
    assert git and head
    commits = snapshot.history.log().commits[:COMMITS_SEARCHED]
    versions = _versions((commit.id, commit.changes) for commit in commits)
    ages = _ages_of_mentions(git, head, versions, asked)
    code = [version for version in versions if version.blob and is_code(version.path)]
    latest = set([v for v in code if v.age < _LATEST_COMMITS][:_MOST_LATEST_VERSIONS])
    by_path: dict[str, list[_Version]] = {}
    for version in code:
        by_path.setdefault(version.path, []).append(version)
    changed = sorted(by_path)
    as_written = {
        (folder, age): _as_of(age, (by_path[path] for path in paths.below(folder, changed)))
        for folder, age in {(ask[1], age) for ask, age in ages.items()}
    }
    names = {name for _, _, name in asked}
    definers = _definers(snapshot, latest.union(*as_written.values()), names)
    holders = {}
    for ask, age in ages.items():
        likely = (
            v for v in definers.get(ask[2], ()) if v in latest or v in as_written[ask[1], age]
        )
        if held := next(likely, None):
            holders[ask] = held
    # The version that held the name may have kept it through later edits.
    later = {v for held in set(holders.values()) for v in by_path[held.path] if v.age <= held.age}
    last = _definers(snapshot, later, {ask[2] for ask in holders})
    return {
        ask: next(Loss(v.path, v.commit) for v in last[ask[2]] if v.path == held.path)
        for ask, held in holders.items()
    }


def _ages_of_mentions(
    git: Git, head: str, versions: list[_Version], asked: list[Ask]
) -> dict[Ask, int]:
    """How many commits ago each file came to name its name."""
    by_file: dict[str, list[Ask]] = {}
    for ask in asked:
        by_file.setdefault(ask[0], []).append(ask)
    edits = [version for version in versions if version.path in by_file]
    ages = dict.fromkeys(asked, COMMITS_SEARCHED)
    current = git.blobs(f"{head}:./{file}" for file in by_file)
    states = [(file, -1, content) for file, content in zip(by_file, current, strict=True)]
    contents = git.blobs(version.blob for version in edits)
    states += [(v.path, v.age, content) for v, content in zip(edits, contents, strict=True)]
    for file, age, content in reversed(states):
        for ask in by_file[file]:
            if ask[2].encode() not in (content or b""):
                ages[ask] = age
    return ages


def _as_of(age: int, histories: Iterable[list[_Version]]) -> set[_Version]:
    """What the files that have changed since held at that age."""
    since = ([version for version in history if version.age <= age] for history in histories)
    return {versions[-1] for versions in since if versions}


def _definers(
    snapshot: Snapshot, versions: Iterable[_Version], names: set[str]
) -> dict[str, list[_Version]]:
    """The versions that define each name, newest first."""
    assert snapshot.git
    ordered = sorted((v for v in versions if v.blob), key=lambda v: (v.age, v.path))
    key = f"definers {digest(*sorted(names))}"
    stored = snapshot.cache.read(key) if ordered else None
    defined: dict[str, list[str]] = json.loads(stored or "{}")
    # In order of age, git finds each version among the deltas that it has just unpacked.
    if unread := list(dict.fromkeys(v.blob for v in ordered if v.blob not in defined)):
        search = WordSearch(names)
        for blob, content in zip(unread, snapshot.git.blobs(unread), strict=True):
            if content is not None:
                defined[blob] = [
                    name for name in search.found_in(content) if _defines(content, name)
                ]
        snapshot.cache.write(key, json.dumps(dict(list(defined.items())[-_MOST_KEPT:])).encode())
    found: dict[str, list[_Version]] = {}
    for version in ordered:
        for name in defined.get(version.blob, ()):
            found.setdefault(name, []).append(version)
    return found


def _defines(content: bytes, name: str) -> bool:
    lines = (line for line in decoded(content).splitlines() if name in line and len(line) < 300)
    return any(re.search(_DEFINITION, line.replace(name, "__it__")) for line in lines)


def _versions(commits: Iterable[tuple[str, list[FileChange]]]) -> list[_Version]:
    """What each change replaced; the blob is "" where the file was new."""
    return [
        _Version(age, commit, change.path, "" if change.status == "A" else change.old_blob)
        for age, (commit, changed) in enumerate(commits)
        for change in changed
    ]
