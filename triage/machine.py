"""Every decision about an issue or a pull request: one pure function from facts and an event."""

from enum import Enum, auto

from msgspec import Struct

from triage.catalogue import Label


class Refusal(Enum):
    """Why a command is refused."""

    NOT_A_WRITER = auto()
    NOT_WRITER_OR_AUTHOR = auto()
    CLOSED = auto()
    EXEMPT = auto()
    INEXACT = auto()
    FOREIGN_BRANCH = auto()
    ISSUES_ONLY = auto()
    RUNNING = auto()
    LINKED = auto()
    HELD = auto()
    NOT_READY = auto()
    NO_KEY = auto()
    EDITED = auto()
    NO_TASK = auto()


class Ending(Enum):
    """How a task ends."""

    PULL_REQUEST = auto()
    PUSHED = auto()
    ANSWERED = auto()
    TIMED_OUT = auto()
    RUN_ENDED = auto()
    CANCELLED = auto()
    WITHDRAWN = auto()
    AGENT_FAILED = auto()
    NO_CHANGE = auto()
    PATCH_REFUSED = auto()
    PUSH_REFUSED = auto()
    PULL_REQUEST_REFUSED = auto()
    SERVICE_REFUSED = auto()
    CLOSED = auto()
    BLOCKED = auto()
    BRANCH_MOVED = auto()
    WORKFLOWS_MOVED = auto()

    @property
    def is_success(self) -> bool:
        return self in (Ending.PULL_REQUEST, Ending.PUSHED, Ending.ANSWERED)


class Facts(Struct, frozen=True, kw_only=True):
    """What is true of an issue or a pull request when an event is taken up."""

    label: Label | None = None
    verdict: Label | None = None  # the last triage, unless its record can no longer be trusted
    is_open: bool = True
    has_task: bool = False  # outlives `running`: reclassifying an issue does not stop its agent
    has_pull_request: bool = False  # an open one closes this issue
    is_invited: bool = False  # the helper was posted since `ready`, or is part of the triage
    is_held: bool = False  # a person set `blocked`
    is_exempt: bool = False  # `only-label` or `skip-label` keeps it out of triage
    obstacle: Refusal | None = None  # why no agent can ever push to this pull request


class Notice(Enum):
    """The events that carry no data."""

    DISCUSSED = auto()  # opened, edited, commented on or reviewed, or its pull request was dropped
    JUDGED = auto()
    SETTLED = auto()  # nothing else is left to do
    CLOSED = auto()
    SWEPT = auto()  # the scheduled run came by


class Announced(Struct, frozen=True):
    """A comment has announced this label, and a crash may have kept it from being set."""

    label: Label | None


class UnknownCommand(Struct, frozen=True):
    """A comment begins with `@shift:` and a word that is no command."""

    word: str


class CitedCommand(Struct, frozen=True):
    """A comment holds nothing but a command in backticks."""

    word: str


class MisplacedCommand(Struct, frozen=True):
    """A review, or a comment in one of its threads, begins with a command."""

    word: str


class ImproveContext(Struct, frozen=True, kw_only=True):
    """Someone commented `improve-context`."""

    is_allowed: bool = True
    is_by_writer: bool = True


class Resolve(Struct, frozen=True, kw_only=True):
    """Someone commented `resolve`."""

    is_allowed: bool = True
    is_exact: bool = True
    is_judged: bool = True  # the approved thread is the one that earned `ready`
    is_edited: bool = False  # approved text or code changed after the command
    is_answered: bool = False  # this very command was already accepted or refused
    resumes: bool = False  # the open task is this same work, and may not have reached its agent
    has_key: bool = True  # as far as the workflow says


class Cancel(Struct, frozen=True, kw_only=True):
    """Someone commented `cancel`."""

    is_allowed: bool = True
    is_answered: bool = False


class Linked(Struct, frozen=True):
    """A pull request that closes the issue was opened or merged."""

    address: str = ""


class TaskEnded(Struct, frozen=True):
    """The open task is over. `detail` is safe to post."""

    ending: Ending
    detail: str = ""
    commit: str = ""  # the commit pushed to a pull request
    answered: tuple[str, ...] = ()  # the keys of the feedback that the task dealt with
    leaves_open: bool = False  # other feedback, or a failed check, remains


Slip = UnknownCommand | CitedCommand | MisplacedCommand
Event = Notice | Announced | Slip | ImproveContext | Resolve | Cancel | Linked | TaskEnded


class Operation(Enum):
    """The effects that carry no data."""

    CONSOLIDATE = auto()
    TRIAGE = auto()  # its verdict comes back as Notice.JUDGED
    TRIAGE_AFRESH = auto()  # the same, even if the thread has not changed
    INVITE = auto()
    START_TASK = auto()


class SetLabel(Struct, frozen=True):
    """Leave this one state label, or none."""

    label: Label | None


class Explain(Struct, frozen=True):
    """Say how commands are written."""

    slip: Slip


class Refuse(Struct, frozen=True):
    """Say why a command does nothing."""

    refusal: Refusal


class EndTask(Struct, frozen=True):
    """Record that the open task is over, and say how."""

    outcome: TaskEnded


class Then(Struct, frozen=True):
    """Take up another event, with the facts as the earlier effects left them."""

    event: Event


Effect = Operation | SetLabel | Explain | Refuse | EndTask | Then
Effects = tuple[Effect, ...]

_TRIAGE = (Operation.TRIAGE, Then(Notice.SETTLED))


def transition(facts: Facts, event: Event) -> Effects:
    match event:
        case Notice():
            return _notice(facts, event)
        case Announced(label) if facts.is_open and not facts.is_held:
            return (SetLabel(None if facts.has_pull_request else label),)
        case UnknownCommand() | CitedCommand() | MisplacedCommand():
            return (Explain(event),)
        case Linked(address) if facts.has_task:
            return _end(facts, TaskEnded(Ending.PULL_REQUEST, address))
        case Linked():
            return (SetLabel(None),)
        case TaskEnded() if facts.has_task:
            return _end(facts, event)
        case ImproveContext():
            return _improve_context(facts, event)
        case Resolve():
            return _resolve(facts, event)
        case Cancel(is_answered=False):
            return _cancel(facts, event)
    return ()


def _notice(facts: Facts, notice: Notice) -> Effects:
    if not facts.is_open:
        # Closing does not stop an agent, so its task stays open until it ends.
        return (SetLabel(None),) if facts.label in (Label.READY, Label.RUNNING) else ()
    match notice:
        case Notice.DISCUSSED | Notice.SWEPT if facts.has_pull_request:
            return (SetLabel(None),)
        case Notice.DISCUSSED if facts.is_held:
            return (SetLabel(Label.BLOCKED),)
        case Notice.DISCUSSED if not facts.is_exempt:
            return _TRIAGE
        case Notice.JUDGED:
            return (SetLabel(facts.verdict),)
        case Notice.SETTLED if _awaits_invitation(facts):
            return (Operation.INVITE,)
        case Notice.SWEPT if facts.label is Label.RUNNING and not facts.has_task:
            return _leave_running(facts)
    return ()


def _improve_context(facts: Facts, command: ImproveContext) -> Effects:
    refusal = _first(
        {
            Refusal.NOT_WRITER_OR_AUTHOR: not command.is_allowed,
            Refusal.CLOSED: not facts.is_open,
            Refusal.EXEMPT: facts.is_exempt,
            Refusal.LINKED: facts.has_pull_request,
            Refusal.HELD: facts.is_held and not command.is_by_writer,
        }
    )
    return (Refuse(refusal),) if refusal else (Operation.CONSOLIDATE, *_TRIAGE)


def _resolve(facts: Facts, command: Resolve) -> Effects:
    refusal = _refusal(facts, command)
    if command.is_answered and (refusal or not command.resumes):
        return ()
    if refusal:
        return (Refuse(refusal),)
    if command.is_edited:
        return () if command.is_answered else (Operation.TRIAGE, Refuse(Refusal.EDITED))
    if command.resumes:
        return (Operation.START_TASK,)
    if not command.is_judged:
        return (Operation.TRIAGE_AFRESH, Then(Resolve()))
    return (Operation.START_TASK,) if facts.verdict is Label.READY else (Refuse(Refusal.NOT_READY),)


def _refusal(facts: Facts, command: Resolve) -> Refusal | None:
    is_running = facts.has_task or facts.label is Label.RUNNING
    of_the_command = {
        Refusal.NOT_A_WRITER: not command.is_allowed,
        Refusal.CLOSED: not facts.is_open,
        Refusal.EXEMPT: facts.is_exempt,
        Refusal.INEXACT: not command.is_exact,
    }
    of_the_state = {
        Refusal.LINKED: facts.has_pull_request,
        Refusal.RUNNING: is_running and not command.resumes,
        Refusal.HELD: facts.is_held,
        Refusal.NOT_READY: facts.label not in (Label.READY, Label.RUNNING),
        Refusal.NO_KEY: not command.has_key,
    }
    return _first(of_the_command) or facts.obstacle or _first(of_the_state)


def _cancel(facts: Facts, command: Cancel) -> Effects:
    if not command.is_allowed:
        return (Refuse(Refusal.NOT_A_WRITER),)
    return (
        _end(facts, TaskEnded(Ending.CANCELLED)) if facts.has_task else (Refuse(Refusal.NO_TASK),)
    )


def _end(facts: Facts, outcome: TaskEnded) -> Effects:
    if outcome.ending.is_success:
        remaining = facts.verdict if outcome.leaves_open and facts.is_open else None
        return (EndTask(outcome), SetLabel(remaining))
    if facts.label is Label.RUNNING:
        return (EndTask(outcome), *_leave_running(facts))
    return (EndTask(outcome), SetLabel(facts.label))


def _leave_running(facts: Facts) -> Effects:
    if facts.is_open and facts.verdict is None and not facts.is_exempt:
        return (Operation.TRIAGE,)
    return (SetLabel(facts.verdict if facts.is_open else None),)


def _awaits_invitation(facts: Facts) -> bool:
    is_ready = facts.label is facts.verdict is Label.READY
    return is_ready and not facts.is_invited and _refusal(facts, Resolve()) is None


def _first(refusals: dict[Refusal, bool]) -> Refusal | None:
    return next((refusal for refusal, applies in refusals.items() if applies), None)
