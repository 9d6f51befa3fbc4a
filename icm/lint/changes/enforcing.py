"""What the checks on couplings and forbidden text share."""

from collections.abc import Iterator

from icm.context.governing import Governing, Rulebook
from icm.context.model import Context
from icm.context.rulebook import enforced_rules
from icm.lint.changes.change import Change
from icm.lint.finding import Finding, Related
from icm.lint.ignores import Ignores


def rulebooks(change: Change, check: str) -> Iterator[tuple[Context, Rulebook]]:
    """The base's rules count too, or deleting a rule would be a way around it.

    The findings stand in the code, so an ignore on the rule is applied here, on its own side.
    """
    for side in (change.after, *change.before):
        if entries := enforced_rules(side).entries:
            ignores = Ignores(side)
            heeded = [
                rule
                for rule in entries
                if not ignores.silences(
                    Finding(path=rule.path, line=rule.line, message="", rule=check)
                )
            ]
            yield side, Rulebook(heeded, frozenset({*side.files, *change.after.files}))


def place_of(change: Change, side: Context, rule: Governing) -> Related:
    if side is change.after:
        return Related(rule.path, rule.line, "the rule")
    return Related(rule.path, rule.line, "the rule, as it stood before this change")
