"""The agent's own pull requests are triaged unasked. Anyone else's wait for a command."""

import logging
from datetime import datetime

from icm.trackers.http import HttpError
from triage.machine import Notice
from triage.pulls.run import PullRun

log = logging.getLogger(__name__)


def follow(run: PullRun, now: datetime) -> None:
    """Something may have happened to this pull request."""
    try:
        run.catch_up(now)
        run.dispatch(Notice.SWEPT)
        if run.bot.forge.is_agents(run.pull.details):
            run.dispatch(Notice.DISCUSSED)
    except HttpError as error:
        if error.status != 403:
            raise
        log.warning("#%s: %s; the job needs `pull-requests: write`", run.number, error.message)
