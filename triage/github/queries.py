"""What only GraphQL can tell about an issue, or do to a pull request."""

from msgspec import Struct, field

from icm.trackers.github.issues import GitHubIssue
from icm.trackers.github.pulls import PullRequest, User
from icm.trackers.github.reviews import Actor

LINKED_PULL_REQUESTS = """
query($owner: String!, $name: String!, $number: Int!) {
  repository(owner: $owner, name: $name) {
    issue(number: $number) {
      closedByPullRequestsReferences(first: 100, includeClosedPrs: false) {
        nodes { number state url author { login __typename } }
      }
    }
  }
}
"""
COMMENT_EDITS = """
query($owner: String!, $name: String!, $number: Int!) {
  repository(owner: $owner, name: $name) {
    %s(number: $number) { comments(last: 100) { nodes { fullDatabaseId lastEditedAt } } }
  }
}
"""
TO_DRAFT = """
mutation($id: ID!) { convertPullRequestToDraft(input: {pullRequestId: $id}) { clientMutationId } }
"""
TO_READY = """
mutation($id: ID!) {
  markPullRequestReadyForReview(input: {pullRequestId: $id}) { clientMutationId }
}
"""


class _Link(Struct):
    number: int = 0
    state: str = "OPEN"
    url: str = ""
    author: Actor | None = None


class _Edit(Struct):
    id: str | None = field(name="fullDatabaseId")
    at: str | None = field(name="lastEditedAt")


def linked_pull_requests(issue: GitHubIssue) -> list[PullRequest]:
    """The open pull requests that close the issue, by a keyword or a link in the sidebar."""
    nodes = _nodes(issue, LINKED_PULL_REQUESTS, "issue.closedByPullRequestsReferences")
    return [
        PullRequest(link.number, html_url=link.url, user=User(link.author.login, link.author.type))
        for link in issue.github.convert(nodes, list[_Link])
        if link.state == "OPEN" and link.author
    ]


def unedited_comments(issue: GitHubIssue, *, is_pull_request: bool) -> set[str]:
    """The ids of the unedited comments among the last hundred."""
    kind = "pullRequest" if is_pull_request else "issue"
    nodes = _nodes(issue, COMMENT_EDITS % kind, f"{kind}.comments")
    edits = issue.github.convert(nodes, list[_Edit])
    return {edit.id for edit in edits if edit.id and not edit.at}


def _nodes(issue: GitHubIssue, query: str, connection: str) -> list[object]:
    answer = issue.query(query, f"{connection}.nodes")
    return list(filter(None, issue.github.convert(answer or [], list)))
