"""Globs as agents and people write them: `**`, `*`, `?`, classes and braces."""

import re
from collections.abc import Iterable
from fnmatch import fnmatchcase
from functools import lru_cache

from icm.repository import paths

MOST_EXPANSIONS = 1000
MOST_GLOB_CHARACTERS = 1000

_WILDCARD = re.compile(r"[*?\[{]")


def fixed_folder(glob: str) -> str:
    """The folder that every match lies in."""
    return _WILDCARD.split(glob, 1)[0].rpartition("/")[0]


def expand_braces(glob: str) -> list[str] | None:
    """The globs that the braces stand for, or None if the glob is past the limits."""
    if len(glob) > MOST_GLOB_CHARACTERS or glob.count("{") > 20:
        return None
    if "{" not in glob or not ("," in glob or ".." in glob):  # `{name}` is plain text
        return [glob]
    import bracex

    try:
        return bracex.expand(glob, limit=MOST_EXPANSIONS)
    except bracex.ExpansionLimitException:
        return None


class Glob:
    """Matches whole paths, a segment at a time, so that no pattern can make it backtrack."""

    def __init__(self, glob: str) -> None:
        self._choices = [
            (choice.strip("/").split("/"), _longest_literal(choice))
            for choice in expand_braces(glob) or ()
        ]

    def matches(self, path: str) -> bool:
        return any(
            literal in path and _matches(parts, path.split("/")) for parts, literal in self._choices
        )

    def covers(self, path: str) -> bool:
        """A glob that ends in a plain name, as `apps/*/src` does, holds all under that name."""
        return any(
            literal in path
            and _matches(parts if is_glob(parts[-1]) else [*parts, "**"], path.split("/"))
            for parts, literal in self._choices
        )

    def first(self, candidates: Iterable[str]) -> str | None:
        if len(self._choices) == 1:  # most paths fail on the plain text, which is quickest to test
            literal = self._choices[0][1]
            candidates = (path for path in candidates if literal in path)
        return next(filter(self.matches, candidates), None)


cached_glob = lru_cache(maxsize=4096)(Glob)


def matches(path: str, glob: str) -> bool:
    """Whether a glob matches a path, in the form that `Snapshot.matching` takes."""
    return cached_glob(glob).matches(path)


def matches_by(path: str, glob: str, last: str | None) -> bool:
    """Whether a path matches and sorts no later than `last`, and so could be the first match."""
    return (last is None or path <= last) and matches(path, glob)


def covers(path: str, member: str) -> bool:
    """Whether a path is, lies in or matches one file, folder or glob. See `Members` for several."""
    return paths.is_within(path, member) or (is_glob(member) and cached_glob(member).covers(path))


def is_glob(path: str) -> bool:
    return _WILDCARD.search(path) is not None


def at_any_depth(path: str) -> str:
    """A name with `*` and no folder, such as `*.py`, matches at any depth, as in .gitignore."""
    return f"**/{path}" if "*" in path and "/" not in path else path


def _longest_literal(glob: str) -> str:
    return max((part.strip("/") for part in re.split(r"\[[^\]]*\]|[*?]", glob)), key=len)


def _matches(parts: list[str], segments: list[str]) -> bool:
    reached = {0}
    for part in parts:
        if part == "**":
            reached = set(range(min(reached), len(segments) + 1))
            continue
        reached = {
            at + 1
            for at in reached
            # Brackets are often a folder's real name, as in `app/[id]/`.
            if at < len(segments) and (segments[at] == part or fnmatchcase(segments[at], part))
        }
        if not reached:
            return False
    return len(segments) in reached
