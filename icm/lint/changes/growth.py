"""What a change adds to text that is over its budget, and whether that stops the change.

Citations, imports, mended references, generated text and text that moved from a file which was
loaded anyway are nobody's growth.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from icm.context.loading import Load, load
from icm.context.memory import entry_path
from icm.context.model import Context, ContextFile
from icm.lint.budgets import excessive_loads, file_finding, load_finding
from icm.lint.changes.change import Change
from icm.lint.finding import Finding
from icm.repository import paths
from icm.text.pairing import unpaired

_SHARE_FOR_CORRECTIONS = 0.05
"""How much of its budget a change may add to text that is over that budget already."""


class _Line(NamedTuple):
    """A line that counts towards growth."""

    shape: str
    """The line with a blank for each reference, so that mending one leaves it the same."""
    text: str


def new_excesses(change: Change) -> Iterator[Finding]:
    """One finding for each file that grew, and is over its own budget or a chain's."""
    by_path: dict[str, Finding] = {}
    for finding in (*_grown_files(change), *_grown_loads(change)):
        earlier = by_path.get(finding.path)
        if not earlier or (finding.is_proved and not earlier.is_proved):
            by_path[finding.path] = finding
    yield from by_path.values()


def _grown_files(change: Change) -> Iterator[Finding]:
    after = change.after
    for file in after.files.values():
        if not (finding := file_finding(after, file)):
            continue
        budget = after.budget(file) or 0
        if all(_was_within_budget(before, file, budget) for before in change.before):
            finding.message += ", which this change lowers"
            yield finding
        elif growth := min(_file_growth(before, after, file) for before in change.before):
            old = (before.files.get(file.path) for before in change.before)
            was = max(each.tokens if each else 0 for each in old)
            yield _with_growth(finding, growth, was, file.tokens, budget)


def _was_within_budget(before: Context, file: ContextFile, new_budget: int) -> bool:
    """Whether a file's old size was within its old budget, and is over the new one."""
    old = before.files.get(file.path)
    return old is not None and new_budget < old.tokens <= (before.budget(old) or 0)


def _file_growth(before: Context, after: Context, file: ContextFile) -> int:
    old = before.files.get(file.path)
    sources = [
        other
        for other in before.files.values()
        if other is not old and (other.path not in after.files or _is_read_with(other, file))
    ]
    return _growth(before, after, [old] if old else [], [file], sources)


def _grown_loads(change: Change) -> Iterator[Finding]:
    after = change.after
    known: dict[tuple[str, ...], int] = {}  # many folders and agents differ in unchanged files only
    for now in excessive_loads(after):
        growths, was = [], 0
        for before in change.before:
            then = load(before, now.agent, now.path)
            was = max(was, then.tokens)
            old, new = _differing(then, now)
            key = (str(id(before)), *(f.path for f in old), "", *(f.path for f in new))
            if key not in known:
                remaining = {*after.files, *(file.path for file in old)}
                renamed = [file for file in before.files.values() if file.path not in remaining]
                known[key] = _growth(before, after, old, new, renamed)
            growths.append(known[key])
        if growth := min(growths):
            sizes = {file.path: file.tokens for file in old}
            grown = max(new, key=lambda file: file.tokens - sizes.get(file.path, 0))
            finding = load_finding(after, now, grown)
            yield _with_growth(finding, growth, was, now.tokens, after.chain_budget(now.path))


def _differing(old: Load, new: Load) -> tuple[list[ContextFile], list[ContextFile]]:
    """The files of each load that the other lacks, or has with another text."""
    texts = [{(file.path, file.text) for file in side.files} for side in (old, new)]
    same = texts[0] & texts[1]
    before, after = ([f for f in side.files if (f.path, f.text) not in same] for side in (old, new))
    return before, after


def _with_growth(finding: Finding, growth: int, was: int, now: int, budget: int) -> Finding:
    allowance = round(budget * _SHARE_FOR_CORRECTIONS)
    # Text may also be over by what is nobody's growth, as after a rename or a regenerated block.
    was_over = now - growth > budget and not was <= budget < was + growth
    finding.is_proved &= not was_over or growth > allowance
    finding.message += f"; this change adds {growth:,}"
    if was_over:
        finding.message += f", and may add {allowance:,} to what was over already"
    return finding


def _growth(
    before: Context,
    after: Context,
    old: list[ContextFile],
    new: list[ContextFile],
    sources: list[ContextFile],
) -> int:
    """The tokens that the author added, net, or 0. Text may have moved here from `sources`."""
    net = sum(file.tokens for file in new) - sum(file.tokens for file in old)
    if net <= 0:
        return 0
    from icm.context.tokens import count_tokens

    had = [line for file in old for line in _counted_lines(file, set())]
    has = [line for f in new for line in _counted_lines(f, _late_entries(before, after, f))]
    added, removed = _unmatched(has, had), _unmatched(had, has)
    lost = Counter[str]()
    for source in sources:
        now = after.files.get(source.path)
        if not now or now.document is not source.document:
            lost += _words([source.text]) - _words([now.text] if now else [])
    # Moved text may have been wrapped again, so it is estimated by its words.
    moved = ((_words(added) - _words(removed)) & lost).total() / max(_words(added).total(), 1)
    gained = round(count_tokens("\n".join(added)) * (1 - moved))
    return max(min(net, gained - count_tokens("\n".join(removed))), 0)


def _late_entries(before: Context, after: Context, file: ContextFile) -> set[int]:
    """The lines of an index that list facts which it had forgotten, as `--fix` adds them."""
    forgotten = {fact.path for fact in before.facts if not fact.entry}
    entries = file.document.entries if forgotten and file.kind == "index" else []
    return {e.line for e in entries if entry_path(after.snapshot, file.path, e) in forgotten}


def _counted_lines(file: ContextFile, skipped: set[int]) -> Iterator[_Line]:
    from icm.context.parsing.citations import without_citations

    if file.is_borrowed:
        return
    generated = [part for part in file.document.read_only if part.kind != "history"]
    skipped = skipped.union(*(range(part.line, part.end_line + 1) for part in generated))
    references: dict[int, list[tuple[str, str]]] = {}
    for reference in file.references:
        references.setdefault(reference.line, []).append((reference.form, reference.text))
    for number, line in enumerate(file.document.lines, 1):
        if file.holds(number) and number not in skipped:
            shape = line = without_citations(line).rstrip()
            for form, text in references.get(number, ()):
                shape = " ".join("_" if text in word else word for word in shape.split())
                if form == "import":
                    line = line.replace(text, "")
            if line.strip():
                yield _Line(shape, line)


def _unmatched(lines: list[_Line], others: list[_Line]) -> list[str]:
    """The lines that the others lack, even with different references in them."""
    return [line.text for line in unpaired(lines, others, lambda line: line.shape)]


def _is_read_with(one: ContextFile, other: ContextFile) -> bool:
    """Whether `one` was already read wherever `other` is, so that moving text costs nothing."""
    is_unprompted = any(mount.always for mount in one.mounts)
    return is_unprompted and bool(other.mounts) and paths.is_within(other.folder, one.folder)


def _words(texts: Iterable[str]) -> Counter[str]:
    return Counter(word for text in texts for word in text.split())
