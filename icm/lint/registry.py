"""Every rule, listed once."""

from icm.context.model import Context
from icm.errors import IcmError
from icm.lint.checks import (
    budgets,
    duplicates,
    frontmatter,
    incidents,
    loaders,
    memory,
    references,
    safety,
    stages,
)
from icm.lint.finding import Finding, LintRule, rule
from icm.lint.hints import HINTS
from icm.settings import suggest


@rule("coupled-change", "warning")
def coupled_change(context: Context) -> list[Finding]:
    """A change touches some paths of a coupled set and not the others.

    `<!-- icm: together -->` on a rule makes the paths that it lists a set. Only `--staged` and
    `--base` report this. With `--base`, a commit trailer `Uncoupled: PATH reason` waives the set.
    """
    return []  # it takes two sides: see changes/coupled.py


@rule("unused-ignore", "hint")
def unused_ignore(context: Context) -> list[Finding]:
    """An `<!-- icm: ignore -->` comment silences nothing, or a comment is no directive icm knows.

    Remove it, before it hides a later finding.
    """
    return []  # it takes the other rules' findings: see ignores.py


RULES: dict[str, LintRule] = {
    listed.name: listed
    for listed in (
        references.dead_path,
        references.dead_link,
        references.dead_anchor,
        references.dead_import,
        references.dead_command,
        references.stale_symbol,
        budgets.over_budget,
        budgets.truncated,
        incidents.missing_incident,
        incidents.broken_incident,
        memory.memory_orphan,
        memory.memory_entry,
        coupled_change,
        loaders.not_loaded,
        frontmatter.unmatched_scope,
        frontmatter.bad_frontmatter,
        loaders.import_cycle,
        stages.stage_contract,
        duplicates.duplicate_rule,
        safety.secret,
        safety.hidden_text,
        safety.unreadable,
        *HINTS,
        unused_ignore,
    )
}


def named_rule(name: str) -> LintRule:
    if name not in RULES:
        raise IcmError(f"there is no rule `{name}`", suggest(name, list(RULES)))
    return RULES[name]
