"""Whether the forbidden text that an edit adds to its files would also stop the next commit."""

from icm.hooks.edits import Proposal
from icm.repository.git import Git
from icm.repository.open import index_tree, work_tree
from icm.repository.roles import is_prose
from icm.rules.delta import DiffDelta
from icm.rules.judge import ForbiddenText, forbidden_text, judge
from icm.rules.rulebook import Rulebook


def beyond_the_commit(
    root: str, rulebook: Rulebook, edit: Proposal, added: list[ForbiddenText]
) -> list[ForbiddenText]:
    """Those of the matches that lint would stop. The others only move or restore an old line."""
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
    sides = index_tree(Git(root)).parents if now.head else [now]
    breaches = judge(rulebook, DiffDelta(after.diff_from(sides))) if added else []
    broken = {found.ban for found in forbidden_text(breaches)}
    return [
        found
        for found in added
        if found.ban in broken and not rulebook.exempts(found.match.path, found.rule, found.ban)
    ]
