"""`--online`: whether the GitHub issues and Jira cards that the context cites exist."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator

from icm.context.document import Citation
from icm.context.model import Context
from icm.errors import IcmError
from icm.lint.finding import Finding
from icm.lint.render.summary import counted
from icm.trackers.http import HttpError
from icm.trackers.issues import Issue, Trackers


def check_online(context: Context, skip: Container[str] = ()) -> tuple[list[Finding], list[str]]:
    """The `broken-incident` findings, and a note for each reason that some went unchecked."""
    trackers = Trackers(context.snapshot.root, context.settings)
    places: dict[str, list[tuple[str, Citation]]] = defaultdict(list)
    for path, citation in _citations(context):
        # A pull request may cite any address, so only the team's own trackers are asked.
        is_ours = citation.kind in ("issue", "key") or trackers.is_known(citation.ref)
        if is_ours and citation.ref not in skip:
            places[citation.ref].append((path, citation))
    findings: list[Finding] = []
    unchecked: Counter[str] = Counter()
    failures: dict[tuple[str, str], IcmError] = {}
    for ref, cited in places.items():
        try:
            issue = trackers.open(ref)
            if not _exists(issue, failures):
                findings += [_finding(path, citation, issue) for path, citation in cited]
        except IcmError as error:
            unchecked[f"{error.message} ({error.remedy})" if error.remedy else error.message] += 1
    return findings, [
        f"{counted(count, 'cited issue')} could not be checked: {reason}"
        for reason, count in unchecked.items()
    ]


def _citations(context: Context) -> Iterator[tuple[str, Citation]]:
    """The citations to look up. A bare `(#123)` cites only on a rule; elsewhere it is a number."""
    for file in context.files.values():
        explicit = [c for c in file.document.citations if c.explicit and file.holds(c.line)]
        on_rules = [c for rule in file.rules for c in (*rule.citations, *rule.inherited)]
        for citation in {(c.line, c.column): c for c in explicit + on_rules}.values():
            yield file.path, citation


def _exists(issue: Issue, failures: dict[tuple[str, str], IcmError]) -> bool:
    """Whether an issue exists. `failures` saves asking again a tracker or project that failed."""
    whole_tracker, project = (issue.tracker, ""), (issue.tracker, issue.project)
    if known := failures.get(whole_tracker) or failures.get(project):
        raise known
    try:
        return issue.exists()
    except HttpError as error:
        if error.status != 403:  # which can be about one pull request alone
            failures[project if error.status in (404, 410) else whole_tracker] = error
        raise


def _finding(path: str, citation: Citation, issue: Issue) -> Finding:
    return Finding(
        path=path,
        line=citation.line,
        column=citation.column,
        message=f"the cited incident {issue} does not exist",
        reference=citation.ref,
        help="correct the number, or cite the pull request or commit that fixed it",
        identity=citation.ref,
        rule="broken-incident",
    )
