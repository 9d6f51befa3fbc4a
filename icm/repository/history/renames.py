"""Where a removed file or folder went, by what the commit that removed it shows."""

import re
from collections import Counter
from functools import lru_cache

from msgspec import Struct

from icm.repository import paths, roles
from icm.repository.code import is_code
from icm.repository.history.history import History, Version, when

_MOST_HOPS = 12
_MOST_CANDIDATES = 15
_MOST_SAMPLES = 5
_SMALLEST_OWN_FILE = 100
_LEAST_LEAD = 0.05
_PACKAGE_ENTRIES = ("__init__", "mod", "index")
_OPENING_COMMENTS = rb"\A(?:\s*+(?:(?://|--|#(?!\w)).*|/\*(?s:.*?)\*/|<\?php))++"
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
    route: tuple[str, ...] = ()
    """The paths that it has had, oldest first."""

    def __str__(self) -> str:
        what = f"moved to `{self.move.to}`" if self.move.is_certain else "deleted"
        return f"{what} {when(self.commit)}"


def fate_of(history: History, path: str) -> Fate:
    """Follow a path in `history.removed` through its moves."""
    first, is_certain = history.commit(history.removed[path]), True
    route = [path]
    for _ in range(_MOST_HOPS):
        age = history.removed[path]
        move = moved_in(history, age, path)
        path, is_certain = move.to, is_certain and move.is_certain
        route.append(path)
        if path and history.snapshot.resolve(path) is not None:
            commit = history.commit(age) if is_certain else first
            return Fate(commit, Move(path, is_certain), tuple(route))
        if path not in history.removed:
            break
    return Fate(first)


def left_with_its_package(history: History, path: str) -> bool:
    """Whether the step that removed a file removed a folder above it that had a manifest."""
    removed = history.removed
    folders = [f for f in paths.ancestors(paths.parent(path)) if f and f in removed]
    return any(
        paths.parent(other) == folder and removed[other] == removed.get(path)
        for folder in folders
        for other in filter(roles.is_manifest, history.removed_under(folder))
    )


def moved_in(history: History, age: int, path: str) -> Move:
    """Where the step of that age took a path that it removed."""
    if not age:
        _ = history.snapshot.git  # any new file could change the answer, so none is cached
    memo, key = history.memo("moves", Move), f"{history.commit(age)} {path}"
    if age and (known := memo.get(key)):
        return known
    step = history.step(age)
    near = (version for version in step if version.path.startswith(path))
    gone = [v for v in near if v.blob and not v.next_blob and paths.is_within(v.path, path)]
    if len(gone) == 1 and gone[0].path == path:
        successor = _successor(gone[0], step)
        move = Move(successor, is_certain=True) if successor else _move_by_text(history, gone[0])
    else:
        move = _folder_move(history, path, gone)
    return memo.put(key, move) if age else move


def _successor(old: Version, step: list[Version]) -> str:
    """The file that took over a removed file's name or place, whatever its text; or ""."""
    if is_code(old.path):
        module = paths.without_extension(old.path)
        added = [version.path for version in _added(step)]
        parts = [path for path in added if paths.parent(path) == module]
        for path in parts:
            if _stem(path) in _PACKAGE_ENTRIES:  # of a file that was split, the folder is the whole
                return module if _stem(path) == "__init__" or len(parts) > 1 else path
        converted = [p for p in added if paths.without_extension(p) == module and is_code(p)]
        if len(converted) == 1:
            return converted[0]
    return _only_replacement(old, step)


def _move_by_text(history: History, old: Version) -> Move:
    """The added file that is most like a removed one."""
    likeness = _likeness(history, old, nearest(old, _added(history.step(old.age))))
    # Of several copies, the one whose path is most alike is meant.
    scores = {p: alike + _nearness(old.path, p) / 2 for p, alike in likeness.items() if alike}
    if not scores:
        return Move()
    best, *others = sorted(scores, key=lambda path: -scores[path])
    has_rival = bool(others) and scores[best] - scores[others[0]] < _LEAST_LEAD
    shared = _shared_name(old.path, best)
    if likeness[best] >= _LIKENESS_NEEDED[shared]:
        is_chance = _is_stock(history, old, best) or (
            shared == "none" and _is_trivial(history, old, best)
        )
        return Move(best, is_certain=not (has_rival or is_chance))
    return Move(best) if likeness[best] >= _LIKENESS_NEEDED["all"] or shared != "none" else Move()


def nearest(old: Version, written: list[Version]) -> list[Version]:
    """The few files of a step that are likeliest to hold a removed file's text."""
    ranked = sorted(written, key=lambda v: (v.next_blob != old.blob, -_nearness(old.path, v.path)))
    return ranked[:_MOST_CANDIDATES]


def _nearness(old: str, new: str) -> float:
    return _overlap(path_words(old), path_words(new))


def _shared_name(old: str, new: str) -> str:
    """How much of a file's name survived: a key of `_LIKENESS_NEEDED`."""
    if _stem(new) == _stem(old):
        return "all" if paths.parent(new) == paths.parent(old) or is_telling(old) else "part"
    shares_a_word = not path_words(_stem(old)).isdisjoint(path_words(_stem(new)))
    return "part" if shares_a_word and paths.extension(new) == paths.extension(old) else "none"


def _added(step: list[Version]) -> list[Version]:
    return [version for version in step if not version.blob and version.next_blob]


def _stem(path: str) -> str:
    return paths.name(paths.without_extension(path))


def _is_trivial(history: History, old: Version, new: str) -> bool:
    """Whether a file held too little to be known by: `[]`, or in another folder even `pass`."""
    least = 1 if paths.parent(new) == paths.parent(old.path) else 2
    return all(len(re.findall(rb"\w+", text)) < least for _, text in history.contents([old.blob]))


def _is_stock(history: History, old: Version, new: str) -> bool:
    """Whether a file is like `index.ts` or `LICENSE`, and its neighbours did not move with it."""
    folder, home = paths.parent(old.path), paths.parent(new)
    if is_telling(old.path) or paths.name(folder) == paths.name(home):
        return False
    step = [version for version in history.step(old.age) if version != old]
    left = {paths.name(v.path) for v in step if not v.next_blob and paths.parent(v.path) == folder}
    if left:
        return left.isdisjoint(paths.name(v.path) for v in step if paths.parent(v.path) == home)
    return sum(len(content) for _, content in history.contents([old.blob])) < _SMALLEST_OWN_FILE


def _only_replacement(old: Version, step: list[Version]) -> str:
    """The one file of its kind to enter the folder that a like-named file alone left; or ""."""
    kind = paths.parent(old.path), paths.extension(old.path)
    near = (v for v in step if v.path.startswith(kind[0]))
    beside = [v for v in near if (paths.parent(v.path), paths.extension(v.path)) == kind]
    others = [v for v in beside if v != old and not (v.blob and v.next_blob)]
    if len(others) != 1 or others[0].blob:
        return ""
    was, now = (path_words(paths.name(v.path).partition(".")[0]) for v in (old, others[0]))
    return others[0].path if (was <= now or now <= was) and _overlap(was, now) >= 0.5 else ""


def _folder_move(history: History, folder: str, gone: list[Version]) -> Move:
    """Where most of a folder's files went. Empty files are all alike, so they are not counted."""
    spread = gone[:: len(gone) // _MOST_SAMPLES + 1]
    contents = dict(history.contents(version.blob for version in spread))
    samples = [version for version in spread if contents.get(version.blob, b"?").strip()]
    homes = Counter[str]()
    for version in samples:
        move = _move_by_text(history, version)
        below = paths.parent(version.path).removeprefix(folder)
        if move.is_certain and paths.parent(move.to).endswith(below):
            homes[paths.parent(move.to).removesuffix(below)] += 1
    for home, count in homes.most_common(1):
        # A folder whose files joined an existing one was merged, not moved.
        is_same = paths.name(home) == paths.name(folder)
        if home and count * 2 > len(samples):
            is_moved = is_same or not history.had(gone[0].age + 1, home)
            return Move(home, is_moved and not _is_split(history.step(gone[0].age), gone, home))
        return Move(home)
    return Move()


def _is_split(step: list[Version], gone: list[Version], home: str) -> bool:
    """Whether a quarter of a folder's code reappears by name only outside its new home."""
    inside, outside = set[str](), set[str]()
    for new in _added(step):
        (inside if paths.is_within(new.path, home) else outside).add(paths.name(new.path))
    outside -= inside
    code = [old for old in gone if is_code(old.path)] or gone
    return 4 * sum(paths.name(old.path) in outside for old in code) >= len(code)


def _likeness(history: History, old: Version, candidates: list[Version]) -> dict[str, float]:
    """For each new file, the share of the longer text that the two have in common."""
    was, written = texts(history, old, candidates)
    return {
        path: (was & now).total() / max(was.total(), now.total())
        for path, now in written.items()
        if was and now
    }


def texts(
    history: History, old: Version, candidates: list[Version]
) -> tuple[Counter[bytes], dict[str, Counter[bytes]]]:
    """The lines of a removed file, and those that its step left in each candidate."""
    blobs = [old.blob, *(new.next_blob for new in candidates if new.age)]
    contents = dict(history.contents(blobs))
    on_disk = dict(history.snapshot.stream(new.path for new in candidates if not new.age))
    now = {
        v.path: _lines(v.path, contents.get(v.next_blob) or on_disk.get(v.path) or b"")
        for v in candidates
    }
    return _lines(old.path, contents.get(old.blob, b"")), now


def _lines(path: str, content: bytes) -> Counter[bytes]:
    """Each line, weighed by its length."""
    if is_code(path):  # a licence header makes all short files alike
        content = re.sub(_OPENING_COMMENTS, b"", content).strip() or content
    found = Counter[bytes]()
    for line in map(bytes.strip, content.splitlines()):
        if line:
            found[line] += len(line)
    return found


def is_telling(path: str) -> bool:
    """Whether the name tells a file from others, unlike `index.ts` or `SKILL.md`."""
    name = _stem(path)
    return name not in _PACKAGE_ENTRIES and not name.isupper() and not name.startswith(".")


@lru_cache(maxsize=20_000)
def path_words(path: str) -> frozenset[str]:
    """The words of a path, cut short so that "schedule" equals "schedules"."""
    return frozenset(word[:6].lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+|\d+", path))


def _overlap(one: frozenset[str], other: frozenset[str]) -> float:
    return len(one & other) / (len(one | other) or 1)
