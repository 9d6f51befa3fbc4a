"""`icm rule audit`: the rules to try, with what their commits and the trackers say of them."""

import re

from icm.context.model import Context
from icm.errors import IcmError
from icm.lint.incidents.origin import find_origins
from icm.lint.incidents.why import rule_at
from icm.repository import paths
from icm.rules.audit.model import Audit, Written
from icm.rules.audit.trial import try_rules
from icm.rules.expiry import is_issue
from icm.rules.read import read_rule
from icm.rules.rulebook import Governing
from icm.text.listing import in_words

Wanted = tuple[str, int | None]
"""A file or folder, and perhaps a line of one rule."""

_MOST_COMMITS = 999_999_999  # git reads a larger count as none


def split_place(place: str) -> Wanted:
    parts = re.fullmatch(r"(.+?):(\d{1,9})(?::\d*)?", place)
    return (parts[1], int(parts[2])) if parts else (place, None)


def audit_rules(context: Context, wanted: list[Wanted], commits: int, *, online: bool) -> Audit:
    if not 1 <= commits <= _MOST_COMMITS:
        raise IcmError(f"rules cannot be tried on {commits:,} commits", "ask for 1 to 999,999,999")
    chosen = (rule for place in wanted or [("", None)] for rule in _rules_at(context, *place))
    rules = list(dict.fromkeys(chosen))
    origins = find_origins(context.snapshot, [(rule.path, rule.text) for rule in rules])
    written = {
        rule: Written(origin.commit, origin.date)
        for rule in rules
        if (origin := origins.get((rule.path, rule.text)))
    }
    awaited = sorted({rule.until for rule in rules if is_issue(rule.until)})
    closed, notes = _closed(context, awaited) if online else ([], [])
    if awaited and not online:
        notes.append(
            f"`icm rule audit --online` sees whether {in_words(awaited, 3, 'or')} is closed"
        )
    audit = try_rules(context, rules, commits, written=written, closed=closed)
    audit.notes += notes
    return audit


def _rules_at(context: Context, path: str, line: int | None) -> list[Governing]:
    if line is not None:
        return [read_rule(context, *rule_at(context, path, line))]
    files = [file for file in context.files.values() if paths.is_within(file.path, path)]
    if path and not files:
        raise IcmError(f"{path} is no context file, and holds none", "`icm map` lists them")
    return [read_rule(context, file, rule) for file in files for rule in file.rules]


def _closed(context: Context, refs: list[str]) -> tuple[list[str], list[str]]:
    """The issues that are closed, and a note for each reason that one could not be read."""
    from icm.trackers.issues import Trackers

    trackers = Trackers(context.snapshot.root, context.settings)
    closed, notes = [], []
    for ref in refs:
        try:
            # A context file may name any address, so only the team's own trackers are asked.
            if "://" in ref and not trackers.is_known(ref):
                notes.append(f"{ref} is not on this repository's trackers, so it was not read")
            elif not trackers.open(ref).thread().is_open:
                closed.append(ref)
        except IcmError as error:
            notes.append(f"{ref} could not be read: {error.message}")
    return closed, notes
