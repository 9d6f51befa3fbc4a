"""A cited rule turned into its opposite."""

from collections.abc import Iterator

from icm.context.document import Rule
from icm.context.model import ContextFile
from icm.lint.changes.change import Change
from icm.lint.check import change_check
from icm.lint.finding import Finding
from icm.lint.incidents.quoting import quoted


@change_check("rule-reversed", "warning")
def rule_reversed(change: Change) -> Iterator[Finding]:
    """A change turns a cited rule into its opposite, and keeps the old citation.

    The incident was the reason for "Never"; it cannot also be the reason for "Always". Cite what
    changed the team's mind, beside the old incident or in its place. Only `--staged` and `--base`
    report this.
    """
    for file in change.after.of_kind("layer"):
        for rule in file.rules:
            earlier = [found for s in change.matchers if (found := s.predecessor(rule))]
            if earlier and all(_reverses(file, rule, *old) for old in earlier):
                refs = ", ".join(rule.incidents + rule.decisions)
                was = _statement(*earlier[0])
                yield Finding(
                    path=file.path,
                    message=f"this rule was {quoted(was)}, and still cites {refs}",
                    help="cite the reason for the reversal, or restore the rule",
                ).on(rule)


def _reverses(file: ContextFile, rule: Rule, old_file: ContextFile, old: Rule) -> bool:
    refs = {*rule.incidents, *rule.decisions}
    if not refs or not refs <= {*old.incidents, *old.decisions}:
        return False
    if (rule.text, _label(file, rule)) == (old.text, _label(old_file, old)):
        return False
    from icm.text.opposites import are_opposite

    return are_opposite(_statement(old_file, old), _statement(file, rule))


def _statement(file: ContextFile, rule: Rule) -> str:
    from icm.text.opposites import under_label

    return under_label(_label(file, rule), rule.text)


def _label(file: ContextFile, rule: Rule) -> str:
    """What an item is listed under, such as "Never:"."""
    blocks = file.document.blocks
    block = blocks[rule.block]
    if block.kind != "item":
        return ""
    return blocks[block.lead_in].text if block.lead_in >= 0 else rule.heading
