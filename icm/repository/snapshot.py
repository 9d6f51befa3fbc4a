"""One state of a repository: a work tree, the index or a commit."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from icm.cache import Cache, digest
from icm.repository import paths
from icm.repository.clone import Clone, Past
from icm.repository.contents import MOST_FILE_BYTES, Contents
from icm.repository.git import Git, decoded, end_idle_reader
from icm.repository.listing import Listing
from icm.repository.replay.record import Files, Folders, Record, address

TYPE_CHECKING = False  # importing typing would cost the hook a tenth of its time
if TYPE_CHECKING:
    from pathlib import Path
    from typing import Any, TypeVar

    from icm.repository.diff import Diff
    from icm.repository.history.history import History
    from icm.repository.ignores import Ignores
    from icm.repository.memo import Memo

    Answer = TypeVar("Answer")

__all__ = ["MOST_FILE_BYTES", "Snapshot"]

_MOST_LINK_HOPS = 40


class Snapshot:
    """The tracked and unignored files of one state. Nothing else can be read through it.

    Every question is noted in `record`, from which `replay/` tells whether a cached answer is still
    valid. Any question is safe to ask; the narrower it is, the fewer changes invalidate the answer.
    """

    def __init__(
        self,
        folder: str,
        listing: Listing,
        *,
        clone: Clone | None,
        cache: Cache,
        source: str,
        parents: Sequence[Snapshot] = (),
        contents: Contents | None = None,
    ) -> None:
        self.folder = folder
        self.cache = cache
        self.on_disk = source == "work tree"
        self.is_commit = source == "commit"
        self.parents = list(parents)
        """For the index: what the commit being made is compared with."""
        self.record = Record()
        self.contents = contents or Contents(folder, listing, clone, self.on_disk)
        self.files = Files(listing, self.record, self.contents.identify)
        self.folders = Folders(listing, self.record)
        self.links = listing.links
        self.submodules = listing.submodules
        self.listing, self.clone = listing, clone
        """Reading these two is not recorded, so only this package may."""
        self.searches: dict[object, Any] = {}
        """What `words.py` has found out about this state."""
        self._source = source
        self._commit = clone.commit if clone else None

    def view(self) -> Snapshot:
        """The same state, with a record of its own."""
        view = Snapshot(
            self.folder,
            self.listing,
            clone=self.clone,
            cache=self.cache,
            source=self._source,
            contents=self.contents,
        )
        view.searches = self.searches
        return view

    def edited(self, contents: Mapping[str, bytes]) -> Snapshot:
        """This work tree as it would be with those files written. It adds nothing to the disk."""
        listing, cache = self.listing.with_unsaved(contents), self.cache.in_memory()
        edited = Snapshot(self.folder, listing, clone=self.clone, cache=cache, source="work tree")
        edited.contents.unsaved = self.contents.unsaved | dict(contents)
        return edited

    def rewound(self, versions: Mapping[str, str | bytes | None], head: str | None) -> Snapshot:
        """This work tree with those files as they once were: a blob id, their bytes, or None."""
        contents = {path: old for path, old in versions.items() if isinstance(old, bytes)}
        ids = {p: digest(old) if isinstance(old, bytes) else old for p, old in versions.items()}
        listing, clone = self.listing.with_blobs(ids), self.clone
        if clone and head != self._commit:
            clone = Clone(clone.git, head or "")
        then = Snapshot(self.folder, listing, clone=clone, cache=self.cache, source="work tree")
        then.contents.unsaved = contents
        return then

    @property
    def is_edited(self) -> bool:
        """Whether the snapshot holds text that is not saved."""
        return bool(self.contents.unsaved)

    def ask(self, function: Callable[..., Answer], *given: object) -> Answer:
        """`function(snapshot, *given)`, of which only the answer is depended on.

        This turns a wide look into a narrow question. The function is at the top of a module, and
        what it takes and gives are plain values that nobody changes.
        """
        if (where := address(function)) is None:
            return function(self, *given)
        questions, call = self.record.questions, (where, given)
        if call not in questions:
            view = self.view()
            questions[call] = function(view, *given), view.record.stored()
            # A report tells of each file that a partial clone lacks, whatever the reply was.
            for path in self.not_downloaded & view.record.read.keys():
                self.content_id(path)
        answer: Answer
        answer, _ = questions[call]
        return answer

    # Paths

    def named(self, name: str) -> list[str]:
        """The files and folders with that last segment."""
        return [path for path in self._named_in_any_case(name) if paths.name(path) == name]

    def with_stem(self, stem: str) -> list[str]:
        """The files and folders called `stem`, or `stem.` and anything."""
        longer = self.listing.index.named(f"{stem.lower()}.", f"{stem.lower()}/")
        found = self._named_in_any_case(stem) + longer
        return [path for path in found if f"{paths.name(path)}.".startswith(f"{stem}.")]

    def other_cases(self, path: str) -> list[str]:
        """The files and folders that are this path if letter case is ignored."""
        namesakes = self._named_in_any_case(paths.name(path))
        return [other for other in namesakes if other.lower() == path.lower()]

    def under(self, folder: str) -> list[str]:
        """The files and folders in a folder, at any depth, in order."""
        self.record.walked.add(folder)
        return paths.below(folder, self.listing.index.sorted_paths)

    def children(self, folder: str) -> list[str]:
        """The paths of the files and folders directly in a folder, in order."""
        self.record.listed.add(folder)
        start = len(folder) + 1
        inside = paths.below(folder, self.listing.index.sorted_paths)
        return [path for path in inside if path and path.find("/", start) < 0]

    def matching(self, test: Callable[..., object], *given: object) -> list[str]:
        """The files for which `test(path, *given)` is true, in order. It looks at nothing else."""
        self.record.note_test(test, given)
        return list(self.listing.index.matching(test, given))

    def first_match(self, glob: str) -> str | None:
        """The first file or folder that a glob from the root matches."""
        return self.ask(_first_match, glob.lstrip("/"))

    def resolve(self, path: str) -> str | None:
        """The real file or folder behind a path, or None if it is missing or leads outside."""
        if (real := self.follow(path)) is None:
            return None
        self.record.sought.add(real)
        return real if real in self.listing.files or real in self.listing.folders else None

    def follow(self, path: str) -> str | None:
        """The path with its symlinks replaced, existing or not; None if it loops or leaves."""
        if not path.startswith(self._link_paths):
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

    # Contents

    def read(self, path: str) -> bytes | None:
        """A file's bytes, through symlinks. One byte past MOST_FILE_BYTES is all that is read."""
        real = self.follow(path)
        return self._content(real) if real is not None and real in self.files else None

    def text(self, path: str) -> str:
        """For files that are only searched: "" if missing, and stray bytes are replaced."""
        return (self.read(path) or b"").decode("utf-8-sig", "replace").replace("\r\n", "\n")

    def preload(self, wanted: Iterable[str]) -> None:
        """Read many files with one git process."""
        self.contents.preload(wanted)

    def stream(self, wanted: Iterable[str]) -> Iterator[tuple[str, bytes | None]]:
        """The bytes of listed files, in no set order, without keeping them in memory."""
        for path, content in self.contents.scan(wanted):
            if path not in self.record.read:
                self.record.read[path] = self.contents.identify(path, content)
            yield path, content

    def content_id(self, path: str) -> str:
        """Changes whenever the bytes of this listed file do."""
        return self.files.content_id(path)

    @property
    def not_downloaded(self) -> set[str]:
        """The files that were asked for and that this partial clone lacks."""
        return self.contents.not_downloaded

    # git and the disk

    @property
    def past(self) -> Past | None:
        """The history, for files, paths and words that this snapshot is also asked about.

        A cached answer stays valid across commits that touch none of those. None without commits.
        """
        self.record.past = True
        return Past(self.clone, self._commit) if self.clone and self._commit else None

    @cached_property
    def history(self) -> History:
        from icm.repository.history.history import History

        return History(self)

    @property
    def head(self) -> str | None:
        """The commit that this snapshot is, or is built on; None before the first commit."""
        self.record.head = True
        return self._commit

    @property
    def git(self) -> Git | None:
        """git itself. What it is asked is not recorded, so no answer is cached: prefer `past`."""
        self.record.unknown = True
        return self.clone.git if self.clone else None

    @property
    def has_git(self) -> bool:
        return self.clone is not None

    @property
    def prefix(self) -> str:
        """The way from git's own root to this one: "" unless an `icm.toml` marks a subfolder."""
        return self.clone.prefix if self.clone else ""

    @cached_property
    def project_name(self) -> str:
        """What the repository is called where it is hosted, or "" if it has no `origin`."""
        remote = self.clone and self.clone.git.ask("config", "--get", "remote.origin.url")
        return paths.name((remote or "").rstrip("/")).removesuffix(".git")

    @property
    def root(self) -> Path:
        from pathlib import Path

        self.record.unknown = True
        return Path(self.folder)

    def location(self, path: str) -> str:
        """Where the file is on disk."""
        self.record.unknown = True
        return self.contents.location(path)

    def diff_from(self, before: Sequence[Snapshot]) -> Diff:
        """What this state changes, beside one earlier state or each parent of a merge."""
        from icm.repository.diff import Diff

        self.record.unknown |= list(before) != self.parents
        return Diff(before, self)

    def save(self) -> None:
        """Cache what this snapshot has worked out about ignores and history."""
        if "_ignore_answers" in self.__dict__:
            self._ignore_answers.save()
        for parent in self.parents:
            parent.save()
        if "history" in self.__dict__:
            self.history.save()
        end_idle_reader()

    @cached_property
    def _link_paths(self) -> tuple[str, ...]:
        return tuple(self.links)

    @cached_property
    def _ignores(self) -> Ignores:
        from icm.repository.ignores import Ignores

        return Ignores(self.read)

    @cached_property
    def _ignore_answers(self) -> Memo[bool]:
        from icm.repository.memo import Memo

        return Memo(self.cache, f"ignored in {self._source}", bool)

    def _named_in_any_case(self, name: str) -> list[str]:
        self.record.names.add(name.lower())
        return self.listing.index.named(name.lower(), f"{name.lower()}\0")

    def _content(self, path: str) -> bytes | None:
        self.content_id(path)
        return self.contents.get(path)


def _first_match(snapshot: Snapshot, glob: str) -> str | None:
    from icm.repository.globs import matches_by

    first = snapshot.listing.index.first_match(glob)
    snapshot.record.note_test(matches_by, (glob, first))
    return first
