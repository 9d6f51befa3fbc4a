"""The agent's own pull requests are triaged unasked. Anyone else's wait for a command."""

import logging
from datetime import datetime
from typing import Literal

from icm.trackers.github.client import NO_SUCH_QUERY
from icm.trackers.http import HttpError
from icm.trackers.markers import Command, parse_command
from icm.trackers.sealed import digest
from triage.machine import MisplacedCommand, Notice
from triage.pulls.run import PullRun

log = logging.getLogger(__name__)

Occasion = Literal["review", "comment", "ci passed", "ci failed", "sweep"]


def follow(run: PullRun, now: datetime, occasion: Occasion) -> None:
    """Bring a pull request's label up to date. Nobody asked, so a lack of access fails no job."""
    try:
        run.catch_up(now)
        run.dispatch(Notice.SWEPT)
        if run.bot.forge.is_agents(run.pull.details):
            _judge(run, occasion)
        if occasion == "review":
            _point_to_conversation(run)
    except HttpError as error:
        if error.status not in (403, *NO_SUCH_QUERY):
            raise
        needs = "GraphQL and `pull-requests: write`"
        log.warning("#%s is not followed, which needs %s: %s", run.number, needs, error.message)


def _judge(run: PullRun, occasion: Occasion) -> None:
    if occasion == "ci passed":
        run.notice_mending()
    # `on-change` records no round that leaves the label alone, so each of these would read the
    # logs again. `resolve` has everything judged.
    may_rest = run.bot.settings.comments == "on-change" and occasion not in ("review", "comment")
    if not (may_rest and run.still_fails):
        run.dispatch(Notice.DISCUSSED)


def _point_to_conversation(run: PullRun) -> None:
    """A review runs the pull request's own copy of the workflow, so no command counts there."""
    if comment := run.misplaced_command():
        typed = parse_command(comment.body)
        command = (typed and typed.command) or Command.RESOLVE
        pointer = PullRun(run.bot, run.number, run.live, digest("misplaced", comment.id))
        pointer.dispatch(MisplacedCommand(command))
