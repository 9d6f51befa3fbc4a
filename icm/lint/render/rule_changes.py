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
from icm.rules.audit.model import Trial
from icm.rules.audit.trial import try_rules
from icm.rules.read import read_rule
from icm.rules.rulebook import Governing
from icm.rules.wording import demands_of
from icm.text.backticks import code_span
from icm.text.listing import in_words

RULE_HEADER = ("Where", "Rule", "Incident")

_MOST_NAMED = 3


def rule_changes(change: Change) -> list[str]:
    return [*_edited_rules(change), *_changed_reach(change), *_trials(change)]


def _edited_rules(change: Change) -> Iterator[str]:
    before, after, matcher = change.before[0], change.after, change.matchers[0]
    added, changed = [], []
    for file in after.files.values():
        for rule in file.rules:
            earlier = matcher.predecessor(rule)
            if not earlier:
                added.append(rule_row(after, read_rule(after, file, rule)))
            elif _content(earlier.rule) != _content(rule):
                old = rule_row(before, read_rule(before, *earlier))
                new = rule_row(after, read_rule(after, file, rule))
                reason = new[2] if new[2] == old[2] else f"{new[2]}, was {old[2]}"
                changed.append((new[0], old[1], new[1], reason))
    left = remnants(change)
    gone = [placed for placed in matcher.removed if id(placed.rule) not in left]
    removed = [rule_row(before, read_rule(before, *placed)) for placed in gone]
    yield from table("Rules added", RULE_HEADER, added)
    yield from table("Rules changed", ("Where", "Before", "After", "Incident"), changed)
    yield from table("Rules removed", RULE_HEADER, removed)
    covered = [
        (code(f"{path}:{found.line}"), link(after, found.ref), counted(count, "old rule"))
        for path, found, count in newly_covered(change)
    ]
    yield from table("Sections newly cited", ("Where", "Citation", "Now covers"), covered)


def _trials(change: Change) -> list[str]:
    """The trial of each rule that is new, or whose directives are."""
    after, new = change.after, []
    for file in after.files.values():
        for rule in file.rules:
            earlier = change.matchers[0].predecessor(rule)
            if not earlier or (rule.constraints and _demands(earlier.rule) != _demands(rule)):
                new.append(read_rule(after, file, rule))
    if not new:
        return []
    audit = try_rules(after, new)
    rows = [
        (code(f"{trial.path}:{trial.line}"), prose(trial.text), _trial(trial))
        for trial in sorted(audit.rules, key=lambda trial: not trial.is_judged)
    ]
    title = f"New rules, tried on the last {counted(audit.commits, 'commit')}"
    notes = [f"Note: {prose(note)}." for note in audit.notes]
    return [*table(title, ("Where", "Rule", "Trial"), rows), *notes]


def _trial(trial: Trial) -> str:
    sentences = list(findings_of(trial))
    if trial.matches:
        places = in_words(
            (code_span(f"{line.path}:{line.line}") for line in trial.matches), _MOST_NAMED
        )
        sentences.insert(0, f"{breaking_today(trial)}: {places}.")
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
    return rule.text, _demands(rule), [(c.ref, c.is_decision) for c in rule.citations]


def _demands(rule: Rule) -> object:
    return [
        (found.action, part, [word.text for word in words])
        for found in rule.constraints
        for part, words in found.parts.items()
    ]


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
