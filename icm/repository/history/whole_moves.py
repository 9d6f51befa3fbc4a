"""Whether all that a moved path held went to its new place. Only then may a fix name that place."""

from collections import Counter
from itertools import pairwise

from icm.repository import paths
from icm.repository.history.history import History, Version
from icm.repository.history.renames import Fate, is_telling, moved_in, nearest, texts

_LEAST_KEPT = 0.7
_MOST_ELSEWHERE = 0.1
_MOST_FILES_FOLLOWED = 15


def is_whole(history: History, fate: Fate, since: int | None = None) -> bool:
    """Judge each hop, and then the end. What left before the step of age `since` is not missed."""
    hops = (_hop_is_whole(history, old, new, since) for old, new in pairwise(fate.route))
    if not (fate.move.is_certain and all(hops)):
        return False
    return not _is_hollow(history, fate.route[0], fate.move.to)


def _hop_is_whole(history: History, old: str, new: str, since: int | None) -> bool:
    gone = _gone(history, old)
    if gone[0].path == old:
        return _file_went_whole(history, gone[0], new)
    if not _folder_went_whole(history, gone, old, new):
        return False
    return len(_left_earlier(history, old, since)) <= _MOST_ELSEWHERE * len(gone)


def _gone(history: History, path: str) -> list[Version]:
    """What a file or folder held as it was removed."""
    return _taken(history.step(history.removed[path]), path)


def _taken(step: list[Version], path: str) -> list[Version]:
    return [v for v in step if v.blob and not v.next_blob and paths.is_within(v.path, path)]


def _file_went_whole(history: History, old: Version, new: str) -> bool:
    """Whether the text is in the new file or package, and no other file took the rest."""
    written = [version for version in history.step(old.age) if version.next_blob]
    inside = [version for version in written if paths.is_within(version.path, new)]
    if len(inside) > 1 and all(paths.name(v.path) != "__init__.py" for v in inside):
        return False  # except in Python, some call a split module by its folder, some by its entry
    others = nearest(old, [v for v in written if not paths.is_within(v.path, new)])
    was, now = texts(history, old, inside + others)
    lost = was - sum((now[version.path] for version in inside), Counter[bytes]())
    # A module that keeps its name may be rewritten, as in another language.
    is_same_module = paths.without_extension(old.path) == paths.without_extension(new)
    if not (is_same_module or lost.total() < (1 - _LEAST_KEPT) * was.total()):
        return False
    return all((lost & now[v.path]).total() <= _MOST_ELSEWHERE * was.total() for v in others)


def _folder_went_whole(history: History, gone: list[Version], old: str, new: str) -> bool:
    """Whether each file is in the new folder, under its name or another, and in no third place."""
    age = gone[0].age
    arrived = {version.path for version in history.step(age) if version.next_blob}
    renamed = [v.path for v in gone if new + v.path.removeprefix(old) not in arrived]
    if len(renamed) > _MOST_FILES_FOLLOWED or _with_namesakes(history.step(age), old, new):
        return False
    return all(paths.is_within(moved_in(history, age, path).to, new) for path in renamed)


def _left_earlier(history: History, folder: str, since: int | None) -> set[str]:
    """The files that moved out of a folder before it went. Those that were deleted are not."""
    ages = {history.removed[path] for path in history.removed_under(folder)}
    ages = {age for age in ages - {history.removed[folder]} if since is None or age < since}
    steps = [history.step(age) for age in sorted(ages)]
    left = {path for step in steps for path in _with_namesakes(step, folder, folder)}
    for version in [v for step in steps for v in _taken(step, folder)][:_MOST_FILES_FOLLOWED]:
        move = moved_in(history, version.age, version.path)
        if move.is_certain and not paths.is_within(move.to, folder):
            left.add(version.path)
    return left


def _with_namesakes(step: list[Version], old: str, new: str) -> list[str]:
    """The files that a step took from `old`, and whose names it made outside both folders."""
    made = Counter[str]()
    for version in step:
        if not (paths.is_within(version.path, old) or paths.is_within(version.path, new)):
            # A namesake that only moved, from one other folder to another, adds nothing.
            made[paths.name(version.path)] += bool(version.next_blob) - bool(version.blob)
    taken = (version.path for version in _taken(step, old))
    return [path for path in taken if made[paths.name(path)] > 0 and is_telling(path)]


def _is_hollow(history: History, old: str, new: str) -> bool:
    """Whether the new place has under half of what the old one had, as a shim does."""
    gone, snapshot = _gone(history, old), history.snapshot
    if gone[0].path != old:
        return 2 * sum(path in snapshot.files for path in snapshot.under(new)) < len(gone)
    was = sum(len(content) for _, content in history.contents([gone[0].blob]))
    return new in snapshot.files and 2 * len(snapshot.read(new) or b"") < was
