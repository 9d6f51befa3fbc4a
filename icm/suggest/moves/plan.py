"""What should leave each layer that is over its budget, and where it should go."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import count
from typing import Literal

from msgspec import Struct

from icm.context.citing import language_of
from icm.context.document import Rule
from icm.context.documents import parse_document
from icm.context.model import Context, ContextFile
from icm.context.names import TOPIC_FOLDERS
from icm.context.outline import Outline, Section, Span, holds, overlap
from icm.edit.editing import is_taken
from icm.edit.memory import RESERVED_NAME, main_index, new_index
from icm.lint.checks.history_in_context import histories
from icm.repository import paths
from icm.suggest.moves.modules import module_layer
from icm.suggest.moves.removals import Removal, copies, readers_of, tours
from icm.text.language import fold
from icm.text.secrets import mask_secrets

_FEWEST_TOKENS_OF_A_NEW_LAYER = 150
_LONGEST_NAME = 32


class Move(Struct, frozen=True):
    """A section and the file that it would go to."""

    section: Section
    place: Literal["module", "memory", "page"]
    to: str
    companions: dict[str, bytes] = {}
    """For a new module layer, the files through which the other agents will import it."""


class Plan(Struct):
    """All that would leave one layer."""

    file: ContextFile
    moves: list[Move]
    removals: list[Removal]


class Planner:
    """Plans for several layers, so that no two choose the same new file or overfill an old one."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._promised = Counter[str]()

    def plan(self, file: ContextFile, budget: int) -> Plan:
        outline = Outline(self._context, file)
        copied = copies(self._context, file, outline)
        removals = [removal for removal in copied if _leaves_rules_alone(file, removal.spans)]
        gone = [span for removal in removals for span in removal.spans]
        moves = []
        for section in outline.sections:  # each comes before those inside it
            is_free = not any(overlap(section.span, span) for span in gone)
            if is_free and (move := self._to_its_own_place(file, outline, section)):
                moves.append(move)
                gone.append(section.span)
        for tour in tours(self._context, file, outline):
            if not any(overlap(one, other) for one in tour.spans for other in gone):
                removals.append(tour)
                gone += tour.spans
        if folder := topic_folder(self._context, file):
            for section in sorted(
                _pages(file, outline, budget, gone), key=lambda found: found.line
            ):
                moves = [move for move in moves if not holds(section.span, move.section.span)]
                removals = [rest for removal in removals if (rest := removal.outside(section.span))]
                moves.append(Move(section, "page", self._new_file(folder, section)))
        return Plan(file, sorted(moves, key=lambda move: move.section.line), removals)

    def _to_its_own_place(
        self, file: ContextFile, outline: Outline, section: Section
    ) -> Move | None:
        if not (section.is_whole and outline.is_worth_a_pointer(section)):
            return None
        context = self._context
        if not outline.rules_in(section.span) and _is_history(file, section):
            if folder := self._memory_folder(file):
                return Move(section, "memory", self._new_file(folder, section))
        if not (place := module_layer(context, file, section)):
            return None
        existing = context.files.get(place.path)
        budget = (existing and context.budget(existing)) or context.settings.budgets.layer
        tokens = outline.tokens(section.span)
        if not existing and tokens < _FEWEST_TOKENS_OF_A_NEW_LAYER:
            return None
        if (existing.tokens if existing else 0) + self._promised[
            place.path
        ] + tokens > budget * 0.9:
            return None
        self._promised[place.path] += tokens
        return Move(section, "module", place.path, place.companions)

    def _memory_folder(self, file: ContextFile) -> str | None:
        """A first index is made only where this file can lead every agent to it."""
        context = self._context
        if index := main_index(context):
            return None if index.document.problem else paths.parent(index.path) or "memory"
        path, _ = new_index(context, language_of(None, context))
        is_free = not (is_taken(context.snapshot, path) or context.snapshot.is_ignored(path))
        if is_free and file.is_root and readers_of(context, file) == set(context.agents):
            return paths.parent(path)
        return None

    def _new_file(self, folder: str, section: Section) -> str:
        path = next(
            path
            for path in _names(folder, mask_secrets(section.title))
            if not (path in self._promised or is_taken(self._context.snapshot, path))
        )
        self._promised[path] = 0
        return path


def _pages(file: ContextFile, outline: Outline, budget: int, gone: list[Span]) -> list[Section]:
    """Cutting a list in two can change which of its items read as rules; such a cut is not made."""
    while True:
        chosen = outline.choose(budget, gone)
        parts = (section for section in chosen if not section.is_whole)
        if not (refused := [part for part in parts if not _keeps_rules(file, outline, part)]):
            return chosen
        outline.sections = [section for section in outline.sections if section not in refused]


def _keeps_rules(file: ContextFile, outline: Outline, section: Section) -> bool:
    spans = [*((heading.line, heading.end_line) for heading in section.headings), section.span]
    page = parse_document("\n\n".join(file.document.excerpt(*span) for span in spans))
    is_same = _texts(page.rules) == _texts(outline.rules_in(section.span))
    return is_same and _leaves_rules_alone(file, [section.span])


def _leaves_rules_alone(file: ContextFile, spans: list[Span]) -> bool:
    """Whether the rest of the file has the same rules without those lines."""
    gone = {line for first, last in spans for line in range(first, last + 1)}
    rest = ("" if n in gone else line for n, line in enumerate(file.document.lines, 1))
    kept = [rule for rule in file.document.rules if rule.line not in gone]
    return _texts(parse_document("\n".join(rest)).rules) == _texts(kept)


def _texts(rules: list[Rule]) -> list[str]:
    return [rule.text for rule in rules]


def topic_folder(context: Context, file: ContextFile) -> str | None:
    """The first that git would track."""
    for name in TOPIC_FOLDERS:
        folder = f"{file.folder}/{name}".lstrip("/")
        is_plain = context.snapshot.follow(folder) == folder
        if is_plain and not context.snapshot.is_ignored(f"{folder}/page.md"):
            return folder
    return None


def _names(folder: str, title: str) -> Iterator[str]:
    words = " ".join(re.findall(r"[a-z0-9]+", fold(title.partition("(")[0]).lstrip("0123456789.")))
    if len(words) > _LONGEST_NAME:
        words = words[: _LONGEST_NAME + 1].rpartition(" ")[0]
    name = words.replace(" ", "-") or "notes"
    for number in count(2 if RESERVED_NAME.fullmatch(name) else 1):
        yield f"{folder}/{name}.md" if number == 1 else f"{folder}/{name}-{number}.md"


def _is_history(file: ContextFile, section: Section) -> bool:
    told = {block.line for _, blocks in histories(file) for block in blocks}
    inside = [b for b in file.document.blocks if holds(section.span, (b.line, b.line))]
    return sum(len(b.text) for b in inside if b.line in told) * 2 > sum(len(b.text) for b in inside)
