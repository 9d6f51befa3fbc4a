from itertools import product

import pytest

from triage.catalogue import Label
from triage.machine import (
    Announced,
    Cancel,
    CitedCommand,
    Ending,
    EndTask,
    Explain,
    Facts,
    ImproveContext,
    Linked,
    Notice,
    Operation,
    Refusal,
    Refuse,
    Resolve,
    SetLabel,
    TaskEnded,
    Then,
    UnknownCommand,
    transition,
)

FLAGS = (False, True)
VERDICTS = (None, Label.NEEDS_CONTEXT, Label.BLOCKED, Label.READY)
EVERY_FACTS = [
    facts
    for values in product((None, *Label), VERDICTS, *[FLAGS] * 6, (None, Refusal.FOREIGN_BRANCH))
    if (facts := Facts(**dict(zip(Facts.__struct_fields__, values, strict=True))))
    if facts.label is Label.BLOCKED or not facts.is_held
    if not (facts.obstacle and facts.has_pull_request)
]


def every(command):
    names = command.__struct_fields__
    flags = product(FLAGS, repeat=len(names))
    return [command(**dict(zip(names, values, strict=True))) for values in flags]


EVERY_EVENT = [
    *Notice,
    *map(Announced, (None, *Label)),
    UnknownCommand("x"),
    CitedCommand("x"),
    Linked(),
    *map(TaskEnded, Ending),
    *every(ImproveContext),
    *every(Cancel),
    *every(Resolve),
]


@pytest.fixture(scope="module")
def pairs():
    return [(f, e, transition(f, e)) for f, e in product(EVERY_FACTS, EVERY_EVENT)]


STATES = {
    "new": Facts(),
    "needs-context": Facts(label=Label.NEEDS_CONTEXT, verdict=Label.NEEDS_CONTEXT),
    "blocked": Facts(label=Label.BLOCKED, verdict=Label.BLOCKED),
    "ready": Facts(label=Label.READY, verdict=Label.READY),
    "running": Facts(label=Label.RUNNING, verdict=Label.READY, has_task=True),
}
TRIAGE = (Operation.TRIAGE, Then(Notice.SETTLED))
NOT_READY = (Refuse(Refusal.NOT_READY),)


def ends(ending, label):
    return (EndTask(TaskEnded(ending)), SetLabel(label))


# For each event: the effects in most states, and the states that differ.
TABLE = {
    Notice.DISCUSSED: (TRIAGE, {}),
    Notice.JUDGED: ((), {name: (SetLabel(facts.verdict),) for name, facts in STATES.items()}),
    Notice.SETTLED: ((), {"ready": (Operation.INVITE,)}),
    UnknownCommand("x"): ((Explain(UnknownCommand("x")),), {}),
    Notice.SWEPT: ((), {}),
    ImproveContext(): ((Operation.CONSOLIDATE, *TRIAGE), {}),
    Resolve(): (
        NOT_READY,
        {"ready": (Operation.START_TASK,), "running": (Refuse(Refusal.RUNNING),)},
    ),
    Cancel(): ((Refuse(Refusal.NO_TASK),), {"running": ends(Ending.CANCELLED, Label.READY)}),
    Linked(): ((SetLabel(None),), {"running": ends(Ending.PULL_REQUEST, None)}),
    TaskEnded(Ending.PUSHED): ((), {"running": ends(Ending.PUSHED, None)}),
    TaskEnded(Ending.TIMED_OUT): ((), {"running": ends(Ending.TIMED_OUT, Label.READY)}),
}


@pytest.mark.parametrize("state", STATES)
def test_the_transitions_of_an_open_issue(state):
    for event, (usual, exceptions) in TABLE.items():
        assert transition(STATES[state], event) == exceptions.get(state, usual), event


def test_a_task_starts_only_with_every_condition_met(pairs):
    starts = [(facts, event) for facts, event, effects in pairs if Operation.START_TASK in effects]
    assert starts
    for facts, event in starts:
        assert event.is_allowed and event.is_exact and not event.is_edited
        assert facts.is_open and event.has_key
        assert not (facts.has_pull_request or facts.is_exempt or facts.obstacle)
        assert facts.label in (Label.READY, Label.RUNNING)
        if not event.resumes:
            assert facts.label is facts.verdict is Label.READY
            assert event.is_judged and not event.is_answered and not facts.has_task


def test_no_fresh_command_goes_unanswered(pairs):
    for facts, event, effects in pairs:
        is_fresh = isinstance(event, Resolve | Cancel) and not event.is_answered
        if is_fresh or isinstance(event, ImproveContext):
            assert effects, (facts, event)


def test_an_answered_command_can_only_resume_its_task(pairs):
    for _, event, effects in pairs:
        if isinstance(event, Resolve) and event.is_answered:
            assert effects in ((), (Operation.START_TASK,) * event.resumes)


def test_a_forbidden_command_is_only_refused(pairs):
    for _, event, effects in pairs:
        if not getattr(event, "is_allowed", True):
            assert all(isinstance(effect, Refuse) for effect in effects)


def test_the_helper_is_posted_only_when_resolve_would_be_accepted(pairs):
    for facts, _, effects in pairs:
        if Operation.INVITE in effects:
            assert transition(facts, Resolve()) == (Operation.START_TASK,)


def test_a_closed_issue_is_never_triaged_and_loses_ready_and_running(pairs):
    for facts, event, effects in pairs:
        if not facts.is_open:
            assert Operation.TRIAGE not in effects
            if event in (Notice.CLOSED, Notice.SWEPT):
                assert (SetLabel(None) in effects) == (facts.label in (Label.READY, Label.RUNNING))


def test_running_never_outlives_its_task(pairs):
    for facts, event, effects in pairs:
        has_ended = any(isinstance(effect, EndTask) for effect in effects)
        if facts.label is Label.RUNNING and (
            has_ended or (event is Notice.SWEPT and not facts.has_task)
        ):
            assert isinstance(effects[-1], SetLabel) or effects[-1] is Operation.TRIAGE
        assert SetLabel(Label.RUNNING) not in effects or event == Announced(Label.RUNNING)


def test_only_a_writer_has_a_hold_looked_at_again(pairs):
    for facts, event, effects in pairs:
        if facts.is_held and Operation.TRIAGE in effects:
            assert isinstance(event, ImproveContext) and event.is_by_writer


def test_beside_an_open_pull_request_nothing_is_judged_or_called_ready(pairs):
    for facts, event, effects in pairs:
        if facts.has_pull_request and not facts.has_task and event is not Notice.JUDGED:
            assert not {Operation.TRIAGE, Operation.INVITE, SetLabel(Label.READY)} & set(effects)
