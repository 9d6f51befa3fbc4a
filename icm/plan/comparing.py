"""The files of an issue's posted plan, against those that a change touches."""

import re
from itertools import filterfalse

from icm.context.documents import parse_document
from icm.context.plans import affected_files, plain_path
from icm.errors import IcmError
from icm.lint.changes.change import Change
from icm.lint.incidents.pull_request import current_pull_request
from icm.lint.report import PlanComparison
from icm.repository.members import Members
from icm.text.refs import KEY, classify_ref, issue_in
from icm.trackers.issues import Trackers
from icm.trackers.jira.client import configured_site
from icm.trackers.markers import Marker, marker_of

_MOST_ISSUES = 3


def compare_plans(change: Change) -> tuple[list[PlanComparison], list[str]]:
    """A comparison for each of the change's issues that has a plan, and notes on them."""
    trackers = Trackers(change.after.snapshot.root, change.after.settings)
    found, notes = [], []
    for ref in _issues(change)[:_MOST_ISSUES]:
        try:
            comments = trackers.open(ref).thread().comments
        except IcmError as error:
            notes.append(f"no plan could be read from {ref}: {error.message}")
            continue
        shown = [c for c in comments if not (c.is_minimized or c.is_outsider)]
        plans = [comment for comment in shown if marker_of(comment.body) is Marker.PLAN]
        if plans and (comparison := _compared(change, ref, plans[-1].body)):
            found.append(comparison)
            unchanged, unplanned = len(comparison.unchanged), len(comparison.unplanned)
            notes.append(
                f"against the plan on {ref}: {unchanged} planned and not changed, "
                f"{unplanned} changed and not planned; --format markdown names the files"
            )
    return found, notes


def _issues(change: Change) -> list[str]:
    """The issues that the pull request closes, or else its card, or those that commits name."""
    pull, git = current_pull_request(), change.after.snapshot.git
    if pull and pull.closes:
        return [f"#{number}" for number in pull.closes]
    if git is None:
        return []
    if configured_site(change.after.settings.jira):
        label = f"{pull.title} {pull.branch}" if pull else git.ask("branch", "--show-current")
        if keys := [key for key in re.findall(KEY, label or "") if classify_ref(key) == "key"]:
            return keys[:1]
    since = f"{change.before[0].snapshot.head}..{change.after.snapshot.head}"
    messages = (git.ask("log", "-z", "--no-merges", "--format=%B", since, "--") or "").split("\0")
    return list(dict.fromkeys(filter(None, map(issue_in, messages))))


def _compared(change: Change, issue: str, plan: str) -> PlanComparison | None:
    sides = [side.snapshot for side in (change.after, *change.before)]

    def exists(written: str) -> bool:
        return any(side.resolve(plain_path(written)) for side in sides)

    listed = affected_files(parse_document(plan.replace("\r\n", "\n")), exists)
    planned = list(dict.fromkeys(plain_path(file.path) for file in listed))
    if not planned:
        return None
    changed = change.paths
    return PlanComparison(
        issue,
        unchanged=Members(planned).untouched(changed),
        unplanned=list(filterfalse(Members(planned).covers, changed)),
    )
