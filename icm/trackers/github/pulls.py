"""A GitHub pull request, read as a review that holds only what trusted people wrote."""

from collections.abc import Iterable, Iterator
from functools import cached_property, partial

from msgspec import Struct
from msgspec.structs import replace

from icm.errors import IcmError
from icm.text.secret_files import is_secret_file
from icm.trackers.closing import issues_closed_by
from icm.trackers.github.checks import Checks
from icm.trackers.github.client import tolerating
from icm.trackers.github.endings import TaskEnding, answered_keys, task_endings
from icm.trackers.github.issues import GitHubIssue
from icm.trackers.github.people import People
from icm.trackers.github.reports import agents_words, failure_in, is_unfinished
from icm.trackers.github.reviews import submitted_reviews, unresolved_threads
from icm.trackers.github.rewrites import without_rewrites
from icm.trackers.human import human_thread, one_line, plain_text, prose
from icm.trackers.markers import Command, is_icm_comment, parse_command
from icm.trackers.review import FailedCheck, Feedback, Review
from icm.trackers.thread import Comment, Thread

_MOST_ISSUES = 3
_LONGEST_DIFF = 60_000
_OWN_CHECK = "icm's check of the agent's commit"


class User(Struct, frozen=True):
    """An account, as REST and the events give it."""

    login: str = ""
    type: str = "User"

    @property
    def is_bot(self) -> bool:
        return self.type == "Bot" or self.login.endswith("[bot]")


class Repository(Struct, frozen=True):
    """The fields of a repository that icm reads."""

    full_name: str = ""
    default_branch: str = ""


class PullBranch(Struct, frozen=True):
    """One end of a pull request. A deleted fork has no `repo`."""

    ref: str = ""
    sha: str = ""
    repo: Repository | None = None


class PullRequest(Struct, frozen=True):
    """The fields of a pull request that icm reads."""

    number: int
    node_id: str = ""
    state: str = ""
    draft: bool = False
    body: str | None = None
    user: User | None = None
    base: PullBranch = PullBranch()
    head: PullBranch = PullBranch()
    merged: bool | None = None  # lists give only `merged_at`
    merged_at: str | None = None
    html_url: str = ""
    created_at: str = ""
    updated_at: str | None = None

    @property
    def is_merged(self) -> bool:
        return bool(self.merged or self.merged_at)

    @property
    def address(self) -> str:
        return self.html_url or f"#{self.number}"


class BotReport(Struct, frozen=True):
    """What the bot wrote about one of the agent's commits."""

    commit: str  # its id, or the start of that
    text: str


class _File(Struct):
    filename: str
    status: str = ""
    previous_filename: str | None = None
    patch: str = ""


class GitHubPull:
    """One pull request. Each part is fetched once, when it is first needed."""

    def __init__(self, issue: GitHubIssue) -> None:
        self._issue = issue
        self._github = issue.github
        self._path = f"/repos/{issue.project}/pulls/{issue.number}"

    @cached_property
    def details(self) -> PullRequest:
        return self._github.get(self._path, PullRequest)

    @cached_property
    def threads(self) -> list[Feedback]:
        """The unresolved review threads, with everyone's comments."""
        if not self._github.has_token:
            raise IcmError(
                f"{self._issue} is a pull request, and GitHub shows its reviews only to a token",
                "set GH_TOKEN, or run `gh auth login`",
            )
        return unresolved_threads(self._issue)

    @cached_property
    def reviews(self) -> list[tuple[str, Comment]]:
        return submitted_reviews(self._issue)

    def review(self, conversation: Thread, people: People) -> Review:
        """The whole review. `conversation` is the pull request's thread, as GitHub holds it."""
        said = self.discussion(conversation, people)
        head = self.details.head.sha
        checks = Checks(self._github, self._issue.project, head).failed()
        report = self.last_report(conversation, people)
        failure = failure_in(report.text)
        if failure and head.startswith(report.commit):
            checks.append(FailedCheck(_OWN_CHECK, partial(str, failure)))
            failure = ""
        return replace(
            said,
            issues=tuple(self._closed_issues(conversation.body, people)),
            checks=tuple(checks),
            earlier_failure=failure
            if self.details.draft or is_unfinished(conversation.body)
            else "",
        )

    def last_report(self, conversation: Thread, people: People) -> BotReport:
        """The report on the agent's last commit. Its text is empty if there is none."""
        for ending in reversed(task_endings(conversation, people)):
            if ending.pushed and ending.comment:
                return BotReport(ending.pushed, ending.comment.body)
        # The bot names a branch after its first commit.
        return BotReport(self.details.head.ref.rpartition("-")[2], self._first_report(people).body)

    def discussion(self, conversation: Thread, people: People) -> Review:
        """The review without its issues and checks."""
        asking = ("CHANGES_REQUESTED", "COMMENTED")
        written = [*self.threads, *(Feedback((c,)) for state, c in self.reviews if state in asking)]
        trusted = (_trusted_part(each, people) for each in written)
        feedback = tuple(each for each in trusted if each.comments)
        everything = [*conversation.comments, *(c for each in written for c in each.comments)]
        endings = task_endings(conversation, people)
        files = list(self._github.get_all(f"{self._path}/files", _File))
        return Review(
            conversation=self._trusted_conversation(conversation, everything, people),
            head=self.details.head.sha,
            paths=tuple(file.filename for file in files),
            diff=_diff(files, first={each.path for each in feedback}),
            feedback=feedback,
            answered=frozenset(answered_keys(conversation, people)),
            approvals={c.author: c.created_at for state, c in self.reviews if state == "APPROVED"},
            accounts=self._accounts(endings, people),
            lesson=endings[-1].lesson if endings else "",
            left_out=sum(_is_strangers(comment, people) for comment in everything),
        )

    def _first_report(self, people: People) -> Comment:
        """The description, if the bot wrote it."""
        is_bots = people.is_icm((self.details.user or User()).login)
        body = self.details.body if is_bots else ""
        return Comment(body=body or "", created_at=self.details.created_at)

    def _accounts(self, endings: list[TaskEnding], people: People) -> tuple[Comment, ...]:
        reports = [each.comment for each in endings if each.comment and not each.lesson]
        return _agents_part([self._first_report(people), *reports])

    def _trusted_conversation(
        self, conversation: Thread, everything: list[Comment], people: People
    ) -> Thread:
        """What reviewers wrote, with the bot's comments, whose questions they may answer."""
        comments = []
        for comment in conversation.comments:
            if _counts(comment, people):
                comments.append(replace(comment, is_bot=False))
            elif people.is_icm(comment.author) and is_icm_comment(comment.body):
                comments.append(comment)
        author = self.details.user or User()
        is_trusted = people.is_reviewer(author.login, is_bot=author.is_bot)
        body = conversation.body if is_trusted and not people.is_icm(author.login) else ""
        authors = {comment.author for comment in everything if not comment.is_bot}
        writers = frozenset(filter(people.may_write, authors | ({author.login} if body else set())))
        return replace(conversation, body=body, comments=tuple(comments), maintainers=writers)

    def _closed_issues(self, body: str, people: People) -> Iterator[Thread]:
        for number in issues_closed_by(body, self._issue.project)[:_MOST_ISSUES]:
            issue = self._issue.sibling(number)
            with tolerating(404, 410):
                if not (thread := issue.thread()).is_pull_request:
                    approved = self._as_approved(issue, thread, people)
                    yield human_thread(people.with_maintainers(approved))

    def _as_approved(self, issue: GitHubIssue, thread: Thread, people: People) -> Thread:
        """The issue without what strangers added or rewrote once its work had begun."""
        begun = self.details.created_at
        earlier = [comment for comment in thread.comments if comment.created_at <= begun]
        for index, comment in reversed(list(enumerate(earlier))):
            invocation = parse_command(comment.body)
            if invocation and invocation.command is Command.RESOLVE and _counts(comment, people):
                begun = comment.created_at
                del earlier[index:]
                break
        later = (c for c in thread.comments[len(earlier) :] if _counts(c, people))
        approved = replace(thread, comments=(*earlier, *later))
        may_be_rewritten = any(c.updated_at > begun and not _counts(c, people) for c in earlier)
        if thread.updated_at > begun and not people.is_reviewer(thread.author, is_bot=False):
            may_be_rewritten = True
        return (
            without_rewrites(issue, approved, people, since=begun) if may_be_rewritten else approved
        )


def _counts(comment: Comment, people: People) -> bool:
    if comment.is_minimized or is_icm_comment(comment.body):
        return False
    return people.is_reviewer(comment.author, is_bot=comment.is_bot)


def _is_strangers(comment: Comment, people: People) -> bool:
    is_shown = bool(comment.body) and not (comment.is_minimized or people.is_icm(comment.author))
    return is_shown and not people.is_reviewer(comment.author, is_bot=comment.is_bot)


def _trusted_part(feedback: Feedback, people: People) -> Feedback:
    cleaned = (
        replace(comment, body=prose(comment.body), author=one_line(comment.author))
        for comment in feedback.comments
        if _counts(comment, people)
    )
    replies = (c for c in feedback.comments if people.is_icm(c.author) and is_icm_comment(c.body))
    return replace(
        feedback,
        comments=tuple(comment for comment in cleaned if comment.body),
        replies=_agents_part(replies),
        code="" if is_secret_file(feedback.path) else plain_text(feedback.code),
    )


def _agents_part(comments: Iterable[Comment]) -> tuple[Comment, ...]:
    """The agent's own words in those of the bot's comments that are on show and hold any."""
    said = (replace(c, author="the agent", body=agents_words(c.body)) for c in comments)
    return tuple(comment for comment in said if comment.body and not comment.is_minimized)


def _diff(files: list[_File], first: set[str]) -> str:
    """The diff, with the files in `first` first. Files beyond the limit are only named."""
    room, parts = _LONGEST_DIFF, []
    for file in sorted(files, key=lambda file: file.filename not in first):
        origin = f", from {file.previous_filename}" if file.previous_filename else ""
        patch = file.patch
        if not patch or len(patch) > room or is_secret_file(file.filename):
            patch = "[not shown]"
        room -= len(patch)
        parts.append(f"--- {file.filename} ({file.status}{origin})\n{patch}")
    return plain_text("\n".join(parts))
