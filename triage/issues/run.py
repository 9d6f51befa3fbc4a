"""An issue during one event."""

from functools import cached_property, partial

from msgspec.structs import replace

from icm.bundle.model import Bundle, Step
from icm.text.language import detect_language
from icm.trackers.github.attempts import with_attempts
from icm.trackers.human import human_thread, is_human
from icm.trackers.thread import Attachment, Thread
from triage.agents.limits import out_of_reach
from triage.approval import Approval
from triage.catalogue import Label
from triage.classify import Consolidation, Verdict, classify, consolidate
from triage.classify.heuristic import Heuristic
from triage.comments import Voice
from triage.issues.judge import judge
from triage.run import Run
from triage.state import Task, fingerprint


class IssueRun(Run):
    """An issue's run, which judges the thread and hands it to the agent."""

    edited_at = ""  # the time of this event, if it is an edit of the title or the body
    _approval: Approval | None = None

    @cached_property
    def voice(self) -> Voice:
        return Voice(detect_language(human_thread(replace(self.live, comments=())).text))

    @property
    def fingerprint(self) -> str:
        return fingerprint(human_thread(self._thread))

    @cached_property
    def pull_requests(self) -> dict[int, str]:
        return self.bot.forge.linked_pull_requests(self.number)

    @property
    def pull_request(self) -> str:
        return next(iter(self.pull_requests.values()), "")

    def approve(self, approval: Approval) -> bool:
        approved = approval.narrow(self.live)
        outdated = self.ledger.judgement_unless_of(fingerprint(human_thread(approved)))
        comments = list(filter(is_human, approved.comments))
        if not approval.is_void(self.live, comments, outdated):
            self._approval = approval
        return self._approval is not None

    @property
    def _thread(self) -> Thread:
        return self._approval.narrow(self.live) if self._approval else self.live

    @cached_property
    def _attempts(self) -> tuple[Attachment, ...]:
        forge, until = self.bot.forge, self._approval.time if self._approval else ""
        return with_attempts(forge.issue(self.number), self.live, forge.people, until).attachments

    def _bundle(self, step: Step, thread: Thread | None = None) -> Bundle:
        thread = self.bot.forge.people.with_maintainers(thread or self._thread)
        return self.bot.bundle(replace(thread, attachments=self._attempts), step)

    def _verdict(self) -> Verdict:
        last, whole = self.ledger.judgement, self.bot.forge.people.with_maintainers(self._thread)

        def verdict_on(thread: Thread) -> Verdict:
            human = human_thread(thread)
            verdict = classify(
                human,
                self._bundle("triage", thread).text,
                self.bot.settings,
                context=self.bot.context,
                # The consolidation repeats what outsiders wrote.
                consolidation=self._consolidated if thread is whole else None,
                previous_questions=self._last_questions,
            )
            return self._within_limits(verdict, partial(self._is_believable, human))

        return judge(
            whole,
            self.bot.settings,
            verdict_on,
            was_blocked=(last.label if last else self.label) is Label.BLOCKED,
            may_write=self.bot.forge.people.may_write,
        )

    def _is_believable(self, thread: Thread, labelled_at: str) -> bool:
        """Whether a hand-set `ready` holds: no protected path, and no edit or doubt since."""
        settings = self.bot.settings
        if Heuristic(thread, settings, self.bot.context).involves_protected_path:
            return False
        later = tuple(c for c in thread.comments if c.updated_at > labelled_at)
        since = Heuristic(replace(thread, title="", body="", comments=later), settings)
        return self.edited_at <= labelled_at and since.discussion.is_settled

    def _consolidation(self) -> Consolidation:
        bundle = self._bundle("triage").text
        human = human_thread(self.bot.forge.people.with_maintainers(self._thread))
        return consolidate(human, bundle, self.bot.settings, context=self.bot.context)

    def _notes(self, label: Label | None) -> list[str]:
        notes = super()._notes(label)
        if label is not Label.BLOCKED:
            text = human_thread(self._thread).text
            files = out_of_reach(self.bot.checkout, self.bot.settings, text)
            notes.append(self.voice.out_of_reach(files))
        return notes

    def _new_task(self) -> Task:
        title = human_thread(self._thread).title
        return Task(self.cause, self.fingerprint, title, self.bot.commit)
