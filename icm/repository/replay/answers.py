"""Caching an answer for as long as the snapshot's record shows that it would be the same.

    if (answer := recall(snapshot, key)) is None:
        answer = work_it_out(snapshot)
        remember(snapshot, key, answer)

The key holds whatever shaped the answer besides the snapshot. Answers are plain values, and no
library is imported to recall one. docs/cache.md has the invariant and a worked example.
"""

from __future__ import annotations

import marshal
from collections.abc import Callable
from contextlib import suppress
from io import SEEK_END, BytesIO

from icm.errors import IcmError
from icm.repository.replay.record import Record
from icm.repository.replay.since import CommitsBetween, Since, has_moved, state_of
from icm.repository.snapshot import Snapshot

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_MOST_ROUNDS = 200


class _Cached:
    """An answer from the cache, with what it depends on."""

    def __init__(self, answer: Any, records: list[Record], since: Since) -> None:
        self.answer = answer
        self.records = records
        """The snapshot's record, then one for each of its parents."""
        self.own_record = records[0]
        self.since = since
        """What has happened to the snapshot since the answer was cached."""


def remember(snapshot: Snapshot, key: str, answer: Any, *, is_neutral: bool = False) -> None:
    """Cache an answer that was worked out from this snapshot and its parents alone.

    A neutral answer is also the right one whenever the snapshot and its parent reply alike, as "no
    new findings" is. It therefore stays valid once this change has been committed.
    """
    sides = _sides(snapshot)
    is_unsure = any(side.record.is_unknown or side.contents.has_failed for side in sides)
    if snapshot.cache.enabled and not is_unsure:
        _write(snapshot, key, answer, [side.record for side in sides], is_neutral=is_neutral)


def recall(snapshot: Snapshot, key: str) -> Any:
    """The cached answer if it is still valid, or else None."""
    cached = _valid_answer(snapshot, key)
    if cached is None:
        return None
    if cached.since.has_moved:  # the next run then has fewer commits to look at
        _write(snapshot, key, cached.answer, cached.records)
    _inherit(snapshot, cached.records)
    return cached.answer


def file_by_file(
    snapshot: Snapshot,
    key: str,
    versions: dict[str, str],
    work_out: Callable[[list[str]], dict[str, Any]],
) -> dict[str, Any]:
    """An answer for each file, worked out only for those that have a new version or history.

    `work_out` has the files' own text in hand, and asks the snapshot for any other that it needs.
    If the reply to any of its questions changes, all the answers are invalidated.
    """
    records = [side.record for side in _sides(snapshot)]
    if not snapshot.cache.enabled or any(record.unknown for record in records):
        return work_out(list(versions))
    set_aside = [record.set_aside(versions) for record in records]
    try:
        cached = _valid_answer(snapshot, key)
        rounds, answers = _reusable(snapshot, cached, versions) if cached else (0, {})
        new = [path for path in versions if path not in answers]
        if new:
            answers |= work_out(new)
        if new or (cached and cached.since.has_moved):
            by_file = {path: (versions[path], answers[path]) for path in versions}
            remember(snapshot, key, (rounds + 1, by_file))
        return answers
    finally:
        for record, aside in zip(records, set_aside, strict=True):
            record.add(aside)


def _reusable(
    snapshot: Snapshot, cached: _Cached, versions: dict[str, str]
) -> tuple[int, dict[str, Any]]:
    """How often the entry has been added to, and the answers of the files that are unchanged."""
    rounds, by_file = cached.answer
    if rounds >= _MOST_ROUNDS:  # questions pile up in the record as files are edited
        return 0, {}
    committed = cached.since.committed if cached.own_record.past else set()
    _inherit(snapshot, cached.records)
    return rounds, {
        path: answer
        for path, (version, answer) in by_file.items()
        if versions.get(path) == version and path not in committed
    }


def _valid_answer(snapshot: Snapshot, key: str) -> _Cached | None:
    """The latest answer or the one before it.

    Two are cached so that one unusual change does not evict the answer that suits most changes.
    """
    stored = snapshot.cache.read(f"answer {key}")
    latest = _valid_for_states(snapshot, stored)
    if latest is None or _is_valid_for_change(snapshot, latest):
        return latest
    earlier = _valid_for_states(snapshot, snapshot.cache.read(f"earlier answer {key}"))
    if earlier and _is_valid_for_change(snapshot, earlier):
        return earlier
    if stored:
        snapshot.cache.write(f"earlier answer {key}", stored)
    return None


def _valid_for_states(snapshot: Snapshot, stored: bytes | None) -> _Cached | None:
    """The stored answer, if the snapshot and its parents would each reply as they did."""
    if not stored:
        return None
    answer, stored_records, states, is_neutral = _decode(stored)
    sides = _sides(snapshot)
    if len(states) != len(sides):
        return None
    if is_neutral and has_moved(snapshot, states[0]):
        stored_records, states = _as_committed(stored_records[0]), [states[0]] * 2
    records = list(map(Record.of, stored_records))
    commits: CommitsBetween = {}
    sinces = [Since(side, state, commits) for side, state in zip(sides, states, strict=True)]
    with suppress(IcmError, KeyError):  # git lacks a commit, or a question's module is not there
        if all(map(Since.revalidate, sinces, records)):
            return _Cached(answer, records, sinces[0])
    return None


def _as_committed(own_record: dict[str, Any]) -> list[dict[str, Any]]:
    """The records by which a snapshot and its parent must both reply as the snapshot once did."""
    own_record = own_record | {"past": False}
    return [own_record, marshal.loads(marshal.dumps(own_record | {"changes": {}}))]


def _is_valid_for_change(snapshot: Snapshot, cached: _Cached) -> bool:
    """Whether the diff from the snapshot's parents would reply as the cached one did."""
    changes = cached.own_record.changes
    view = snapshot.view()  # what is asked only to validate must not enter the next answer's record
    view.parents = [parent.view() for parent in snapshot.parents]
    with suppress(IcmError, KeyError):
        return not changes or view.diff_from(view.parents).confirms(changes)
    return False


def _sides(snapshot: Snapshot) -> list[Snapshot]:
    return [snapshot, *snapshot.parents]


def _inherit(snapshot: Snapshot, records: list[Record]) -> None:
    """An answer that is built on a cached one depends on all that the cached one does."""
    for side, record in zip(_sides(snapshot), records, strict=True):
        side.record.add(record)


def _write(
    snapshot: Snapshot, key: str, answer: Any, records: list[Record], *, is_neutral: bool = False
) -> None:
    stored_records = [record.stored() for record in records]
    states: list[Any] = list(map(state_of, _sides(snapshot)))
    # The listings follow the rest as they are, since marshal would hold two more copies of them.
    listings = [part for listing, *_ in states for part in listing]
    outlines = [(list(map(len, listing)), *rest) for listing, *rest in states]
    with suppress(ValueError):  # a question took or gave a value that is not plain
        entry = marshal.dumps((answer, stored_records, outlines, is_neutral))
        snapshot.cache.write(f"answer {key}", entry, *listings)


def _decode(stored: bytes) -> tuple[Any, list[Any], list[Any], bool]:
    answer, stored_records, outlines, is_neutral = marshal.loads(stored)
    listings = BytesIO(stored)
    listings.seek(-sum(sum(sizes) for sizes, *_ in outlines), SEEK_END)
    states = [(tuple(map(listings.read, sizes)), *rest) for sizes, *rest in outlines]
    return answer, stored_records, states, is_neutral
