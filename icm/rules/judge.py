"""Whether a change breaks a rule. Lint, the agent hook, the editor, the audit and the bot ask here.

Nothing here imports a library until a pattern needs one, and the cost is linear in the change.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

from icm.repository import paths
from icm.repository.members import Members
from icm.rules.delta import Contents, Delta
from icm.rules.matching import Match, Source
from icm.rules.rulebook import Ban, Coupling, Governing, PathBan, Rulebook
from icm.text.pairing import unpaired

if TYPE_CHECKING:
    from icm.rules.waivers import Waiver

Kind = TypeVar("Kind", bound=Coupling | Ban | PathBan)


class MissingPartners(NamedTuple):
    """A coupling that a change keeps only in part."""

    rule: Governing
    coupling: Coupling
    touched: list[str]
    """The changed files that call for the others."""
    missing: list[str]


class ForbiddenText(NamedTuple):
    """A match by which a change adds to the count of a ban's text."""

    rule: Governing
    ban: Ban
    match: Match


class ForbiddenPath(NamedTuple):
    """A file that a change adds or edits, and may not."""

    rule: Governing
    ban: PathBan
    path: str


Breach = MissingPartners | ForbiddenText | ForbiddenPath


def judge(rulebook: Rulebook, delta: Delta, waivers: Collection["Waiver"] = ()) -> list[Breach]:
    """The breaches that no waiver excuses: first of today's rules, then of earlier ones."""
    uncoupled = [waiver for waiver in waivers if waiver.kind == "Uncoupled"]
    allowed = Members(path for w in waivers if w.kind == "Allowed" for path in w.paths())
    breaches: list[Breach] = [
        gap
        for gap in _judge_couplings(rulebook, delta)
        if not any(waiver.names([*gap.touched, *gap.coupling.also]) for waiver in uncoupled)
    ]
    breaches += (each for each in _judge_paths(rulebook, delta) if not allowed.covers(each.path))
    found = _judge_bans(rulebook, delta, allowed)
    for parent in delta.other_parents:  # a merge adds only what none of its parents had
        places = {(each.ban, each.match) for each in _judge_bans(rulebook, parent, allowed)}
        found = [each for each in found if (each.ban, each.match) in places]
    return breaches + [each for each in found if not allowed.covers(each.match.path)]


def forbidden_text(breaches: list[Breach]) -> list[ForbiddenText]:
    return [breach for breach in breaches if isinstance(breach, ForbiddenText)]


def forbidden_paths(breaches: list[Breach]) -> list[ForbiddenPath]:
    return [breach for breach in breaches if isinstance(breach, ForbiddenPath)]


def missing_partners(breaches: list[Breach]) -> list[MissingPartners]:
    return [breach for breach in breaches if isinstance(breach, MissingPartners)]


class _Demand(NamedTuple, Generic[Kind]):
    """One coupling, forbidden text or forbidden path of a rule."""

    rule: Governing
    demand: Kind
    replaces: list[Kind] | None = None
    """If the change wrote or rewrote it, those that the change took away."""


def _demands(rulebook: Rulebook, of: Callable[[Governing], Sequence[Kind]]) -> list[_Demand[Kind]]:
    now = [_Demand(rule, demand) for rule in rulebook.entries for demand in of(rule)]
    if rulebook.earlier is None:
        return now
    earlier = {demand: rule for rule in rulebook.earlier for demand in of(rule)}
    kept = {each.demand for each in now}
    gone = [demand for demand in earlier if demand not in kept]
    return [
        *(each if each.demand in earlier else each._replace(replaces=gone) for each in now),
        *(_Demand(earlier[demand], demand) for demand in gone),
    ]


# Couplings


def _judge_couplings(rulebook: Rulebook, delta: Delta) -> Iterator[MissingPartners]:
    for rule, coupling, replaces in _demands(rulebook, lambda rule: rule.couplings):
        if not any(map(coupling.applies_to, delta.paths)):
            continue
        # A context file that merely lies in a coupled folder is no part of the coupling.
        named = {*coupling.when, *coupling.also}
        changed = [
            path
            for path in delta.paths
            if path in named or (path not in rulebook.context_files and path != rule.path)
        ]
        renamed, carried = _renames(delta, coupling, replaces)
        changed = [path for path in changed if path not in renamed]
        touched = coupling.triggers(changed, delta.added - carried, delta.removed)
        # An earlier rule may name a file that is gone.
        missing = list(filter(delta.exists, coupling.also.untouched(changed))) if touched else []
        if missing:
            yield MissingPartners(rule, coupling, touched, missing)


def _renames(
    delta: Delta, coupling: Coupling, replaces: list[Coupling] | None
) -> tuple[set[str], set[str]]:
    """The paths that only changed their name, and those edited as their folder changed its own.

    A file that was moved into the coupling from outside is neither: it is added to it.
    """
    moved = delta.added | delta.removed
    if not (any(map(coupling.applies_to, moved)) or coupling.also.among(moved)):
        return set(), set()

    def was_inside(origin: str, path: str) -> bool:
        if replaces == []:  # a new rule cannot say where its files used to be
            return True
        versions = [coupling, *(replaces or ())]
        if coupling.applies_to(path):
            return any(version.applies_to(origin) for version in versions)
        return any(version.also.covers(origin) for version in versions)

    renamed = {path for path, origin in delta.moves.items() if was_inside(origin, path)}
    left_behind = {
        paths.name(path)
        for path in delta.removed
        if not coupling.applies_to(path) and any(old.applies_to(path) for old in replaces or ())
    }
    carried = {path for path in delta.added if paths.name(path) in left_behind}
    return renamed | set(delta.moves.values()), carried


# Forbidden paths


def _judge_paths(rulebook: Rulebook, delta: Delta) -> Iterator[ForbiddenPath]:
    for rule, ban, replaces in _demands(rulebook, lambda rule: rule.barred):
        for path in () if ban.only_tools else filter(ban.applies_to, delta.paths):
            origin = delta.moves.get(path) if replaces else None
            is_renamed = origin and any(old.applies_to(origin) for old in replaces or ())
            if not (is_renamed or path in delta.removed or path == rule.path):
                yield ForbiddenPath(rule, ban, path)


# Forbidden text


def _judge_bans(rulebook: Rulebook, delta: Delta, allowed: Members) -> list[ForbiddenText]:
    bans = _demands(rulebook, lambda rule: rule.bans)
    governed = [_governed(rulebook, each.rule, each.demand, delta.paths) for each in bans]
    new, unknown = _matches(delta.new, bans, governed)
    # The earlier text matters only to a ban that has a match now.
    counted = [
        files | _former_files(rulebook, each, delta) if matches else set()
        for each, files, matches in zip(bans, governed, new, strict=True)
    ]
    old, unknown_before = _matches(delta.old, bans, counted)
    unknown |= unknown_before
    return [
        ForbiddenText(each.rule, each.demand, match)
        for each, had, has in zip(bans, old, new, strict=True)
        for match in _beyond(had, [m for m in has if m.path not in unknown], allowed)
    ]


def _governed(rulebook: Rulebook, rule: Governing, ban: Ban, files: Collection[str]) -> set[str]:
    return {p for p in filter(ban.applies_to, files) if not rulebook.exempts(p, rule, ban)}


def _former_files(rulebook: Rulebook, ban: _Demand[Ban], delta: Delta) -> set[str]:
    """The removed files that a ban governed before the change renamed its paths."""
    if ban.replaces is None:
        return set()
    formers = [old for old in ban.replaces if old.text == ban.demand.text]
    if not formers:  # a new rule cannot say where its files used to be
        return {origin for path, origin in delta.moves.items() if ban.demand.applies_to(path)}
    return {path for old in formers for path in _governed(rulebook, ban.rule, old, delta.removed)}


def _matches(
    read: Callable[[Collection[str]], Contents], bans: list[_Demand[Ban]], files: list[set[str]]
) -> tuple[list[list[Match]], set[str]]:
    """Each ban's matches in its files, and the files that are unknown. Each file is read once."""
    found: list[list[Match]] = [[] for _ in bans]
    unknown = set()
    for path, content in read(sorted(set[str]().union(*files))):
        if content is None:
            unknown.add(path)
            continue
        source = Source(path, content)
        for ban, its_files, matches in zip(bans, files, found, strict=True):
            if path in its_files:
                matches += source.matches(ban.demand)
    return found, unknown


def _beyond(old: list[Match], new: list[Match], allowed: Members) -> list[Match]:
    """The matches by which `new` outnumbers `old`: those that are least like an old one."""
    if len(new) <= len(old):
        return []
    # Of matches that are alike, the new one is taken to be the waived one, or else the last.
    new = sorted(new, key=lambda match: (allowed.covers(match.path), match))
    for likeness in _LIKENESSES if old else ():
        old, new = unpaired(old, new, likeness), unpaired(new, old, likeness)
    return sorted(new)


def _squeezed(text: str) -> str:
    return "".join(text.split())


_LIKENESSES: tuple[Callable[[Match], object], ...] = (
    lambda match: (match.path, _squeezed(match.excerpt)),  # kept, or reformatted
    lambda match: _squeezed(match.excerpt),  # moved
    lambda match: (match.path, _squeezed(match.after)),  # edited
    lambda match: (match.path, _squeezed(match.before)),
    lambda match: match.path,
    lambda match: None,  # moved and edited
)
