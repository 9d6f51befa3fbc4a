"""A task's scope: what was given or named, what the evidence suggests, and what goes with those."""

from collections.abc import Collection, Iterable
from functools import cached_property

from icm.bundle.model import Basis, ScopeEntry
from icm.bundle.scope.areas import Area, Areas
from icm.bundle.scope.kinds import kind_of
from icm.bundle.scope.odds import estimate_chances, has_history
from icm.bundle.scope.places import MOST_LIKELY, Places, find_places
from icm.context.model import Context
from icm.repository import paths
from icm.repository.members import Members
from icm.rules.chains import Chains, Link
from icm.rules.read import enforced_rules
from icm.rules.rulebook import Coupling
from icm.trackers.thread import Thread

_CHANCE_WORTH_FOLLOWING = 0.3
_LEAST_CHANCE_BESIDE_REQUESTED = 0.05
_MOST_FILES_TRIED = 500


class Scope:
    """The paths that a task will probably change, and the chance for each layer's area."""

    def __init__(self, places: Places | None, *, is_settled: bool) -> None:
        self.places = places
        """None for a task without a thread."""
        self.is_settled = is_settled
        """The paths were given or planned, or were named where no history could suggest others."""
        self.coupled: list[Coupling] = []
        self.certain: dict[Area, str] = {}
        """Areas that hold a path which is no guess, with the reason."""
        self.chances: dict[Area, tuple[float, str]] = {}
        self.incidents: set[str] = set()
        """The task's own issue and those that its thread mentions, each as an `incident_key`."""
        self.files_in_folders: list[str] = []
        """Some of the files of each folder in scope."""
        self._entries: dict[str, ScopeEntry] = {}

    def add(self, path: str, basis: Basis, reason: str) -> None:
        """A path keeps its place and its first basis, unless that was a guess and this is not."""
        known = self._entries.get(path)
        if known is None or (known.basis == "inferred" and basis != "inferred"):
            self._entries[path] = ScopeEntry(path, basis, reason)

    def first_governed(self, governs: Collection[str], *, inside_folders: bool) -> str | None:
        """A path in scope that is, lies in or matches any of these files, folders and globs."""
        if not governs:
            return None
        candidates = [*self._entries, *(self.files_in_folders if inside_folders else ())]
        return next(filter(Members(governs).covers, candidates), None)

    @cached_property
    def segments(self) -> set[str]:
        """The names of the files and folders in and above the finished scope."""
        return {name for p in (*self._entries, *self.files_in_folders) for name in p.split("/")}

    def incident_among(self, refs: Iterable[str]) -> str | None:
        return next((ref for ref in refs if incident_key(ref) in self.incidents), None)

    @property
    def entries(self) -> list[ScopeEntry]:
        return list(self._entries.values())

    @property
    def sure(self) -> list[ScopeEntry]:
        return [entry for entry in self._entries.values() if entry.basis != "inferred"]


def incident_key(ref: str) -> str:
    """The same for `42` and `#42`."""
    return ref.strip().removeprefix("#").lower()


def infer_scope(
    context: Context, thread: Thread | None, given: list[str], layered: Iterable[Area]
) -> Scope:
    areas = Areas(area for area in layered if area != Area(""))
    places = find_places(context, thread) if thread else None
    planned = places.mentions.planned if places else []
    scope = Scope(places, is_settled=bool(given or planned))
    for path in given:
        scope.add(path, "given", "given with --path")
    for path in planned:
        scope.add(path, "planned", "the plan lists it")
    strong_guesses = []
    if thread and places:
        refs = (thread.key, thread.url, *places.mentions.issues)
        scope.incidents = set(map(incident_key, filter(None, refs)))
        strong_guesses = _add_places(scope, places)
        scope.chances = estimate_chances(places, areas)
        scope.is_settled |= bool(places.named) and not has_history(places)
    _add_partners(context, scope, [entry.path for entry in scope.sure] + strong_guesses)
    for entry in scope.sure:
        inside = context.snapshot.under(entry.path)[:_MOST_FILES_TRIED]
        scope.files_in_folders += inside
        # A folder is also in the areas whose globs match its files.
        by_glob = (at for at in areas.holding_any(inside) if areas.all[at].globs)
        for area in (areas.all[at] for at in sorted(areas.holding(entry.path).union(by_glob))):
            scope.certain.setdefault(area, f"covers {entry.path or '.'}, which is {entry.basis}")
    return scope


def _add_places(scope: Scope, places: Places) -> list[str]:
    """Add what people ask to change, then the likeliest files, then the rest that they name.

    Returns the guesses that are worth following.
    """
    named, likely = places.named, [] if scope.is_settled else places.likely
    requested = [
        path for path in named if path in places.mentions.requested and path in places.index
    ]
    # "Add a case to tests/test_total.py" says nothing of where the fault is.
    requested = [
        path
        for path in requested
        if kind_of(path) not in ("test", "document") or paths.name(path) in places.wording.title
    ]
    if requested:
        likely = [file for file in likely if file.chance >= _LEAST_CHANCE_BESIDE_REQUESTED]
    for path in requested:
        scope.add(path, "named", "the thread names it")
    for file in likely:
        if len(scope.entries) < MOST_LIKELY:
            chance = f"{file.chance:.0%}" if file.chance >= 0.01 else "under 1%"
            scope.add(file.path, "inferred", f"{chance} likely; {file.reason}")
    for path in named:
        scope.add(path, "named", "the thread names it")
    if likely or named:
        _add_test(scope, places)
    return [file.path for file in likely if file.chance >= _CHANCE_WORTH_FOLLOWING]


def _add_test(scope: Scope, places: Places) -> None:
    """Add the first source file's test. A list of paths that was given needs none."""
    files = (entry.path for entry in scope.entries if entry.path in places.index)
    source = next((path for path in files if kind_of(path) == "source"), None)
    if source and not scope.is_settled and (test := places.test_of(source)):
        scope.add(test, "inferred", f"tests {source}")


def _add_partners(context: Context, scope: Scope, leads: list[str]) -> None:
    new = [path for path in leads if context.snapshot.resolve(path) is None]
    shared = [
        (rule, each) for rule, each in enforced_rules(context).couplings if not rule.is_private
    ]
    links = [
        Link("a file in scope", rule, each) for rule, each in shared if each.triggers(leads, new)
    ]
    links += Chains(shared).following(link.coupling for link in links) if links else []
    for cause, rule, coupling in links:
        scope.coupled.append(coupling)
        for path in coupling.also:
            if not (scope.places and scope.places.mentions.forbids(path)):
                scope.add(path, "coupled", f"{rule.path} couples it to {cause}")
