"""Keeping an answer for as long as the snapshot's record shows that it would be the same.

    if (answer := recall(snapshot, key)) is None:
        answer = work_it_out(snapshot)
        remember(snapshot, key, answer)

The key holds whatever shaped the answer besides the snapshot. Answers are plain values, and no
library is imported to recall one.
"""

from __future__ import annotations

import marshal
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property

from icm.errors import IcmError
from icm.repository import paths
from icm.repository.code import Words
from icm.repository.history.changes import RAW_OPTIONS, FileChange, parse_changes
from icm.repository.record import Record, at
from icm.repository.snapshot import MOST_FILE_BYTES, Snapshot

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Kept = tuple[Any, list[Record], "_Since"]

_MOST_COMMITS = 100
_MOST_VERSIONS = 500
_MOST_ROUNDS = 200


def remember(snapshot: Snapshot, key: str, answer: Any) -> None:
    """Keep an answer that was worked out from this snapshot and its parents alone."""
    sides = [snapshot, *snapshot.parents]
    if snapshot.cache.enabled and not any(_is_unknown(side.record) for side in sides):
        _write(snapshot, key, answer, [side.record for side in sides])


def recall(snapshot: Snapshot, key: str) -> Any:
    """The kept answer if it still stands, or else None."""
    if (kept := _standing(snapshot, key)) is None:
        return None
    answer, records, since = kept
    if since.has_moved:
        _write(snapshot, key, answer, records)  # so that the next run has less to look at
    _inherit(snapshot, records)
    return answer


def file_by_file(
    snapshot: Snapshot,
    key: str,
    versions: dict[str, str],
    work_out: Callable[[list[str]], dict[str, Any]],
) -> dict[str, Any]:
    """An answer for each file, worked out only for those that have a new version or history.

    `work_out` has the files' own text in hand, and asks the snapshot for any other that it needs.
    If the reply to any of its questions changes, all the answers fall.
    """
    records = [side.record for side in (snapshot, *snapshot.parents)]
    if not snapshot.cache.enabled or any(record.unknown for record in records):
        return work_out(list(versions))
    set_aside = [record.set_aside(versions) for record in records]
    try:
        answers, has_moved, rounds = {}, False, 0
        # Questions pile up in the record as files are edited, so now and then it starts afresh.
        if (kept := _standing(snapshot, key)) and kept[0][0] < _MOST_ROUNDS:
            (rounds, stored), old_records, since = kept
            has_moved = since.has_moved
            committed = since.committed if old_records[0].past else ()
            for path, (version, answer) in stored.items():
                if versions.get(path) == version and path not in committed:
                    answers[path] = answer
            _inherit(snapshot, old_records)
        if new := [path for path in versions if path not in answers]:
            answers |= work_out(new)
        if new or has_moved:
            stored = {path: (versions[path], answers[path]) for path in versions}
            remember(snapshot, key, (rounds + 1, stored))
        return answers
    finally:
        for record, aside in zip(records, set_aside, strict=True):
            record.add(aside)


def _standing(snapshot: Snapshot, key: str) -> Kept | None:
    """One change may answer a question otherwise than most do, so the answer before is kept too."""
    stored = snapshot.cache.read(f"answer {key}")
    if not (kept := _same_states(snapshot, stored)) or _has_same_change(snapshot, kept):
        return kept
    earlier = _same_states(snapshot, snapshot.cache.read(f"earlier answer {key}"))
    if earlier and _has_same_change(snapshot, earlier):
        return earlier
    if stored:
        snapshot.cache.write(f"earlier answer {key}", stored)
    return None


def _same_states(snapshot: Snapshot, stored: bytes | None) -> Kept | None:
    answer, states = marshal.loads(stored) if stored else (None, [])
    sides = [snapshot, *snapshot.parents]
    if len(states) != len(sides):
        return None
    records = [Record.of(state[0]) for state in states]
    known: dict[tuple[str, str], list[FileChange]] = {}
    sinces = [_Since(side, state[1], known) for side, state in zip(sides, states, strict=True)]
    with suppress(IcmError, KeyError):  # git lacks a commit, or a question's module is not there
        if all(map(_Since.upholds, sinces, records)):
            return answer, records, sinces[0]
    return None


def _has_same_change(snapshot: Snapshot, kept: Kept) -> bool:
    changes = kept[1][0].changes
    with suppress(IcmError, KeyError):
        return not changes or snapshot.diff_from(snapshot.parents).confirms(changes)
    return False


def _inherit(snapshot: Snapshot, records: list[Record]) -> None:
    """An answer that is built on a kept one depends on all that it did."""
    for side, record in zip([snapshot, *snapshot.parents], records, strict=True):
        side.record.add(record)


def _is_unknown(record: Record) -> bool:
    return record.unknown or any(_is_unknown(Record.of(r)) for _, r in record.questions.values())


def _write(snapshot: Snapshot, key: str, answer: Any, records: list[Record]) -> None:
    states: list[Any] = [
        (record.stored(), (side.listing.packed, _setting(side), side.view().head))
        for side, record in zip([snapshot, *snapshot.parents], records, strict=True)
    ]
    with suppress(ValueError):  # a question took or gave a value that is not plain
        snapshot.cache.write(f"answer {key}", marshal.dumps((answer, states)))


def _setting(snapshot: Snapshot) -> tuple[object, ...]:
    """What every answer is taken to depend on."""
    clone = snapshot.clone and (snapshot.clone.state, bool(snapshot.clone.commit))
    return snapshot.on_disk, snapshot.is_commit, snapshot.links, snapshot.submodules, clone


class _Since:
    """What has happened between the state that a record was made in and a snapshot."""

    def __init__(
        self, now: Snapshot, then: Any, known_commits: dict[tuple[str, str], list[FileChange]]
    ) -> None:
        self._was, setting, head = then
        self._now = now.view()
        self._is_comparable = setting == _setting(now)
        self._heads = head or "", self._now.head or ""
        self._known_commits = known_commits
        self.has_moved = self._heads[0] != self._heads[1]

    def upholds(self, record: Record) -> bool:
        """Whether each question would get the same answer. It brings the record up to date."""
        return (
            self._is_comparable
            and not (record.head and self.has_moved)
            and not (record.every_content and self._edited)
            and not record.notices(*self._came_or_went)
            and all(map(self._is_unchanged, record.read.items()))
            and all(self._has_same_words(where, held) for where, held in record.words.items())
            and not (record.past and self.has_moved and self._commits_touch(record))
            and self._has_same_answers(record)
        )

    @property
    def committed(self) -> set[str]:
        """The paths that the commits in between changed."""
        return {change.path for change in self._commits()} if self.has_moved else set()

    @cached_property
    def _changed(self) -> tuple[set[str], set[str]]:
        return self._now.listing.changed_since(self._was)

    @property
    def _edited(self) -> set[str]:
        """Files that came, went or may hold other bytes."""
        return self._changed[0]

    @cached_property
    def _came_or_went(self) -> tuple[set[str], set[str]]:
        if not (files := self._changed[1]):
            return files, set()
        old = paths.folders_of(self._was[0].split("\0"))
        return files, (old ^ self._now.listing.folders) & paths.folders_of(files)

    def _is_unchanged(self, read: tuple[str, str]) -> bool:
        path, content = read
        return path in self._now.listing.files and self._now.content_id(path) == content

    def _has_same_words(self, where: str, holders: dict[str, str]) -> bool:
        edited = set(filter(at(where), self._edited)) - self._now.links
        if not edited:
            return True
        absent = {word for word, path in holders.items() if not path}
        doubted = {word for word, path in holders.items() if path in edited}
        present = [path for path in edited if path in self._now.listing.files]
        if not (absent or doubted):
            return True
        sought = Words(absent | doubted)
        for path, content in self._now.scan(present):
            found = sought.found_in(content)
            if content is None or not absent.isdisjoint(found):
                return False
            holders |= dict.fromkeys(found, path)
            doubted -= found
        if doubted:
            from icm.repository.words import find_holders

            holders |= find_holders(self._now, doubted, at(where))
        return all(holders[word] for word in doubted)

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

    def _has_same_answers(self, record: Record) -> bool:
        for (where, given), (answer, inner) in record.questions.items():
            if not self.upholds(Record.of(inner)):
                view = self._now.view()
                if at(where)(view, *given) != answer or _is_unknown(view.record):
                    return False
                record.questions[where, given] = answer, view.record.stored()
        return True
