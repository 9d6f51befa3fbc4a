"""One issue or pull request during one event: gathers the machine's facts, performs its effects.

A comment is always written before the label or the task that it announces. So after a crash
the comments say what was meant, and the next run finishes it.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from datetime import datetime
from functools import cached_property
from typing import assert_never

from msgspec.structs import replace

from icm.bundle.model import Bundle, Step
from icm.trackers.http import HttpError
from icm.trackers.markers import Marker
from icm.trackers.thread import Thread
from triage.agents import http
from triage.agents.folder import TaskFolder
from triage.approval import Approval
from triage.bot import Bot
from triage.catalogue import Label
from triage.classify import Consolidation, Verdict
from triage.classify.gemini import is_configured
from triage.comments import Voice
from triage.github import actions
from triage.github.payload import IssueEvent
from triage.journal import Journal
from triage.ledger import Ledger
from triage.machine import (
    Announced,
    Effect,
    Ending,
    EndTask,
    Event,
    Explain,
    Facts,
    Notice,
    Operation,
    Refusal,
    Refuse,
    SetLabel,
    TaskEnded,
    Then,
    transition,
)
from triage.markdown import code
from triage.protected import Protection
from triage.state import Judgement, Task, opening_of

# Of several labels set by hand, the one that allows least counts.
_STRICTEST_FIRST = (Label.BLOCKED, Label.RUNNING, Label.NEEDS_CONTEXT, Label.READY)
_LABELS = {label.state: label for label in Label}
_LONGEST_LESSON = 2000


class Run(ABC):
    """What issues and pull requests share. Subclasses say what is read and judged."""

    def __init__(self, bot: Bot, number: int, live: Thread, cause: str) -> None:
        self.bot = bot
        self.number = number
        self.live = live
        self.cause = cause
        self.ledger = Ledger(number)
        self.journal = Journal(bot.forge, number, live, cause, self.ledger)
        self._labels = [label for label in _STRICTEST_FIRST if label in live.labels]

    @property
    @abstractmethod
    def voice(self) -> Voice: ...

    @property
    @abstractmethod
    def fingerprint(self) -> str:
        """A hash of the text that is judged and handed over."""

    @abstractmethod
    def approve(self, approval: Approval) -> bool:
        """Narrow what is judged and handed over to what was approved, unless that has changed."""

    @abstractmethod
    def _bundle(self, step: Step) -> Bundle: ...

    @abstractmethod
    def _verdict(self) -> Verdict | None:
        """The classifier's verdict, or None if nothing is asked."""

    @abstractmethod
    def _consolidation(self) -> Consolidation: ...

    @abstractmethod
    def _new_task(self) -> Task: ...

    @property
    def pull_request(self) -> str:
        """The address of an open pull request that closes this issue."""
        return ""

    @property
    def obstacle(self) -> Refusal | None:
        return None

    @property
    def head(self) -> str:
        """A pull request's last commit."""
        return ""

    @property
    def _invites_in_triage(self) -> bool:
        """Whether the triage comment says how to start the agent, in place of the helper."""
        return self.live.is_pull_request and self.bot.settings.comments == "on-change"

    @property
    def _blocking(self) -> tuple[str, ...]:
        """The keys of a pull request's requests for protected changes."""
        return ()

    @property
    def _done_by_hand(self) -> tuple[str, ...]:
        """The keys of such requests that a person has carried out since the last triage."""
        return ()

    @property
    def label(self) -> Label | None:
        return self._labels[0] if self._labels else None

    @property
    def is_exempt(self) -> bool:
        labels = {label.casefold() for label in self.live.labels}
        only = self.bot.settings.only_label.casefold()
        skip = self.bot.settings.skip_label.casefold()
        return skip in labels or not (only in ("", *labels) or self.live.is_pull_request)

    def dispatch(self, event: Event) -> None:
        for effect in transition(self._facts(event), event):
            self._perform(effect)

    def restore_label(self) -> None:
        if self.ledger.labelled_by:
            self.dispatch(Announced(self.ledger.label))

    def resume(self) -> None:
        """Take up where an earlier attempt at this event stopped."""
        if self.ledger.labelled_by == self.cause:
            self.restore_label()

    def catch_up(self, now: datetime) -> None:
        """Resume, and end a task that is over."""
        self.resume()
        if not (task := self.ledger.task) or not self.live.is_open:
            return
        if self.pull_request:
            self.dispatch(TaskEnded(Ending.PULL_REQUEST, self.pull_request))
        elif self.ledger.has_timed_out(now):
            self.dispatch(TaskEnded(Ending.TIMED_OUT))
        elif self._is_abandoned(task):
            self.dispatch(TaskEnded(Ending.RUN_ENDED))

    def _is_abandoned(self, task: Task) -> bool:
        is_elsewhere = bool(task.run) and not actions.is_this_run(task)
        return is_elsewhere and self.bot.forge.run(task.run).has_ended

    def _facts(self, event: Event) -> Facts:
        judgement = self.ledger.judgement
        # The sweep passes many issues that have no state, and asks nothing more about those.
        is_passed_by = event in (Notice.SETTLED, Notice.SWEPT) and self.label is None
        return Facts(
            label=self.label,
            verdict=judgement.label if judgement else None,
            is_open=self.live.is_open,
            has_task=self.ledger.task is not None,
            has_pull_request=self.live.is_open and not is_passed_by and bool(self.pull_request),
            is_invited=self.ledger.is_invited or self._invites_in_triage,
            is_held=self.label is Label.BLOCKED and self._is_held,
            is_exempt=self.is_exempt,
            obstacle=self.obstacle,
        )

    @cached_property
    def _is_held(self) -> bool:
        """Whether a person set `blocked`, and no writer has asked for another look since."""
        if labelling := self.bot.forge.last_labelling(self.number, Label.BLOCKED):
            is_by_hand = not self.bot.forge.people.is_icm(labelling.login)
            return is_by_hand and labelling.created_at >= self.ledger.consolidated_at
        last = self.ledger.judgement
        return not (last and last.label is Label.BLOCKED) and not self.journal.has("triage")

    def _perform(self, effect: Effect) -> None:
        match effect:
            case Then(event):
                self.dispatch(event)
            case SetLabel(label):
                self._set_label(label)
            case Operation.CONSOLIDATE:
                self._consolidate()
            case Operation.TRIAGE | Operation.TRIAGE_AFRESH:
                self._triage(is_afresh=effect is Operation.TRIAGE_AFRESH)
            case Operation.INVITE:
                self.journal.post(Marker.HELPER, "helper", self.voice.say("helper"))
            case Explain(slip):
                self.journal.post_once(Marker.REPLY, "reply", self.voice.explanation(slip))
            case Refuse(refusal):
                self._refuse(refusal)
            case Operation.START_TASK:
                self._start_task()
            case EndTask(outcome):
                self._end_task(outcome)
            case _:
                assert_never(effect)

    def _set_label(self, label: Label | None) -> None:
        """Leave one state label. Removal comes first, so the issue never has two."""
        for old in self._labels:
            if old is not label:
                self.bot.forge.remove_label(self.number, old)
        if label and label not in self._labels:
            self.bot.forge.add_label(self.number, label)
            self._is_held = False
        self._labels = [label] if label else []

    def _refuse(self, refusal: Refusal) -> None:
        task = self.ledger.task
        detail = ""
        if refusal is Refusal.LINKED:
            detail = self.pull_request
        elif refusal is Refusal.RUNNING and task:
            detail = task.url
        elif refusal is Refusal.NO_KEY:
            detail = f"`{actions.missing_secret(self.bot.settings)}`"
        # The edited text may have been judged without a comment. The next `resolve` must know.
        judgement = self.ledger.judgement if refusal is Refusal.EDITED else None
        text = self.voice.refusal(refusal, self.label, detail)
        self.journal.post_once(Marker.REPLY, "reply", text, judgement=judgement)

    def _consolidate(self) -> None:
        if not self.journal.has("consolidation"):
            consolidation = self._consolidation()
            text = self.voice.consolidation(consolidation, self.number)
            self.journal.post(
                Marker.CONSOLIDATION, "consolidation", text, consolidation=consolidation
            )

    @property
    def _consolidated(self) -> Consolidation | None:
        """The consolidation that this event's `improve-context` posted."""
        record = self.journal.find("consolidation")
        return record.consolidation if record else None

    @property
    def _last_questions(self) -> tuple[str, ...]:
        return self.ledger.judgement.questions if self.ledger.judgement else ()

    def _triage(self, *, is_afresh: bool) -> None:
        last = self.ledger.judgement
        is_asked_for = self.journal.has("consolidation")
        is_quiet = self.bot.settings.comments == "on-change" and not is_asked_for
        if last and last.thread == self.fingerprint:
            if self.journal.has("triage"):
                return
            # Most of a pull request's events, such as a check that passes, change nothing.
            may_rest = is_quiet or (self.live.is_pull_request and not is_asked_for)
            is_overruled = self.label is Label.READY and last.label is not Label.READY
            if may_rest and not is_afresh and not is_overruled:
                if self.label is not Label.RUNNING:
                    self.dispatch(Notice.JUDGED)
                return

        verdict = self._verdict()
        judgement = self._judgement_of(verdict)
        label = judgement.label
        if self._is_news(judgement) or is_asked_for or (verdict and not is_quiet):
            text = self.voice.triage(label, verdict, self._notes(label))
            self.journal.post(
                Marker.TRIAGE,
                "triage",
                text,
                judgement=judgement,
                task=self.ledger.task,
                answered=self._done_by_hand,
            )
        else:
            self.ledger.judge(judgement, self.cause)
        self.dispatch(Notice.JUDGED)

    def _judgement_of(self, verdict: Verdict | None) -> Judgement:
        judgement = Judgement(None, self.fingerprint, head=self.head, opening=opening_of(self.live))
        if verdict is None:
            return judgement
        return replace(
            judgement,
            label=_LABELS[verdict.state],
            questions=verdict.questions,
            by=verdict.classifier,
            blocking=self._blocking if verdict.state == "blocked" else (),
        )

    def _within_limits(self, verdict: Verdict, is_believable: Callable[[str], bool]) -> Verdict:
        """The verdict, unless it is the fallback's and a model or a writer has said otherwise.

        `is_believable` takes the time at which a writer set `ready` by hand.
        """
        if verdict.classifier != "heuristic":
            return verdict
        last = self.ledger.judgement
        by_model = last if last and last.by != "heuristic" else None
        # A record that was edited is lost, and then only the label is left of it.
        was = by_model.label if by_model else None if last else self.label
        if was is Label.BLOCKED and is_configured():
            reasons = (self.voice.say("still-blocked"),)
            return Verdict("blocked", reasons, self._last_questions, "gemini", verdict.language)
        if verdict.state == "ready" or (by_model and by_model.thread == self.fingerprint):
            return verdict
        if (labelling := self._ready_by_hand) and is_believable(labelling.created_at):
            reasons = (self.voice.say("ready-by-hand", login=code(labelling.login)),)
            return Verdict("ready", reasons, language=verdict.language)
        return verdict

    @cached_property
    def _ready_by_hand(self) -> IssueEvent | None:
        """The event in which a writer set the `ready` that is there now."""
        if self.label is not Label.READY:
            return None
        forge = self.bot.forge
        event = forge.last_labelling(self.number, Label.READY)
        is_by_person = event and event.actor and not event.actor.is_bot
        if event and is_by_person and not forge.people.is_icm(event.login):
            return event if forge.people.may_write(event.login) else None
        return None

    def _is_news(self, judgement: Judgement) -> bool:
        """Whether the judgement differs from the last in what people or later events need."""
        last = self.ledger.judgement
        # A task that dealt with everything has used up the judgement that started it.
        if last is None or (self.live.is_pull_request and self.ledger.label is None):
            return judgement.label is not None
        return (
            judgement.label is not last.label
            or set(judgement.questions) != set(last.questions)
            or judgement.blocking != last.blocking
            or (judgement.label is not Label.READY and last.by == "heuristic" != judgement.by)
            or (judgement.label is Label.READY and judgement.head != self.ledger.head)
        )

    def _notes(self, label: Label | None) -> list[str]:
        """What a triage comment adds to its verdict."""
        return [self.voice.say("task-still-open")] if self.ledger.task else []

    def _start_task(self) -> None:
        # Whatever can fail without side effects comes before the task is recorded.
        bundle = self._bundle("resolve").text
        task = self.ledger.task or self._new_task()
        settings = self.bot.settings
        if self.bot.dry_run:
            print(f"#{self.number}: would start the `{settings.agent}` agent")
            self._set_label(Label.RUNNING)
        elif task.run or (settings.agent == "actions" and not self.ledger.task):
            url = actions.run_url(self.bot.forge.repository)
            self._announce(replace(task, run=actions.this_run(), url=url))
            TaskFolder().hand_over(task, bundle, settings, self.bot.commit)
        else:
            self._submit(task, bundle)

    def _submit(self, task: Task, bundle: str) -> None:
        address, repository = self.bot.settings.agent_url, self.bot.forge.repository
        service = http.Service(address, repository, self.number, task)
        protected = Protection(self.bot.settings.protected_paths, self.bot.checkout).notice()
        is_first_try = self.ledger.task is None
        if is_first_try:
            self.journal.post(Marker.TASK, "recorded", self.voice.say("task-recorded"), task=task)
        try:
            url = service.submit(bundle, protected)
        except HttpError as error:
            # After an unanswered try, a refusal does not prove that the first one was lost.
            if is_first_try and http.is_rejection(error):
                self.dispatch(TaskEnded(Ending.SERVICE_REFUSED, f"HTTP {error.status}"))
            else:
                self.journal.post_once(
                    Marker.REPLY, "unconfirmed", self.voice.say("task-unconfirmed")
                )
            raise
        self._announce(replace(task, url=url))

    def _announce(self, task: Task) -> None:
        text = self.voice.say("task-started", url=task.url)
        self.journal.post_once(Marker.TASK, "started", text, task=task)
        self.restore_label()

    def _end_task(self, outcome: TaskEnded) -> None:
        if not (task := self.ledger.task):
            return
        lesson = ""
        if outcome.ending in (Ending.NO_CHANGE, Ending.PATCH_REFUSED):
            lesson = self.voice.outcome(outcome)[:_LONGEST_LESSON]
        self.journal.post(
            Marker.TASK,
            "ended",
            self.voice.ending(outcome, task.url),
            ended=task.id,
            handed_over=outcome.ending.is_success,
            lesson=lesson,
            pushed=outcome.commit,
            answered=outcome.answered,
            leaves_open=outcome.leaves_open,
        )
