"""How the earlier tasks of an issue or a pull request ended, by the bot's own comments."""

import re
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from icm.trackers.github.people import People
from icm.trackers.sealed import unseal
from icm.trackers.thread import Comment, Thread

_PULL_REQUEST = re.compile(r"(?:/pull/|^#)(\d+)$", re.MULTILINE)


class TaskEnding(Struct, frozen=True):
    """The fields of the bot's record that a bundle depends on."""

    ended: str = ""
    handed_over: bool = False
    lesson: str = ""
    pushed: str = ""
    # Read from the comment, and not from its record:
    pull_request: int = 0
    comment: Comment | None = None


class _Answers(Struct):
    answered: tuple[str, ...] = ()


def task_endings(thread: Thread, people: People) -> list[TaskEnding]:
    endings = []
    for comment in thread.comments:
        ending, is_sealed = unseal(comment.body, TaskEnding)
        if not (ending and ending.ended and is_sealed and people.is_icm(comment.author)):
            continue
        named = _PULL_REQUEST.search(comment.body.strip()) if ending.handed_over else None
        # No hidden text reaches an agent.
        lesson = ending.lesson if ending.lesson in comment.body else ""
        number = int(named[1]) if named else 0
        endings.append(replace(ending, lesson=lesson, pull_request=number, comment=comment))
    return endings


def answered_keys(thread: Thread, people: People) -> Iterator[str]:
    """The keys of the feedback that the bot has recorded as dealt with."""
    for comment in thread.comments:
        record, is_sealed = unseal(comment.body, _Answers)
        if record and is_sealed and people.is_icm(comment.author):
            yield from record.answered
