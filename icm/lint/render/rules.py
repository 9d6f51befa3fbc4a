"""The output of `icm rule list`."""

from collections.abc import Iterable

from icm.lint.render.plain import masked_json, printable
from icm.lint.render.summary import counted
from icm.rules.chains import Chains
from icm.rules.rulebook import Governing, Rulebook
from icm.rules.wording import demands_of, paths_in_words


def as_json(entries: list[Governing]) -> str:
    chains = Chains(Rulebook(entries).couplings)
    listed = {
        f"{kind}s": [_fields(entry, chains) for entry in entries if entry.kind == kind]
        for kind in ("rule", "fact")
    }
    return masked_json(listed) + "\n"


def as_text(entries: list[Governing]) -> str:
    lines, chains = [], Chains(Rulebook(entries).couplings)
    for entry in entries:
        reasons = [f"(incident: {ref})" for ref in entry.incidents]
        reasons += [f"(decision: {ref})" for ref in entry.decisions]
        lines.append(" ".join([f"{entry.path}:{entry.line}:", entry.text, *reasons]))
        lines += (f"    {demand}" for demand in demands_of(entry))
        further = filter(None, map(chains.further_partners, entry.couplings))
        lines += (f"    and in turn to {paths_in_words(partners)}" for partners in further)
    rules = [entry for entry in entries if entry.kind == "rule"]
    counts = [counted(len(rules), "rule")]
    if rules:
        counts.append(f"{sum(bool(rule.incidents) for rule in rules):,} with an incident")
    if decided := sum(bool(rule.decisions) and not rule.incidents for rule in rules):
        counts.append(f"{decided:,} with a decision")
    facts = f"; {counted(len(entries) - len(rules), 'fact')}" if entries != rules else ""
    return "".join(f"{printable(line)}\n" for line in [*lines, f"{', '.join(counts)}{facts}."])


def _shown(members: Iterable[str]) -> list[str]:
    return [member or "." for member in members]


def _fields(entry: Governing, chains: Chains) -> dict[str, object]:
    return {
        "path": entry.path,
        "line": entry.line,
        "text": entry.text,
        "incidents": entry.incidents,
        "decisions": entry.decisions,
        "governs": _shown(entry.governs),
        "until": entry.until or None,
        "couplings": [
            {
                "when": _shown(c.when),
                "also": _shown(c.also),
                "added": c.added,
                "except": c.excepted,
                "in_turn": _shown(chains.further_partners(c)),
            }
            for c in entry.couplings
        ],
        "forbids": [
            {
                "text": ban.text,
                "pattern": ban.is_pattern,
                "paths": _shown(ban.paths),
                "except": ban.excepted,
            }
            for ban in entry.bans
        ],
        "forbids_paths": [
            {"paths": _shown(ban.paths), "except": ban.excepted, "edit_only": ban.only_tools}
            for ban in entry.barred
        ],
        "forbids_commands": [
            {"command": ban.text, "unless": ban.unless, "ask": ban.asks} for ban in entry.commands
        ],
    }
