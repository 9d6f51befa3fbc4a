"""Where a clone keeps its history, how much of it there is, and which commit a name means."""

from __future__ import annotations

import os
from contextlib import suppress
from functools import cached_property
from itertools import zip_longest

from icm.cache import digest
from icm.repository.git import Git, native

_PRINTED = ("git dir", "common dir", "prefix", "commit")


class Clone:
    """A clone's folders and one commit. git is started at once, and waited for on first use."""

    def __init__(self, git: Git, ref: str) -> None:
        self.git = git
        places = ("--absolute-git-dir", "--git-common-dir", "--show-prefix")
        commit = ("--verify", "-q", "--end-of-options", f"{ref}^{{commit}}")
        self._process = git.start("rev-parse", *places, *commit)

    @property
    def commit(self) -> str | None:
        return self._answer["commit"] or None

    @property
    def prefix(self) -> str:
        """The way from git's own root to icm's."""
        return self._answer["prefix"]

    @property
    def is_shallow(self) -> bool:
        return bool(self._shallow_ends)

    @cached_property
    def state(self) -> str:
        """A key that changes when the clone is deepened, downloads objects or is reconfigured."""
        stamps = []
        for name in ("config", "objects/pack"):
            with suppress(OSError):
                stamps.append(str(os.stat(self._shared(name)).st_mtime_ns))
        return digest(self._shallow_ends, *stamps)

    @property
    def index_file(self) -> str:
        own = os.path.join(native(self._answer["git dir"]), "index")
        return os.path.join(self.git.folder, os.environ.get("GIT_INDEX_FILE") or own)

    @property
    def being_merged(self) -> list[str]:
        """The other parents of the commit that is being made."""
        if noted := _read(os.path.join(native(self._answer["git dir"]), "MERGE_HEAD")):
            return noted.decode().split()
        # A merge without conflicts runs its hook before it writes that file.
        names = (name for name in os.environ if name.startswith("GITHEAD_"))
        return sorted({name.removeprefix("GITHEAD_").lower() for name in names} - {self.commit})

    @cached_property
    def _answer(self) -> dict[str, str]:
        lines = self._process.communicate()[0].decode(errors="surrogateescape").split("\n")
        return dict(zip_longest(_PRINTED, lines[: len(_PRINTED)], fillvalue=""))

    @cached_property
    def _shallow_ends(self) -> bytes:
        return _read(self._shared("shallow"))

    def _shared(self, name: str) -> str:
        """A file that all work trees of the clone have in common."""
        return os.path.join(self.git.folder, native(self._answer["common dir"]), name)


class Past:
    """The history behind a snapshot."""

    def __init__(self, clone: Clone, head: str) -> None:
        self.git = clone.git
        self.head = head
        self.is_shallow = clone.is_shallow
        self.state = clone.state
        """`Clone.state`, for the key of an answer that a deeper or fuller clone could change."""


def _read(location: str) -> bytes:
    try:
        with open(location, "rb") as file:
            return file.read()
    except OSError:
        return b""
