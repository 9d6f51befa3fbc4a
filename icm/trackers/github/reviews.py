"""A pull request's reviews and review threads. Only GraphQL knows which are resolved or hidden."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct, field

from icm.trackers.accounts import is_github_automation
from icm.trackers.github.client import GitHub
from icm.trackers.github.issues import DELETED_ACCOUNT, GitHubIssue
from icm.trackers.review import Feedback
from icm.trackers.thread import MAX_COMMENTS, Comment, thread_too_large, within_limits

_PAGE = "pageInfo { hasNextPage endCursor }"
_POST = "fullDatabaseId author { login __typename } body state isMinimized createdAt lastEditedAt"
_COMMENTS = f"{_PAGE} nodes {{ {_POST} publishedAt diffHunk pullRequestReview {{ submittedAt }} }}"
_OF_PULL_REQUEST = """
query($owner: String!, $name: String!, $number: Int!, $after: String) {
  repository(owner: $owner, name: $name) { pullRequest(number: $number) { %s } }
}
"""
THREADS = _OF_PULL_REQUEST % (
    f"reviewThreads(first: 100, after: $after) {{ {_PAGE} nodes {{ id isResolved isOutdated "
    f"path line originalLine startLine originalStartLine diffSide "
    f"comments(first: 100) {{ {_COMMENTS} }} }} }}"
)
REVIEWS = _OF_PULL_REQUEST % (
    f"reviews(first: 100, after: $after) {{ {_PAGE} nodes {{ {_POST} submittedAt }} }}"
)
MORE_COMMENTS = f"""
query($id: ID!, $after: String) {{
  node(id: $id) {{
    __typename
    ... on PullRequestReviewThread {{ comments(first: 100, after: $after) {{ {_COMMENTS} }} }}
  }}
}}
"""
_CODE_LINES = 6


class Actor(Struct):
    """An account as GraphQL names it."""

    login: str = DELETED_ACCOUNT
    type: str = field(name="__typename", default="User")

    @property
    def rest_login(self) -> str:
        """The login with the `[bot]` that GraphQL omits, since a person may have the bare name."""
        return f"{self.login.removesuffix('[bot]')}[bot]" if self.type == "Bot" else self.login


class _Review(Struct, rename="camel"):
    submitted_at: str | None = None


class _Post(Struct, rename="camel"):
    full_database_id: str | int | None = None
    author: Actor | None = None
    body: str = ""
    state: str = ""
    is_minimized: bool = False
    created_at: str = ""
    published_at: str | None = None
    submitted_at: str | None = None
    last_edited_at: str | None = None
    diff_hunk: str = ""
    pull_request_review: _Review | None = None

    def comment(self) -> Comment:
        author = self.author or Actor()
        # A comment and the review that it came with can be stamped a second apart.
        shown_at = (
            (self.pull_request_review or self).submitted_at or self.published_at or self.created_at
        )
        return Comment(
            body=self.body,
            author=author.rest_login,
            is_bot=is_github_automation(author.login, author.type),
            is_minimized=self.is_minimized,
            id=str(self.full_database_id),
            created_at=shown_at,
            updated_at=max(shown_at, self.last_edited_at or ""),
        )


class _PageInfo(Struct, rename="camel"):
    has_next_page: bool = False
    end_cursor: str | None = None


class _Page(Struct, rename="camel"):
    nodes: list[Any] = []
    page_info: _PageInfo = field(default_factory=_PageInfo)


class _Thread(Struct, rename="camel"):
    id: str
    comments: _Page
    is_resolved: bool = False
    is_outdated: bool = False
    path: str = ""
    line: int | None = None
    original_line: int | None = None
    start_line: int | None = None
    original_start_line: int | None = None
    diff_side: str = "RIGHT"

    @property
    def span(self) -> int:
        """How many lines were commented on."""
        if self.original_start_line and self.original_line:
            return self.original_line - self.original_start_line + 1
        return self.line - self.start_line + 1 if self.line and self.start_line else 1

    def code(self, hunk: str) -> str:
        """The end of the hunk, with every line that was commented on."""
        lines = hunk.splitlines()
        other_side = ("+" if self.diff_side == "LEFT" else "-", "\\")
        own = [index for index, line in enumerate(lines) if not line.startswith(other_side)]
        start = min([*own[-self.span :], max(0, len(lines) - _CODE_LINES)])
        return "\n".join(lines[start:])


def unresolved_threads(pull: GitHubIssue) -> list[Feedback]:
    """The unresolved review threads, with everyone's comments as they were written."""
    github, threads = pull.github, []
    for thread in github.convert(_nodes(pull, THREADS, "reviewThreads"), list[_Thread]):
        posts = [] if thread.is_resolved else _posts(github, thread)
        if posts:
            threads.append(
                Feedback(
                    tuple(post.comment() for post in posts),
                    reply_to=str(posts[0].full_database_id),
                    path=thread.path,
                    line=thread.line or thread.original_line,
                    span=thread.span,
                    code=thread.code(posts[0].diff_hunk),
                    is_outdated=thread.is_outdated,
                )
            )
    within_limits(comment for thread in threads for comment in thread.comments)
    return threads


def submitted_reviews(pull: GitHubIssue) -> list[tuple[str, Comment]]:
    """The state and the text of each review, oldest first."""
    posts = pull.github.convert(_nodes(pull, REVIEWS, "reviews"), list[_Post])
    return [(post.state, post.comment()) for post in posts if post.state != "PENDING"]


def _nodes(pull: GitHubIssue, query: str, connection: str) -> list[Any]:
    return _all_pages(
        pull.github, lambda after: pull.query(query, f"pullRequest.{connection}", after=after)
    )


def _posts(github: GitHub, thread: _Thread) -> list[_Post]:
    """A thread's published comments. Its first page of them came with the thread."""

    def fetch(after: str | None) -> object:
        return github.field(MORE_COMMENTS, {"id": thread.id, "after": after}, "node.comments")

    posts = github.convert(_all_pages(github, fetch, thread.comments), list[_Post])
    return [post for post in posts if post.state != "PENDING"]


def _all_pages(
    github: GitHub, fetch: Callable[[str | None], object], first: _Page | None = None
) -> list[Any]:
    """A connection's nodes. `fetch` gives the page after a cursor."""
    page = first or github.convert(fetch(None) or {}, _Page)
    nodes = list(page.nodes)
    while page.page_info.has_next_page and page.nodes:
        if len(nodes) > MAX_COMMENTS:
            raise thread_too_large()
        page = github.convert(fetch(page.page_info.end_cursor) or {}, _Page)
        nodes += page.nodes
    return list(filter(None, nodes))
