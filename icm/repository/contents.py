"""The bytes of one state's files, from the disk, from git or from an editor."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator

from icm.cache import digest
from icm.errors import IcmError
from icm.repository.clone import Clone
from icm.repository.code import is_code
from icm.repository.git import native
from icm.repository.listing import ON_DISK, Listing

MOST_FILE_BYTES = 4 * 1024 * 1024
_SMALL_FILE = 64 * 1024


class Contents:
    """Reads files without recording it, each up to one byte past MOST_FILE_BYTES."""

    def __init__(self, folder: str, listing: Listing, clone: Clone | None, on_disk: bool) -> None:
        self.unsaved: dict[str, bytes] = {}
        self.not_downloaded: set[str] = set()
        """The files that were asked for and that this partial clone lacks."""
        self.has_failed = False
        """A file on disk could not be read, which may mend itself."""
        self._folder = folder
        self._listing = listing
        self._clone = clone
        self._on_disk = on_disk
        self._loaded: dict[str, bytes | None] = {}

    def get(self, path: str) -> bytes | None:
        if path not in self._loaded:
            self.preload(self._listing.links if path in self._listing.links else [path])
        return self._loaded[path]

    def preload(self, wanted: Iterable[str]) -> None:
        for path, content in self.scan([path for path in wanted if path not in self._loaded]):
            is_binary = content and b"\0" in content and len(content) <= MOST_FILE_BYTES
            if is_binary and not self._is_checked_out(path) and path not in self.unsaved:
                content = self._through_filter(path) or content
            self._loaded[path] = content

    def scan(self, wanted: Iterable[str]) -> Iterator[tuple[str, bytes | None]]:
        """The files' bytes, in no set order and without keeping them in memory."""
        in_git = []
        for path in wanted:
            if path in self.unsaved:
                yield path, self.unsaved[path]
            elif self._is_checked_out(path):
                yield path, self._from_disk(path)
            else:
                in_git.append(path)
        if self._clone and in_git:
            blobs = (self._listing.files[path] for path in in_git)
            contents = self._clone.git.blobs(blobs, MOST_FILE_BYTES + 1)
            for path, content in zip(in_git, contents, strict=True):
                if content is None:
                    self.not_downloaded.add(path)
                yield path, content

    def scan_for_words(self, wanted: Iterable[str]) -> Iterator[tuple[str, bytes | None]]:
        """As `scan`, but with all of a large program: a name may be defined at its end."""
        large = []
        for path, content in self.scan(wanted):
            if content and len(content) > MOST_FILE_BYTES and is_code(path):
                large.append(path)
            else:
                yield path, content
        for path in large:
            yield path, self.whole(path)

    def are_on_disk(self, files: list[str]) -> bool:
        elsewhere = self._listing.not_checked_out.union(self.unsaved)
        return self._on_disk and elsewhere.isdisjoint(files)

    def detached(self) -> Contents:
        """A reader of the ordinary files on disk, which is small enough to give another process."""
        listing = Listing()
        listing.spellings = self._listing.spellings
        return Contents(self._folder, listing, None, on_disk=True)

    def whole(self, path: str) -> bytes | None:
        """All of a file's bytes, however large it is."""
        if path in self.unsaved:
            return self.unsaved[path]
        if self._clone and not self._is_checked_out(path):
            (content,) = self._clone.git.blobs([self._listing.files[path]])
            return content
        with open(self.location(path), "rb") as file:
            return file.read()

    def identify(self, path: str, content: bytes | None = None) -> str:
        """An id that changes whenever the file's bytes do. Pass `content` if it is at hand."""
        if (blob := self._listing.files[path]) == ON_DISK:
            content = self.get(path) if content is None else content
            return "unreadable" if content is None else digest(content)
        if not self._is_checked_out(path):
            return blob
        try:
            # A filter, such as git-crypt's, puts on disk other bytes than the blob's.
            return f"{blob}:{os.lstat(self.location(path)).st_size}"
        except OSError:
            return "unreadable"

    def location(self, path: str) -> str:
        spelling = self._listing.spellings.get(path)
        return f"{self._folder}{os.sep}{os.fsdecode(spelling) if spelling else native(path)}"

    def _is_checked_out(self, path: str) -> bool:
        return self._on_disk and path not in self._listing.not_checked_out

    def _through_filter(self, path: str) -> bytes | None:
        """A blob as it would be checked out: git-crypt and its like keep text encrypted."""
        assert self._clone
        options = ("--filters", f"--path={self._clone.prefix}{path}")
        try:
            return self._clone.git.run("cat-file", *options, self._listing.files[path])
        except IcmError:
            return None

    def _from_disk(self, path: str) -> bytes | None:
        location = self.location(path)
        try:
            if path in self._listing.links and os.path.islink(location):
                return os.fsencode(os.readlink(location))
            # Most files are small, and `open` would double the calls to the system for them.
            file = os.open(location, os.O_RDONLY | getattr(os, "O_BINARY", 0))
            try:
                start = os.read(file, _SMALL_FILE)
                if len(start) < _SMALL_FILE:
                    return start
                return start + os.read(file, MOST_FILE_BYTES + 1 - _SMALL_FILE)
            finally:
                os.close(file)
        except OSError:
            self.has_failed = True
            return None
