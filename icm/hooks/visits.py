"""Which work trees an event concerns, and its files in each."""

import os
import re
import sys
from contextlib import suppress
from functools import cached_property
from unicodedata import normalize

from icm.hooks.event import AFTER_TOOL, Event, FileEdit
from icm.repository.root import root_of


class Visit:
    """One work tree's share of an event, with paths from its root."""

    def __init__(self, root: str, has_git: bool) -> None:
        self.root, self.has_git = root, has_git
        self.edits: list[tuple[str, FileEdit]] = []
        self.read: list[str] = []

    @property
    def edited(self) -> list[str]:
        return list(dict.fromkeys(path for path, _ in self.edits))

    @property
    def is_repository(self) -> bool:
        """A folder with neither git nor settings may be a whole home."""
        return self.has_git or os.path.exists(os.path.join(self.root, "icm.toml"))

    def inside(self, location: str) -> str | None:
        """A real location as a path from the root; None if it lies outside."""
        if not (location + os.sep).startswith(self.root + os.sep):
            return None
        return normalize("NFC", location[len(self.root) + 1 :].replace(os.sep, "/"))

    @cached_property
    def clone(self) -> str:
        """The git folder that all work trees of this repository share."""
        folder = self.root
        while self.has_git and not os.path.exists(os.path.join(folder, ".git")):
            folder = os.path.dirname(folder)
        private = os.path.join(folder, ".git")
        private = os.path.join(folder, _text(private).removeprefix("gitdir: ") or ".git")
        return os.path.realpath(os.path.join(private, _text(os.path.join(private, "commondir"))))

    @cached_property
    def ignores_case(self) -> bool:
        """Whether `API/a.py` is `api/a.py` here. git probes for that when it makes a clone."""
        if sys.platform in ("darwin", "win32"):
            return True
        config = _text(os.path.join(self.clone, "config")).lower()
        return "ignorecase" in config and bool(re.search(r"ignorecase\s*=\s*true", config))

    def is_related_to(self, other: "Visit") -> bool:
        """Whether it is another work tree of one repository, or a clone inside or around it."""
        if not self.has_git:
            return False
        if other.inside(self.root) is not None:
            return os.path.exists(os.path.join(self.root, ".git"))
        return self.inside(other.root) is not None or self.clone == other.clone


class Visits:
    """The agent's own work trees, now and at its start, and the others that its tool reaches."""

    def __init__(self, event: Event, start: str | None) -> None:
        self._by_folder: dict[str, Visit | None] = {}
        folders = dict.fromkeys([event.folder, start or event.folder])
        found = {root: Visit(root, has_git) for root, has_git in map(root_of, folders)}
        self.own = [visit for visit in found.values() if visit.is_repository]
        self._by_root = {visit.root: visit for visit in self.own}
        if self.own:
            self._sort(event)

    @property
    def reached(self) -> list[Visit]:
        return list(self._by_root.values())

    def _sort(self, event: Event) -> None:
        for edit in event.edits:
            visit, path = self._place(os.path.join(event.folder, edit.path))
            if visit and path:
                visit.edits.append((path, edit))
                for own in self.own:  # to the repository around it, a submodule is one path
                    if (submodule := own.inside(visit.root)) and own.clone != visit.clone:
                        own.edits.append((submodule, FileEdit(submodule)))
        named = [os.path.join(event.folder, path) for path in event.read]
        if event.command:
            from icm.hooks.shell import named_locations

            named += named_locations(event.command, event.folder)
        for location in named:
            visit, path = self._place(location)
            is_read = not event.command or (event.moment == AFTER_TOOL and os.path.isfile(location))
            if visit and path and is_read and path not in visit.read:
                visit.read.append(path)

    def _place(self, given: str) -> tuple[Visit | None, str | None]:
        """The work tree that holds a location, and the path there, with symlinks followed."""
        location = os.path.realpath(given)
        if self.own[0].ignores_case:
            location = _as_on_disk(location, self.own[0].root)
        folder = location if os.path.isdir(location) else os.path.dirname(location)
        if folder not in self._by_folder:
            self._by_folder[folder] = self._holder(folder)
        visit = self._by_folder[folder]
        return visit, visit.inside(location) if visit else None

    def _holder(self, folder: str) -> Visit | None:
        visit = Visit(*root_of(folder))
        if visit.root in self._by_root or any(map(visit.is_related_to, self.own)):
            return self._by_root.setdefault(visit.root, visit)
        return next((own for own in self.own if own.inside(folder) is not None), None)


def _as_on_disk(location: str, root: str) -> str:
    """A location with each part that exists in the letter case that it has on disk."""
    above, name = os.path.split(location)
    if location.lower() == root.lower() or not name:
        return root if name else location
    above, names = _as_on_disk(above, root), []
    with suppress(OSError):
        names = os.listdir(above)
    if name not in names:
        name = next((each for each in names if _folded(each) == _folded(name)), name)
    return os.path.join(above, name)


def _folded(name: str) -> str:
    return normalize("NFC", name).casefold()


def _text(location: str) -> str:
    with suppress(OSError), open(location, "rb") as file:
        return os.fsdecode(file.read().strip())
    return ""
