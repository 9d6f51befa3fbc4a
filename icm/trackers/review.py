"""A pull request under review: what is still asked of it, and how that reads in a bundle."""

from collections.abc import Callable, Iterable, Iterator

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
    span: int = 1  # how many lines were commented on, up to `line`
    replies: tuple[Comment, ...] = ()  # the agent's earlier answers
    code: str = ""  # the lines of the diff that were commented on
    is_outdated: bool = False

    @property
    def key(self) -> str:
        """A hash of the comments, so a new or edited one opens answered feedback again."""
        return digest([(comment.id, comment.body) for comment in self.comments])[:10]

    @property
    def place(self) -> str:
        if self.line and self.span > 1:
            return f"{self.path}:{self.line - self.span + 1}-{self.line}"
        return f"{self.path}:{self.line}" if self.line else self.path

    @property
    def text(self) -> str:
        said = sorted((*self.comments, *self.replies), key=lambda comment: comment.created_at)
        return "\n\n".join(f"{comment.author}: {comment.body}" for comment in said)


class FailedCheck(Struct, frozen=True):
    """A check that failed."""

    name: str
    read_log: Callable[[], str] = str
    finished_at: str = ""

    @property
    def log(self) -> str:
        """A masked excerpt of the output, or "" if that is unreadable. It may cost a download."""
        return self.read_log()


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
    approvals: dict[str, str] = {}  # when each reviewer last approved
    accounts: tuple[Comment, ...] = ()  # what the agent said of its earlier tasks
    earlier_failure: str = ""  # why an earlier commit made this a draft
    lesson: str = ""  # why the last task pushed nothing
    left_out: int = 0  # how many comments came from people who are not trusted

    @property
    def open_feedback(self) -> list[Feedback]:
        return list(filter(self.unanswered, self.feedback))

    @property
    def threads(self) -> list[Feedback]:
        """The open review threads, which the bundle numbers from 1."""
        return [each for each in self.open_feedback if each.reply_to]

    @property
    def requests(self) -> list[Feedback]:
        """The open feedback, and each comment in the conversation that no task has had."""
        said = (Feedback((c,)) for c in human_thread(self.conversation).comments)
        return [*self.open_feedback, *filter(self.unanswered, said)]

    def unanswered(self, feedback: Feedback) -> tuple[Comment, ...]:
        """The comments that no task has dealt with, less those whose authors then approved."""
        comments = feedback.comments
        for count in range(len(comments) if self.answered else 0, 0, -1):
            if Feedback(comments[:count]).key in self.answered:
                comments = comments[count:]
                break
        return tuple(c for c in comments if not self._has_lapsed(c, feedback.comments[0].author))

    def _has_lapsed(self, comment: Comment, opener: str) -> bool:
        """Whether an approval followed. The author's replies lapse with the thread's opener's."""
        reviewer = opener if comment.author == self.conversation.author else comment.author
        return self.approvals.get(reviewer, "") > comment.created_at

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

        feedback = (
            replace(each, comments=earlier(each.comments), replies=earlier(each.replies))
            for each in self.feedback
        )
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
            about = {"key": issue.key, **issue.byline(issue.author)}
            yield Attachment("issue", f"{issue.title}\n\n{issue.body}".strip(), about)
            for comment in issue.comments:
                yield from comment.questions
                yield Attachment("issue-comment", comment.body, issue.byline(comment.author))
        yield Attachment("diff", self.diff, {"head": self.head})
        for account in self._answered_accounts():
            yield Attachment("earlier-reply", account.body, {"author": account.author})
        for review in (each for each in self.open_feedback if not each.reply_to):
            yield Attachment("review", review.text, self._roles(review))
        for number, thread in enumerate(self.threads, 1):
            about = {"id": f"T{number}", "at": thread.place, **self._roles(thread)}
            if thread.is_outdated:
                about["note"] = "these lines have changed since"
            yield Attachment("review-thread", f"{thread.code}\n\n{thread.text}".strip(), about)
        if self.lesson:
            yield Attachment("earlier-attempt", self.lesson)
        for check in self.checks:
            yield Attachment("failed-check", check.log or "No output.", {"name": check.name})
        if self.earlier_failure:
            about = {"note": "an earlier commit failed so, and made this a draft"}
            yield Attachment("failed-check", self.earlier_failure, about)

    def _answered_accounts(self) -> list[Comment]:
        """The agent's last account before each open comment or review, which may answer it."""
        found: list[Comment] = []
        for request in (each for each in self.requests if not each.reply_to):
            before = [a for a in self.accounts if a.created_at <= request.comments[0].created_at]
            found += before[-1:]
        return [account for account in self.accounts if account in found]

    def _roles(self, feedback: Feedback) -> dict[str, str]:
        authors = {comment.author for comment in feedback.comments}
        return {"maintainers": ", ".join(sorted(authors & self.conversation.maintainers))}


class Assignment(Struct, frozen=True):
    """A thread, and the snapshot whose context goes with it: for a pull request, its base."""

    thread: Thread
    snapshot: Snapshot
    review: Review | None = None
