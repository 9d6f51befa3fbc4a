"""Checks a plan against the repository, and publishes it as a comment."""

import re
from collections.abc import Iterator
from difflib import get_close_matches

from msgspec import Struct

from icm.context.document import Claim, Document
from icm.context.documents import parse_document
from icm.context.model import Context
from icm.context.plans import NEW_MARK, AffectedFile, affected_files, files_of, plain_path
from icm.errors import IcmError
from icm.repository import paths
from icm.repository.members import Members
from icm.rules.chains import Chains
from icm.rules.delta import TextDelta
from icm.rules.judge import judge, missing_partners
from icm.rules.read import enforced_rules
from icm.text.invisible import strip_hidden
from icm.text.secrets import find_secrets
from icm.trackers.http import HttpError
from icm.trackers.issues import Issue
from icm.trackers.markers import Marker, marker_of
from icm.trackers.thread import Comment

MOST_CHARACTERS = 65_000


class Problem(Struct, frozen=True, order=True):
    """Why a plan may not be posted."""

    line: int
    message: str
    remedy: str


def check_plan(text: str, context: Context) -> list[Problem]:
    """The problems that keep a plan from being posted, in the order of its lines."""
    if len(text) > MOST_CHARACTERS:
        raise IcmError(f"the plan is over {MOST_CHARACTERS:,} characters", "shorten it")
    plan = parse_document(strip_hidden(text))
    files = affected_files(plan, context.locator.existing)
    if secrets := list(_secrets(plan)):
        return secrets  # alone, so that no other message can quote one
    if not files:
        remedy = "under `## Affected files`, write one item for each: - `path`: why it changes"
        return [Problem(1, "the plan lists no affected files", remedy)]
    return sorted(
        {
            *(problem for file in files for problem in _entry_problems(file, context)),
            *_missing_elsewhere(plan, files, context),
            *_partly_covered(files, context),
        }
    )


def plan_comment(text: str) -> str:
    text = strip_hidden(text).strip()
    return text if marker_of(text) is Marker.PLAN else f"{Marker.PLAN.line}\n\n{text}"


def publish_plan(comment: str, issue: Issue) -> tuple[Comment, bool]:
    """The plan's comment, and whether it is new. The issue's current plan is never posted twice."""
    if len(issue.as_stored(comment)) > issue.max_comment_length:
        limit = f"{issue.max_comment_length:,} characters"
        raise IcmError(f"a comment on {issue} holds at most {limit}", "shorten the plan")
    if posted := _if_current(comment, issue):
        return posted, False
    try:
        return issue.post_comment(comment), True
    except HttpError as error:
        if error.may_have_happened and (posted := _if_current(comment, issue)):
            return posted, True
        raise


def _if_current(comment: str, issue: Issue) -> Comment | None:
    shown = (posted for posted in reversed(issue.thread().comments) if not posted.is_minimized)
    newest = next((posted for posted in shown if marker_of(posted.body) is Marker.PLAN), None)
    return newest if newest and newest.body.split() == issue.as_stored(comment).split() else None


def _secrets(plan: Document) -> Iterator[Problem]:
    for secret in find_secrets(plan.text):
        line = plan.text.count("\n", 0, secret.start) + 1
        yield Problem(line, f"the plan holds a secret ({secret.kind})", "remove it")


def _entry_problems(file: AffectedFile, context: Context) -> Iterator[Problem]:
    if paths.join("", file.path) is None:
        yield Problem(file.line, f"`{file.path}` is outside the repository", "start at its root")
    elif not file.is_new and context.locator.existing(file.path) is None:
        yield _missing(file.path, file.line, context)
    if not file.has_reason:
        yield Problem(file.line, f"`{file.path}` has no reason", "say after it why it changes")


def _missing_elsewhere(
    plan: Document, files: list[AffectedFile], context: Context
) -> Iterator[Problem]:
    """Missing files in the prose, which also names routes and packages: only clear paths count."""
    lines = plan.text.split("\n")
    known = {path for file in files for path in paths.ancestors(file.path)}
    for reference in plan.references:
        path = plain_path(reference.target)
        after = lines[reference.line - 1].partition(reference.text)[2].lstrip("`*) ")
        if re.match(NEW_MARK, after):
            known.add(path)
        is_evident = reference.claim is Claim.PLAIN and "/" in path and paths.extension(path)
        if reference.form not in ("code", "word") or not is_evident:
            continue
        is_planned = any(f"/{planned}".endswith(f"/{path}") for planned in known)
        is_there = context.locator.existing(path) or context.locator.ending_in(path)
        if not (is_planned or is_there or context.snapshot.is_ignored(path)):
            yield _missing(path, reference.line, context)


def _missing(path: str, line: int, context: Context) -> Problem:
    namesakes = context.snapshot.named(paths.name(path))
    neighbours = context.snapshot.under(paths.parent(path))[:2000] if "/" in path else []
    misspelled = get_close_matches(path, neighbours, n=1, cutoff=0.95)
    nearest = misspelled or get_close_matches(path, namesakes, n=1, cutoff=0)
    correction = f"did you mean `{nearest[0]}`? Or" if nearest else "correct it, or"
    return Problem(line, f"`{path}` does not exist", f"{correction} write `(new)` after it")


def _partly_covered(files: list[AffectedFile], context: Context) -> Iterator[Problem]:
    touched = {file: files_of(file.path, context) for file in files}
    everything = [path for group in touched.values() for path in group]
    existing = [path for path in everything if path in context.snapshot.files]
    planned = TextDelta(dict.fromkeys(existing), dict.fromkeys(everything))
    rulebook = enforced_rules(context)
    chains = Chains(rulebook.couplings)
    for gap in missing_partners(judge(rulebook, planned)):
        first = next(file for file in files if gap.touched[0] in touched[file])
        left = ", ".join(f"`{path}`" for path in gap.missing)
        place = f"{gap.rule.path}:{gap.rule.line}"
        message = f"`{gap.touched[0]}` changes together with {left} ({place})"
        if further := Members(chains.further_partners(gap.coupling)).untouched(everything):
            message += ", and in turn with " + ", ".join(f"`{path}`" for path in further)
        yield Problem(
            first.line, message, "list each one, with what changes in it or why nothing does"
        )
