"""The parts of a repository that layers govern: folders, and sets of files chosen by globs."""

from collections.abc import Iterable

from msgspec import Struct

from icm.repository import paths
from icm.repository.globs import Glob


class Area(Struct, frozen=True):
    """The files that a layer applies to."""

    folder: str
    globs: tuple[str, ...] = ()
    """Globs from the root. Without any, the area is the whole folder."""


class Areas:
    """Finds the areas that hold a path, as positions in `self.all`."""

    def __init__(self, areas: Iterable[Area]) -> None:
        self.all = list(dict.fromkeys(areas))
        self._by_folder = {area.folder: at for at, area in enumerate(self.all) if not area.globs}
        self._by_glob = [
            (at, list(map(Glob, area.globs))) for at, area in enumerate(self.all) if area.globs
        ]
        self._known: dict[str, frozenset[int]] = {}

    def holding(self, path: str) -> frozenset[int]:
        if path not in self._known:
            found = [self._by_folder[f] for f in paths.ancestors(path) if f in self._by_folder]
            found += [at for at, globs in self._by_glob if any(g.matches(path) for g in globs)]
            self._known[path] = frozenset(found)
        return self._known[path]

    def holding_any(self, files: Iterable[str]) -> frozenset[int]:
        return frozenset().union(*map(self.holding, files))
