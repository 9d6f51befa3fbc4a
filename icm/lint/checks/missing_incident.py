"""Every rule has an incident behind it."""

from collections.abc import Iterator

from icm.context.document import Rule
from icm.context.model import Context, ContextFile
from icm.lint.changes.change import Change
from icm.lint.changes.rewording import RemovedProse
from icm.lint.changes.uncited import is_justified, needs_citation, newly_uncited, placeholder_of
from icm.lint.check import check
from icm.lint.finding import Finding


def _in_change(change: Change) -> Iterator[Finding]:
    new = [each for each in newly_uncited(change) if each.rule.is_clear]
    removed = [RemovedProse(before, change.after) for before in change.before if new]
    for file, rule in new:
        if not placeholder_of(rule):
            finding = _finding(change.after, file, rule)
            finding.is_proved = not any(prose.may_have_said(rule) for prose in removed)
            yield finding


@check("missing-incident", "warning", in_change=_in_change)
def missing_incident(context: Context) -> Iterator[Finding]:
    """A rule does not say which incident it came from.

    A rule with no incident is an opinion, and nobody can tell when it is safe to remove. Write
    `(incident: #123)` after it, or on a heading for its whole section. `icm why FILE:LINE` looks
    for the incident of an old rule, and `icm cite REF` stamps the new ones.
    `(decision: REF)` will do for a convention that no incident caused, unless
    `accept-decisions = false`.
    In a change, only a clear instruction is reported, and one that may be older text, moved or
    reworded, is a hint.
    """
    for file in context.of_kind("layer"):
        for rule in file.rules:
            # A placeholder has a finding of its own.
            if needs_citation(file) and not (is_justified(context, rule) or placeholder_of(rule)):
                yield _finding(context, file, rule)


def _finding(context: Context, file: ContextFile, rule: Rule) -> Finding:
    finding = Finding(
        path=file.path,
        message="this rule cites no incident",
        help="add `(incident: REF)`, where REF is an issue, tracker key, URL, commit or file",
        subject=rule.text,
    )
    if is_justified(context, rule):
        finding.message = "this rule is new, and its section's incident is older"
    elif rule.decisions:
        finding.message = "this rule cites a decision, and no incident"
        finding.help = "cite its incident, or take `accept-decisions = false` out of the settings"
    elif file.document.read_only_at(rule.line):
        finding.help = "add `(incident: REF)` in the source that this file is generated from"
    return finding.on(rule)
