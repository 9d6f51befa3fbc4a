"""What a new attempt at an issue is told of the earlier ones."""

from msgspec.structs import replace

from icm.trackers.github.client import tolerating
from icm.trackers.github.endings import task_endings
from icm.trackers.github.issues import GitHubIssue
from icm.trackers.github.people import People
from icm.trackers.github.pulls import GitHubPull
from icm.trackers.thread import Attachment, Comment, Thread, moment

_MOST_ATTEMPTS = 2
_LONGEST_DIFF = 12_000


def with_attempts(issue: GitHubIssue, thread: Thread, people: People, until: str = "") -> Thread:
    """The thread, with its last attempts attached. Nothing written after `until` is told."""
    endings = [each for each in task_endings(thread, people) if each.pull_request or each.lesson]
    told = (
        _dropped(GitHubIssue(issue.github, issue.project, each.pull_request), people, until)
        if each.pull_request
        else Attachment("earlier-attempt", each.lesson)
        for each in endings[-_MOST_ATTEMPTS:]
    )
    return replace(thread, attachments=tuple(filter(None, told)))


def _dropped(issue: GitHubIssue, people: People, until: str) -> Attachment | None:
    def is_told(comment: Comment) -> bool:
        return not until or moment(comment.updated_at) <= moment(until)

    pull = GitHubPull(issue)
    with tolerating(404, 410):
        if pull.details.state != "closed" or pull.details.is_merged:
            return None
        lines = ["It was closed without being merged."]
        if issue.github.has_token:
            review = pull.discussion(issue.thread(), people)
            for feedback in review.requests:
                if told := tuple(filter(is_told, feedback.comments)):
                    place = f"On {feedback.place}, " if feedback.path else ""
                    lines.append(place + replace(feedback, comments=told).text)
            lines.append(f"Its diff, which is not in your checkout:\n{review.diff[:_LONGEST_DIFF]}")
        return Attachment("earlier-attempt", "\n\n".join(lines), {"key": f"#{issue.number}"})
    return None
