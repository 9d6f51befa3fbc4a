"""The job that holds the write token. To it the patch is only bytes: nothing in it is run.

The agent's jobs could have replaced any artifact, so the issue comes from the run's event, the
task and its commits from icm's own comment, and icm's checks are run again here.
"""

import logging
import re
from functools import cached_property

from icm.errors import IcmError
from icm.repository.git import Git
from icm.trackers.github.pulls import User
from icm.trackers.http import HttpError
from icm.trackers.human import is_human
from icm.trackers.markers import Command, parse_command
from icm.trackers.sealed import digest
from triage.agents.answers import Message, split_message
from triage.agents.candidate import PatchCommit
from triage.agents.folder import Brief, TaskFolder
from triage.agents.patches import PushRefused, fetch_branch, push, require_commit, reword
from triage.agents.report import LONGEST_ACCOUNT, CommitReport
from triage.agents.titles import styled_title
from triage.approval import is_withdrawn
from triage.bot import Bot
from triage.catalogue import BRANCH_PREFIX, Label
from triage.classify.inert import inert
from triage.github import actions
from triage.github.payload import Payload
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
_LONGEST_ANSWER = 4000
_WORKFLOWS = ".github/workflows"
_PLAIN_TITLE = re.compile(r"(?i)(?!.*gh-\d)[^#@\[:]{1,60}")
_FEATURE_LABEL = re.compile(r"(?i)enhancement|feat")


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
        if not (patch := self._folder.fixed_patch()):
            return self._hindrance() or self._without_change(has_run=patch is not None)
        if not self._git.commit(self._task.commit) and (hindrance := self._hindrance()):
            return hindrance  # a forced push has taken the agent's commit away
        candidate = self._candidate(patch, self._task.commit)
        if candidate.objections:
            listing = bullets(inert(each, 300) for each in candidate.objections[:_MOST_LISTED])
            return self._hindrance() or TaskEnded(Ending.PATCH_REFUSED, listing)
        report = CommitReport(self.run, candidate, self._folder)

        # The checks take time, in which someone may have said stop.
        run = self.run
        self.run = open_run(run.bot, run.number, run.cause) or run
        try:
            if isinstance(self.run, PullRun):
                return self._add_commit(self.run, self._commit(candidate), report)
            return self._hindrance() or self._open_on_any_base(patch, candidate, report)
        except PushRefused as refusal:
            if refusal.has_moved:
                return TaskEnded(Ending.BRANCH_MOVED)
            return TaskEnded(Ending.PUSH_REFUSED, fenced(refusal.message[:_LONGEST_REFUSAL]))

    def _without_change(self, *, has_run: bool) -> TaskEnded:
        """On a pull request, an answer to someone's words is a result too."""
        task, message = self._task, self._message
        account = quoted(message.account, LONGEST_ACCOUNT)
        answers_others = account and len(task.feedback) > len(task.threads)
        if has_run and isinstance(self.run, PullRun) and (message.answers or answers_others):
            return self._answered(self.run, account, commit="")
        return TaskEnded(Ending.NO_CHANGE if has_run else Ending.AGENT_FAILED, account)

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

    def _candidate(self, patch: bytes, start: str) -> PatchCommit:
        git, start = self._git, require_commit(self._git, start)
        brief = Brief(start, require_commit(git, self._task.base or start))
        return PatchCommit(git, brief, patch, newer="HEAD")

    def _commit(self, candidate: PatchCommit) -> str:
        """The commit to push. A title that could close, mention or skip anything is not used."""
        run, task = self.run, self._task
        subject = run.voice.say("commit-title", number=run.number)
        if not task.base and _PLAIN_TITLE.fullmatch(task.title):
            subject = f"{task.title.rstrip('.')} (#{run.number})"
        is_feature = not task.base and any(map(_FEATURE_LABEL.search, run.live.labels))
        base = task.base or task.commit
        title = styled_title(self._git, base, candidate.paths, subject, is_feature=is_feature)
        message, started = f"{title}\n\n{task.url}\n", run.ledger.started[task.id]
        return reword(self._git, candidate.commit, message, by=run.bot.forge.bot_login, at=started)

    def _open_on_any_base(
        self, patch: bytes, candidate: PatchCommit, report: CommitReport
    ) -> TaskEnded:
        """The token may not push a branch whose workflows differ from the default branch's."""
        try:
            return self._open(self._commit(candidate), report)
        except PushRefused as refusal:
            if "workflow" not in refusal.message.lower():
                raise
            head = fetch_branch(self._git, self._default_branch)
            if not self._git.ask("diff", "--name-only", self._task.commit, head, "--", _WORKFLOWS):
                raise
        moved = self._candidate(patch, head)
        if moved.objections:
            return TaskEnded(Ending.WORKFLOWS_MOVED)
        note = self.run.voice.say("report-rebased", commit=self._task.commit)
        return self._open(self._commit(moved), CommitReport(self.run, moved, self._folder), note)

    def _open(self, commit: str, report: CommitReport, note: str = "") -> TaskEnded:
        forge, number = self.run.bot.forge, self.run.number
        branch = f"{BRANCH_PREFIX}issue-{number}-{commit[:8]}"
        push(self._git, commit, branch)
        text = report.text(paragraphs(self._origin(commit), note), self._message.account)
        try:
            address = forge.open_pull_request(
                head=branch,
                base=self._default_branch,
                title=self._task.title[:_LONGEST_TITLE] or f"Issue {number}",
                body=paragraphs(f"Closes #{number}", text),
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
        if report.is_done:
            run.withdraw_failure()
        else:
            run.bot.forge.set_draft(run.pull.details, is_draft=True)
        return self._answered(run, report.text(self._origin(commit), self._message.account), commit)

    def _answered(self, run: PullRun, detail: str, commit: str) -> TaskEnded:
        """Reply in the review threads. `commit` is empty if the agent changed nothing."""
        suffix = "" if commit else "-unchanged"
        lead = run.voice.say(f"answer{suffix}", commit=commit)
        answers = {
            number: paragraphs(lead, quoted(text, _LONGEST_ANSWER))
            for number, text in self._message.answers.items()
        }
        silence = run.voice.say(f"no-answer{suffix}", commit=commit)
        answered = run.answer_threads(self._task, answers, silence)
        leaves_open = run.leaves_open(answered, has_pushed=bool(commit))
        ending = Ending.PUSHED if commit else Ending.ANSWERED
        return TaskEnded(ending, detail, commit, answered, leaves_open)

    @cached_property
    def _message(self) -> Message:
        """The agent's last message, with any answer that only its first one gave."""
        account, threads = self._folder.account(), len(self._task.threads)
        first, last = (split_message(text, threads) for text in (account.earlier, account.text))
        return Message(last.account, first.answers | last.answers)

    @property
    def _default_branch(self) -> str:
        return self._payload.repository.default_branch or self.run.bot.forge.default_branch

    def _origin(self, commit: str) -> str:
        who = code((self._payload.sender or User()).login)
        return self.run.voice.say("report-origin", approver=who, url=self._task.url, commit=commit)
