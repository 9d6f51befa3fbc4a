"""The agent's own pull requests are triaged unasked. Anyone else's wait for a command."""

import logging
from datetime import datetime

from icm.trackers.github.client import NO_SUCH_QUERY
from icm.trackers.http import HttpError
from triage.machine import Notice
from triage.pulls.run import PullRun

log = logging.getLogger(__name__)


def follow(run: PullRun, now: datetime) -> None:
    """Bring a pull request's label up to date. Nobody asked, so a lack of access fails no job."""
    try:
        run.catch_up(now)
        run.dispatch(Notice.SWEPT)
        if run.bot.forge.is_agents(run.pull.details):
            run.dispatch(Notice.DISCUSSED)
    except HttpError as error:
        if error.status not in (403, *NO_SUCH_QUERY):
            raise
        needs = "GraphQL and `pull-requests: write`"
        log.warning("#%s is not followed, which needs %s: %s", run.number, needs, error.message)
