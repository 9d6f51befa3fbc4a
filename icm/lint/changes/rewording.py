"""Telling a new rule from an old one that was moved, rewrapped or reworded."""

import re
from collections import Counter
from functools import cache, lru_cache
from typing import NamedTuple

from icm.context.document import Rule
from icm.context.model import Context, ContextFile
from icm.text.backticks import CODE_SPAN
from icm.text.language import fold, folded_words
from icm.text.words.instructions import ALWAYS_OR_NEVER, COMMANDING_VERBS
from icm.text.words.sentences import STOP_WORDS
from icm.text.words.stance import EMPHASIS_WORDS

_ALIKE = 0.5
_ALIKE_IN_PLACE = 0.34
_MOSTLY_OLD_WORDS = 0.75
_MOST_RULES_WITH_A_WORD = 200


class Placed(NamedTuple):
    """A rule, with the file that it stands in."""

    file: ContextFile
    rule: Rule


def likeness(one: str, other: str) -> float:
    """The share of their telling words that two rules have in common, from 0 to 1."""
    return _likeness(_stems(one), _stems(other))


class RuleMatcher:
    """Which earlier rule each later one continues."""

    def __init__(self, before: Context, after: Context) -> None:
        self._from: dict[int, Placed] = {}
        old: dict[str, list[Placed]] = {}
        for placed in _rules(before):
            old.setdefault(_bare(placed.rule.text), []).append(placed)
        unmatched, unchanged = [], set()
        for placed in _rules(after):
            text = _bare(placed.rule.text)
            if text in old:
                in_same_file = (each for each in old[text] if each.file.path == placed.file.path)
                self._from[id(placed.rule)] = next(in_same_file, old[text][0])
                unchanged.add(text)
            else:
                unmatched.append(placed)
        # Only a rule that is gone can have been reworded; a variation on one that stays is new.
        vanished = [placed for text in old if text not in unchanged for placed in old[text]]
        if unmatched:
            self._match(unmatched, vanished)
            self._match_corrections(after, unmatched, vanished)
        continued = {_bare(placed.rule.text) for placed in self._from.values()}
        self.removed = [placed for placed in vanished if _bare(placed.rule.text) not in continued]

    def predecessor(self, rule: Rule) -> Placed | None:
        return self._from.get(id(rule))

    def _match(self, unmatched: list[Placed], vanished: list[Placed]) -> None:
        words = [_stems(rule.text) for _, rule in vanished]
        holders: dict[str, list[int]] = {}
        for index, stems in enumerate(words):
            for stem in stems:
                holders.setdefault(stem, []).append(index)
        pairs = []
        for file, rule in unmatched:
            stems = _stems(rule.text)
            telling = (holders.get(stem, [])[:_MOST_RULES_WITH_A_WORD] for stem in sorted(stems))
            for index, _ in Counter(i for listed in telling for i in listed).most_common(5):
                old_file, old_rule = vanished[index]
                in_place = (old_file.path, old_rule.heading) == (file.path, rule.heading)
                if _continues(words[index], stems, _ALIKE_IN_PLACE if in_place else _ALIKE):
                    is_part = _is_part(words[index], stems)
                    pairs.append((_likeness(words[index], stems), is_part, rule, index))
        taken = set()
        for _, is_part, rule, index in sorted(pairs, key=lambda pair: -pair[0]):
            # One rule may be split into several, but it excuses only one loose rewording.
            if id(rule) not in self._from and (is_part or index not in taken):
                self._from[id(rule)] = vanished[index]
                taken.add(index)

    def _match_corrections(
        self, after: Context, unmatched: list[Placed], vanished: list[Placed]
    ) -> None:
        """A short rule whose dead reference was corrected keeps few of its words."""
        for file, rule in unmatched:
            for old in vanished:
                is_open = id(rule) not in self._from and old.file.path == file.path
                if is_open and _is_corrected(after, old.rule.text, rule.text):
                    self._from[id(rule)] = old


class RemovedProse:
    """The paragraphs and items, other than rules, that a change takes out of context files."""

    def __init__(self, before: Context, after: Context) -> None:
        self._stems = []
        for path, file in before.files.items():
            now = after.files[path].document if path in after.files else None
            if now is None or now.text != file.document.text:
                kept = {block.text for block in now.blocks} if now else set()
                rules = {rule.block for rule in file.rules}
                for index, block in enumerate(file.document.blocks):
                    is_prose = block.kind in ("paragraph", "item") and index not in rules
                    if is_prose and block.text not in kept:
                        self._stems.append(_stems(block.text))

    def may_have_said(self, rule: Rule) -> bool:
        """Whether the rule may be that text, moved or reworded, and so is not proved to be new."""
        stems = _stems(rule.text)
        return any(_continues(old, stems, _ALIKE) for old in self._stems)


def _is_corrected(after: Context, old: str, new: str) -> bool:
    """Whether a rule only gives names that the repository has for names that it lacks."""
    from icm.repository.words import find_words

    def exists(name: str) -> bool:
        return bool(after.locator.ending_in(name) or find_words(after.snapshot, [name]))

    was, now = (re.findall(r"[\w./:-]*\w", text) for text in (old, new))
    swapped = [pair for pair in zip(was, now, strict=False) if pair[0] != pair[1]]
    is_mostly_same = len(was) == len(now) and 0 < 2 * len(swapped) <= len(was)
    return is_mostly_same and all(exists(name) and not exists(gone) for gone, name in swapped)


def _continues(old: frozenset[str], new: frozenset[str], least_likeness: float) -> bool:
    return _is_part(old, new) or _likeness(old, new) >= least_likeness


def _is_part(old: frozenset[str], new: frozenset[str]) -> bool:
    return len(old & new) >= max(_MOSTLY_OLD_WORDS * len(new), 2)


def _likeness(old: frozenset[str], new: frozenset[str]) -> float:
    return 2 * len(old & new) / max(len(old) + len(new), 1)


def _rules(context: Context) -> list[Placed]:
    return [Placed(file, rule) for file in context.files.values() for rule in file.rules]


def _bare(text: str) -> str:
    return " ".join(folded_words(text))


@lru_cache(maxsize=4096)
def _stems(text: str) -> frozenset[str]:
    words = re.findall(r"[^\W_]{3,}", fold(text))
    stems = frozenset(word.removesuffix("s")[:5] for word in words if word not in _filler())
    return stems or frozenset(re.findall(CODE_SPAN, text))  # as in "Never use `any`"


@cache
def _filler() -> frozenset[str]:
    """Words that any rule may have. "Never" is one, so that a reversed rule is still matched."""
    lists = (STOP_WORDS, EMPHASIS_WORDS, ALWAYS_OR_NEVER, COMMANDING_VERBS)
    return frozenset(word for words in lists for word in words.set)
