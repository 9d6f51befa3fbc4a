"""ICM stage contracts: their parts, their inputs and the sections that those name."""

import re
from collections.abc import Iterator

from icm.context.document import Document, Heading, Reference
from icm.context.locate import Locator
from icm.context.model import ContextFile, Stage, StageInput
from icm.repository import paths
from icm.text.language import fold, folded_words
from icm.text.words.context_files import (
    AUDIT_HEADING,
    CHECKPOINTS_HEADING,
    INPUTS_HEADING,
    OUTPUTS_HEADING,
    PROCESS_HEADING,
    THROUGH,
    WHOLE_FILE,
)

_PARTS = {
    "inputs": INPUTS_HEADING,
    "process": PROCESS_HEADING,
    "outputs": OUTPUTS_HEADING,
    "checkpoints": CHECKPOINTS_HEADING,
    "audit": AUDIT_HEADING,
}
_QUOTED = r"[\"“]([^\"“”|]+)[\"”]"
_SECTIONS = rf"{_QUOTED}(?:\s+{THROUGH.regex}\s+{_QUOTED})?|§\s*([^|,;()]+)"


def stage_number(folder: str) -> int | None:
    found = re.match(r"(\d{1,3})[a-z]?[-_]", paths.name(folder))
    return int(found[1]) if found else None


def read_stage(file: ContextFile, locator: Locator) -> Stage | None:
    folder = paths.parent(file.path)
    if paths.name(file.path) != "CONTEXT.md" or (number := stage_number(folder)) is None:
        return None
    parts: dict[str, tuple[int, int]] = {}
    for heading in file.document.headings:
        for part, names in _PARTS.items():
            if re.match(rf"[\W\d]*{names.regex}\b", fold(heading.text)):
                parts.setdefault(part, (heading.line, heading.end_line))
    # A numbered folder of some other kind, such as a lesson, has none of a contract's parts.
    if not parts and paths.name(paths.parent(folder)) != "stages":
        return None
    return Stage(
        file.path, number, parts, list(_inputs(file, parts.get("inputs", (0, 0)), locator))
    )


def section_lines(document: Document, first: str, last: str) -> tuple[int, int] | None:
    """The lines from one heading to the end of another's section; None if either is missing."""
    start = _heading(document.headings, first)
    if start is None:
        return None
    end = _heading([h for h in document.headings if h.line >= start.line], last)
    return (start.line, end.end_line) if end else None


def _heading(headings: list[Heading], title: str) -> Heading | None:
    def words(text: str) -> str:
        return " ".join(folded_words(text))

    wanted = words(title)
    exact = (heading for heading in headings if words(heading.text) == wanted)
    partial = (heading for heading in headings if f" {wanted} " in f" {words(heading.text)} ")
    return next(exact, None) or next(partial, None)


def _inputs(file: ContextFile, lines: tuple[int, int], locator: Locator) -> Iterator[StageInput]:
    document, rows_taken = file.document, set[int]()
    for reference in document.references:
        kind = document.blocks[reference.block].kind
        if not lines[0] < reference.line <= lines[1] or kind not in ("table", "item"):
            continue
        # A row's first path is its input. A later one is another input only if it exists.
        is_first = reference.line not in rows_taken
        if not _is_a_location(reference) or not (is_first or locator.exact(file, reference)):
            continue
        rows_taken.add(reference.line)
        start = reference.column - 1 + len(reference.text)
        scope = document.lines[reference.line - 1][start : start + 2000]
        if kind == "table":
            scope = "|".join(scope.split("|")[:2])  # its own cell and the one beside it
        path = _input_path(file, reference, locator)
        yield StageInput(reference.text, path, _sections(scope), reference.line, reference.column)


def _is_a_location(reference: Reference) -> bool:
    if reference.form == "word":
        return bool(paths.extension(reference.target)) or reference.target.endswith("/")
    return reference.form in ("code", "link")


def _sections(scope: str) -> list[tuple[str, str]]:
    if WHOLE_FILE.pattern.search(fold(scope)):
        return []
    ranges = ((found[1] or found[3], found[2]) for found in re.finditer(_SECTIONS, scope))
    return [(first.strip(), (last or first).strip()) for first, last in ranges]


def _input_path(file: ContextFile, reference: Reference, locator: Locator) -> str | None:
    if (found := locator.exact(file, reference)) is not None:
        return found
    # An earlier stage's output may not be there yet: take the reading whose stage is.
    candidates = list(locator.candidates(file, reference))
    for candidate in candidates:
        if "/output" in candidate and locator.existing(candidate.partition("/output")[0]):
            return candidate
    return candidates[0] if candidates else None
