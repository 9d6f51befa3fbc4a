"""Whether what has happened since a record was made could change the reply to a question in it."""

from __future__ import annotations

from functools import cached_property

from icm.errors import IcmError
from icm.repository import paths
from icm.repository.code import Words
from icm.repository.history.changes import RAW_OPTIONS, FileChange, parse_changes
from icm.repository.listing import Difference, unpack
from icm.repository.replay.record import Record, at
from icm.repository.snapshot import MOST_FILE_BYTES, Snapshot

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_FEW_FILES = 50
_MOST_COMMITS = 100
_MOST_VERSIONS = 500

CommitsBetween = dict[tuple[str, str], list[FileChange]]
"""What the commits between two heads changed. The sides of one snapshot share it."""


def state_of(snapshot: Snapshot) -> tuple[object, ...]:
    """What `Since` needs to know of the state that a record was made in, as plain values."""
    return snapshot.listing.packed, _setting(snapshot), snapshot.view().head


def has_moved(snapshot: Snapshot, then: Any) -> bool:
    """Whether the snapshot is built on another commit than that state was."""
    *_, old_head = then
    return bool(old_head != snapshot.view().head)


def _setting(snapshot: Snapshot) -> tuple[object, ...]:
    """What every answer is taken to depend on."""
    clone = snapshot.clone and (snapshot.clone.state, bool(snapshot.clone.commit))
    return snapshot.on_disk, snapshot.links, snapshot.submodules, clone


class Since:
    """What has happened between the state that a record was made in and a snapshot."""

    def __init__(self, now: Snapshot, then: Any, known_commits: CommitsBetween) -> None:
        self._old_listing, setting, old_head = then
        self._now = now.view()
        self._is_comparable = setting == _setting(now)
        self._heads = old_head or "", self._now.head or ""
        self._known_commits = known_commits
        self.has_moved = has_moved(now, then)

    def revalidate(self, record: Record) -> bool:
        """Whether each question would get the same reply. The cheapest tests come first.

        Words and nested questions that had to be asked again are updated in the record.
        """
        if not self._is_comparable or self._has_other_files(record):
            return False
        if not all(self._revalidate_words(where, held) for where, held in record.words.items()):
            return False
        return not self._has_other_history(record) and self._revalidate_questions(record)

    @property
    def committed(self) -> set[str]:
        """The paths that the commits in between changed."""
        return {change.path for change in self._commits()} if self.has_moved else set()

    @cached_property
    def _difference(self) -> Difference:
        return self._now.listing.changed_since(self._old_listing)

    @cached_property
    def _folders_that_came_or_went(self) -> set[str]:
        files = self._difference.came_or_went
        if not files:
            return set()
        old_paths, _ = self._old_listing
        old = paths.folders_of(unpack(old_paths))
        return (old ^ self._now.listing.folders) & paths.folders_of(files)

    def _has_other_files(self, record: Record) -> bool:
        """Whether a path that was asked about came or went, or a file that was read changed."""
        if record.every_content and self._difference.edited:
            return True
        if record.notices(self._difference.came_or_went, self._folders_that_came_or_went):
            return True
        now = self._now
        return any(
            path not in now.listing.files or now.content_id(path) != content
            for path, content in record.read.items()
        )

    def _has_other_history(self, record: Record) -> bool:
        return self.has_moved and (record.head or (record.past and self._commits_touch(record)))

    def _revalidate_words(self, where: str, holders: dict[str, str]) -> bool:
        """Whether the same words are found and absent. `holders` is given their present files."""
        edited = set(filter(at(where), self._difference.edited)) - self._now.links
        if not edited:
            return True
        absent = {word for word, path in holders.items() if not path}
        doubted = {word for word, path in holders.items() if path in edited}
        present = [path for path in edited if path in self._now.listing.files]
        if not (absent or doubted):
            return True
        if len(present) > _FEW_FILES:  # as in a copy whose times git has not seen
            doubted |= absent
        else:
            sought = Words(absent | doubted)
            for path, content in self._now.contents.scan_for_words(present):
                found = sought.found_in(content)
                if content is None or not absent.isdisjoint(found):
                    return False
                holders |= dict.fromkeys(found, path)
                doubted -= found
        if doubted:
            from icm.repository.words import find_holders

            holders |= find_holders(self._now, doubted, at(where))
        return all(bool(holders[word]) != (word in absent) for word in doubted)

    def _commits_touch(self, record: Record) -> bool:
        """Whether the history of anything that was asked about has grown, or been rewritten."""
        changes = self._commits()
        if any(change.path in record.read for change in changes):
            return True
        files = {change.path for change in changes if change.status != "M"}
        folders = paths.folders_of(files) - self._now.listing.folders if files else set()
        if record.notices(files, folders):
            return True
        assert self._now.clone
        for where, holders in record.words.items():
            if absent := {word for word, path in holders.items() if not path}:
                # A word that is absent now was last held by a version that was replaced.
                blobs = {c.old_blob for c in changes if c.status != "A" and at(where)(c.path)}
                if len(blobs) > _MOST_VERSIONS:
                    return True
                versions = self._now.clone.git.blobs(blobs, MOST_FILE_BYTES + 1)
                sought = Words(absent)
                if any(content is None or sought.found_in(content) for content in versions):
                    return True
        return False

    def _commits(self) -> list[FileChange]:
        """The changes of each commit that only one of the two heads has."""
        if self._heads not in self._known_commits:
            assert self._now.clone
            walk = ("log", "-m", "--root", "--format=%x01", f"-{_MOST_COMMITS}", *RAW_OPTIONS)
            output = self._now.clone.git.run(*walk, "...".join(self._heads), "--")
            if output.count(b"\x01") >= _MOST_COMMITS:
                raise IcmError("too many commits to look through")
            self._known_commits[self._heads] = parse_changes(output.replace(b"\x01\0", b""))
        return self._known_commits[self._heads]

    def _revalidate_questions(self, record: Record) -> bool:
        """Whether each `Snapshot.ask` gets the same reply, asking again only those in doubt."""
        for (where, given), (answer, inner) in record.questions.items():
            if not self.revalidate(Record.of(inner)):
                view = self._now.view()
                if at(where)(view, *given) != answer or view.record.is_unknown:
                    return False
                if view.contents.has_failed or view.not_downloaded & view.record.read.keys():
                    return False
                record.questions[where, given] = answer, view.record.stored()
        return True
