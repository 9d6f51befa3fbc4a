"""One issue or pull request during one event: gathers the machine's facts, performs its effects.

A comment is always written before the label or the task that it announces. So after a crash
the comments say what was meant, and the next run finishes it.
"""

import logging
from abc import ABC, abstractmethod
from datetime import datetime
from functools import cached_property
from typing import Any, assert_never

from msgspec.structs import replace

from icm.bundle.model import Bundle
from icm.bundle.model import Step as BundleStep
from icm.trackers.catalogue import Label, Marker
from icm.trackers.http import HttpError
from icm.trackers.sealed import seal
from icm.trackers.thread import Comment, Thread
from triage.agents import http
from triage.agents.folder import TaskFolder
from triage.approval import Approval
from triage.bot import Bot
from triage.classify import Consolidation, Verdict
from triage.comments import Voice
from triage.github import actions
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
    Refusal,
    Refuse,
    SetLabel,
    Step,
    TaskEnded,
    Then,
    transition,
)
from triage.state import Judgement, Record, Task

log = logging.getLogger(__name__)

# Of several labels set by hand, the one that allows least counts.
_STRICTEST_FIRST = (Label.BLOCKED, Label.RUNNING, Label.NEEDS_CONTEXT, Label.READY)
_LABELS = {label.state: label for label in Label}
_LONGEST_LESSON = 2000


class Run(ABC):
    """Issues and pull requests differ in what is read and judged, and share all the rest."""

    def __init__(self, bot: Bot, number: int, live: Thread, cause: str) -> None:
        self.bot = bot
        self.number = number
        self.live = live
        self.cause = cause
        self.ledger = Ledger(number)
        self._journal = Journal()
        self._labels = [label for label in _STRICTEST_FIRST if label in live.labels]
        for comment in live.comments:
            if bot.forge.people.is_icm(comment.author):
                self._take_in(comment)

    @property
    @abstractmethod
    def voice(self) -> Voice: ...

    @property
    @abstractmethod
    def fingerprint(self) -> str:
        """Of what is judged and handed over."""

    @abstractmethod
    def approve(self, approval: Approval) -> bool:
        """Narrow what is judged and handed over to what was approved, unless that has changed."""

    @abstractmethod
    def _bundle(self, step: BundleStep) -> Bundle: ...

    @abstractmethod
    def _verdict(self) -> Verdict | None:
        """None if nothing is asked."""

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
    def label(self) -> Label | None:
        return self._labels[0] if self._labels else None

    @property
    def is_exempt(self) -> bool:
        labels = {label.casefold() for label in self.live.labels}
        only, skip = (
            self.bot.settings.only_label.casefold(),
            self.bot.settings.skip_label.casefold(),
        )
        return skip in labels or not (only in ("", *labels) or self.live.is_pull_request)

    def dispatch(self, event: Event) -> None:
        for effect in transition(self._facts(event), event):
            self._perform(effect)

    def has_said(self, *steps: str) -> bool:
        """Whether this very event has already led to a comment of one of these kinds."""
        return any(self._journal.find(self.cause, step) for step in steps)

    @property
    def has_handed_over(self) -> bool:
        """Whether this event ended a task in a pull request or a commit."""
        record = self._journal.find(self.cause, "ended")
        return record is not None and record.handed_over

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
        elif task.run and not actions.is_this_run(task) and self.bot.forge.run(task.run).has_ended:
            self.dispatch(TaskEnded(Ending.RUN_ENDED))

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
            is_invited=self.ledger.is_invited,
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
        return not (last and last.label is Label.BLOCKED) and not self.has_said("triage")

    def _perform(self, effect: Effect) -> None:
        match effect:
            case Then(event):
                self.dispatch(event)
            case SetLabel(label):
                self._set_label(label)
            case Step.CONSOLIDATE:
                self._consolidate()
            case Step.TRIAGE:
                self._triage()
            case Step.INVITE:
                self._post(Marker.HELPER, "helper", self.voice.say("helper"))
            case Explain(slip):
                self._post_once(Marker.REPLY, "reply", self.voice.explanation(slip))
            case Refuse(refusal):
                self._refuse(refusal)
            case Step.START_TASK:
                self._start_task()
            case EndTask(outcome):
                self._end_task(outcome)
            case _:
                assert_never(effect)

    def _set_label(self, label: Label | None) -> None:
        """Removal comes first, so that the issue is never in two states."""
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
        self._post_once(Marker.REPLY, "reply", self.voice.refusal(refusal, self.label, detail))

    def _consolidate(self) -> None:
        if not self.has_said("consolidation"):
            consolidation = self._consolidation()
            text = self.voice.consolidation(consolidation, self.number)
            self._post(Marker.CONSOLIDATION, "consolidation", text, consolidation=consolidation)

    @property
    def _consolidated(self) -> Consolidation | None:
        """What this event's `improve-context` posted."""
        record = self._journal.find(self.cause, "consolidation")
        return record.consolidation if record else None

    @property
    def _last_questions(self) -> tuple[str, ...]:
        return self.ledger.judgement.questions if self.ledger.judgement else ()

    def _triage(self) -> None:
        last = self.ledger.judgement
        is_asked_for = self.has_said("consolidation")
        is_quiet = self.bot.settings.comments == "on-change" and not is_asked_for
        if last and last.thread == self.fingerprint:
            if self.has_said("triage"):
                return
            # Most of a pull request's events, such as a check that passes, change nothing.
            if is_quiet or (self.live.is_pull_request and not is_asked_for):
                if self.label is not Label.RUNNING:
                    self.dispatch(Notice.JUDGED)
                return

        verdict = self._verdict()
        label, questions = (_LABELS[verdict.state], verdict.questions) if verdict else (None, ())
        judgement = Judgement(label, self.fingerprint, questions, self.head)
        is_news = (label, set(questions)) != (last and last.label, set(self._last_questions))
        is_news |= label is Label.READY and self.head != self.ledger.head  # `resolve` needs it
        if is_news or is_asked_for or (verdict and not is_quiet):
            text = self.voice.triage(label, verdict, self._notes(label))
            self._post(Marker.TRIAGE, "triage", text, judgement=judgement, task=self.ledger.task)
        else:
            self.ledger.judge(judgement, self.cause)
        self.dispatch(Notice.JUDGED)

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
        is_first_try = self.ledger.task is None
        if is_first_try:
            self._post(Marker.TASK, "recorded", self.voice.say("task-recorded"), task=task)
        try:
            url = service.submit(bundle)
        except HttpError as error:
            # After an unanswered try, a refusal does not prove that the first one was lost.
            if is_first_try and http.is_rejection(error):
                self.dispatch(TaskEnded(Ending.SERVICE_REFUSED, f"HTTP {error.status}"))
            else:
                self._post_once(Marker.REPLY, "unconfirmed", self.voice.say("task-unconfirmed"))
            raise
        self._announce(replace(task, url=url))

    def _announce(self, task: Task) -> None:
        text = self.voice.say("task-started", url=task.url)
        self._post_once(Marker.TASK, "started", text, task=task)
        self.restore_label()

    def _end_task(self, outcome: TaskEnded) -> None:
        if not (task := self.ledger.task):
            return
        lesson = ""
        if outcome.ending in (Ending.NO_CHANGE, Ending.PATCH_REFUSED):
            lesson = self.voice.outcome(outcome)[:_LONGEST_LESSON]
        self._post(
            Marker.TASK,
            "ended",
            self.voice.ending(outcome, task.url),
            ended=task.id,
            handed_over=outcome.ending.is_success,
            lesson=lesson,
            pushed=outcome.commit,
            answered=task.feedback if outcome.commit else (),
        )

    def _post_once(self, marker: Marker, step: str, text: str, **state: Any) -> None:
        if not self.has_said(step):
            self._post(marker, step, text, **state)

    def _post(self, marker: Marker, step: str, text: str, **state: Any) -> None:
        body = seal(marker, Record(self.number, self.cause, step, **state), text)
        try:
            comment = self.bot.forge.comment(self.number, body)
        except HttpError as error:
            # A locked thread takes labels but no comment. No task may start without its record.
            is_locked = self.live.is_locked or "locked" in error.message
            if error.status != 403 or not is_locked or step in ("recorded", "started"):
                raise
            log.warning("#%s is locked, so the %s comment is not posted", self.number, step)
            comment = Comment(body=body)
        self._take_in(comment)

    def _take_in(self, comment: Comment) -> None:
        if record := self.ledger.add(comment):
            self._journal.add(record)
