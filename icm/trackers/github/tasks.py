"""An issue or a pull request as a task: all that an agent is told, and the code it is about."""

from icm.errors import IcmError
from icm.repository.open import commit_tree
from icm.repository.snapshot import Snapshot
from icm.settings import load_settings
from icm.trackers.github.attempts import with_attempts
from icm.trackers.github.issues import GitHubIssue
from icm.trackers.github.people import People
from icm.trackers.github.pulls import GitHubPull, PullBranch
from icm.trackers.review import Assignment


def read_task(issue: GitHubIssue, checkout: Snapshot) -> Assignment:
    thread = issue.thread()
    if not thread.is_pull_request:
        people = people_at(issue, checkout)
        return Assignment(with_attempts(issue, people.with_maintainers(thread), people), checkout)
    pull = GitHubPull(issue)
    base = base_of(checkout, pull.details.base)
    review = pull.review(thread, people_at(issue, base))
    return Assignment(review.as_thread(), base, review)


def people_at(issue: GitHubIssue, snapshot: Snapshot) -> People:
    return People(issue.github, issue.project, load_settings(snapshot.read).triage)


def base_of(checkout: Snapshot, base: PullBranch) -> Snapshot:
    """The base branch's snapshot: a pull request must not choose its own settings and rules."""
    if (git := checkout.git) and git.ask("branch", "--show-current") != base.ref:
        for name in (f"refs/remotes/origin/{base.ref}", f"refs/heads/{base.ref}", base.sha):
            if commit := git.commit(name):
                return commit_tree(git, commit)
        raise IcmError(
            f"the pull request's base, `{base.ref}`, is not in this clone",
            "fetch it (in GitHub Actions: `fetch-depth: 0`)",
        )
    return checkout
