"""The part of a job summary that shows what a change does to the rules."""

from collections.abc import Iterator
from urllib.parse import quote

from icm.context.document import Rule
from icm.context.model import Context
from icm.lint.changes.change import Change
from icm.lint.changes.reach import Reach, continued_rules, remnants
from icm.lint.changes.uncited import newly_covered
from icm.lint.incidents.quoting import address_of
from icm.lint.render.audit import breaking_today, findings_of
from icm.lint.render.plain import printable
from icm.lint.render.summary import counted
from icm.lint.render.tables import Row, code, prose, table
from icm.rules.audit.model import Audit, Trial
from icm.rules.audit.trial import try_rules
from icm.rules.read import read_rule
from icm.rules.rulebook import Governing
from icm.rules.wording import demands_of
from icm.text.backticks import code_span
from icm.text.language import folded_words
from icm.text.listing import in_words

RULE_HEADER = ("Where", "Rule", "Incident")

_MOST_NAMED = 3


def rule_changes(change: Change) -> list[str]:
    before, after = change.before[0], change.after
    left = remnants(change)
    gone = [placed for placed in change.matchers[0].removed if id(placed.rule) not in left]
    removed = [rule_row(before, read_rule(before, *placed)) for placed in gone]
    covered = [
        (code(f"{path}:{found.line}"), link(after, found.ref), counted(count, "old rule"))
        for path, found, count in newly_covered(change)
    ]
    return [
        *_written_rules(change),
        *table("Rules removed", RULE_HEADER, removed),
        *_changed_reach(change),
        *table("Sections newly cited", ("Where", "Citation", "Now covers"), covered),
    ]


def _written_rules(change: Change) -> Iterator[str]:
    """The rules that are added or changed, with the trial of each that is new or demands anew."""
    before, after = change.before[0], change.after
    earlier: dict[Governing, Governing | None] = {}
    for file in after.files.values():
        for rule in file.rules:
            was = change.matchers[0].predecessor(rule)
            if not was or _content(was.rule) != _content(rule):
                new = read_rule(after, file, rule)
                earlier[new] = read_rule(before, *was) if was else _as_plain_text(before, new)
    tried = [
        new
        for new, old in earlier.items()
        if not old or (new.is_judged and [*demands_of(new)] != [*demands_of(old)])
    ]
    audit = try_rules(after, tried) if tried else Audit(0, [], [])
    trials = dict(zip(tried, map(_trial, audit.rules), strict=True))
    added, changed = list[Row](), list[Row]()
    for new, old in earlier.items():
        where, text, reason = rule_row(after, new)
        if not old:
            added.append((where, text, reason, trials[new]))
            continue
        _, old_text, old_reason = rule_row(before, old)
        if old.text == new.text:
            _, text, _ = rule_row(after, new._replace(text="The same words."))
        reason = reason if reason == old_reason else f"{reason}, was {old_reason}"
        changed.append((where, old_text, text, reason, trials.get(new, "")))
    title = f"Trial on {counted(audit.commits, 'commit')}" if tried else "Trial"
    yield from table("Rules added", (*RULE_HEADER, title), added)
    yield from table("Rules changed", ("Where", "Before", "After", "Incident", title), changed)
    yield from (f"Note: {prose(note)}." for note in audit.notes)


def _as_plain_text(before: Context, rule: Governing) -> Governing | None:
    """The rule with no citation or directive, if its file had those words before they made one."""
    file, words = before.files.get(rule.path), folded_words(rule.text)
    if not (file and any(folded_words(block.text) == words for block in file.document.blocks)):
        return None
    return Governing("rule", rule.path, 0, 0, 0, rule.text, (), (), rule.governs, False, False)


def _trial(trial: Trial) -> str:
    if not trial.is_judged:
        return f"no directive to try; governs {counted(trial.touched, 'commit')}"
    sentences = list(findings_of(trial))
    if trial.matches:
        places = (code_span(f"{line.path}:{line.line}") for line in trial.matches)
        sentences.insert(0, f"{breaking_today(trial)}: {in_words(places, _MOST_NAMED)}.")
    sentences += [f"Stops {stop.id[:7]}: {stop.title}" for stop in trial.stopped[:_MOST_NAMED]]
    return "<br>".join(map(prose, sentences))


def _changed_reach(change: Change) -> list[str]:
    """The rules that now hold in other paths, or that an agent no longer loads."""
    unloaded, others = list[Row](), list[Row]()
    for old, new, before, after in continued_rules(change):
        if old.file.path == new.file.path and not after.differs_from(before):
            continue
        # A directive's paths are read from its layer, so a move can change them.
        was = list(demands_of(read_rule(change.before[0], *old)))
        now = list(demands_of(read_rule(change.after, *new))) if new.file.rules else []
        if was != now or after.differs_from(before):
            where = code(f"{new.file.path}:{new.rule.line}")
            row = where, prose(new.rule.text), _reach(before, was), _reach(after, now)
            (unloaded if before.loaded and not after.loaded else others).append(row)
    header = ("Where", "Rule", "Before", "After")
    return [
        *table("Rules that no agent loads any more", header, unloaded),
        *table("Rules whose reach changed", header, others),
    ]


def _reach(reach: Reach, demands: list[str]) -> str:
    def listed(places: tuple[str, ...]) -> str:
        return in_words(map(code_span, places)) if any(places) else "the whole repository"

    agents_at: dict[tuple[str, ...], list[str]] = {}
    for agent, places in reach.loaded.items():
        agents_at.setdefault(places, []).append(agent)
    lines = [f"loaded by {in_words(agents)} in {listed(at)}" for at, agents in agents_at.items()]
    if not lines:
        meant = f"; meant for {listed(reach.scope)}" if reach.scope else ""
        lines.append(f"read only if an agent opens the file{meant}")
    return "<br>".join(map(prose, lines + demands))


def _content(rule: Rule) -> object:
    """All that a rule says itself, without its place or its wrapping."""
    demands = [
        (found.action, part, [word.text for word in words])
        for found in rule.constraints
        for part, words in found.parts.items()
    ]
    return rule.text, demands, [(c.ref, c.is_decision) for c in rule.citations]


def rule_row(context: Context, rule: Governing) -> Row:
    refs = [link(context, ref) for ref in rule.incidents]
    refs += [f"{link(context, ref)} (a decision)" for ref in rule.decisions]
    text = "<br>".join(map(prose, [rule.text, *demands_of(rule)]))
    return code(f"{rule.path}:{rule.line}"), text, ", ".join(refs) or "**none**"


def link(context: Context, ref: str) -> str:
    address = address_of(context, ref)
    if not address or printable(address) != address:
        return code(ref)
    return f"[{code(ref)}]({quote(address, safe=':/?=&#%')})"
