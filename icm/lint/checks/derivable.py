"""Folder tours and endpoint lists."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Literal, NamedTuple

from icm.context.document import Block
from icm.context.model import Context, ContextFile
from icm.lint.check import check
from icm.lint.finding import Finding
from icm.lint.passages import about_tokens, sections, written_for_agents
from icm.repository import paths
from icm.text.language import fold
from icm.text.words.hints import CAVEAT, LAYOUT_TO_FOLLOW, TOUR_HEADING

_FEWEST_ENTRIES = 6
_FEWEST_ENDPOINTS = 5
_MOST_WORDS_OF_A_LABEL = 10

_ENDPOINT = re.compile(r"\b(?:GET|POST|PUT|PATCH|DELETE)[\s`*|]{1,12}/")
_LEADING_PATH = re.compile(r"[|*\s]{0,9}`[^`\s]{0,200}(?:/|\.[a-z]{1,4}`)")


class _Listing(NamedTuple):
    kind: Literal["paths", "endpoints"]
    blocks: list[Block]
    entries: int


@check("derivable", "hint")
def derivable(context: Context) -> Iterator[Finding]:
    """A folder tour or a list of endpoints, which the agent can read from the code.

    It is paid for on every task and goes stale with every rename. Delete it, and keep as rules
    the few notes that a file listing would not show, such as a folder that is generated.

    A layout to be followed, a list that is mostly warnings and the map of a stage workspace are
    left alone.
    """
    for file in written_for_agents(context):
        is_map = any(paths.is_within(stage.folder, file.folder) for stage in context.stages)
        for kind, blocks, count in _listings(context, file):
            if (is_map and kind == "paths") or file.document.read_only_at(blocks[0].line):
                continue
            yield Finding(
                path=file.path,
                line=blocks[0].line,
                column=blocks[0].column,
                message=f"this lists {count} {kind}, which the agent can find in the repository",
                help=f"keep only what the code does not show, to save {about_tokens(file, blocks)}",
                identity=f"{file.path} {kind}",
            )


def _listings(context: Context, file: ContextFile) -> Iterator[_Listing]:
    blocks = file.document.blocks
    drawn = [reference for reference in file.document.references if reference.form == "tree"]
    entries = Counter(reference.block for reference in drawn)
    real = Counter(
        reference.block
        for reference in drawn
        if context.snapshot.named(paths.name(reference.target.rstrip("/")))
    )
    for index, count in real.items():
        is_tour = _FEWEST_ENTRIES <= entries[index] < count * 2
        if (
            is_tour
            and not _is_a_pattern(blocks, index)
            and _are_labels(blocks[index].text.splitlines())
        ):
            yield _Listing("paths", [blocks[index]], entries[index])
    for heading, section in sections(file):
        listed = [block for block in section if block.kind in ("item", "table", "code")]
        routes, lines = _matching(_ENDPOINT, listed)
        if len(lines) >= _FEWEST_ENDPOINTS and _are_labels(lines):
            yield _Listing("endpoints", routes, len(lines))
        if TOUR_HEADING.pattern.search(heading):
            tour, lines = _matching(_LEADING_PATH, [b for b in listed if b.kind != "code"])
            if len(lines) >= _FEWEST_ENTRIES and _are_labels(lines):
                yield _Listing("paths", tour, len(lines))


def _is_a_pattern(blocks: list[Block], index: int) -> bool:
    """Whether a tree shows how to lay out new code: the text above says so, or an item holds it."""
    tree = blocks[index]
    above = tree.lead_in if tree.lead_in >= 0 else tree.section
    lead = blocks[above].text[-200:] if above >= 0 else ""
    return tree.parent >= 0 or bool(LAYOUT_TO_FOLLOW.pattern.search(fold(lead)))


def _matching(start: re.Pattern[str], blocks: list[Block]) -> tuple[list[Block], list[str]]:
    """The blocks with entries that start that way, and those entries."""
    found, entries = [], []
    for block in blocks:
        lines = [block.text] if block.kind == "item" else block.text.splitlines()
        matched = [
            line for line in lines if start.match(line.lstrip("|`* \t")) or start.match(line)
        ]
        if matched:
            found.append(block)
            entries += matched
    return found, entries


def _are_labels(entries: list[str]) -> bool:
    return sum(map(_is_telling, entries)) * 4 <= len(entries)


def _is_telling(entry: str) -> bool:
    """Whether an entry does more than name a thing: long notes and warnings are knowledge."""
    folded = fold(entry)
    is_long = len(re.findall(r"(?<!\S)\w", folded)) > _MOST_WORDS_OF_A_LABEL
    return is_long or bool(CAVEAT.pattern.search(folded))
