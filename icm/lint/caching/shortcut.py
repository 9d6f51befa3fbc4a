"""Printing the last run's output again, when nothing that it depended on has changed.

Most commits touch only source code. For those the cost of a lint is the cost of starting it, so
this module and what it imports stay clear of every library.
"""

from __future__ import annotations

import os

from icm.lint.options import Options, Outcome
from icm.repository.replay import answers
from icm.repository.snapshot import Snapshot


def remember(snapshot: Snapshot, options: Options, outcome: Outcome, *, is_clean: bool) -> None:
    """Cache the outcome of a run, which is clean if it had no finding."""
    if _applies(options):
        is_neutral = is_clean and _rests_on_the_present(snapshot, options)
        answers.remember(snapshot, _key(options), vars(outcome), is_neutral=is_neutral)


def recall(snapshot: Snapshot, options: Options) -> Outcome | None:
    kept = answers.recall(snapshot, _key(options)) if _applies(options) else None
    return Outcome(**kept) if kept else None


def _applies(options: Options) -> bool:
    """Whether a run can be cached: it writes no file, and reads nothing beyond the snapshot."""
    if options.staged and "GITHUB_EVENT_PATH" in os.environ:
        return False
    return not (options.base or options.pushed or options.fix or options.diff or options.online)


def _rests_on_the_present(snapshot: Snapshot, options: Options) -> bool:
    """Whether a staged run's output owes nothing to its own diff or to earlier commits."""
    if len(snapshot.parents) != 1 or options.format == "markdown":  # which compares the two sides
        return False
    if any(reply for reply, _ in snapshot.record.changes.values()):
        return False
    histories = (side.history for side in (snapshot, *snapshot.parents))
    return not any(history.is_started or history.is_incomplete for history in histories)


def _key(options: Options) -> str:
    return f"lint {vars(options)} {os.getcwd() if options.paths else ''}"
