"""Every call that the bot makes to GitHub."""

import logging
from collections.abc import Iterator
from datetime import datetime
from functools import cached_property
from itertools import islice
from urllib.parse import quote, urlencode

from msgspec.structs import replace

from icm.errors import IcmError
from icm.settings.triage import TriageSettings
from icm.trackers.closing import issues_closed_by
from icm.trackers.github.client import NO_SUCH_QUERY, GitHub, tolerating
from icm.trackers.github.issues import DELETED_ACCOUNT, GitHubIssue
from icm.trackers.github.people import People
from icm.trackers.github.pulls import GitHubPull, PullRequest, Repository, User
from icm.trackers.thread import Comment, Thread
from triage.catalogue import BRANCH_PREFIX, Label
from triage.comments import Voice
from triage.github import queries
from triage.github.payload import IssueEvent, IssuePayload, Named, WorkflowRun

log = logging.getLogger(__name__)

_MOST_RECENT_ISSUES = 100
_SECONDS_BETWEEN_REPLIES = 1  # as GitHub asks, once it has throttled a token


class Forge:
    """One repository on GitHub, as the bot's account."""

    def __init__(self, github: GitHub, repository: str, settings: TriageSettings) -> None:
        self.repository = repository
        self.bot_login = settings.bot_login
        self.people = People(github, repository, settings)
        self._github = github
        self._path = f"/repos/{repository}"

    def issue(self, number: int) -> GitHubIssue:
        return GitHubIssue(self._github, self.repository, number)

    def thread(self, number: int) -> Thread:
        """The thread. An `updated_at` that GitHub moved without an edit is put back."""
        thread = self.issue(number).thread()
        if any(
            self.people.is_icm(c.author) and c.updated_at > c.created_at for c in thread.comments
        ):
            with tolerating(*NO_SUCH_QUERY):
                intact = queries.unedited_comments(
                    self.issue(number), is_pull_request=thread.is_pull_request
                )
                comments = (_unedited(c) if c.id in intact else c for c in thread.comments)
                return replace(thread, comments=tuple(comments))
        return thread

    def check_access(self) -> None:
        """Raise if the token cannot see the repository, which GitHub also answers with 404."""
        self._github.request("GET", f"{self._path}/issues?per_page=1")

    def is_writer_or_agent(self, user: User | None) -> bool:
        """Whether this is a writer or an app, which only the repository's admins can install."""
        if user is None:
            return False
        return user.is_bot or self.people.is_icm(user.login) or self.people.may_write(user.login)

    def is_agents(self, pull: PullRequest) -> bool:
        """Whether icm opened the pull request. Other workflows share its account."""
        is_by_icm = pull.user is not None and self.people.is_icm(pull.user.login)
        return is_by_icm and pull.head.ref.startswith(BRANCH_PREFIX)

    def linked_pull_requests(self, number: int) -> dict[int, str]:
        """The address of each open pull request, by a writer or an agent, that closes the issue."""
        pulls = self._closing_pull_requests(number)
        return {pull.number: pull.address for pull in pulls if self.is_writer_or_agent(pull.user)}

    def pull_request(self, number: int) -> PullRequest | None:
        with tolerating(404):
            return GitHubPull(self.issue(number)).details
        return None

    @cached_property
    def default_branch(self) -> str:
        return self._github.get(self._path, Repository).default_branch

    def run(self, run_id: str) -> WorkflowRun:
        """A workflow run. One out of sight may still be going, so its task is left to time out."""
        with tolerating(403, 404):
            return self._github.get(f"{self._path}/actions/runs/{quote(run_id, '')}", WorkflowRun)
        return WorkflowRun()

    def last_labelling(self, number: int, label: Label) -> IssueEvent | None:
        """When the label was last added and by whom, if GitHub says."""
        with tolerating(404, 410):
            events = self._github.get_all(f"{self._path}/issues/{number}/events", IssueEvent)
            for event in reversed(list(events)):
                if event.event == "labeled" and event.label == Named(label):
                    return event
        return None

    def to_sweep(self, since: datetime) -> list[int]:
        """The running issues, and the recent ones, whose task may have lost its label."""
        running = self._issues(state="all", labels=Label.RUNNING)
        recent = self._issues(state="open", sort="updated", since=f"{since:%Y-%m-%dT%H:%M:%SZ}")
        return list(dict.fromkeys([*running, *islice(recent, _MOST_RECENT_ISSUES)]))

    def recently_closed_pull_requests(self) -> list[PullRequest]:
        query = urlencode({"state": "closed", "sort": "updated", "direction": "desc"})
        with tolerating(404):
            return self._github.get(f"{self._path}/pulls?{query}&per_page=100", list[PullRequest])
        return []

    def comment(self, number: int, body: str) -> Comment:
        comment = self.issue(number).post_comment(body)
        names_its_author = comment.author != DELETED_ACCOUNT
        if names_its_author and not self.people.is_icm(comment.author):
            raise IcmError(
                f"the token posts as {comment.author}, so icm cannot recognise its own comments",
                f'set `bot-login = "{comment.author}"` under [triage] in icm\'s settings',
            )
        log.info("#%s: posted a comment", number)
        return replace(_unedited(comment), body=body, author=self.bot_login)

    def add_label(self, number: int, label: Label) -> None:
        self._create_labels()
        path = f"{self._path}/issues/{number}/labels"
        self._github.request("POST", path, {"labels": [label]}, repeatable=True)

    def remove_label(self, number: int, label: Label) -> None:
        with tolerating(404):
            path = f"{self._path}/issues/{number}/labels/{quote(label, safe='')}"
            self._github.request("DELETE", path)

    def reply(self, number: int, first_comment: str, body: str) -> bool:
        """Reply in a review thread. Returns False if that has been deleted or takes no reply."""
        if self._github.was_throttled:
            self._github.sleep(_SECONDS_BETWEEN_REPLIES)
        with tolerating(404, 422):
            path = f"{self._path}/pulls/{number}/comments/{quote(first_comment, '')}/replies"
            self._github.request("POST", path, {"body": body})
            return True
        log.warning("#%s: GitHub takes no reply to comment %s", number, first_comment)
        return False

    def describe(self, number: int, body: str) -> None:
        self._github.request("PATCH", f"{self._path}/pulls/{number}", {"body": body})

    def open_pull_request(self, *, head: str, base: str, title: str, body: str, draft: bool) -> str:
        """The address of a new pull request, or of the one that an earlier attempt opened."""
        query = urlencode({"state": "open", "head": f"{self.repository.partition('/')[0]}:{head}"})
        for pull in self._github.get(f"{self._path}/pulls?{query}", list[PullRequest]):
            if pull.head.ref == head:
                return pull.address
        request = {"head": head, "base": base, "title": title, "body": body}
        if draft:
            with tolerating(422):  # some plans have no drafts
                return self._create_pull_request({**request, "draft": True})
        return self._create_pull_request(request)

    def set_draft(self, pull: PullRequest, *, is_draft: bool) -> None:
        """Make a pull request a draft or ready for review, where the plan and the token allow."""
        if pull.draft != is_draft:
            mutation = queries.TO_DRAFT if is_draft else queries.TO_READY
            with tolerating(403, *NO_SUCH_QUERY):
                self._github.graphql(mutation, {"id": pull.node_id})

    def _create_pull_request(self, request: object) -> str:
        answer = self._github.request("POST", f"{self._path}/pulls", request)
        return self._github.convert(answer, PullRequest).address

    def _closing_pull_requests(self, number: int) -> list[PullRequest]:
        with tolerating(*NO_SUCH_QUERY):
            return queries.linked_pull_requests(self.issue(number))
        return [
            pull
            for pull in self._github.get_all(f"{self._path}/pulls?state=open", PullRequest)
            if number in issues_closed_by(pull.body or "", self.repository)
            and pull.base.ref == self.default_branch
        ]

    def _create_labels(self) -> None:
        # Adding a label creates it too, only grey and unexplained, so a refusal is no loss.
        with tolerating(403, 404, 422):
            existing = {label.name for label in self._github.get_all(f"{self._path}/labels", Named)}
            for label in Label:
                if label not in existing:
                    details = {
                        "name": label,
                        "color": label.color,
                        "description": Voice("en").describe(label),
                    }
                    self._github.request("POST", f"{self._path}/labels", details, repeatable=True)

    def _issues(self, **query: str) -> Iterator[int]:
        """The matching numbers. Others' pull requests count only in a query by label."""
        for issue in self._github.get_all(f"{self._path}/issues?{urlencode(query)}", IssuePayload):
            is_icms = issue.user is not None and self.people.is_icm(issue.user.login)
            if not issue.pull_request or is_icms or "labels" in query:
                yield issue.number


class DryForge(Forge):
    """Reads GitHub, and prints what it would write."""

    def comment(self, number: int, body: str) -> Comment:
        print(f"#{number}: would comment:")
        for line in body.splitlines()[3:]:
            print(f"  | {line}")
        return Comment(body=body, author=self.bot_login)

    def add_label(self, number: int, label: Label) -> None:
        print(f"#{number}: would add {label}")

    def remove_label(self, number: int, label: Label) -> None:
        print(f"#{number}: would remove {label}")

    def describe(self, number: int, body: str) -> None:
        print(f"#{number}: would take the failure out of the description")


def _unedited(comment: Comment) -> Comment:
    return replace(comment, updated_at=comment.created_at)
