"""Drawn folder trees: first where the drawing stands in the repository, then entry by entry."""

from collections.abc import Iterator

from msgspec import Struct

from icm.context.document import Claim, Reference
from icm.context.model import Context, ContextFile
from icm.lint.finding import Finding
from icm.lint.references import lookup, shapes
from icm.lint.references.lookup import Meaning
from icm.lint.references.missing_path import MissingPath
from icm.lint.references.suspect import doubted
from icm.repository import paths
from icm.repository.history.history import History
from icm.repository.history.renames import fate_of

_MOST_PLACES = 30
_ENTRIES_THAT_PLACE_A_TREE = 200


class _Placement(Struct):
    base: str
    dropped: str = ""
    """The top entry, when it is only a label for the base."""

    def path(self, entry: Reference) -> str:
        return paths.join(self.base, entry.target.removeprefix(self.dropped).lstrip("/")) or ""


class MissingEntry(MissingPath):
    """An entry of a tree, whose place in the drawing gives its whole path."""

    may_be_short = False
    is_topmost = True
    is_faithful = False
    """Most of the drawing exists. If little does, it may show a plan or another project."""
    was_faithful = False
    """Most of the drawing exists, or once did."""
    is_placed_by_name = False
    """The drawing's top entry is a real folder, or the project itself."""

    def needs_history(self, history: History) -> bool:
        return self.is_topmost and super().needs_history(history)

    def by_absence(self, history: History) -> Finding | None:
        path = self.meaning.target
        missing = lookup.missing_part(self.snapshot, path)
        if not self._is_stated() or self._is_made(missing):
            return None
        if spelled := self._other_case():
            return self._about_case(*spelled)
        is_file = lookup.is_a_file(self.snapshot, path)
        if not (is_file or self.reference.text.endswith("/")):
            return None
        # Drawings skip levels.
        folder, namesakes = path.removesuffix(missing), self.context.locator.ending_in(missing)
        if any(found.startswith(folder) for found in namesakes):
            return doubted(self._about_absence(path)) if path in history.removed else None
        if lookup.describes_another_project(self.context, self.file):
            return None
        self.dropped_if_in_code = ["/".join(path.split("/")[-2:])] if "/" in path else []
        finding = self._about_absence(path)
        return finding if path in history.removed and self.is_faithful else doubted(finding)

    def _may_be_right(self, history: History, gone: str) -> bool:
        # A skill, a command or a subagent often draws a typical project, which resembles this one.
        is_ours = self.file.kind == "layer" or fate_of(history, gone).move.is_certain
        return not (is_ours and self.was_faithful)

    def _is_stated(self) -> bool:
        """Whether a layer draws the entry as a path of this repository."""
        is_placed = self.is_faithful or (self.is_placed_by_name and "/" in self.meaning.target)
        is_plain = self.file.kind == "layer" and self.reference.claim == Claim.PLAIN
        return self.is_topmost and is_placed and is_plain and self.wording.is_plain

    @property
    def _shown(self) -> str:
        return self.meaning.target


def missing_entries(
    context: Context, history: History, file: ContextFile, entries: list[Reference]
) -> Iterator[MissingEntry]:
    placement = _place(context, history, file, entries)
    label = placement.dropped
    if placement.base and (shapes.fixed_part(label) is not None or shapes.is_stand_in(label)):
        return  # the shape of any plug-in or package, and not of this one
    placed = [(entry, path) for entry in entries if (path := placement.path(entry))]
    gone = {path for _, path in placed if not context.locator.existing(path)}
    topmost = {path for path in gone if gone.isdisjoint(paths.ancestors(paths.parent(path)))}
    present = {path for _, path in placed} - gone - set(map(paths.parent, topmost))
    invented = [path for path in gone if path not in history.removed]
    own_names = ("", paths.name(placement.base), context.snapshot.project_name)
    for entry, path in placed:
        if path in gone and shapes.fixed_part(path) is None and "{" not in path:
            suspect = MissingEntry(context, file, entry, Meaning(path, [path]))
            suspect.is_topmost = path in topmost and "*" not in path
            suspect.is_faithful = len(present) >= 2 * len(topmost) - 1
            suspect.was_faithful = 3 * len(invented) <= len(placed)
            suspect.is_placed_by_name = label.strip("./").partition("/")[0] in own_names
            yield suspect


def _place(
    context: Context, history: History, file: ContextFile, entries: list[Reference]
) -> _Placement:
    """The place where most entries are or were. In a tie, the folder that the file names wins."""
    sample = entries[:_ENTRIES_THAT_PLACE_A_TREE]
    placements = list(_placements(context, file, entries))
    if all(context.locator.existing(placements[0].path(entry)) for entry in sample):
        return placements[0]

    def fit(placement: _Placement) -> float:
        placed = [placement.path(entry) for entry in sample]
        fits = [bool((p and context.snapshot.resolve(p)) or p in history.removed) for p in placed]
        # The top entry alone proves little: a project is often named after one of its folders.
        return sum(fits) - fits[0] / 2

    return max(placements, key=fit)


def _placements(
    context: Context, file: ContextFile, entries: list[Reference]
) -> Iterator[_Placement]:
    """Where a tree may stand: its top is a real folder, the end of one, or the project's name."""
    locator, label = context.locator, entries[0].target.rstrip("/")
    bases = list(dict.fromkeys([*locator.nearby(file, entries[0]), *locator.homes(file)]))
    yield from map(_Placement, bases)
    tops = [entry.target.rstrip("/") for entry in entries if entry.target == entry.text.lstrip("/")]
    for top in tops[:3]:
        for found in locator.ending_in(top)[:_MOST_PLACES]:
            yield _Placement(found.removesuffix(top).rstrip("/"))
    if len(tops) == 1:
        yield from (_Placement(base, label) for base in bases)
        yield _Placement("", label.partition("/")[0])
