"""Refusing an edit that adds forbidden text."""

from msgspec import msgpack

from icm.context.governing import Rulebook
from icm.hooks.wording import breach_in_words
from icm.repository.open import work_tree

_MOST_RULES = 5


def refusal(rulebook: bytes, root: str, texts: list[tuple[str, str, str]]) -> str:
    """`texts` holds each file's path, old text and new text."""
    rules, reasons = msgpack.decode(rulebook, type=Rulebook), {}
    for path, old, new in texts:
        found = rules.forbidden_text(path, new, old)
        if found and not _is_ignored(root, path):
            for each in found:
                reasons[each.rule] = f"In `{path}`, it adds {breach_in_words(each.rule, each.ban)}"
    if not reasons:
        return ""
    advice = "Do it as the rule says. If the rule should not apply here, stop and ask the user."
    return "\n".join(["icm refused this edit.", *list(reasons.values())[:_MOST_RULES], advice])


def _is_ignored(root: str, path: str) -> bool:
    """No commit will hold such a file."""
    snapshot = work_tree(root)
    return path not in snapshot.files and snapshot.is_ignored(path)
