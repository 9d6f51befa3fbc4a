"""The one table of commands: each turns a comment into the machine's event.

They are the same on issues and on pull requests. What each does is said in `phrases.toml`.
"""

import logging
from collections.abc import Callable

from msgspec import Struct

from icm.trackers.markers import Command
from triage.approval import Approval, is_withdrawn
from triage.classify.gemini import is_configured
from triage.github import actions
from triage.github.payload import IssueComment, IssuePayload
from triage.machine import Cancel, Event, ImproveContext, Resolve
from triage.run import Run

log = logging.getLogger(__name__)


class Order(Struct, frozen=True, kw_only=True):
    """A comment that begins with a command, as its event carried it."""

    comment: IssueComment
    issue: IssuePayload
    sender: str  # on an edit, the editor
    is_by_writer: bool
    is_edit: bool
    text: str  # what follows the command


def _resolve(run: Run, order: Order) -> Event | None:
    if is_withdrawn(order.comment, run.live):
        log.info("#%s: the command was taken back", run.number)
        return None
    is_intact = run.approve(Approval(order.comment, order.issue, order.is_edit))
    return Resolve(
        is_allowed=order.is_by_writer,
        is_exact=not order.text,
        is_judged=run.ledger.earned_ready(run.fingerprint, needs_model=is_configured()),
        is_edited=not is_intact,
        is_answered=run.journal.has("reply", "started") or run.cause in run.ledger.started,
        resumes=_resumes_task(run),
        has_key=not actions.missing_secret(run.bot.settings),
    )


def _improve_context(run: Run, order: Order) -> Event:
    is_allowed = order.is_by_writer or order.sender == run.live.author
    return ImproveContext(is_allowed=is_allowed, is_by_writer=order.is_by_writer)


def _cancel(run: Run, order: Order) -> Event:
    return Cancel(is_allowed=order.is_by_writer, is_answered=run.journal.has("reply", "ended"))


COMMANDS: dict[Command, Callable[[Run, Order], Event | None]] = {
    Command.RESOLVE: _resolve,
    Command.IMPROVE_CONTEXT: _improve_context,
    Command.CANCEL: _cancel,
}


def _resumes_task(run: Run) -> bool:
    """Whether the open task is this same work, and may not have reached its agent."""
    task = run.ledger.task
    if task is None or task.thread != run.fingerprint:
        return False
    is_unconfirmed = not task.url
    is_rerun = task.id == run.cause and actions.is_this_run(task)
    return is_unconfirmed or is_rerun
