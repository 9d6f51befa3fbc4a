"""The scheduled run, for what sends no usable event.

That is timeouts, dead runs, resolved review threads, and pull requests that come from a fork or
have conflicts.
"""

from datetime import UTC, datetime, timedelta

from icm.errors import IcmError
from icm.trackers.closing import issues_closed_by
from icm.trackers.http import HttpError
from icm.trackers.markers import Marker
from icm.trackers.sealed import digest
from icm.trackers.thread import moment
from triage.bot import Bot
from triage.issues.run import IssueRun
from triage.machine import Notice
from triage.pulls.follow import follow
from triage.runs import open_run

_RECENT = timedelta(days=1)


def sweep(bot: Bot) -> None:
    now = datetime.now(UTC)
    dropped = [
        number
        for pull in bot.forge.recently_closed_pull_requests()
        if not pull.is_merged and now - moment(pull.updated_at) < _RECENT
        for number in issues_closed_by(pull.body or "", bot.forge.repository)
    ]
    failures = []
    for number in dict.fromkeys([*bot.forge.to_sweep(since=now - _RECENT), *dropped]):
        try:
            run = open_run(bot, number, digest("schedule", now))
            if isinstance(run, IssueRun):
                _sweep_issue(run, now, was_dropped=number in dropped)
            elif run:
                follow(run, now, "sweep")
        except IcmError as error:
            if isinstance(error, HttpError) and error.status == 429:
                raise
            failures.append(f"#{number}: {error.message}")
    if failures:
        raise IcmError("; ".join(failures), "the next scheduled run tries these again")


def _sweep_issue(run: IssueRun, now: datetime, *, was_dropped: bool) -> None:
    has_lost_label = run.label is None and run.ledger.newest in (Marker.TASK, Marker.TRIAGE)
    if has_lost_label and not run.is_exempt:
        run.restore_label()
    run.catch_up(now)
    run.dispatch(Notice.SWEPT)
    is_orphaned = was_dropped and run.ledger.newest is not None
    # The workflow hears only of the `only-label` that was set when it was written.
    is_newly_chosen = run.bot.settings.only_label and run.ledger.newest is None
    is_due = run.label is None and (is_orphaned or is_newly_chosen)
    run.dispatch(Notice.DISCUSSED if is_due else Notice.SETTLED)
