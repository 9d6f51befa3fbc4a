"""Making a briefing from the compiled context."""

from collections.abc import Iterator
from functools import cache

from msgspec import msgpack

from icm.context import names
from icm.context.compile import compile_context
from icm.context.governing import Governing, Rulebook
from icm.context.loading import load
from icm.context.model import Context, ContextFile
from icm.context.rulebook import read_rulebook
from icm.hooks.briefing import Briefing
from icm.hooks.wording import key_of, rule_in_words
from icm.lint.finding import Finding
from icm.lint.ignores import Ignores
from icm.repository import paths
from icm.repository.globs import fixed_folder, is_glob
from icm.repository.snapshot import Snapshot
from icm.settings import SETTINGS_FILES
from icm.text.secrets import mask_secrets

_MOST_FACT_CHARACTERS = 1200


def prepare_briefing(snapshot: Snapshot, agent: str, start: str | None) -> Briefing:
    context, briefing = compile_context(snapshot), Briefing()
    rulebook = read_rulebook(context)
    coupled = _enforced(context, rulebook, "coupled-change")
    banned = _enforced(context, rulebook, "forbidden-change")
    briefing.rulebooks = msgpack.encode(coupled), msgpack.encode(banned)
    briefing.couplings = [
        (key_of(rule), found.when, found.excepted, found.also, found.added, rule_in_words(rule))
        for rule, found in coupled.couplings
    ]
    briefing.bans = [
        (ban.paths, "" if ban.is_pattern else ban.text)
        for rule in banned.entries
        for ban in rule.bans
    ]
    briefing.notes = list(_unloaded_rules(context, rulebook, agent, start))
    _add_facts(context, rulebook, briefing)
    snapshot.save()
    read = list(snapshot.record.read)
    hidden = {f for path in read for f in paths.ancestors(paths.parent(path)) if "/." in f"/{f}"}
    briefing.sources = [*read, *hidden]
    own_folders = {start.partition("/")[0] for start in names.HIDDEN_STARTS}
    briefing.layer_names = [*names.LAYER_NAMES, "README.md", *SETTINGS_FILES, *own_folders]
    return briefing


def _enforced(context: Context, rulebook: Rulebook, check: str) -> Rulebook:
    """The rules that this check would hold a commit to."""
    ignores, is_on = Ignores(context), context.settings.rules.get(check) != "off"
    heeded = [
        rule
        for rule in rulebook.entries
        if is_on and (rule.couplings or rule.bans)
        if not ignores.silences(Finding(path=rule.path, line=rule.line, message="", rule=check))
    ]
    return Rulebook(heeded, rulebook.context_files)


def _unloaded_rules(
    context: Context, rulebook: Rulebook, agent: str, start: str | None
) -> Iterator[tuple[str, tuple[str, ...], str]]:
    """The cited rules, narrowest first, each with the places where the agent would not have it."""

    @cache
    def loaded_at(member: str) -> set[str]:
        if start is not None:
            member = start
        elif is_glob(member):
            member = context.snapshot.first_match(member) or fixed_folder(member)
        files = load(context, agent, member).unprompted
        return {rule.text for file in files for rule in file.rules}

    cited = [rule for rule in rulebook.entries if rule.kind == "rule" and rule.cited]
    for rule in sorted(cited, key=_narrowest_first):
        if places := tuple(member for member in rule.governs if rule.text not in loaded_at(member)):
            yield key_of(rule), places, f"Rule: {rule_in_words(rule)}"


def _narrowest_first(rule: Governing) -> tuple[bool, int]:
    return not rule.is_specific, -max(map(len, rule.governs), default=0)


def _add_facts(context: Context, rulebook: Rulebook, briefing: Briefing) -> None:
    given = {fact.path: fact.governs for fact in rulebook.entries if fact.kind == "fact"}
    entries = {fact.path: fact.entry for fact in context.facts}
    for file in context.of_kind("memory"):
        entry = entries.get(file.path)
        summary = f"{entry.title}: {entry.hook}" if entry else paths.name(file.path)
        told = _fact_in_words(file, summary)
        described = f"{summary}. {file.document.field('description')}"
        briefing.facts.append((file.path, described, file.document.body, told))
        named = (path for path in context.named_paths(file) if path in context.snapshot.files)
        if places := given.get(file.path) or tuple(p for p in named if p not in context.files):
            briefing.notes.append((file.path, places, told))


def _fact_in_words(file: ContextFile, summary: str) -> str:
    lines = [line for line in file.document.body.split("\n") if not line.startswith("# ")]
    body = " ".join(" ".join(lines).split())
    if len(body) > _MOST_FACT_CHARACTERS:
        body = "Read that file for the rest."
    return mask_secrets(f"Past investigation ({file.path}): {summary.rstrip('.: ')}. {body}")
