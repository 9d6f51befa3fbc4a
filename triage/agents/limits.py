"""The files that only a tool can write, which the built-in agent cannot run."""

import re
from collections.abc import Collection, Iterator

from icm.repository import paths
from icm.repository.snapshot import Snapshot
from icm.settings.triage import TriageSettings
from icm.text.language import fold
from triage.words import DEPENDENCY_WORK

_LOCK_FILES = {
    "package.json": "package-lock.json npm-shrinkwrap.json yarn.lock pnpm-lock.yaml bun.lock",
    "pyproject.toml": "uv.lock poetry.lock pdm.lock pylock.toml",
    "Pipfile": "Pipfile.lock",
    "Cargo.toml": "Cargo.lock",
    "go.mod": "go.sum",
    "Gemfile": "Gemfile.lock",
    "composer.json": "composer.lock",
    "mix.exs": "mix.lock",
    "pubspec.yaml": "pubspec.lock",
    "Podfile": "Podfile.lock",
    "Package.swift": "Package.resolved",
    "flake.nix": "flake.lock",
}
_LOCK_NAMES = [name for names in _LOCK_FILES.values() for name in names.split()]
_GENERATED = re.compile(rb"@generated|(?i:generated)[^\n]*DO NOT EDIT")
_HEADER_BYTES = 500
_MOST_NAMED = 50
_MOST_LISTED = 5


def out_of_reach(snapshot: Snapshot, settings: TriageSettings, task: str) -> list[str]:
    """The lock files and generated files that the task's text points to.

    Codex has a shell, but no network to resolve dependencies with.
    """
    if not settings.preset or settings.fix_command:
        return []
    words = dict.fromkeys(word.rstrip(".") for word in re.findall(r"[\w./-]+", task))
    named = [path for word in words for path in _files_named(snapshot, word)][:_MOST_NAMED]
    found = [path for path in named if paths.name(path) in _LOCK_NAMES]
    found += lock_files_of(snapshot, named)
    if not found and DEPENDENCY_WORK.pattern.search(fold(task)):
        found = [path for name in _LOCK_NAMES for path in snapshot.named(name)]
    if settings.preset != "codex":
        files = snapshot.stream(path for path in named if path not in found)
        found += [path for path, data in files if _GENERATED.search((data or b"")[:_HEADER_BYTES])]
    return list(dict.fromkeys(found))[:_MOST_LISTED]


def lock_files_of(snapshot: Snapshot, files: Collection[str]) -> Iterator[str]:
    """For each manifest among these, the lock file beside it or its workspace's above it."""
    for path in files:
        names = _LOCK_FILES.get(paths.name(path), "").split()
        locks = [lock for name in names for lock in snapshot.named(name)]
        if above := [lock for lock in locks if paths.is_within(path, paths.parent(lock))]:
            yield max(above, key=len)


def _files_named(snapshot: Snapshot, word: str) -> list[str]:
    found = [path for path in snapshot.named(paths.name(word)) if path in snapshot.files]
    return [word] if word in found else [path for path in found if path.endswith(f"/{word}")]
