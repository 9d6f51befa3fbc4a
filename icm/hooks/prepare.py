"""Making a briefing from the compiled context."""

from functools import cache

from icm.context.compile import compile_context
from icm.context.loading import load
from icm.context.model import Context, ContextFile
from icm.hooks.briefing import Briefing, KnownFact, PlacedRemark, Remark
from icm.hooks.wording import key_of, rule_in_words
from icm.repository import paths
from icm.repository.globs import fixed_folder, is_glob
from icm.repository.members import Members
from icm.repository.snapshot import Snapshot
from icm.rules.read import heeded_rules, read_rulebook
from icm.rules.rulebook import Governing, Rulebook
from icm.text.secrets import mask_secrets

_MOST_FACT_CHARACTERS = 1200


def prepare_briefing(snapshot: Snapshot, agent: str, start: str | None) -> Briefing:
    context = compile_context(snapshot)
    rulebook, heeded = read_rulebook(context), heeded_rules(context)
    briefing = Briefing(
        rulebook=heeded,
        quotations={(rule.path, rule.line): rule_in_words(rule) for rule in heeded.entries},
        placed=[],
        loaded_by_tools=[],
        reminders=[],
        facts=[],
    )
    _add_cited_rules(context, rulebook, briefing, agent, start)
    _add_facts(context, rulebook, briefing)
    snapshot.save()
    return briefing


def _add_cited_rules(
    context: Context, rulebook: Rulebook, briefing: Briefing, agent: str, start: str | None
) -> None:
    """Sort the cited rules by when the agent needs to hear them, narrowest first."""

    @cache
    def loaded_at(member: str) -> set[str]:
        if start is not None:
            member = start
        elif is_glob(member) and context.snapshot.resolve(member) is None:
            member = context.snapshot.first_match(member) or fixed_folder(member)
        files = load(context, agent, member).unprompted
        return {rule.text for file in files for rule in file.rules}

    cited = [rule for rule in rulebook.entries if rule.kind == "rule" and rule.cited]
    for rule in sorted(cited, key=_narrowest_first):
        remark = Remark(key_of(rule), f"Rule: {rule_in_words(rule)}")
        unloaded = [member for member in rule.governs if rule.text not in loaded_at(member)]
        files = [member for member in rule.governs if member not in context.snapshot.folders]
        for remarks, places in (
            (briefing.placed, unloaded),
            (briefing.loaded_by_tools, [] if rule.text in loaded_at("") else rule.governs),
            (briefing.reminders, files if rule.is_specific else []),
        ):
            if places:
                remarks.append(PlacedRemark(Members(places), remark))


def _narrowest_first(rule: Governing) -> tuple[bool, int]:
    return not rule.is_specific, -max(map(len, rule.governs), default=0)


def _add_facts(context: Context, rulebook: Rulebook, briefing: Briefing) -> None:
    given = {fact.path: fact.governs for fact in rulebook.entries if fact.kind == "fact"}
    entries = {fact.path: fact.entry for fact in context.facts}
    for file in context.of_kind("memory"):
        entry = entries.get(file.path)
        summary = f"{entry.title}: {entry.hook}" if entry else paths.name(file.path)
        remark = Remark(file.path, _fact_in_words(file, summary))
        described = f"{summary}. {file.document.field('description')}"
        briefing.facts.append(KnownFact(described, file.document.body, remark))
        named = (path for path in context.named_paths(file) if path in context.snapshot.files)
        if places := given.get(file.path) or Members(p for p in named if p not in context.files):
            briefing.placed.append(PlacedRemark(places, remark))


def _fact_in_words(file: ContextFile, summary: str) -> str:
    lines = [line for line in file.document.body.split("\n") if not line.startswith("# ")]
    body = " ".join(" ".join(lines).split())
    if len(body) > _MOST_FACT_CHARACTERS:
        body = "Read that file for the rest."
    return mask_secrets(f"Past investigation ({file.path}): {summary.rstrip('.: ')}. {body}")
