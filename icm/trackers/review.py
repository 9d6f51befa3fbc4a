"""A pull request under review: what is still asked of it, and how that reads in a bundle."""

from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from icm.repository.snapshot import Snapshot
from icm.trackers.human import human_thread, is_human
from icm.trackers.sealed import digest
from icm.trackers.thread import Attachment, Comment, Thread, moment


class Feedback(Struct, frozen=True):
    """A review thread, or a review's own text. It holds only trusted people's clean words."""

    comments: tuple[Comment, ...]
    reply_to: str = ""  # the id of a thread's first comment
    path: str = ""
    line: int | None = None
    code: str = ""  # the lines of the diff that were commented on
    is_outdated: bool = False

    @property
    def key(self) -> str:
        """A hash of the comments, so a new or edited one opens answered feedback again."""
        return digest([(comment.id, comment.body) for comment in self.comments])[:10]

    @property
    def place(self) -> str:
        return f"{self.path}:{self.line}" if self.line else self.path

    @property
    def text(self) -> str:
        return "\n\n".join(f"{comment.author}: {comment.body}" for comment in self.comments)


class FailedCheck(Struct, frozen=True):
    """A check that failed. `log` is a masked excerpt of its output, or empty if unreadable."""

    name: str
    log: str = ""
    finished_at: str = ""


class Review(Struct, frozen=True, kw_only=True):
    """All that an agent may be told of a pull request."""

    conversation: Thread  # less the comments of people who are not trusted
    head: str
    paths: tuple[str, ...] = ()
    diff: str = ""
    issues: tuple[Thread, ...] = ()  # the issues that it closes, already clean
    feedback: tuple[Feedback, ...] = ()  # not resolved, but perhaps answered
    checks: tuple[FailedCheck, ...] = ()
    answered: frozenset[str] = frozenset()  # the keys of what earlier tasks dealt with
    lesson: str = ""  # why the last task pushed nothing
    left_out: int = 0  # how many comments came from people who are not trusted

    @property
    def open_feedback(self) -> list[Feedback]:
        return [each for each in self.feedback if each.key not in self.answered]

    @property
    def threads(self) -> list[Feedback]:
        """The open review threads, which the bundle numbers from 1."""
        return [each for each in self.open_feedback if each.reply_to]

    @property
    def requests(self) -> list[Feedback]:
        """The open feedback, and each comment in the conversation that no task has had."""
        said = (Feedback((c,)) for c in human_thread(self.conversation).comments)
        return [*self.open_feedback, *(each for each in said if each.key not in self.answered)]

    @property
    def fingerprint(self) -> str:
        """A hash of the commit, the words that a model would read and the failed checks' names."""
        opening = human_thread(replace(self.conversation, comments=()))
        return digest(
            self.head,
            [thread.text for thread in (opening, *self.issues)],
            [each.key for each in self.requests],
            [check.name for check in self.checks],
        )

    def until(self, time: str) -> "Review":
        """The review as it was at `time`, without later comments and failures."""

        def was_there(at: str) -> bool:
            return not at or moment(at) <= moment(time)

        def earlier(comments: Iterable[Comment]) -> tuple[Comment, ...]:
            return tuple(comment for comment in comments if was_there(comment.created_at))

        feedback = (replace(each, comments=earlier(each.comments)) for each in self.feedback)
        return replace(
            self,
            issues=tuple(replace(each, comments=earlier(each.comments)) for each in self.issues),
            feedback=tuple(each for each in feedback if each.comments),
            checks=tuple(check for check in self.checks if was_there(check.finished_at)),
        )

    def as_thread(self) -> Thread:
        """The review as a thread with attachments, from which the bundle is built."""
        wanted = {comment.id for each in self.requests for comment in each.comments}
        comments = (c for c in self.conversation.comments if c.id in wanted or not is_human(c))
        attachments = tuple(self._attachments())
        return replace(
            self.conversation, comments=tuple(comments), attachments=attachments, paths=self.paths
        )

    def _attachments(self) -> Iterator[Attachment]:
        for issue in self.issues:
            yield Attachment("issue", f"{issue.title}\n\n{issue.body}".strip(), {"key": issue.key})
            for comment in issue.comments:
                yield from comment.questions
                yield Attachment("issue-comment", comment.body, {"author": comment.author})
        yield Attachment("diff", self.diff, {"head": self.head})
        yield from (Attachment("review", f.text) for f in self.open_feedback if not f.reply_to)
        for number, thread in enumerate(self.threads, 1):
            about = {"id": f"T{number}", "at": thread.place}
            if thread.is_outdated:
                about["note"] = "these lines have changed since"
            yield Attachment("review-thread", f"{thread.code}\n\n{thread.text}".strip(), about)
        if self.lesson:
            yield Attachment("earlier-attempt", self.lesson)
        for check in self.checks:
            yield Attachment("failed-check", check.log or "No output.", {"name": check.name})


class Assignment(Struct, frozen=True):
    """A thread, and the snapshot whose context goes with it: for a pull request, its base."""

    thread: Thread
    snapshot: Snapshot
    review: Review | None = None
