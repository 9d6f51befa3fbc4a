"""An issue with its discussion, the same whichever tracker it came from."""

from collections.abc import Iterable
from datetime import UTC, datetime

from msgspec import Struct

from icm.errors import IcmError

MAX_COMMENTS = 5_000
MAX_CHARACTERS = 10_000_000


class Comment(Struct, frozen=True, kw_only=True):
    """One comment. Times are ISO 8601, and a field that the source lacks is empty."""

    body: str
    author: str = ""
    is_bot: bool = False
    is_outsider: bool = False  # the tracker shows no role in the project for its author
    is_minimized: bool = False
    is_guidance: bool = False  # its text came after `improve-context`
    id: str = ""
    url: str = ""
    created_at: str = ""
    updated_at: str = ""
    answers: tuple[str, ...] = ()  # the triage's questions that it replies to

    @property
    def questions(self) -> "list[Attachment]":
        """The bot's questions, as the attachment that precedes this comment in a bundle."""
        about = {"asked-by": "the triage bot", "answered-by": "the next comment"}
        return [Attachment("question", "\n".join(self.answers), about)] if self.answers else []


class Attachment(Struct, frozen=True):
    """Clean text that goes with a task and is no part of its discussion, such as a diff."""

    kind: str
    text: str
    attributes: dict[str, str] = {}


class Thread(Struct, frozen=True, kw_only=True):
    """An issue or a pull request's conversation, in Markdown, with the oldest comment first."""

    title: str
    body: str = ""
    author: str = ""
    comments: tuple[Comment, ...] = ()
    maintainers: frozenset[str] = frozenset()  # those of its authors known to maintain the project
    key: str = ""  # `#42` or `PROJ-42`
    url: str = ""
    labels: tuple[str, ...] = ()
    is_open: bool = True
    is_locked: bool = False
    is_pull_request: bool = False
    updated_at: str = ""
    attachments: tuple[Attachment, ...] = ()
    paths: tuple[str, ...] = ()  # the files that a pull request changes

    @property
    def text(self) -> str:
        """The title, the body and each comment, for searching."""
        texts = (self.title, self.body, *(comment.body for comment in self.comments))
        return "\n\n".join(filter(None, texts))

    def byline(self, author: str) -> dict[str, str]:
        """The attributes that name an author in a bundle."""
        return {"author": author, "role": "maintainer" if author in self.maintainers else ""}

    def is_passer_by(self, comment: Comment) -> bool:
        """Whether a comment is by neither the thread's author nor one of the team."""
        return comment.is_outsider and comment.author not in (self.author, *self.maintainers)


def moment(timestamp: str | None) -> datetime:
    """A tracker's timestamp in UTC, or the present if it gave none."""
    return datetime.fromisoformat(timestamp).astimezone(UTC) if timestamp else datetime.now(UTC)


def within_limits(comments: Iterable[Comment], opening: str = "") -> tuple[Comment, ...]:
    """Collect a thread's comments, and stop fetching them as soon as there are too many."""
    collected: list[Comment] = []
    size = len(opening)
    for comment in comments:
        collected.append(comment)
        size += len(comment.body)
        if len(collected) > MAX_COMMENTS or size > MAX_CHARACTERS:
            raise thread_too_large()
    if size > MAX_CHARACTERS:
        raise thread_too_large()
    return tuple(collected)


def thread_too_large() -> IcmError:
    return IcmError(
        f"the thread is over icm's limit of {MAX_COMMENTS:,} comments "
        f"or {MAX_CHARACTERS:,} characters",
        "open a new issue that sums up the task",
    )
