"""Ways into a list of paths, each built when it is first needed."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Collection
from functools import cached_property

from icm.repository import paths

_MOST_REMEMBERED = 5000


class PathIndex:
    """Look-ups by path alone, so states that differ only in content share one index."""

    def __init__(self, files: Collection[str], submodules: set[str]) -> None:
        self._files = files
        self._submodules = submodules
        self._matches: dict[object, list[str]] = {}

    @cached_property
    def folders(self) -> set[str]:
        return paths.folders_of(self._files) | self._submodules | paths.folders_of(self._submodules)

    @cached_property
    def sorted_paths(self) -> list[str]:
        """Files and folders."""
        return sorted([*self._files, *self.folders])

    @cached_property
    def _by_name(self) -> list[str]:
        return sorted(self.sorted_paths, key=_lower_name)

    def named(self, first: str, end: str) -> list[str]:
        """The files and folders whose name, in lower case, sorts from `first` to before `end`."""
        start = bisect_left(self._by_name, first, key=_lower_name)
        return self._by_name[start : bisect_left(self._by_name, end, start, key=_lower_name)]

    def matching(self, test: Callable[..., object], given: tuple[object, ...]) -> list[str]:
        return self._remembered(
            (test, given), lambda: sorted(path for path in self._files if test(path, *given))
        )

    def first_match(self, glob: str) -> str | None:
        def find() -> list[str]:
            from icm.repository.globs import Glob, fixed_folder

            first = Glob(glob).first(paths.below(fixed_folder(glob), self.sorted_paths))
            return [] if first is None else [first]

        return next(iter(self._remembered(glob, find)), None)

    def _remembered(self, key: object, find: Callable[[], list[str]]) -> list[str]:
        if (found := self._matches.get(key)) is None:
            if len(self._matches) > _MOST_REMEMBERED:
                self._matches.clear()
            found = self._matches[key] = find()
        return found


def _lower_name(path: str) -> str:
    return path.rpartition("/")[2].lower()
