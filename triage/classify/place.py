"""Where the work lies: by the repository if it has source files, else by the thread's word."""

import re
from collections.abc import Sequence

from msgspec import Struct

from icm.bundle.scope.kinds import kind_of
from icm.bundle.scope.places import Places
from icm.text.clauses import Part
from triage.classify.reading import Statement, is_file_name
from triage.protected import Protection

LIKELY_ENOUGH = 0.5

_MOST_NAMES = 60
_MOST_DEFINITIONS = 3
_MOST_CANDIDATES = 3
_LEAST_SHARE_OF_THE_BEST = 0.1
_FRAME = re.compile(r"(?<![\w./-])([\w./-]+\.[a-z]{1,5})(?:\", line |[:(])\d")


class Place(Struct):
    """What the thread and the repository say of where the work lies."""

    named: list[str]
    """The files, or the symbols if the repository was not asked, that the thread gives."""
    written: list[str]
    """The ordinary files that the prose gives, as it writes them."""
    is_checked: bool = False
    """Whether the repository was asked."""
    is_agreed: bool = True
    """False if the thread names only files that the repository finds unlikely."""
    symbols: list[str] = []
    """The names that are not paths, and that the repository defines."""
    missing: list[str] = []
    """The paths in a folder that the repository lacks."""
    candidates: list[str] = []
    chance: float = 0
    """That the work lies in one of the repository's likely files."""


def is_test(name: str) -> bool:
    """A test file or class. A bare `sk_test` is more often a value."""
    return kind_of(name) == "test" and not re.fullmatch(r"[a-z]+_test", name)


def find_place(
    statements: Sequence[Statement], places: Places | None, protection: Protection
) -> Place:
    prose = [each for each in statements if each.is_prose and each.sentence.part is not Part.ASIDE]
    names = list(dict.fromkeys(name for statement in prose for name in statement.names))
    names = [name for name in names[:_MOST_NAMES] if not protection.area(name)]
    written = [name for name in names if is_file_name(name) and not is_test(name)]
    if places is None:
        return _by_the_thread(statements, names, written, protection)

    found = {name: places.resolve(name) for name in names}
    files = {name: found[name][0] for name in written if _is_path(name, found[name])}
    defined = {name: paths for name, paths in found.items() if 0 < len(paths) <= _MOST_DEFINITIONS}
    likely = [each for each in places.likely if not protection.area(each.path)]
    named = [*places.named, *(path for paths in defined.values() for path in paths)]
    named = [path for path in named if not protection.area(path)]
    missing = [name for name in written if "/" in name and not found[name]]
    if not named and not missing:
        # The test that is to hold the check leads to the place, even one that is still to write.
        named = [name for name in names if is_file_name(name) and is_test(name)]
    best = max((each.chance for each in likely), default=0)
    candidates = [each.path for each in likely if each.chance >= best * _LEAST_SHARE_OF_THE_BEST]
    # A report names much that is not at fault, so the repository's ranking picks among those.
    agreed = [*files.values(), *(path for path in candidates if path in named)]
    return Place(
        named=list(dict.fromkeys(agreed or named)),
        is_agreed=bool(agreed) or not candidates,
        written=list(files),
        is_checked=True,
        symbols=[name for name, paths in defined.items() if not _is_path(name, paths)],
        missing=missing,
        candidates=candidates[:_MOST_CANDIDATES],
        chance=sum(each.chance for each in likely),
    )


def _is_path(name: str, found: list[str]) -> bool:
    """`cart.py` is one; `cart.total` only looks like one."""
    return len(found) == 1 and found[0].endswith(name.rpartition("/")[2])


def _by_the_thread(
    statements: Sequence[Statement], names: list[str], written: list[str], protection: Protection
) -> Place:
    """A symbol is a place only beside a test, which leads to it."""
    pasted = [each.sentence.text[:500] for each in statements if each.sentence.is_pasted]
    frames = [path for line in pasted for path in _FRAME.findall(line) if not protection.area(path)]
    tested = sorted(names, key=is_test) if any(map(is_test, names)) else []
    return Place(written or frames[-1:] or tested[:1], written)
