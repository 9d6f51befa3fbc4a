"""When going over a budget is a change's doing.

Text that is over its budget may gain cited rules and nothing else. Citations, imports, mended
references and text that moved from a file which was loaded anyway are no gain.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property

from icm.context.loading import load
from icm.context.model import Context, ContextFile
from icm.lint.budgets import excessive_loads, file_finding, load_findings
from icm.lint.changes.change import Change
from icm.lint.changes.rewording import RuleMatcher
from icm.lint.changes.uncited import is_justified, newly_uncited
from icm.lint.finding import Finding
from icm.repository import paths

_TOKENS_FOR_REWORDING = 20


def new_excesses(change: Change) -> Iterator[Finding]:
    after = change.after
    sides = [_Growth(change, *side) for side in zip(change.before, change.matchers, strict=True)]
    for file in after.files.values():
        finding = file_finding(after, file)
        if finding and all(side.is_in_file(file) for side in sides):
            yield finding
    grown = [
        excess
        for excess in excessive_loads(after)
        if all(
            side.is_in_load(load(side.before, excess.agent, excess.path).files, excess.files)
            for side in sides
        )
    ]
    yield from load_findings(after, grown)


class _Growth:
    """A change against one earlier side."""

    def __init__(self, change: Change, before: Context, matcher: RuleMatcher) -> None:
        self.before, self._after = before, change.after
        self._change, self._matcher = change, matcher

    def is_in_file(self, file: ContextFile) -> bool:
        old, budget = self.before.files.get(file.path), self._after.budget(file) or 0
        if old and budget < old.tokens <= (self.before.budget(old) or 0):
            return True  # the budget was lowered
        sources = [
            other
            for other in self.before.files.values()
            if other is not old
            and (other.path not in self._after.files or _is_read_with(other, file))
        ]
        return self._exceeds([old] if old else [], [file], sources, budget)

    def is_in_load(self, old: list[ContextFile], new: list[ContextFile]) -> bool:
        kept = {*self._after.files, *(file.path for file in old)}
        renamed = [file for file in self.before.files.values() if file.path not in kept]
        return self._exceeds(old, new, renamed, self._after.settings.budgets.chain)

    def _exceeds(
        self,
        old: list[ContextFile],
        new: list[ContextFile],
        sources: list[ContextFile],
        budget: int,
    ) -> bool:
        was, now = (sum(file.tokens for file in files) for files in (old, new))
        allowed = budget - was if was <= budget else _TOKENS_FOR_REWORDING
        return now - was > allowed and self._gain(old, new, sources) > allowed

    def _gain(
        self, old: list[ContextFile], new: list[ContextFile], sources: list[ContextFile]
    ) -> int:
        from icm.context.tokens import count_tokens

        old_rules, new_rules = self._cited_lines
        had = [line for file in old for line in _counted_lines(file, old_rules)]
        has = [line for file in new for line in _counted_lines(file, new_rules)]
        added, removed = _unmatched(has, had), _unmatched(had, has)
        lost = Counter[str]()
        for source in sources:
            now = self._after.files.get(source.path)
            if not now or now.document is not source.document:
                lost += _words([source.text]) - _words([now.text] if now else [])
        # Moved text may have been wrapped again, so it is estimated by its words.
        moved = ((_words(added) - _words(removed)) & lost).total() / max(_words(added).total(), 1)
        gained = count_tokens("\n".join(added)) * (1 - moved)
        return round(gained) - count_tokens("\n".join(removed))

    @cached_property
    def _cited_lines(self) -> tuple[set[tuple[str, int]], set[tuple[str, int]]]:
        """Where the rules that are now cited stood, and where they stand."""
        uncited = {id(rule) for _, rule in newly_uncited(self._change)}
        placed = [(file, rule) for file in self._after.files.values() for rule in file.rules]
        new = [p for p in placed if is_justified(self._after, p[1]) and id(p[1]) not in uncited]
        old = [found for _, rule in new if (found := self._matcher.predecessor(rule))]
        before, after = (
            {(file.path, n) for file, rule in side for n in range(rule.line, rule.end_line + 1)}
            for side in (old, new)
        )
        return before, after


def _counted_lines(file: ContextFile, skipped: set[tuple[str, int]]) -> Iterator[tuple[str, str]]:
    """Each line that counts: without its references, and as it counts."""
    from icm.context.parsing.citations import without_citations

    references: dict[int, list[tuple[str, str]]] = {}
    for reference in file.references:
        references.setdefault(reference.line, []).append((reference.form, reference.text))
    for number, line in enumerate(file.document.lines, 1):
        if file.holds(number) and (file.path, number) not in skipped:
            outline = line = without_citations(line).rstrip()
            for form, text in references.get(number, ()):
                outline = " ".join("_" if text in word else word for word in outline.split())
                if form == "import":
                    line = line.replace(text, "")
            if line.strip():
                yield outline, line


def _unmatched(lines: list[tuple[str, str]], others: list[tuple[str, str]]) -> list[str]:
    """The lines that the others lack, even with different references in them."""
    spare = Counter(outline for outline, _ in others)
    found = []
    for outline, line in lines:
        spare[outline] -= 1
        if spare[outline] < 0:
            found.append(line)
    return found


def _is_read_with(one: ContextFile, other: ContextFile) -> bool:
    """Whether `one` was already read wherever `other` is, so that moving text costs nothing."""
    is_unprompted = any(mount.always for mount in one.mounts)
    return is_unprompted and bool(other.mounts) and paths.is_within(other.folder, one.folder)


def _words(texts: Iterable[str]) -> Counter[str]:
    return Counter(word for text in texts for word in text.split())
