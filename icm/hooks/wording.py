"""How rules and paths are put to an agent."""

from __future__ import annotations

from collections.abc import Sequence

from icm.cache import digest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from icm.context.governing import Ban, Governing

_MOST_LISTED = 12
_MOST_RULE_CHARACTERS = 1500


def key_of(rule: Governing) -> str:
    """The same for a rule's copies, and wherever it moves."""
    return digest(rule.text)[:16]


def rule_in_words(rule: Governing) -> str:
    from icm.text.secrets import mask_secrets

    text = rule.text
    if len(text) > _MOST_RULE_CHARACTERS:
        text = f"{text[:_MOST_RULE_CHARACTERS]}…"
    reasons = [f"incident: {ref}" for ref in rule.incidents]
    reasons += [f"decision: {ref}" for ref in rule.decisions]
    return mask_secrets(f"“{text}” ({'; '.join([*reasons, f'{rule.path}:{rule.line}'])})")


def breach_in_words(rule: Governing, ban: Ban) -> str:
    """What a pattern matched is not repeated: it may be a secret."""
    from icm.text.backticks import code_span

    what = code_span(ban.text)
    if ban.is_pattern:
        what = f"text that matches {what}"
    return f"{what}, against this rule: {rule_in_words(rule)}"


def listed(members: Sequence[str]) -> str:
    named = [f"`{member}`" for member in members[:_MOST_LISTED]]
    if len(members) > _MOST_LISTED:
        named.append(f"{len(members) - _MOST_LISTED:,} more")
    return f"{', '.join(named[:-1])} and {named[-1]}" if len(named) > 1 else named[0]
