"""A task's scope: what was given or named, what the evidence suggests, and what goes with those."""

from collections.abc import Iterable, Iterator
from itertools import filterfalse

from icm.bundle.model import Basis, ScopeEntry
from icm.bundle.scope.areas import Area, Areas
from icm.bundle.scope.bridge import cross_bridge
from icm.bundle.scope.companions import matching_test
from icm.bundle.scope.evidence import Evidence
from icm.bundle.scope.mentions import find_mentions
from icm.bundle.scope.odds import estimate_chances, has_history
from icm.bundle.search.query import Query, make_query
from icm.context.model import Context
from icm.context.names import is_private
from icm.context.rulebook import enforced_rules
from icm.repository import paths
from icm.trackers.thread import Thread

MOST_NAMED = 40
_MOST_GUESSES = 6
_MOST_GUESSES_BESIDE_NAMED = 3
_GOOD_FIT = 0.78
_STRONG_FIT = 0.9
_MOST_FILES_TRIED = 500

_SIGNAL_REASONS = {
    "name": "its path matches",
    "content": "its text matches",
    "history": "similar commits changed it",
    "context": "the context names it for this subject",
    "mention": "the thread may name it",
}


class Scope:
    def __init__(self, *, is_settled: bool) -> None:
        self.is_settled = is_settled
        """The paths were given, or were named where no history could suggest others."""
        self.query: Query | None = None
        self.commonplace: set[str] = set()
        """The query's terms that are all over the repository."""
        self.forbidden: set[str] = set()
        self.coupled: list[tuple[str, ...]] = []
        self.certain: dict[Area, str] = {}
        """Areas that hold a given, named or coupled path, with the reason."""
        self.chances: dict[Area, tuple[float, str]] = {}
        self._entries: dict[str, ScopeEntry] = {}

    def add(self, path: str, basis: Basis, reason: str) -> None:
        """A path keeps its first basis, unless that was a guess and this is not."""
        known = self._entries.get(path)
        if known is None or (known.basis == "inferred" and basis != "inferred"):
            self._entries[path] = ScopeEntry(path, basis, reason)

    def forbids(self, path: str) -> bool:
        return not self.forbidden.isdisjoint(paths.ancestors(path))

    @property
    def entries(self) -> list[ScopeEntry]:
        return sorted(self._entries.values(), key=lambda entry: entry.basis == "inferred")

    @property
    def sure(self) -> list[ScopeEntry]:
        return [entry for entry in self._entries.values() if entry.basis != "inferred"]


def infer_scope(
    context: Context, thread: Thread | None, given: list[str], layered: Iterable[Area]
) -> Scope:
    areas = Areas(area for area in layered if area != Area(""))
    scope = Scope(is_settled=bool(given))
    for path in given:
        scope.add(path, "given", "given with --path")
    strong_guesses = _read_thread(context, thread, areas, scope) if thread else []
    leads = [entry.path for entry in scope.sure] + strong_guesses
    for rule, coupling in enforced_rules(context).couplings:
        if not rule.is_private and coupling.is_set and coupling.triggers(leads):
            scope.coupled.append(coupling.also)
            for path in filterfalse(scope.forbids, coupling.also):
                scope.add(path, "coupled", f"{rule.path} couples it to a file in scope")
    for entry in scope.sure:
        for area in _areas_of(context, areas, entry.path):
            scope.certain.setdefault(area, f"covers {entry.path or '.'}, which is {entry.basis}")
    return scope


def _read_thread(context: Context, thread: Thread, areas: Areas, scope: Scope) -> list[str]:
    """Add what the thread names and suggests. Returns the guesses worth following."""
    given = [entry.path for entry in scope.entries]
    mentions = find_mentions(context.snapshot, context.locator, thread)
    named = [path for path, sure in mentions.named.items() if sure == 1 and not is_private(path)]
    for path in named[:MOST_NAMED]:
        scope.add(path, "named", "the thread names it")
    scope.forbidden = mentions.forbidden
    mentions.named |= dict.fromkeys(given, 1)
    title, *prose = mentions.prose
    scope.query = make_query(title, "\n".join(prose), "\n".join(mentions.pasted))
    query, pointed = cross_bridge(context, scope.query)
    evidence = Evidence(context, query, mentions, pointed)
    scope.commonplace = evidence.search.commonplace_terms()
    scope.chances = _allowed(estimate_chances(evidence, areas), scope)
    scope.is_settled |= bool(named) and not has_history(evidence)
    if given:
        return []
    credible = [file for file in evidence.files if file.is_credible]
    guesses = [
        file
        for file in credible
        if file.fit >= _GOOD_FIT * credible[0].fit
        if file.path not in named and file.path not in context.files
    ][: _MOST_GUESSES_BESIDE_NAMED if named else _MOST_GUESSES]
    for file in guesses:
        words = f": {query.spelled(file.terms)}" if file.signal in ("name", "content") else ""
        scope.add(file.path, "inferred", _SIGNAL_REASONS[file.signal] + words)
    strong = [file.path for file in guesses if file.fit >= _STRONG_FIT]
    for source in named[:MOST_NAMED] + strong[:1]:
        if (test := matching_test(context.locator, source)) and evidence.is_allowed(test):
            scope.add(test, "inferred", f"tests {source}")
    return strong


def _allowed(chances: dict[Area, tuple[float, str]], scope: Scope) -> dict[Area, tuple[float, str]]:
    """A folder that the thread forbids has no chance, whatever words it shares."""
    return {
        area: (0, "the thread rules its folder out") if scope.forbids(area.folder) else chance
        for area, chance in chances.items()
    }


def _areas_of(context: Context, areas: Areas, path: str) -> Iterator[Area]:
    """A folder is also in the areas whose globs match its files."""
    yield from (areas.all[at] for at in sorted(areas.holding(path)))
    if path in context.snapshot.folders:
        inside = areas.holding_any(context.locator.below(path)[:_MOST_FILES_TRIED])
        yield from (areas.all[at] for at in sorted(inside) if areas.all[at].globs)
