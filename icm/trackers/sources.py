"""The task that a command was pointed at: a file, an issue on a tracker, or a pull request."""

from pathlib import Path

from icm.errors import IcmError
from icm.repository.snapshot import Snapshot
from icm.settings import Settings
from icm.trackers.files import read_thread
from icm.trackers.review import Assignment


def load_task(
    issue: str | None, issue_file: str | Path | None, snapshot: Snapshot, settings: Settings
) -> Assignment:
    """The whole thread of a command's ISSUE or `--issue-file`; `human_thread` filters it."""
    if issue and issue_file:
        raise IcmError("both an issue and --issue-file were given", "give one of them")
    if issue_file or issue == "-":
        return Assignment(read_thread(issue_file or "-"), snapshot)
    if not issue:
        raise IcmError("no issue was given", "name one, such as `42`, or pass --issue-file")
    # The HTTP stack, which a file does not need.
    from icm.trackers.github.issues import GitHubIssue
    from icm.trackers.github.tasks import read_task
    from icm.trackers.issues import Trackers

    opened = Trackers(snapshot.root, settings).open(issue)
    if isinstance(opened, GitHubIssue):
        return read_task(opened, snapshot)
    return Assignment(opened.thread(), snapshot)
