"""What a new attempt at an issue is told of the earlier ones."""

from collections.abc import Iterator

from msgspec.structs import replace

from icm.trackers.github.client import NO_SUCH_QUERY, tolerating
from icm.trackers.github.endings import task_endings
from icm.trackers.github.issues import GitHubIssue
from icm.trackers.github.people import People
from icm.trackers.github.pulls import GitHubPull
from icm.trackers.review import Review
from icm.trackers.thread import Attachment, Thread, moment

_MOST_ATTEMPTS = 2
_LONGEST_DIFF = 12_000


def with_attempts(issue: GitHubIssue, thread: Thread, people: People, until: str = "") -> Thread:
    """The thread, with its last attempts attached. Nothing written after `until` is told."""
    endings = [each for each in task_endings(thread, people) if each.pull_request or each.lesson]
    attempts = []
    for ending in endings[-_MOST_ATTEMPTS:]:
        if not ending.pull_request:
            attempts.append(Attachment("earlier-attempt", ending.lesson))
        elif dropped := _dropped(issue.sibling(ending.pull_request), people, until):
            attempts.append(dropped)
    return replace(thread, attachments=tuple(attempts))


def _dropped(issue: GitHubIssue, people: People, until: str) -> Attachment | None:
    pull, lines = GitHubPull(issue), []
    with tolerating(410, *NO_SUCH_QUERY):
        if pull.details.state == "closed" and not pull.details.is_merged:
            lines.append("It was closed without being merged.")
            if issue.github.has_token:
                lines += _feedback_and_diff(pull.discussion(issue.thread(), people), until)
    about = {"key": f"#{issue.number}"}
    return Attachment("earlier-attempt", "\n\n".join(lines), about) if lines else None


def _feedback_and_diff(review: Review, until: str) -> Iterator[str]:
    for feedback in review.requests:
        told = [c for c in feedback.comments if not until or moment(c.updated_at) <= moment(until)]
        if told:
            place = f"On {feedback.place}, " if feedback.path else ""
            yield place + replace(feedback, comments=tuple(told)).text
    yield f"Its diff, which is not in your checkout:\n{review.diff[:_LONGEST_DIFF]}"
