"""One state of a repository: a work tree, the index or a commit."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property

from icm.cache import Cache, digest
from icm.repository import paths
from icm.repository.git import Git, decoded, native
from icm.repository.listing import ON_DISK, Listing

TYPE_CHECKING = False  # importing typing would cost the hook a tenth of its time
if TYPE_CHECKING:
    from pathlib import Path

    from icm.repository.history.removals import History
    from icm.repository.ignores import Ignores
    from icm.repository.table import Table

MOST_FILE_BYTES = 4 * 1024 * 1024
_MOST_LINK_HOPS = 40


class Snapshot:
    """Holds tracked and unignored files only, so nothing else can be read through it."""

    def __init__(
        self,
        folder: str,
        listing: Listing,
        *,
        git: Git | None,
        head: str | None,
        cache: Cache,
        source: str,
    ) -> None:
        self.folder = folder
        self.git = git
        self.head = head
        """The commit that this snapshot is, or is built on; None before the first commit."""
        self.cache = cache
        self.on_disk = source == "work tree"
        self.is_commit = source == "commit"
        self.files = listing.files
        """Each file and symlink with its git blob id, which is "" if git has not seen the bytes."""
        self.links = listing.links
        self.submodules = listing.submodules
        self.consulted: set[str] = set()
        """Every file whose content has been asked for, and so may have shaped a result."""
        self.not_downloaded: set[str] = set()
        """The files that were asked for and that this partial clone lacks."""
        self._listing = listing
        self._contents: dict[str, bytes | None] = {}

    @cached_property
    def root(self) -> Path:
        from pathlib import Path

        return Path(self.folder)

    @cached_property
    def prefix(self) -> str:
        """The way from git's own root to this one: "" unless an `icm.toml` marks a subfolder."""
        return (self.git and self.git.ask("rev-parse", "--show-prefix")) or ""

    @cached_property
    def project_name(self) -> str:
        """What the repository is called where it is hosted, or "" if it has no `origin`."""
        address = (self.git and self.git.ask("config", "--get", "remote.origin.url")) or ""
        return paths.name(address.rstrip("/")).removesuffix(".git")

    @cached_property
    def folders(self) -> set[str]:
        found = {""}
        for folder in {path.rpartition("/")[0] for path in self.files} | self.submodules:
            while folder not in found:
                found.add(folder)
                folder = paths.parent(folder)
        return found

    @cached_property
    def history(self) -> History:
        from icm.repository.history.removals import History

        return History(self)

    def edited(self, contents: Mapping[str, bytes]) -> Snapshot:
        """This work tree as it would be with those files written."""
        from copy import copy

        listing = copy(self._listing)
        listing.files = self.files | dict.fromkeys(contents, ON_DISK)
        edited = Snapshot(
            self.folder, listing, git=self.git, head=self.head, cache=self.cache, source="work tree"
        )
        edited._contents.update(contents)
        return edited

    def location(self, path: str) -> str:
        """Where the file is on disk."""
        spelling = self._listing.spellings.get(path)
        return os.path.join(self.folder, os.fsdecode(spelling) if spelling else native(path))

    def resolve(self, path: str) -> str | None:
        """The real file or folder behind a path, or None if it is missing or leads outside."""
        real = self.follow(path)
        return real if real in self.files or real in self.folders else None

    def follow(self, path: str) -> str | None:
        """The path with its symlinks replaced, existing or not; None if it loops or leaves."""
        is_plain_file = path in self.files and path not in self.links
        if is_plain_file or not path.startswith(self._link_paths):
            return path
        for _ in range(_MOST_LINK_HOPS):
            link = next((above for above in paths.ancestors(path) if above in self.links), None)
            if link is None:
                return path
            target = decoded(self._content(link) or b"/").replace("\\", "/")
            if os.path.isabs(target) or target.startswith("/"):
                return None
            followed = paths.join(paths.parent(link), target + path[len(link) :])
            if followed is None:
                return None
            path = followed
        return None

    def read(self, path: str) -> bytes | None:
        """A file's bytes, through symlinks. One byte past MOST_FILE_BYTES is all that is read."""
        real = self.follow(path)
        return self._content(real) if real is not None and real in self.files else None

    def text(self, path: str) -> str:
        """For files that are only searched: "" if missing, and stray bytes are replaced."""
        return (self.read(path) or b"").decode("utf-8-sig", "replace").replace("\r\n", "\n")

    def preload(self, wanted: Iterable[str]) -> None:
        """Read many files with one git process."""
        self._contents.update(self.stream([path for path in wanted if path not in self._contents]))

    def stream(self, wanted: Iterable[str]) -> Iterator[tuple[str, bytes | None]]:
        """The bytes of listed files, in no set order, without keeping them in memory."""
        in_git = []
        for path in wanted:
            if self.on_disk and path not in self._listing.not_checked_out:
                yield path, self._from_disk(path)
            else:
                in_git.append(path)
        if self.git and in_git:
            contents = self.git.blobs(self.files[path] for path in in_git)
            for path, content in zip(in_git, contents, strict=True):
                if content is None:
                    self.not_downloaded.add(path)
                yield path, content

    def content_id(self, path: str) -> str:
        """Changes whenever the bytes of this listed file do."""
        self.consulted.add(path)
        if (blob := self.files[path]) != ON_DISK:
            return blob
        content = self._content(path)
        return "unreadable" if content is None else digest(content)

    def is_ignored(self, path: str) -> bool:
        """Whether git would ignore this path, existing or not. End a folder's path with `/`."""
        above = [f"{folder}/.gitignore".lstrip("/") for folder in paths.ancestors(path)]
        key = digest(path, *(f + self.content_id(f) for f in above if f in self.files))
        answer = self._ignore_answers.get(key)
        if answer is None:
            answer = self._ignores.match(path)
            if not self.not_downloaded.isdisjoint(above):
                return True  # it may be
            self._ignore_answers.put(key, answer)
        return answer

    def save(self) -> None:
        """Keep for the next run what this one worked out."""
        if "_ignore_answers" in self.__dict__:
            self._ignore_answers.save()
        if "history" in self.__dict__:
            self.history.save()

    @cached_property
    def _link_paths(self) -> tuple[str, ...]:
        return tuple(self.links)

    @cached_property
    def _ignores(self) -> Ignores:
        from icm.repository.ignores import Ignores

        return Ignores(self.read)

    @cached_property
    def _ignore_answers(self) -> Table[bool]:
        from icm.repository.table import Table

        return Table(self.cache, "ignored", bool)

    def _content(self, path: str) -> bytes | None:
        self.consulted.add(path)
        if path not in self._contents:
            self.preload(self.links if path in self.links else [path])
        return self._contents[path]

    def _from_disk(self, path: str) -> bytes | None:
        location = self.location(path)
        try:
            if path in self.links and os.path.islink(location):
                return os.fsencode(os.readlink(location))
            with open(location, "rb", buffering=0) as file:
                return file.read(min(os.fstat(file.fileno()).st_size, MOST_FILE_BYTES + 1))
        except OSError:
            return None
