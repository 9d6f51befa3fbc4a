"""What the bot's comments record. `icm.trackers.sealed` hides it in them and reads it back."""

from msgspec import Struct

from icm.trackers.sealed import digest
from icm.trackers.thread import Thread
from triage.catalogue import Label
from triage.classify.verdict import Classifier, Consolidation


class Judgement(Struct, frozen=True, omit_defaults=True):
    """A round of triage. A pull request of which nothing is asked has no label."""

    label: Label | None
    thread: str  # the fingerprint of what was judged
    questions: tuple[str, ...] = ()
    head: str = ""  # a pull request's commit
    opening: str = ""  # the fingerprint of the title and the body alone
    by: Classifier = "gemini"  # a record that does not say counts as a model's
    blocking: tuple[str, ...] = ()  # the keys of a pull request's requests for protected changes


class Task(Struct, frozen=True, omit_defaults=True):
    """One hand-over to an agent."""

    id: str
    thread: str = ""  # the fingerprint of what was approved
    title: str = ""
    commit: str = ""  # where the agent starts
    run: str = ""  # the workflow run that does the work, if one does
    url: str = ""  # empty until the agent has confirmed that it has the task
    # Only on a pull request:
    base: str = ""  # the commit whose settings and context apply
    feedback: tuple[str, ...] = ()  # the key of each request that the agent is given, threads first
    threads: tuple[str, ...] = ()  # the first comment of each review thread, in the bundle's order


class CommentRecord(Struct, frozen=True, omit_defaults=True):
    """One comment's hidden state. Any change but a new optional field needs a new version."""

    issue: int
    cause: str  # the event that led to the comment
    step: str  # with `cause`, names the comment, so that a replay does not post it again
    judgement: Judgement | None = None
    consolidation: Consolidation | None = None
    task: Task | None = None
    ended: str = ""  # a task's id
    handed_over: bool = False  # that task ended in a pull request, or in a commit on one
    lesson: str = ""  # why it came to nothing, for the next attempt
    pushed: str = ""  # its commit on a pull request
    answered: tuple[str, ...] = ()  # the keys of the feedback that is now dealt with
    leaves_open: bool = False  # the task succeeded, and the pull request still asks for more


def opening_of(thread: Thread) -> str:
    return digest(thread.title, thread.body)


def fingerprint(thread: Thread) -> str:
    """A hash of the people's words that a model would read."""
    comments = [(comment.author, comment.body) for comment in thread.comments]
    return digest(thread.title, thread.body, comments)
