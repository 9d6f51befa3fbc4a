"""Where a removed file or folder went, by what the commit that removed it shows."""

import re
from collections import Counter
from functools import lru_cache

from msgspec import Struct

from icm.repository import paths
from icm.repository.code import is_code
from icm.repository.history.history import History, Version, when

_MOST_HOPS = 12
_MOST_CANDIDATES = 15
_MOST_SAMPLES = 5
_SMALLEST_OWN_FILE = 100
_PACKAGE_ENTRIES = ("__init__", "mod", "index")
# How much of a file's text must survive, by how much of its name did.
_LIKENESS_NEEDED = {"all": 0.2, "part": 0.4, "none": 0.7}


class Move(Struct, frozen=True, array_like=True):
    """Where a path went in one step; "" if nowhere."""

    to: str = ""
    is_certain: bool = False


class Fate(Struct, frozen=True):
    """What became of a path, through all of its moves."""

    commit: str
    move: Move = Move()

    def __str__(self) -> str:
        what = f"moved to `{self.move.to}`" if self.move.is_certain else "deleted"
        return f"{what} {when(self.commit)}"


def fate_of(history: History, path: str) -> Fate:
    """For a path in `history.removed`."""
    first, is_certain = history.commit(history.removed[path]), True
    for _ in range(_MOST_HOPS):
        age = history.removed[path]
        move = moved_in(history, age, path)
        path, is_certain = move.to, is_certain and move.is_certain
        if path and history.snapshot.resolve(path) is not None:
            return Fate(history.commit(age) if is_certain else first, Move(path, is_certain))
        if path not in history.removed:
            break
    return Fate(first)


def moved_in(history: History, age: int, path: str) -> Move:
    """Where the step of that age took a path that it removed."""
    if not age:
        _ = history.snapshot.git  # any new file could change the answer, so none is kept
    memo, key = history.memo("moves", Move), f"{history.commit(age)} {path}"
    if age and (known := memo.get(key)):
        return known
    step = history.step(age)
    gone = [v for v in step if v.blob and not v.next_blob and paths.is_within(v.path, path)]
    if len(gone) == 1 and gone[0].path == path:
        move = _file_move(history, gone[0], is_named=True)
    else:
        move = _folder_move(history, path, gone)
    return memo.put(key, move) if age else move


def _file_move(history: History, old: Version, *, is_named: bool = False) -> Move:
    step = history.step(old.age)
    arrivals = [version for version in step if not version.blob and version.next_blob]
    stem, extension = paths.without_extension(old.path), paths.extension(old.path)
    if is_named and is_code(old.path):
        for new in arrivals:
            entry = paths.name(paths.without_extension(new.path))
            if paths.parent(new.path) == stem and entry in _PACKAGE_ENTRIES:
                return Move(stem if entry == "__init__" else new.path, is_certain=True)
        converted = [
            new.path
            for new in arrivals
            if paths.without_extension(new.path) == stem and is_code(new.path)
        ]
        if len(converted) == 1:
            return Move(converted[0], is_certain=True)
    if is_named and (heir := _only_heir(old, step)):
        return Move(heir, is_certain=True)
    words = path_words(old.path)
    nearness = {new.path: _overlap(words, path_words(new.path)) for new in arrivals}
    arrivals.sort(key=lambda new: (new.next_blob != old.blob, -nearness[new.path]))
    likeness = _likeness(history, old, arrivals[:_MOST_CANDIDATES])
    # Of copies, the one in the most alike place is meant.
    scores = {path: alike + nearness[path] / 2 for path, alike in likeness.items() if alike}
    ranked = sorted(scores, key=lambda path: -scores[path])
    if not ranked:
        return Move()
    best, kept = ranked[0], "none"
    if paths.name(paths.without_extension(best)) == paths.name(stem):
        kept = (
            "all" if paths.parent(best) == paths.parent(stem) or _is_telling(old.path) else "part"
        )
    elif _overlap(
        path_words(paths.name(stem)), path_words(paths.name(paths.without_extension(best)))
    ):
        kept = "part" if paths.extension(best) == extension else "none"
    has_rival = len(ranked) > 1 and scores[best] - scores[ranked[1]] < 0.05
    if likeness[best] >= _LIKENESS_NEEDED[kept] and not (
        has_rival or _is_stock(history, old, best)
    ):
        return Move(best, is_certain=True)
    return Move(best) if likeness[best] >= _LIKENESS_NEEDED["all"] or kept != "none" else Move()


def _is_stock(history: History, old: Version, new: str) -> bool:
    """Unrelated folders have the same `index.ts` or `LICENSE`: its neighbours must go with it."""
    folder, home = paths.parent(old.path), paths.parent(new)
    if _is_telling(old.path) or paths.name(folder) == paths.name(home):
        return False
    step = [version for version in history.step(old.age) if version != old]
    left = {paths.name(v.path) for v in step if not v.next_blob and paths.parent(v.path) == folder}
    if left:
        return left.isdisjoint(paths.name(v.path) for v in step if paths.parent(v.path) == home)
    return sum(len(content) for _, content in history.contents([old.blob])) < _SMALLEST_OWN_FILE


def _only_heir(old: Version, step: list[Version]) -> str:
    """One file of a kind left a folder and one came, with much the same name."""
    kind = paths.parent(old.path), paths.extension(old.path)
    near = (v for v in step if v.path.startswith(kind[0]))
    beside = [v for v in near if (paths.parent(v.path), paths.extension(v.path)) == kind]
    others = [v for v in beside if v != old and not (v.blob and v.next_blob)]
    if len(others) != 1 or others[0].blob:
        return ""
    was, now = (path_words(paths.name(v.path).partition(".")[0]) for v in (old, others[0]))
    return others[0].path if _overlap(was, now) >= 0.5 else ""


def _folder_move(history: History, folder: str, gone: list[Version]) -> Move:
    """Where most of its files went. An empty file shows nothing: all of them are alike."""
    spread = gone[:: len(gone) // _MOST_SAMPLES + 1]
    contents = dict(history.contents(version.blob for version in spread))
    samples = [version for version in spread if contents.get(version.blob, b"?").strip()]
    homes = Counter[str]()
    for version in samples:
        move = _file_move(history, version)
        below = paths.parent(version.path).removeprefix(folder)
        if move.is_certain and paths.parent(move.to).endswith(below):
            homes[paths.parent(move.to).removesuffix(below)] += 1
    for home, count in homes.most_common(1):
        # Files that join another folder have not taken theirs along.
        is_same = paths.name(home) == paths.name(folder)
        if home and count * 2 > len(samples):
            return Move(home, is_same or not history.had(gone[0].age + 1, home))
        return Move(home)
    return Move()


def _likeness(history: History, old: Version, candidates: list[Version]) -> dict[str, float]:
    """For each new file, the share of the longer text that the two have in common."""
    blobs = [old.blob, *(new.next_blob for new in candidates if new.age)]
    contents = dict(history.contents(blobs))
    on_disk = dict(history.snapshot.stream(new.path for new in candidates if not new.age))
    was = _lines(contents.get(old.blob))
    found = {}
    for new in candidates:
        now = _lines(contents.get(new.next_blob) or on_disk.get(new.path))
        if was and now:
            found[new.path] = (was & now).total() / max(was.total(), now.total())
    return found


def _lines(content: bytes | None) -> Counter[bytes]:
    """Each line, weighed by its length."""
    found = Counter[bytes]()
    for line in map(bytes.strip, (content or b"").splitlines()):
        if line:
            found[line] += len(line)
    return found


def _is_telling(path: str) -> bool:
    """Whether the name tells a file from others, unlike `index.ts` or `SKILL.md`."""
    name = paths.name(paths.without_extension(path))
    return name not in _PACKAGE_ENTRIES and not name.isupper() and not name.startswith(".")


@lru_cache(maxsize=20_000)
def path_words(path: str) -> frozenset[str]:
    """Cut short, so that "schedule" is "schedules" too."""
    return frozenset(word[:6].lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+|\d+", path))


def _overlap(one: frozenset[str], other: frozenset[str]) -> float:
    return len(one & other) / (len(one | other) or 1)
