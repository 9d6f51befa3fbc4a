"""What the .gitignore files of a snapshot say.

A developer's own excludes are left out, so that every clone gives the same findings.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress

from pathspec import GitIgnoreSpec
from pathspec.patterns.gitignore.spec import GitIgnoreSpecPattern

from icm.repository import paths


def pattern_spec(lines: Iterable[str]) -> GitIgnoreSpec:
    """Like git, pass over a line that is no valid pattern."""
    patterns = []
    for line in lines:
        with suppress(ValueError):
            patterns.append(GitIgnoreSpecPattern(line))
    return GitIgnoreSpec(patterns, backend="simple")


class Ignores:
    """The `.gitignore` files of one state of a repository."""

    def __init__(self, read: Callable[[str], bytes | None]) -> None:
        self._read = read
        self._specs: dict[str, GitIgnoreSpec | None] = {}

    def match(self, path: str) -> bool:
        """End a folder's path with `/`. The nearest file that speaks of the path decides."""
        for folder in paths.ancestors(paths.parent(path.rstrip("/"))):
            if spec := self._spec(folder):
                verdict = spec.check_file(path[len(folder) :].lstrip("/"), separators=()).include
                if verdict is not None:
                    return verdict
        return False

    def _spec(self, folder: str) -> GitIgnoreSpec | None:
        if folder not in self._specs:
            data = self._read(f"{folder}/.gitignore".lstrip("/"))
            lines = data.decode("utf-8-sig", "replace").splitlines() if data else []
            self._specs[folder] = pattern_spec(lines) if lines else None
        return self._specs[folder]
