"""Opens the run of an issue or a pull request by its number."""

import logging

from icm.trackers.http import HttpError
from triage.bot import Bot
from triage.issues.run import IssueRun
from triage.pulls.run import PullRun

log = logging.getLogger(__name__)


def open_run(bot: Bot, number: int, cause: str) -> IssueRun | PullRun | None:
    """The run, or None if the number was mistyped or the issue has been deleted."""
    try:
        live = bot.forge.thread(number)
    except HttpError as error:
        if error.status not in (404, 410):
            raise
        if error.status == 404:
            bot.forge.check_access()
        log.info("#%s: there is no such issue", number)
        return None
    return (PullRun if live.is_pull_request else IssueRun)(bot, number, live, cause)
