"""The job that holds the write token. To it the patch is only bytes: nothing in it is run.

The agent's jobs could have replaced any artifact, so the issue comes from the run's event, the
task and its commits from icm's own comment, and icm's checks are run again here.
"""

import logging

from icm.errors import IcmError
from icm.repository.git import Git
from icm.trackers.github.pulls import User
from icm.trackers.http import HttpError
from icm.trackers.human import is_human
from icm.trackers.markers import Command, parse_command
from icm.trackers.sealed import digest
from triage.agents.candidate import PatchCommit
from triage.agents.folder import Brief, TaskFolder
from triage.agents.patches import PushRefused, push, require_commit
from triage.agents.report import LONGEST_ACCOUNT, CommitReport
from triage.approval import is_withdrawn
from triage.bot import Bot
from triage.catalogue import BRANCH_PREFIX, Label
from triage.classify.inert import inert
from triage.github import actions
from triage.github.payload import Payload
from triage.guard import settings_at
from triage.machine import Ending, Notice, TaskEnded
from triage.markdown import bullets, code, fenced, paragraphs, quoted
from triage.pulls.run import PullRun
from triage.run import Run
from triage.runs import open_run
from triage.state import Task

log = logging.getLogger(__name__)

_MOST_LISTED = 20
_LONGEST_TITLE = 256
_LONGEST_REFUSAL = 1500


def publish(git: Git, payload: Payload, folder: TaskFolder, *, is_cancelled: bool) -> bool:
    """End this run's task, and return whether it ended as it was meant to."""
    if not payload.issue:
        raise IcmError("this run's event names no issue", "publish belongs to the run of `resolve`")
    cause = digest("publish", actions.this_run())
    run: Run | None = open_run(Bot(payload), payload.issue.number, cause)
    if not run:
        return False
    run.resume()
    if (task := run.ledger.task) and actions.is_this_run(task):
        job = _Publication(git, payload, folder, run, task)
        outcome = TaskEnded(Ending.CANCELLED) if is_cancelled else job.outcome()
        run = job.run
        if run.ledger.task == task:  # another task may have begun in the meantime
            run.dispatch(outcome)
        log.info("the task ended: %s", outcome.ending.name.lower().replace("_", " "))
    else:
        log.info("#%s records no open task of this run; nothing was pushed", run.number)
    run.dispatch(Notice.SETTLED)
    ended = run.journal.find("ended")
    return is_cancelled or bool(ended and ended.handed_over) or bool(run.pull_request)


class _Publication:
    def __init__(
        self, git: Git, payload: Payload, folder: TaskFolder, run: Run, task: Task
    ) -> None:
        self.run = run
        self._git = git
        self._payload = payload
        self._folder = folder
        self._task = task

    def outcome(self) -> TaskEnded:
        if not (patch := self._folder.patch()):
            reason = quoted(self._folder.account().text, LONGEST_ACCOUNT)
            ending = Ending.AGENT_FAILED if patch is None else Ending.NO_CHANGE
            return self._hindrance() or TaskEnded(ending, reason)
        if not self._git.commit(self._task.commit) and (hindrance := self._hindrance()):
            return hindrance  # a forced push has taken the agent's commit away
        candidate = self._candidate(patch)
        if candidate.objections:
            listing = bullets(inert(each, 300) for each in candidate.objections[:_MOST_LISTED])
            return self._hindrance() or TaskEnded(Ending.PATCH_REFUSED, listing)
        report = CommitReport(self.run, candidate, self._folder)

        # The checks take time, in which someone may have said stop.
        run = self.run
        self.run = open_run(run.bot, run.number, run.cause) or run
        try:
            if isinstance(self.run, PullRun):
                return self._add_commit(self.run, candidate.commit, report)
            return self._hindrance() or self._open(candidate.commit, report)
        except PushRefused as refusal:
            if refusal.has_moved:
                return TaskEnded(Ending.BRANCH_MOVED)
            return TaskEnded(Ending.PUSH_REFUSED, fenced(refusal.message[:_LONGEST_REFUSAL]))

    def _hindrance(self) -> TaskEnded | None:
        """What has happened since the task began that forbids publishing it."""
        run, command = self.run, self._payload.comment
        if not run.live.is_open:
            return TaskEnded(Ending.CLOSED)
        if run.pull_request:
            return TaskEnded(Ending.PULL_REQUEST, run.pull_request)
        if run.ledger.task != self._task or self._is_cancelled():
            return TaskEnded(Ending.CANCELLED)
        if command and is_withdrawn(command, run.live):
            return TaskEnded(Ending.WITHDRAWN)
        if Label.BLOCKED in (run.label, run.ledger.label):
            return TaskEnded(Ending.BLOCKED)
        if run.head and run.head != self._task.commit:
            return TaskEnded(Ending.BRANCH_MOVED)
        return None

    def _is_cancelled(self) -> bool:
        """Whether the run was cancelled, or a writer's `cancel` still waits in the queue."""
        forge, command = self.run.bot.forge, self._payload.comment
        if forge.run(self._task.run).conclusion == "cancelled":
            return True
        if not command:
            return False
        for comment in filter(is_human, self.run.live.comments):
            said = parse_command(comment.body)
            is_later = int(comment.id) > command.id
            is_later &= comment.created_at >= (command.updated_at or "")
            if is_later and said and said.command is Command.CANCEL:
                if forge.people.may_write(comment.author):
                    return True
        return False

    def _candidate(self, patch: bytes) -> PatchCommit:
        git, run, task = self._git, self.run, self._task
        start = require_commit(git, task.commit)
        subject = "Address the review of" if task.base else "Implement issue"
        return PatchCommit(
            git,
            Brief(start, require_commit(git, task.base or start)),
            patch,
            message=f"{subject} #{run.number}\n\n{task.url}\n",
            by=run.bot.forge.bot_login,
            at=run.ledger.started[task.id],
            newer=settings_at(git, "HEAD"),
        )

    def _open(self, commit: str, report: CommitReport) -> TaskEnded:
        forge, number = self.run.bot.forge, self.run.number
        branch = f"{BRANCH_PREFIX}issue-{number}-{commit[:8]}"
        push(self._git, commit, branch)
        try:
            address = forge.open_pull_request(
                head=branch,
                base=self._payload.repository.default_branch or forge.default_branch,
                title=self._task.title[:_LONGEST_TITLE] or f"Issue {number}",
                body=paragraphs(f"Closes #{number}", report.text(self._task, self._approver)),
                draft=not report.is_done,
            )
        except HttpError as error:
            if error.status not in (403, 422):
                raise
            return TaskEnded(
                Ending.PULL_REQUEST_REFUSED, f"{code(branch)} ({inert(error.message)})"
            )
        return TaskEnded(Ending.PULL_REQUEST, address)

    def _add_commit(self, run: PullRun, commit: str, report: CommitReport) -> TaskEnded:
        is_pushed = self._git.ask("merge-base", "--is-ancestor", commit, run.head) is not None
        if not is_pushed:
            if hindrance := self._hindrance():
                return hindrance
            push(self._git, commit, run.pull.details.head.ref, expected=self._task.commit)
        if not report.is_done:
            run.bot.forge.make_draft(run.pull.details)
        run.answer_threads(self._task, report.answers(self._task))
        return TaskEnded(Ending.PUSHED, report.text(self._task, self._approver), commit)

    @property
    def _approver(self) -> str:
        return (self._payload.sender or User()).login
