"""Answering without compiling, when nothing that the last answer depended on has changed.

Most commits touch only source code. For those the cost of a lint is the cost of starting it, so
this module and what it imports stay clear of every library.
"""

from __future__ import annotations

import json
import os
from contextlib import suppress
from functools import partial

from icm.context.names import MANIFEST_NAMES, bears_on_context
from icm.lint.options import Options, Outcome
from icm.lint.render.summary import nothing_new
from icm.repository import paths
from icm.repository.code import has_word, is_code, words_in
from icm.repository.history.changes import changed_files
from icm.repository.open import commit_parents
from icm.repository.snapshot import Snapshot

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypedDict

    class Whole(TypedDict):
        """What a plain lint printed, and what it knew of the words that it sought in the code."""

        head: str | None
        output: str
        status: int
        held: dict[str, list[str]]
        """For some source files, the words that were found in them."""
        absent: list[str]

    class Interests(TypedDict):
        """What a change would have to touch for the context to notice it."""

        checked: int
        symbols: list[str]
        names: list[str]
        """The last segment of every path that the context names."""
        memory: list[str]
        """How the paths of facts start."""
        coupled: list[str] | None
        """None if no rule declares a coupled set."""


_ALWAYS_READ = {
    *(name for names in MANIFEST_NAMES.values() for name in names),
    *("icm.toml", "pyproject.toml"),
}


def remember(
    snapshot: Snapshot, options: Options, notes: list[str], knowledge: Whole | Interests
) -> None:
    if _applies(snapshot, options):
        memo = {
            "read": {path: snapshot.content_id(path) for path in list(snapshot.consulted)},
            "links": _links(snapshot),
            "files": snapshot.files,
            "notes": notes,
            "knowledge": knowledge,
        }
        snapshot.cache.write(_key(snapshot, options), json.dumps(memo).encode())


def recall(snapshot: Snapshot, options: Options) -> Outcome | None:
    stored = snapshot.cache.read(_key(snapshot, options)) if _applies(snapshot, options) else None
    if stored is None:
        return None
    memo = json.loads(stored)
    read, files, knowledge = memo["read"], memo["files"], memo["knowledge"]
    if _links(snapshot) != memo["links"] or not read.keys() <= snapshot.files.keys():
        return None
    if any(snapshot.content_id(path) != content for path, content in read.items()):
        return None
    if not options.staged:
        is_same = _is_same(snapshot, files, knowledge)
        return Outcome(knowledge["output"], memo["notes"], knowledge["status"]) if is_same else None
    if (count := _unnoticed_changes(snapshot, files, set(read), knowledge)) is None:
        return None
    return Outcome(nothing_new(knowledge["checked"], is_empty=not count) + "\n", memo["notes"], 0)


def _applies(snapshot: Snapshot, options: Options) -> bool:
    if options.base or options.pushed or options.fix or options.diff or options.online:
        return False
    if options.staged and (options.paths or options.format != "text"):
        return False
    return bool(snapshot.head) and snapshot.cache.enabled


def _key(snapshot: Snapshot, options: Options) -> str:
    key = f"shortcut {vars(options)} {os.getcwd() if options.paths else ''}"
    # The remote's name and the depth of the clone count too, and asking git takes longer.
    for name in ("config", "shallow"):
        with suppress(OSError):
            key += f" {os.stat(os.path.join(snapshot.folder, '.git', name)).st_mtime_ns}"
    return key


def _links(snapshot: Snapshot) -> list[str]:
    return sorted(snapshot.links | snapshot.submodules)


def _is_same(snapshot: Snapshot, files: dict[str, str], whole: Whole) -> bool:
    """With the same paths and history, an edit to the code matters only through those words."""
    if whole["head"] != snapshot.head or files.keys() != snapshot.files.keys():
        return False
    edited = (path for path, blob in snapshot.files.items() if not blob or blob != files[path])
    for path, content in snapshot.stream(filter(is_code, edited)):
        has = partial(has_word, content or b"")
        if not all(map(has, whole["held"].get(path, ()))) or any(map(has, whole["absent"])):
            return False
    return True


def _unnoticed_changes(
    snapshot: Snapshot, files: dict[str, str], read: set[str], interests: Interests
) -> int | None:
    """How many files are staged, if the context is blind to all that happened to them."""
    git, names, coupled = snapshot.git, {*interests["names"], *_ALWAYS_READ}, interests["coupled"]
    assert git and snapshot.head

    def would_be_noticed(path: str) -> bool:
        """If it came or went."""
        may_be_a_fact = path.endswith(".md") and path.startswith(tuple(interests["memory"]))
        if may_be_a_fact or bears_on_context(path) or path in snapshot.links:
            return True
        return paths.name(path) in names or coupled is not None

    if any(map(would_be_noticed, snapshot.files.keys() ^ files.keys())):
        return None
    if len(commit_parents(git, snapshot.head)) > 1:
        return None
    staged = changed_files(git, "diff-index", "--cached", snapshot.head)
    # A glob is taken to cover all of its folder: a wrong guess only costs the full run.
    watched = tuple(member.partition("*")[0].partition("{")[0] for member in coupled or ())
    blobs = []
    for change in staged:
        status, path = change.status, change.path
        if status not in "AM" or path in read or path.startswith(watched):
            return None
        if status == "A" and would_be_noticed(path):
            return None
        if status == "M" and is_code(path) and interests["symbols"]:
            blobs += [change.old_blob, snapshot.files.get(path, "")]
    contents = git.blobs(blobs)
    for old, new in zip(contents, contents, strict=True):
        if not (words_in(old) - words_in(new)).isdisjoint(interests["symbols"]):
            return None
    return len(staged)
