"""The parts of a file that icm must not write in: generated text, archives and change logs."""

import re

from icm.context.document import Block, Heading, ReadOnly
from icm.text.language import fold
from icm.text.words.context_files import ABOUT_A_LOG, GENERATED_NOTICE, PAST_HEADING

_COMMENT = r"<!--(.{1,200}?)-->"
_EDGE = r"(?<![a-z])(?:(?P<start>begin|start|inicio)|end|fim)(?![a-z])|^\s*/"
_DATED_LINE = r"(?m)^[\W_]{0,9}(?:20\d\d-\d\d|\d\d?/\d\d?/\d\d|v?\d+\.\d+\.\d)"
_TAG = r"<(/?)([\w-]*(?:generated|guidelines|context)[\w-]*)>"
# Formatters and linters mark ranges of hand-written text in the same way.
_FOR_A_FORMATTER = r"prettier|markdownlint|cspell|vale|dprint|fmt|lint|manual|custom"


def find_read_only(
    lines: list[str], blocks: list[Block], headings: list[Heading]
) -> list[ReadOnly]:
    found = [
        ReadOnly("history", heading.line, heading.end_line)
        for heading in headings
        if _records_the_past(heading, lines, is_title=heading is headings[0] and heading.level == 1)
    ]
    found += _generated_blocks(lines, blocks)
    notices = (block for block in blocks[:2] if block.kind == "comment")
    for notice in notices:
        is_in_a_block = any(part.line - 2 <= notice.line <= part.end_line for part in found)
        if not is_in_a_block and GENERATED_NOTICE.pattern.search(fold(notice.text[:500])):
            found.append(ReadOnly("generated file", 1, len(lines)))
    return found


def _records_the_past(heading: Heading, lines: list[str], *, is_title: bool) -> bool:
    """Whether a section is a log. "Changelog" may say how to write one, or name a module."""
    if not PAST_HEADING.pattern.fullmatch(" ".join(_title_words(heading.text))):
        return False
    body = "\n".join(lines[heading.line : heading.end_line])
    if re.search(_DATED_LINE, body):
        return True
    return not is_title and not ABOUT_A_LOG.pattern.search(fold(body))


def _title_words(heading: str) -> list[str]:
    return re.findall(r"[a-z]+", fold(re.split(r"<!--|\(incident", heading[:200])[0]))


def _generated_blocks(lines: list[str], blocks: list[Block]) -> list[ReadOnly]:
    """Text between two markers of one name, such as `<!-- BEGIN:x -->` and `<!-- END:x -->`."""
    found, opened = [], dict[str, int]()
    for block in blocks:
        if block.kind == "code" or "<" not in block.text:
            continue
        for number in range(block.line, block.end_line + 1):
            line = lines[number - 1].strip()
            if line.startswith("<") and (marker := _marker(fold(line[:300]))):
                name, is_start = marker
                if is_start:
                    opened.setdefault(name, number)
                elif name in opened:
                    found.append(ReadOnly("generated block", opened.pop(name), number))
    return found


def _marker(line: str) -> tuple[str, bool] | None:
    """The first word of the block's name, and whether this line opens the block."""
    if tag := re.fullmatch(_TAG, line):
        return (tag[2], not tag[1]) if tag[2].count("-") > 1 or "generated" in tag[2] else None
    comment = re.fullmatch(_COMMENT, line)
    if (
        not comment
        or re.search(_FOR_A_FORMATTER, line)
        or re.match(r"\s*(?:icm|incidente?)\s*:", comment[1])
    ):
        return None
    edge = re.search(_EDGE, comment[1])
    words = re.findall(r"[a-z0-9]+", re.sub(_EDGE, " ", comment[1]))
    name = next((word for word in words if word not in ("of", "do", "de")), "")
    return (name, bool(edge["start"])) if edge else None
