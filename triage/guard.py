"""What an agent's change may not do. It reads git objects only, and runs nothing from them."""

import os
import posixpath
from collections.abc import Iterator

from msgspec import Struct

from icm.errors import IcmError
from icm.repository.git import Git, decoded
from icm.repository.history.changes import changed_files
from icm.repository.open import commit_tree
from icm.repository.snapshot import Snapshot
from icm.settings import load_settings
from icm.settings.triage import TriageSettings
from icm.text.secrets import find_secrets
from triage.protected import ProtectedArea, Protection, changes_icm_settings, normalise

_SUBMODULE_MODE = "160000"


class Violation(Struct, frozen=True, order=True):
    """A change that an agent may not make."""

    path: str
    reason: str


def open_repository() -> Git:
    """The repository at its top folder, so that no nested `icm.toml` can narrow what is seen."""
    if (way_up := Git(".").ask("rev-parse", "--show-cdup")) is not None:
        return Git(os.path.abspath(way_up))
    raise IcmError("this is not a git repository", "run it inside the repository's checkout")


def settings_at(git: Git, ref: str) -> TriageSettings:
    return load_settings(commit_tree(git, ref).read).triage


def protection_at(git: Git, ref: str) -> Protection:
    snapshot = commit_tree(git, ref)
    return Protection(load_settings(snapshot.read).triage.protected_paths, snapshot)


class GuardedChange:
    """What a branch changes since its base, as the guard sees it."""

    def __init__(self, git: Git, base: str, head: str) -> None:
        self._git = git
        self._before, self._after = commit_tree(git, base), commit_tree(git, head)
        # Without rename detection a move is a deletion and an addition, so both ends are seen.
        options = ("--no-relative", "--ignore-submodules=none")
        self._entries = changed_files(git, "diff-tree", *options, base, head)
        self.paths = {entry.path for entry in self._entries}

    def protected(self, protection: Protection) -> list[Violation]:
        found = {Violation(path, why) for path in self.paths if (why := protection.reason(path))}
        found.update(self._settings_changes(), self._retargeted_links(protection))
        found.update(
            Violation(entry.path, "a submodule, whose files cannot be checked")
            for entry in self._entries
            if entry.new_mode == _SUBMODULE_MODE
        )
        for side in (self._before, self._after):
            found.update(self._through_links(side, protection))
        return sorted(found)

    def secrets(self) -> list[Violation]:
        """The credentials that the change adds, not counting those that it leaves or moves."""
        old = self._secrets_in([(e.path, e.old_blob) for e in self._entries if e.status != "A"])
        new = self._secrets_in([(e.path, e.new_blob) for e in self._entries if e.status != "D"])
        held = {value for _, _, value in old}
        added = {(path, kind) for path, kind, value in new if value not in held}
        return sorted(Violation(path, f"holds a secret ({kind})") for path, kind in added)

    def _secrets_in(self, files: list[tuple[str, str]]) -> Iterator[tuple[str, str, str]]:
        """The path, kind and value of each secret in a name, a file or a link's target."""
        contents = self._git.blobs(blob for _, blob in files)
        for (path, _), content in zip(files, contents, strict=True):
            text = f"{path}\n{decoded(content or b'')}"
            yield from ((path, s.kind, text[s.start : s.end]) for s in find_secrets(text))

    def _settings_changes(self) -> Iterator[Violation]:
        # The root's pyproject.toml is always compared: it may be a link to a changed file.
        for path in {"pyproject.toml", *self.paths}:
            if posixpath.basename(normalise(path)) == "pyproject.toml" and changes_icm_settings(
                self._before.read(path), self._after.read(path)
            ):
                yield Violation(path, ProtectedArea.SETTINGS.value)

    def _retargeted_links(self, protection: Protection) -> Iterator[Violation]:
        for link in self._after.links:
            target = self._after.follow(link)
            if link not in self.paths and target == self._before.follow(link):
                continue
            if target is None:
                yield Violation(link, "links outside the repository")
            elif reason := protection.reason(link):
                yield Violation(link, reason)
            elif reason := protection.reason(target):
                yield Violation(link, f"links to {reason}")

    def _through_links(self, side: Snapshot, protection: Protection) -> Iterator[Violation]:
        """Changed files that a symbolic link gives a second, protected name."""
        for link in side.links:
            if (target := side.follow(link)) is None:
                continue
            inside = f"{target}/" if target else ""
            for path in side.files if link in self.paths else self.paths:
                if path == target or path.startswith(inside):
                    alias = link if path == target else f"{link}/{path.removeprefix(inside)}"
                    if reason := protection.reason(alias):
                        yield Violation(link if link in self.paths else path, f"reaches {reason}")
