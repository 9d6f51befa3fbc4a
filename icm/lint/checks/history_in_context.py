"""Diary entries in a layer."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from icm.context.document import Block
from icm.context.model import Context, ContextFile
from icm.lint.caching.reuse import per_file
from icm.lint.check import check
from icm.lint.finding import Finding
from icm.lint.passages import about_tokens, sections, written_for_agents
from icm.text.language import fold
from icm.text.words.hints import BEFORE_A_DATE, DIARY_HEADING, LESSON, WRITTEN_DATE

_LONGEST_OPENING = 600


@check("history-in-context", "hint")
def history_in_context(context: Context) -> list[Finding]:
    """Dated notes or a change log in a layer.

    A layer is read on every task, and what happened last March matters only when its subject
    comes back. Move each story to a fact with `icm memory add`, and keep its lesson as a rule.
    """
    return per_file(context, written_for_agents(context), _in_file)


def _in_file(file: ContextFile) -> Iterator[Finding]:
    for heading, told in _histories(file):
        yield Finding(
            path=file.path,
            line=told[0].line,
            column=told[0].column,
            message="this records what happened, and is loaded whatever the task",
            help=f"move it to memory (`icm memory add`) to save {about_tokens(file, told)}",
            identity=f"{file.path} {heading}",
        )


def _histories(file: ContextFile) -> Iterator[tuple[str, list[Block]]]:
    """Sections that are a diary as a whole, then the dated entries of the others."""
    blocks = file.document.blocks
    starts = [block.line for block in blocks]
    rule_lines = {found.line for found in file.rules}
    in_diaries: set[int] = set()
    for heading in file.document.headings:
        title = fold(heading.text[:200])
        if heading.line not in in_diaries and _names_a_diary(title):
            inside = blocks[
                bisect_right(starts, heading.line) : bisect_right(starts, heading.end_line)
            ]
            entries = [block for block in inside if block.kind in ("item", "table", "heading")]
            # A "Changelog" section may instead hold the rules for writing one.
            if entries and sum(block.line in rule_lines for block in inside) * 4 <= len(inside):
                in_diaries.update(block.line for block in inside)
                yield title, inside
    for title, section in sections(file):
        told = [block for block in section if block.line not in in_diaries and _is_dated(block)]
        if told:
            yield title, told


def _is_dated(block: Block) -> bool:
    if block.kind not in ("item", "paragraph"):
        return False
    text = fold(block.text[:_LONGEST_OPENING])
    return _opens_with_date(text) and not LESSON.pattern.search(text)


def _names_a_diary(title: str) -> bool:
    is_named = re.match(rf"\W{{0,6}}{DIARY_HEADING.regex}\W*(?:\(.*)?$", title)
    return bool(is_named) or _opens_with_date(title)


def _opens_with_date(text: str) -> bool:
    if "20" not in text:
        return False
    date = rf"20\d\d-[01]\d|[0-3]?\d/[0-3]?\d/20\d\d|{WRITTEN_DATE.regex}"
    lead = rf"\W{{0,6}}(?:{BEFORE_A_DATE.regex}\W{{1,3}})?"
    return re.match(rf"{lead}(?:{date})\b", text) is not None
