"""Refusing an edit with which the next commit would break a rule."""

from icm.hooks.briefing import Briefing
from icm.hooks.edits import Proposal
from icm.repository.git import Git
from icm.repository.open import commit_parents, commit_tree, work_tree
from icm.repository.roles import is_prose
from icm.rules.delta import DiffDelta
from icm.rules.judge import ForbiddenText, forbidden_text, judge
from icm.rules.rulebook import Rulebook
from icm.text.secrets import mask_secrets

_MOST_RULES = 5
_ADVICE = (
    "Do it as the rule says. To move an old line, remove it first. "
    "If the rule should not apply here, stop and ask the user."
)


def refusal(
    root: str, briefing: Briefing, rulebook: Rulebook, edit: Proposal, added: list[ForbiddenText]
) -> str:
    """The refusal's text, or "" if lint would let the commit through.

    `added` is what the edit adds to its own files, which may only move or restore an old line.
    """
    now = work_tree(root)
    # No commit will hold an ignored file.
    written = {p: new for p, new in edit.new.items() if p in now.files or not now.is_ignored(p)}
    after = now.rewound(dict.fromkeys(edit.old.keys() - edit.new.keys()), now.head).edited(written)
    added = [found for found in added if found.match.path in written]
    if any(is_prose(found.match.path) for found in added):  # it may be a new layer or fact
        from icm.context.compile import compile_context
        from icm.rules.read import enforced_rules

        edited = enforced_rules(compile_context(after))
        rulebook = edited._replace(entries=rulebook.entries, earlier=rulebook.earlier)
    git, sides = Git(root), [now]
    if now.head:
        sides = [commit_tree(git, parent) for parent in commit_parents(git, now.head)]
    breaches = judge(rulebook, DiffDelta(after.diff_from(sides))) if added else []
    broken = {found.ban for found in forbidden_text(breaches)}
    reasons = {
        briefing.quote(rule): f"In `{match.path}`, it adds {ban.in_words}"
        for rule, ban, match in added
        if ban in broken and not rulebook.exempts(match.path, rule, ban)
    }
    lines = [f"{reason}, against this rule: {rule}" for rule, reason in reasons.items()]
    if not lines:
        return ""
    return mask_secrets("\n".join(["icm refused this edit.", *lines[:_MOST_RULES], _ADVICE]))
