"""Carrying out the suggestions that a person accepts."""

from collections.abc import Callable

from icm.context.model import Context
from icm.edit.directives import Demands
from icm.edit.rules import add_rule
from icm.errors import IcmError
from icm.suggest.find import suggest
from icm.suggest.model import AddedRule, Applied, SuggestedCoupling


def apply(
    read_context: Callable[[], Context],
    ids: list[str],
    incident_of: Callable[[SuggestedCoupling], str],
    *,
    is_decision: bool,
) -> Applied:
    """Add a rule for each id. Every id and incident is checked before anything is written."""
    offered = {coupling.id: coupling for coupling in suggest(read_context()).suggestions}
    if unknown := [name for name in ids if name not in offered]:
        raise IcmError(f"there is no suggestion `{unknown[0]}`", "`icm suggest` lists today's")
    accepted = [(offered[name], incident_of(offered[name])) for name in dict.fromkeys(ids)]

    applied = Applied()
    for coupling, incident in accepted:
        if coupling.when == coupling.also:
            demands = Demands(paths=coupling.also, together=True)
        else:
            demands = Demands(when=coupling.when, also=coupling.also, added=coupling.added)
        rule = add_rule(
            read_context(), coupling.rule, incident, demands, is_decision=is_decision, layer=None
        )
        applied.ids.append(coupling.id)
        applied.files = sorted({*applied.files, rule.path, *rule.created})
        applied.rules.append(AddedRule(rule.path, rule.line, coupling.rule, incident))
        applied.notes += rule.notes
    return applied
