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

from icm.errors import IcmError
from icm.repository.history.changes import FileChange
from icm.repository.replay.record import Record
from icm.repository.replay.since import Since, state_of
from icm.repository.snapshot import Snapshot

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Kept = tuple[Any, list[Record], Since]

_MOST_ROUNDS = 200


def remember(snapshot: Snapshot, key: str, answer: Any) -> None:
    """Keep an answer that was worked out from this snapshot and its parents alone."""
    sides = [snapshot, *snapshot.parents]
    is_unsure = any(side.record.is_unknown or side.contents.has_failed for side in sides)
    if snapshot.cache.enabled and not is_unsure:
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
    sinces = [Since(side, state[1], known) for side, state in zip(sides, states, strict=True)]
    with suppress(IcmError, KeyError):  # git lacks a commit, or a question's module is not there
        if all(map(Since.upholds, sinces, records)):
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


def _write(snapshot: Snapshot, key: str, answer: Any, records: list[Record]) -> None:
    states: list[Any] = [
        (record.stored(), state_of(side))
        for side, record in zip([snapshot, *snapshot.parents], records, strict=True)
    ]
    with suppress(ValueError):  # a question took or gave a value that is not plain
        snapshot.cache.write(f"answer {key}", marshal.dumps((answer, states)))
