"""A GitHub issue, read as a thread and commented on."""

import sys
from collections.abc import Iterator
from typing import Any

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from icm.trackers.accounts import is_github_automation, is_maintainer, is_outsider
from icm.trackers.github.client import GitHub
from icm.trackers.http import HttpError
from icm.trackers.thread import Comment, Thread, within_limits

DELETED_ACCOUNT = "ghost"

_MINIMIZED = """
query($ids: [ID!]!) { nodes(ids: $ids) { ... on IssueComment { id isMinimized } } }
"""
_DISCUSSION = """
query($owner: String!, $name: String!, $number: Int!) {
  repository(owner: $owner, name: $name) { discussion(number: $number) { id } }
}
"""


class _User(Struct):
    login: str
    type: str = ""


class _Label(Struct):
    name: str


class _Post(Struct, kw_only=True):
    body: str | None = None
    user: _User | None = None
    author_association: str | None = None
    html_url: str = ""

    @property
    def account(self) -> _User:
        return self.user or _User(DELETED_ACCOUNT)


class _Comment(_Post):
    id: int = 0
    node_id: str = ""
    created_at: str = ""
    updated_at: str = ""
    minimized: dict[str, Any] | bool | UnsetType | None = UNSET


class _Issue(_Post):
    number: int
    title: str
    state: str = "open"
    locked: bool = False
    updated_at: str = ""
    labels: tuple[_Label | str, ...] = ()
    pull_request: dict[str, Any] | None = None


class GitHubIssue:
    """One issue, to read and to comment on."""

    max_comment_length = 65_536

    def __init__(self, github: GitHub, repository: str, number: int) -> None:
        self.github = github
        self.tracker = github.url
        self.project = repository
        self.number = number
        self.path = f"/repos/{repository}/issues/{number}"

    def __str__(self) -> str:
        return f"{self.project}#{self.number}"

    def sibling(self, number: int) -> "GitHubIssue":
        return GitHubIssue(self.github, self.project, number)

    def query(self, query: str, place: str, **variables: object) -> Any:
        """The field `repository.PLACE` of a query that takes `$owner`, `$name` and `$number`."""
        owner, _, name = self.project.partition("/")
        variables |= {"owner": owner, "name": name, "number": self.number}
        return self.github.field(query, variables, f"repository.{place}")

    def thread(self) -> Thread:
        """The whole thread, as GitHub holds it; `human_thread` filters it."""
        issue = self._fetch()
        comments = within_limits(self._comments(), issue.title + (issue.body or ""))
        maintainers = {c.author for c in comments if not (c.is_outsider or c.is_bot)}
        if is_maintainer(issue.author_association):
            maintainers.add(issue.account.login)
        return Thread(
            title=issue.title,
            body=issue.body or "",
            author=issue.account.login,
            comments=comments,
            maintainers=frozenset(maintainers),
            key=f"#{issue.number}",
            url=issue.html_url,
            labels=tuple(x if isinstance(x, str) else x.name for x in issue.labels),
            is_open=issue.state == "open",
            is_locked=issue.locked,
            is_pull_request=issue.pull_request is not None,
            updated_at=issue.updated_at,
        )

    def post_comment(self, markdown: str) -> Comment:
        """Post once, with no retry. An `HttpError` says whether it may have been posted."""
        answer = self.github.request("POST", f"{self.path}/comments", {"body": markdown})
        return _comment(self.github.convert(answer, _Comment))

    def as_stored(self, markdown: str) -> str:
        """How a comment with this text reads once it is posted."""
        return markdown

    def exists(self) -> bool:
        """Whether the issue exists. Raises if the token cannot see the repository at all."""
        try:
            self.github.request("GET", self.path)
        except HttpError as error:
            if error.status not in (404, 410):
                raise
            # GitHub also answers 404 for what the token may not read, and 410 when issues are off.
            self.github.request("GET", f"/repos/{self.project}/issues?per_page=1")
            return self._is_discussion()
        return True

    def _is_discussion(self) -> bool:
        """Discussions take their numbers from the same sequence, and only GraphQL sees them."""
        if not self.github.get(f"/repos/{self.project}", dict).get("has_discussions"):
            return False
        try:
            self.query(_DISCUSSION, "discussion")
        except HttpError as error:
            if error.status != 404:
                raise
            return False
        return True

    def _fetch(self) -> _Issue:
        try:
            return self.github.get(self.path, _Issue)
        except HttpError as error:
            if error.status == 410:
                remedy = "it was deleted, or the repository has turned issues off"
                raise HttpError(f"issue {self} is gone", remedy, 410) from None
            if error.status == 404:
                remedy = "check the number and the repository; " + (
                    "the token must be able to read it" if self.github.has_token else error.remedy
                )
                raise HttpError(f"issue {self} was not found on GitHub", remedy, 404) from None
            raise

    def _comments(self) -> Iterator[Comment]:
        page: list[_Comment] = []
        for comment in self.github.get_all(f"{self.path}/comments", _Comment):
            page.append(comment)
            if len(page) == 100:
                yield from self._with_minimized(page)
                page = []
        yield from self._with_minimized(page)

    def _with_minimized(self, page: list[_Comment]) -> Iterator[Comment]:
        """Enterprise Server says which comments are minimised only through GraphQL."""
        unknown = [c.node_id for c in page if c.minimized is UNSET and c.node_id]
        hidden = set()
        if unknown and self.github.has_token and self.github.url.endswith("/api/v3"):
            try:
                nodes = self.github.graphql(_MINIMIZED, {"ids": unknown})["nodes"]
                hidden = {node["id"] for node in nodes if node and node["isMinimized"]}
            except HttpError as error:
                if error.may_have_happened and error.status != 501:
                    raise
                print(f"warning: minimised comments stay in: {error.message}", file=sys.stderr)
        return (_comment(replace(c, minimized=True) if c.node_id in hidden else c) for c in page)


def _comment(comment: _Comment) -> Comment:
    return Comment(
        body=comment.body or "",
        author=comment.account.login,
        is_bot=is_github_automation(comment.account.login, comment.account.type),
        is_outsider=is_outsider(comment.author_association),
        is_minimized=comment.minimized not in (UNSET, None, False),
        id=str(comment.id),
        url=comment.html_url,
        created_at=comment.created_at,
        updated_at=comment.updated_at,
    )
