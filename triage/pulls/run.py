"""A pull request during one event."""

from functools import cached_property

from msgspec.structs import replace

from icm.bundle.model import Bundle, Step
from icm.repository.snapshot import Snapshot
from icm.settings import load_settings
from icm.settings.triage import TriageSettings
from icm.trackers.github.pulls import GitHubPull
from icm.trackers.github.reports import is_unfinished, without_failure
from icm.trackers.github.tasks import base_of, people_at
from icm.trackers.human import human_thread, is_human, one_line
from icm.trackers.markers import Marker, parse_command
from icm.trackers.review import Feedback, Review
from icm.trackers.sealed import seal, unseal
from icm.trackers.thread import Comment
from triage.agents.limits import out_of_reach
from triage.agents.patches import own_changes
from triage.approval import Approval
from triage.catalogue import Label
from triage.classify import Consolidation, Verdict, consolidate_pull
from triage.comments import Voice
from triage.machine import Refusal
from triage.protected import Protection
from triage.pulls.asking import open_requests
from triage.pulls.judge import MOST_REQUESTS, Reading, judge_review, language_of
from triage.run import Run
from triage.state import CommentRecord, Task


class PullRun(Run):
    """A pull request, whose open feedback and failed checks are judged and handed over."""

    @cached_property
    def pull(self) -> GitHubPull:
        return GitHubPull(self.bot.forge.issue(self.number))

    @cached_property
    def voice(self) -> Voice:
        return Voice(language_of(self._review), is_for_pull_request=True)

    @property
    def fingerprint(self) -> str:
        return self._review.fingerprint

    @property
    def head(self) -> str:
        return self.pull.details.head.sha

    @property
    def obstacle(self) -> Refusal | None:
        forge, head = self.bot.forge, self.pull.details.head
        if not head.repo or head.repo.full_name.lower() != forge.repository.lower():
            return Refusal.FOREIGN_BRANCH
        if head.ref == (head.repo.default_branch or forge.default_branch):
            return Refusal.FOREIGN_BRANCH
        return Refusal.ISSUES_ONLY if self.bot.settings.agent == "http" else None

    def approve(self, approval: Approval) -> bool:
        whole = self._review
        approved = replace(whole, conversation=approval.narrow(whole.conversation))
        approved = approved.until(approval.time)
        outdated = self.ledger.judgement_unless_of(approved.fingerprint)
        comments = [comment for each in approved.requests for comment in each.comments]
        comments += (c for issue in approved.issues for c in issue.comments if is_human(c))
        # The command's event names no commit, and an issue's edits have no time of their own.
        has_moved = self.head != self.ledger.head and (
            bool(self.ledger.head) or approval.precedes(self.pull.details.updated_at)
        )
        is_issue_newer = any(approval.precedes(issue.updated_at) for issue in approved.issues)
        is_void = approval.is_void(self.live, comments, outdated)
        if has_moved or is_void or (is_issue_newer and outdated):
            return False
        self._review = approved
        return True

    @property
    def still_fails(self) -> bool:
        """Whether a check fails on the very commit that the last triage called ready."""
        is_ready = self.label is self.ledger.label is Label.READY
        return is_ready and self.head == self.ledger.head and bool(self._review.checks)

    def answer_threads(self, task: Task, answers: dict[int, str], silence: str) -> tuple[str, ...]:
        """Reply once in each of the task's unresolved threads. Returns the keys now dealt with.

        A thread that asks for something and has no answer gets `silence`, and stays open.
        """
        threads = {thread.reply_to: thread for thread in self.pull.threads}
        asking = {each.reply_to for each in open_requests(self._review)}
        answered = list(task.feedback[len(task.threads) :])
        for number, (first, key) in enumerate(zip(task.threads, task.feedback, strict=False), 1):
            text = answers.get(number) or (silence if first in asking else "")
            is_told = first not in threads or not text or self._reply(task, threads[first], text)
            if is_told and number in answers:
                answered.append(key)
        return tuple(answered)

    def leaves_open(self, answered: tuple[str, ...], *, has_pushed: bool) -> bool:
        """Whether anything is still asked once these are dealt with. A push resets the checks."""
        rest = replace(self._review, answered=self._review.answered.union(answered))
        return bool(open_requests(rest)) or (bool(rest.checks) and not has_pushed)

    def withdraw_failure(self) -> None:
        """Make the agent's pull request stop saying that it fails, now that it has been mended."""
        forge, details = self.bot.forge, self.pull.details
        if not forge.is_agents(details):
            return
        if is_unfinished(self.pull.last_report(self.live, forge.people).text):
            forge.set_draft(details, is_draft=False)
        if is_unfinished(details.body or ""):
            forge.describe(self.number, without_failure(details.body or ""))

    def notice_mending(self) -> None:
        """Take the failure out of the description once CI passes a person's later commit."""
        report = self.pull.last_report(self.live, self.bot.forge.people)
        if is_unfinished(self.live.body) and not self.head.startswith(report.commit):
            if not self._review.checks:
                self.bot.forge.describe(self.number, without_failure(self.live.body))

    def misplaced_command(self) -> Comment | None:
        """The last command that a writer typed in a review, unless one followed where it counts."""
        in_threads = (comment for thread in self.pull.threads for comment in thread.comments)
        in_reviews = [*in_threads, *(comment for _, comment in self.pull.reviews)]
        commands = (
            comment
            for comment in filter(is_human, (*in_reviews, *self.live.comments))
            if parse_command(comment.body) and self.bot.forge.people.may_write(comment.author)
        )
        last = max(commands, key=lambda comment: comment.updated_at, default=None)
        return last if last in in_reviews else None

    def _reply(self, task: Task, thread: Feedback, text: str) -> bool:
        """Whether the thread now has this task's reply."""
        record = CommentRecord(self.number, task.id, "answer")
        return any(
            self.bot.forge.people.is_icm(comment.author)
            and unseal(comment.body, CommentRecord)[0] == record
            for comment in thread.comments
        ) or self.bot.forge.reply(self.number, thread.reply_to, seal(Marker.REPLY, record, text))

    def _is_abandoned(self, task: Task) -> bool:
        """A task whose commit is pushed is not abandoned: a rerun can still answer the threads."""
        git = self.bot.checkout.git
        message = git and git.ask("log", "-1", "--format=%B", self.head, "--")
        return task.url not in (message or "").splitlines() and super()._is_abandoned(task)

    @cached_property
    def _base(self) -> Snapshot:
        return base_of(self.bot.checkout, self.pull.details.base)

    @cached_property
    def _settings(self) -> TriageSettings:
        return load_settings(self._base.read).triage

    @cached_property
    def _protection(self) -> Protection:
        return Protection(self._settings.protected_paths, self._base)

    @cached_property
    def _as_fetched(self) -> Review:
        return self.pull.review(self.live, people_at(self.bot.forge.issue(self.number), self._base))

    @cached_property
    def _review(self) -> Review:
        answered = self._as_fetched.answered.union(self._done_by_hand)
        return replace(self._as_fetched, answered=answered)

    @property
    def _blocking(self) -> tuple[str, ...]:
        reading = Reading(self._review, self._protection)
        return tuple(r.key for r in open_requests(self._review) if reading.protected_paths(r))

    @cached_property
    def _done_by_hand(self) -> tuple[str, ...]:
        last, git = self.ledger.judgement, self.bot.checkout.git
        if not (git and last and last.label is Label.BLOCKED) or last.head == self.head:
            return ()
        changed = own_changes(git, last.head, self.head, self._base.head or "HEAD")
        reading, done = Reading(self._as_fetched, self._protection), []
        for request in self._as_fetched.requests:
            # A request that the last triage did not see may have come after the change.
            was_seen = request.key in last.blocking or not last.blocking
            paths = reading.protected_paths(request)
            if was_seen and paths and all(_is_among(path, changed) for path in paths):
                done.append(request.key)
        return tuple(done)

    def _bundle(self, step: Step) -> Bundle:
        return self.bot.bundle(self._review.as_thread(), step, self._base)

    def _verdict(self) -> Verdict | None:
        verdict = judge_review(
            self._review,
            self._settings,
            self._protection,
            lambda _: self._bundle("triage").text,
            consolidation=self._consolidated,
            previous_questions=self._last_questions,
        )
        if verdict is None:
            return None
        # Without a model, only a protected path blocks a pull request.
        is_believable = verdict.state != "blocked" and len(self._review.requests) <= MOST_REQUESTS
        return self._within_limits(verdict, lambda _: is_believable)

    def _consolidation(self) -> Consolidation:
        offline = Reading(self._review, self._protection).consolidation()
        conversation, bundle = human_thread(self._review.as_thread()), self._bundle("triage").text
        return consolidate_pull(conversation, bundle, self._settings, self._protection, offline)

    def _notes(self, label: Label | None) -> list[str]:
        notes = super()._notes(label)
        if self._review.left_out:
            notes.append(self.voice.say("left-out", count=self._review.left_out))
        if label is Label.READY and self.obstacle:
            notes.append(self.voice.reason(self.obstacle))
        elif label is Label.READY:
            text = "\n".join(f"{each.path} {each.text}" for each in self._review.requests)
            notes.append(self.voice.out_of_reach(out_of_reach(self._base, self._settings, text)))
            if self._invites_in_triage and not self.ledger.task:
                notes.append(self.voice.say("helper"))
        return notes

    def _new_task(self) -> Task:
        return Task(
            self.cause,
            self.fingerprint,
            one_line(self.live.title),
            self.head,
            base=self._base.head or self.bot.commit,
            feedback=tuple(each.key for each in self._review.requests),
            threads=tuple(thread.reply_to for thread in self._review.threads),
        )


def _is_among(named: str, paths: set[str]) -> bool:
    """Whether one of the paths is this file or lies in this folder. People omit leading folders."""
    return any(f"/{named.strip('/')}/" in f"/{path}/" for path in paths)
