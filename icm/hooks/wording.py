"""How rules and paths are put to an agent."""

from collections.abc import Iterable

from icm.cache import digest
from icm.rules.rulebook import Governing
from icm.text.listing import in_words

_MOST_LISTED = 12
_MOST_RULE_CHARACTERS = 1500


def key_of(rule: Governing) -> str:
    """A key that is the same for a rule's copies, and differs for its words in another module."""
    return digest(rule.text, repr((rule.governs, rule.couplings, rule.bans, rule.barred)))[:16]


def rule_in_words(rule: Governing) -> str:
    from icm.text.secrets import mask_secrets

    text = mask_secrets(rule.text)  # before it is cut: half of a credential is not recognised
    if len(text) > _MOST_RULE_CHARACTERS:
        text = f"{text[:_MOST_RULE_CHARACTERS]}…"
    reasons = [f"incident: {ref}" for ref in rule.incidents]
    reasons += [f"decision: {ref}" for ref in rule.decisions]
    return mask_secrets(f"“{text}” ({'; '.join([*reasons, f'{rule.path}:{rule.line}'])})")


def listed(members: Iterable[str]) -> str:
    return in_words((f"`{member}`" for member in members), _MOST_LISTED)
