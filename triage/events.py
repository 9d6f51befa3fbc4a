"""Translates GitHub's events into the machine's, for the issue or pull request they concern."""

import logging

from icm.trackers.accounts import is_github_automation
from icm.trackers.closing import issues_closed_by
from icm.trackers.github.pulls import PullRequest, User
from icm.trackers.human import prose
from icm.trackers.markers import TypedCommand, cited_command, is_icm_comment, parse_command
from icm.trackers.sealed import digest
from icm.trackers.thread import moment
from triage.bot import Bot
from triage.catalogue import BRANCH_PREFIX
from triage.classify import is_small_talk
from triage.commands import COMMANDS, Order
from triage.github.payload import IssueComment, IssuePayload, Payload
from triage.issues.run import IssueRun
from triage.machine import CitedCommand, Event, Linked, Notice, UnknownCommand
from triage.pulls.follow import Occasion, follow
from triage.pulls.run import PullRun
from triage.run import Run
from triage.runs import open_run
from triage.sweep import sweep

log = logging.getLogger(__name__)


def handle(name: str, payload: Payload, *, dry_run: bool = False) -> None:
    bot = Bot(payload, dry_run=dry_run)
    issue, comment, pull = payload.issue, payload.comment, payload.pull_request
    match name, payload.action:
        case "issues", action if issue and _matters(bot, payload):
            _issue_changed(bot, action, issue)
        case "issue_comment", "created" | "edited" if issue and comment and _is_said(payload):
            _commented(bot, payload, issue, comment)
        case "pull_request" | "pull_request_target", action if pull:
            if action in ("opened", "edited", "reopened", "closed"):
                _link_changed(bot, payload, pull)
            if action == "closed" or (action != "opened" and bot.forge.is_agents(pull)):
                _follow(bot, pull.number, digest(action, pull.number, pull.updated_at), "comment")
        case "pull_request_review" | "pull_request_review_comment", action if pull:
            _reviewed(bot, payload, pull)
        case "workflow_run", "completed" if run := payload.workflow_run:
            if (run.head_branch or "").startswith(BRANCH_PREFIX):
                occasion: Occasion = "ci passed" if run.has_passed else "ci failed"
                for each in run.pull_requests or ():
                    _follow(bot, each.number, digest(name, run.id, run.updated_at), occasion)
        case "schedule" | "workflow_dispatch", _:
            sweep(bot)
        case _:
            log.info("nothing to do for this %s event", name)


def _matters(bot: Bot, payload: Payload) -> bool:
    """Whether this change to an issue calls for a look at it."""
    changed = payload.label.name.casefold() if payload.label else None
    match payload.action:
        case "edited":  # an app that keeps a dashboard edits it all day
            return not _is_automation(payload.sender)
        case "labeled":
            return changed == bot.settings.only_label.casefold()
        case "unlabeled":
            return changed == bot.settings.skip_label.casefold()
    return payload.action in ("opened", "reopened", "closed")


def _is_said(payload: Payload) -> bool:
    """Whether a person wrote the comment. On an edit, the editor must be a person too."""
    comment = payload.comment
    if not (comment and payload.sender) or is_icm_comment(comment.body or ""):
        return False
    return not (_is_automation(comment.user) or _is_automation(payload.sender))


def _is_automation(user: User | None) -> bool:
    return user is not None and is_github_automation(user.login, user.type)


def _issue_changed(bot: Bot, action: str, issue: IssuePayload) -> None:
    cause = digest(action, issue.number, issue.updated_at, issue.title, issue.body)
    if not isinstance(run := open_run(bot, issue.number, cause), IssueRun):
        return
    if action == "edited":
        run.edited_at = issue.updated_at or ""
    run.catch_up(moment(issue.updated_at))
    # An issue that is opened with its label sends both events.
    if not (action == "labeled" and run.label):
        run.dispatch(Notice.CLOSED if action == "closed" else Notice.DISCUSSED)


def _commented(bot: Bot, payload: Payload, issue: IssuePayload, comment: IssueComment) -> None:
    body = comment.body or ""
    cause = digest(bot.forge.repository, issue.number, comment.id, comment.updated_at, body)
    if issue.pull_request and not (parse_command(body) or cited_command(body)):
        if issue.user and bot.forge.people.is_icm(issue.user.login):
            _follow(bot, issue.number, cause, "comment")
    elif run := open_run(bot, issue.number, cause):
        run.catch_up(moment(comment.updated_at))
        if event := _meaning(run, payload, issue, comment):
            run.dispatch(event)


def _meaning(
    run: Run, payload: Payload, issue: IssuePayload, comment: IssueComment
) -> Event | None:
    body, is_edit = comment.body or "", payload.action == "edited"
    match parse_command(body):
        case TypedCommand(command=command, text=text) if command:
            sender = (payload.sender or User()).login
            order = Order(
                comment=comment,
                issue=issue,
                sender=sender,
                is_by_writer=run.bot.forge.people.may_write(sender),
                is_edit=is_edit,
                text=text,
            )
            return COMMANDS[command](run, order)
        case TypedCommand(word=word):
            return UnknownCommand(word)
    if word := cited_command(body):
        return CitedCommand(word)
    # `resolve` has the whole thread judged, so a label may rest on less until then.
    may_rest = run.bot.settings.comments == "on-change" and run.label and run.ledger.judgement
    if may_rest and not is_edit and is_small_talk(prose(body)):
        return Notice.SETTLED
    return Notice.DISCUSSED


def _reviewed(bot: Bot, payload: Payload, pull: PullRequest) -> None:
    said = payload.review or payload.comment
    if bot.forge.is_agents(pull) or (said and parse_command(said.body or "")):
        cause = digest(payload.action, pull.updated_at, payload.review, payload.comment)
        _follow(bot, pull.number, cause, "review")


def _follow(bot: Bot, number: int, cause: str, occasion: Occasion) -> None:
    if isinstance(run := open_run(bot, number, cause), PullRun):
        follow(run, moment(run.live.updated_at), occasion)


def _link_changed(bot: Bot, payload: Payload, seen: PullRequest) -> None:
    """Pass a pull request's event on to the issues that it closes."""
    numbers = issues_closed_by(seen.body or "", bot.forge.repository)
    branch = payload.repository.default_branch
    if not numbers or (branch and seen.base.ref and seen.base.ref != branch):
        return
    is_closing = payload.action == "closed"
    # A replayed `opened` must not end a task that began after the pull request was closed.
    if not is_closing and (bot.forge.pull_request(seen.number) or seen).state == "closed":
        return
    if not bot.forge.is_writer_or_agent(seen.user):
        return
    cause = digest(payload.action, seen.number, seen.updated_at)
    for number in numbers:
        if not isinstance(run := open_run(bot, number, cause), IssueRun):
            continue
        if is_closing and not seen.is_merged:
            run.pull_requests.pop(seen.number, None)  # GitHub's links lag behind its events
            run.catch_up(moment(seen.updated_at))
            run.dispatch(Notice.DISCUSSED)
        elif not _began_after_merge(run, seen):
            run.dispatch(Linked(seen.address))


def _began_after_merge(run: Run, pull: PullRequest) -> bool:
    task = run.ledger.task
    return bool(task and pull.merged_at and run.ledger.started[task.id] > moment(pull.merged_at))
