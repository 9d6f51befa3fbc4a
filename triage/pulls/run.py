"""A pull request during one event."""

from functools import cached_property

from msgspec.structs import replace

from icm.bundle.model import Bundle, Step
from icm.repository.snapshot import Snapshot
from icm.settings import load_settings
from icm.settings.triage import TriageSettings
from icm.trackers.github.pulls import GitHubPull
from icm.trackers.github.tasks import base_of, people_at
from icm.trackers.human import is_human, one_line
from icm.trackers.markers import Marker
from icm.trackers.review import Review
from icm.trackers.sealed import seal, unseal
from triage.agents.limits import out_of_reach
from triage.approval import Approval
from triage.catalogue import Label
from triage.classify import Consolidation, Verdict, consolidate_pull
from triage.comments import Voice
from triage.machine import Refusal
from triage.pulls.judge import Reading, judge_review, language_of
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

    def answer_threads(self, task: Task, answers: list[str]) -> None:
        """Reply once in each of the task's review threads that is still unresolved."""
        threads = {thread.reply_to: thread for thread in self.pull.threads}
        record = CommentRecord(self.number, task.id, "answer")
        for first, answer in zip(task.threads, answers, strict=True):
            if first in threads and not any(
                self.bot.forge.people.is_icm(comment.author)
                and unseal(comment.body, CommentRecord)[0] == record
                for comment in threads[first].comments
            ):
                self.bot.forge.reply(self.number, first, seal(Marker.REPLY, record, answer))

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
    def _review(self) -> Review:
        return self.pull.review(self.live, people_at(self.bot.forge.issue(self.number), self._base))

    def _bundle(self, step: Step) -> Bundle:
        return self.bot.bundle(self._review.as_thread(), step, self._base)

    def _verdict(self) -> Verdict | None:
        return judge_review(
            self._review,
            self._settings,
            lambda _: self._bundle("triage").text,
            consolidation=self._consolidated,
            previous_questions=self._last_questions,
        )

    def _consolidation(self) -> Consolidation:
        offline = Reading(self._review, self._settings).consolidation()
        return consolidate_pull(self._bundle("triage").text, self._settings, offline)

    def _notes(self, label: Label | None) -> list[str]:
        notes = super()._notes(label)
        if self._review.left_out:
            notes.append(self.voice.say("left-out", count=self._review.left_out))
        if label is Label.READY and self.obstacle:
            notes.append(self.voice.reason(self.obstacle))
        elif label is Label.READY:
            text = "\n".join(f"{each.path} {each.text}" for each in self._review.requests)
            notes.append(self.voice.out_of_reach(out_of_reach(self._base, self._settings, text)))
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
