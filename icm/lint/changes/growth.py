"""When going over a budget is a change's doing."""

from collections import Counter
from collections.abc import Iterable, Iterator

from icm.context.model import Context, ContextFile
from icm.lint.budgets import excessive_loads, file_finding, load_at, load_findings
from icm.lint.changes.change import Change
from icm.lint.finding import Finding
from icm.repository import paths

_TOLERATED_GAIN = 100


def new_excesses(change: Change) -> Iterator[Finding]:
    sides, after = change.before, change.after
    for file in after.files.values():
        finding = file_finding(after, file)
        if finding and all(_file_grew(before, after, file) for before in sides):
            yield finding
    grown = []
    for load in excessive_loads(after):
        earlier = (load_at(side, load.agent, load.folder).files for side in sides)
        if all(
            _load_grew(s, after, files, load.files) for s, files in zip(sides, earlier, strict=True)
        ):
            grown.append(load)
    yield from load_findings(after, grown)


def _file_grew(before: Context, after: Context, file: ContextFile) -> bool:
    old = before.files.get(file.path)
    sources = (
        other
        for other in before.files.values()
        if other is not old and (other.path not in after.files or _share_a_load(other, file))
    )
    moved = _moved_tokens(after, sources, [old] if old else [], [file])
    was, budget = old.tokens if old else 0, after.budget(file) or 0
    if old and was <= (before.budget(old) or 0) and was > budget:
        return True  # the budget was lowered
    return _is_new(was, file.tokens - moved, budget)


def _load_grew(
    before: Context, after: Context, old: list[ContextFile], new: list[ContextFile]
) -> bool:
    known = {file.path for file in old}
    renamed = (
        f for f in before.files.values() if f.path not in after.files and f.path not in known
    )
    now = sum(file.tokens for file in new) - _moved_tokens(after, renamed, old, new)
    return _is_new(sum(file.tokens for file in old), now, after.settings.budgets.chain)


def _is_new(was: int, now: int, budget: int) -> bool:
    return now > budget and (was <= budget or now - was > _TOLERATED_GAIN)


def _share_a_load(one: ContextFile, other: ContextFile) -> bool:
    """Whether `one` was already read wherever `other` is, so that moving text costs nothing."""
    is_unprompted = any(mount.always for mount in one.mounts)
    return is_unprompted and bool(other.mounts) and paths.is_within(other.folder, one.folder)


def _moved_tokens(
    after: Context, sources: Iterable[ContextFile], old: list[ContextFile], new: list[ContextFile]
) -> int:
    """An estimate, by words, of what the new files gained from what the sources lost."""
    lost = Counter[str]()
    for source in sources:
        now = after.files.get(source.path)
        if not now or now.document is not source.document:
            lost += _words([source]) - _words([now] if now else [])
    words = _words(new)
    moved = (words - _words(old)) & lost
    return round(sum(file.tokens for file in new) * moved.total() / max(words.total(), 1))


def _words(files: list[ContextFile]) -> Counter[str]:
    return Counter(word for file in files for word in file.text.split())
