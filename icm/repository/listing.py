"""Which files a work tree, an index or a commit holds."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from itertools import compress, filterfalse
from operator import not_
from subprocess import Popen

from icm.errors import IcmError
from icm.repository.git import Git, decoded, finish, native
from icm.repository.history.changes import RAW_OPTIONS, FileChange, parse_changes
from icm.repository.path_index import PathIndex

ON_DISK = ""
"""The content id of a file whose bytes git does not know yet."""

Packed = tuple[bytes, bytes]
"""A listing's paths and blob ids between NULs, which are quick to store and to compare."""
EMPTY_BLOBS = ("e69de29bb2d1d643", "473a0f4c3be8a936")
"""How the id of an empty file starts, by SHA-1 and by SHA-256."""

_MOST_TOUCHED = 500
_PIECE = 64 * 1024
_LINK, _SUBMODULE = b"120000", b"160000"


class Difference:
    """How a listing differs from an earlier one."""

    def __init__(self, edited: set[str], came_or_went: set[str]) -> None:
        self.edited = edited
        """The files that came, went or may hold other bytes."""
        self.came_or_went = came_or_went


class Listing:
    """The paths of one state. It does not change once it is built, so snapshots can share it."""

    def __init__(self) -> None:
        self.files: dict[str, str] = {}
        self.links: set[str] = set()
        self.submodules: set[str] = set()
        # The commit of each submodule, or ON_DISK if another one is checked out.
        self.pins: dict[str, str] = {}
        # A sparse checkout leaves these out of the work tree.
        self.not_checked_out: set[str] = set()
        # Only names that are not composed UTF-8, as they are on disk.
        self.spellings: dict[str, bytes] = {}

    @cached_property
    def index(self) -> PathIndex:
        return PathIndex(self.files, self.submodules)

    @property
    def folders(self) -> set[str]:
        return self.index.folders

    @cached_property
    def packed(self) -> Packed:
        return _pack(self.files), _pack(self.files.values())

    def changed_since(self, packed: Packed) -> Difference:
        old_paths, old_blobs = packed
        new_paths, new_blobs = self.packed
        changed = self.new_to_git.copy()
        if old_paths == new_paths:
            if old_blobs != new_blobs:
                differs = map(str.__ne__, unpack(old_blobs), self.files.values())
                changed.update(compress(self.files, differs))
            return Difference(changed, set())
        if not old_paths:
            return Difference(set(self.files), set(self.files))
        old = dict(zip(unpack(old_paths), unpack(old_blobs), strict=True))
        changed.update(path for path, _ in old.items() ^ self.files.items() if path)
        return Difference(changed, {p for p in changed if (p in old) != (p in self.files)})

    @cached_property
    def new_to_git(self) -> set[str]:
        """The files whose bytes git has not seen."""
        return set(compress(self.files, map(not_, self.files.values())))

    def with_unsaved(self, files: Collection[str]) -> Listing:
        listing = self._copy()
        listing.files |= dict.fromkeys(files, ON_DISK)
        listing.links.difference_update(files)
        return self._sharing_index(listing, files)

    def with_blobs(self, blobs: Mapping[str, str | None]) -> Listing:
        """A copy in which those files are those blobs, whatever is on disk. None removes one."""
        listing = self._copy()
        for path, blob in blobs.items():
            if blob is None:
                listing.remove(path)
            elif path in listing.submodules:
                listing.pins[path] = blob
            else:
                listing.files[path] = blob
                listing.not_checked_out.add(path)
        return self._sharing_index(listing, blobs)

    def _copy(self) -> Listing:
        copy = Listing()
        copy.files, copy.spellings = self.files.copy(), self.spellings.copy()
        copy.links, copy.submodules = self.links.copy(), self.submodules.copy()
        copy.not_checked_out, copy.pins = self.not_checked_out.copy(), self.pins.copy()
        return copy

    def changed(self, entries: Iterable[tuple[str, str, str]]) -> Listing:
        """A copy with those paths, in Latin-1, set to those modes and blobs. Mode 0 removes one."""
        listing, touched = self._copy(), []
        for path, mode, blob in entries:
            touched.append(decoded(path.encode("latin-1")))
            # An edited file keeps its place: listings in the same order are quick to compare.
            if not mode.startswith("100") or touched[-1] not in listing.files:
                listing.remove(touched[-1])
            listing.links.discard(touched[-1])
            if int(mode):
                listing.add(path.encode("latin-1"), mode.encode(), blob)
        return self._sharing_index(listing, touched)

    def _sharing_index(self, copy: Listing, touched: Iterable[str]) -> Listing:
        if all(path in self.files and path in copy.files for path in touched):
            copy.index = self.index
        return copy

    def remove(self, path: str) -> None:
        self.files.pop(path, None)
        self.links.discard(path)
        self.submodules.discard(path)
        self.pins.pop(path, None)

    def add(self, raw: bytes, mode: bytes, blob: str) -> str:
        path = decoded(raw)
        if not raw.isascii() and path.encode() != raw:
            self.spellings[path] = raw
        if mode == _SUBMODULE:
            self.submodules.add(path)
            self.pins[path] = blob
            return path
        self.files[path] = blob
        if mode == _LINK:
            self.links.add(path)
        return path

    def add_ordinary(
        self, process: Popen[bytes], start: str, blob_at: int
    ) -> list[tuple[list[bytes], bytes]]:
        """Add git's rows of plain ASCII-named files in one go; return the others' fields."""
        assert process.stdout
        others, unfinished = [], ""
        while piece := process.stdout.read(_PIECE):  # to hold little besides the listing
            *rows, unfinished = (unfinished + piece.decode("latin-1")).split("\0")
            odd = [row for row in rows if not (row.startswith(start) and row.isascii())]
            if odd:
                others += odd
                rows = list(filterfalse(set(odd).__contains__, rows))
            if rows:
                path_at = rows[0].index("\t") + 1
                blob_end = blob_at + len(rows[0][blob_at : path_at - 1].split()[0])
                self.files.update({row[path_at:]: row[blob_at:blob_end] for row in rows})
        finish(process)
        parts = (row.encode("latin-1").partition(b"\t") for row in others)
        return [(fields.split(), path) for fields, _, path in parts]

    def add_from_disk(self, folder: str, raw: bytes) -> None:
        if raw.endswith(b"/"):  # git lists a repository inside this one as a folder
            self.add(raw[:-1], _SUBMODULE, ON_DISK)
            return
        location = os.path.join(folder, os.fsdecode(raw))
        self.links.discard(decoded(raw))
        if os.path.islink(location):
            self.add(raw, _LINK, ON_DISK)
        elif os.path.isfile(location):
            self.add(raw, b"", ON_DISK)
        elif decoded(raw) in self.submodules:
            self.pins[decoded(raw)] = ON_DISK
        else:
            self.files.pop(decoded(raw), None)


def _pack(texts: Iterable[str]) -> bytes:
    return "\0".join(texts).encode(errors="surrogatepass")


def unpack(packed: bytes) -> list[str]:
    return packed.decode(errors="surrogatepass").split("\0")


def list_work_tree(git: Git) -> Listing:
    """Tracked files and untracked ones that are not ignored."""
    tracked = git.start("ls-files", "-z", "--stage", "-v")
    untracked = git.start("ls-files", "-z", "--others", "--exclude-standard")
    compare = ("diff-files", "-z", "--name-only", "--relative", "--ignore-submodules=dirty")
    edited = git.start(*compare)
    listing, unsure = Listing(), []
    for (tag, mode, blob, _), raw in listing.add_ordinary(tracked, "H 100", blob_at=9):
        path = listing.add(raw, mode, blob.decode())
        # Any other tag means that git does not watch the file for edits, or that it has conflicts.
        if tag != b"H" and mode != _SUBMODULE:
            if tag in b"Ss" and not os.path.lexists(os.path.join(git.folder, os.fsdecode(raw))):
                listing.not_checked_out.add(path)
            else:
                unsure.append(raw)
    if len(touched := _rows(finish(edited))) > _MOST_TOUCHED:
        # In a fresh copy every file's time is new. As `git status` would, have git note them.
        git.ask("update-index", "-q", "--refresh")
        touched = _rows(git.run(*compare))
    for raw in unsure + touched + _rows(finish(untracked)):
        listing.add_from_disk(git.folder, raw)
    # A tracked folder that became a symlink must not lend its names to files elsewhere.
    for link in [link for link in listing.links if listing.files.get(link) == ON_DISK]:
        if os.path.isdir(os.path.join(git.folder, native(link))):
            for path in [path for path in listing.files if path.startswith(f"{link}/")]:
                listing.remove(path)
    return listing


def list_staged(git: Git) -> tuple[Listing, Listing]:
    """What HEAD holds, and what a commit made now would hold."""
    compare = ("diff-index", "--cached", "--ignore-submodules=none", *RAW_OPTIONS)
    base, differences = "HEAD", git.start(*compare, "HEAD", "--")
    index = Listing()
    for (mode, blob, _), raw in index.add_ordinary(git.start("ls-files", "-z", "-s"), "100", 7):
        index.add(raw, mode, blob.decode())
    try:
        changes = _changes(finish(differences))
    except IcmError:
        if git.commit("HEAD"):
            raise
        base = git.ask("hash-object", "-t", "tree", "--stdin") or ""
        changes = _changes(git.run(*compare, base, "--"))
    before = index.changed((c.path, c.old_mode, c.old_blob) for c in changes)
    if not any(change.new_blob.startswith(EMPTY_BLOBS) for change in changes):
        return before, index
    # The index also lists, as empty, the files that `git add -N` only announced.
    changes = _changes(git.run(*compare, "--ita-invisible-in-index", base, "--"))
    return before, before.changed((c.path, c.new_mode, c.new_blob) for c in changes)


def list_commit(git: Git, commit: str) -> Listing:
    listing, process = Listing(), git.start("ls-tree", "-r", "-z", commit)
    for (mode, _, blob), raw in listing.add_ordinary(process, "100", blob_at=12):
        listing.add(raw, mode, blob.decode())
    return listing


def list_folder(root: str) -> Listing:
    """The files of a folder that has no git, less those that its .gitignore files name."""
    from icm.repository.ignores import Ignores

    def read(path: str) -> bytes | None:
        try:
            with open(os.path.join(root, path), "rb") as file:
                return file.read()
        except OSError:
            return None

    ignores, listing, folders = Ignores(read), Listing(), [b""]
    for folder in folders:
        try:
            entries = list(os.scandir(os.path.join(root, os.fsdecode(folder))))
        except OSError:
            continue
        for entry in sorted(entries, key=lambda entry: entry.name):
            raw = folder + os.fsencode(entry.name)
            is_folder = entry.is_dir(follow_symlinks=False)
            if entry.name == ".git" or ignores.match(decoded(raw + b"/" if is_folder else raw)):
                continue
            if is_folder:
                folders.append(raw + b"/")
            else:
                listing.add_from_disk(root, raw)
    return listing


def _changes(output: bytes) -> list[FileChange]:
    """The changes with their paths in Latin-1, as `Listing.changed` takes them."""
    return parse_changes(output, lambda raw: raw.decode("latin-1"))


def _rows(output: bytes) -> list[bytes]:
    return output.split(b"\0")[:-1]
