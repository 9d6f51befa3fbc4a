"""Putting a Document together."""

import re
from collections.abc import Iterator
from itertools import islice
from unicodedata import normalize

from icm.context.document import Block, Directive, Document, Entry
from icm.context.parsing.blocks import TooDeepError, outline, parse_blocks
from icm.context.parsing.citations import find_citations
from icm.context.parsing.constraints import disclaim_forbidden, find_constraints
from icm.context.parsing.frontmatter import parse_frontmatter
from icm.context.parsing.inline import Inline
from icm.context.parsing.mentions import comment_references, prose_references, prose_symbols
from icm.context.parsing.readonly import find_read_only
from icm.context.parsing.rules import find_rules
from icm.context.parsing.scanned import Scanned
from icm.context.parsing.shell import SHELL_LANGUAGES, shell_references, shell_symbols
from icm.context.parsing.trees import tree_references
from icm.text.markdown import MOST_NESTING

MOST_LINES = 50_000
MOST_REFERENCES = 20_000

_DIRECTIVE = re.compile(r"\s*icm\s*:\s*([\w-]*)(.*)", re.I | re.S)
_TREE_LANGUAGES = ("text", "txt", "plaintext", "plain", "tree", *SHELL_LANGUAGES)


def parse_markdown(text: str, *, with_rules: bool = True) -> Document:
    """A document without its token count, which is cheaper to take for many files at once."""
    lines = text.split("\n")
    if len(lines) > MOST_LINES:
        return Document("", problem=f"has more than {MOST_LINES:,} lines")
    frontmatter = parse_frontmatter(lines)
    try:
        blocks = parse_blocks(lines, frontmatter.end_line if frontmatter else 0)
    except TooDeepError:
        return Document("", problem=f"nests lists or quotes more than {MOST_NESTING} deep")
    document = Document(text, frontmatter=frontmatter, blocks=blocks)
    document.headings = outline(blocks, len(lines))
    document.read_only = find_read_only(lines, blocks, document.headings)
    scanned: dict[int, Scanned] = {}
    for index, block in enumerate(blocks):
        room = MOST_REFERENCES + 1 - len(document.references)
        if room <= 0:
            break
        if block.kind == "code":
            _read_code(document, index, lines, room)
            continue
        inline = Inline(block, lines)
        citations, spans = find_citations(inline)
        scanned[index] = Scanned(inline, citations, spans, find_constraints(inline))
        document.citations += citations
        found = list(islice(prose_references(inline, index, spans), room))
        disclaim_forbidden(found, scanned[index].constraints)
        document.references += sorted(found, key=lambda r: (r.line, r.column))
        document.symbols += prose_symbols(inline, index)
        document.directives += _directives(inline, index, blocks)
        if block.kind == "item" and (entry := _entry(inline)):
            document.entries.append(entry)
    if len(document.references) > MOST_REFERENCES:
        return Document("", problem=f"has more than {MOST_REFERENCES:,} references")
    document.rules = find_rules(blocks, scanned) if with_rules else []
    document.lacks_rules = not with_rules
    if not text.isascii():
        for reference in document.references:
            reference.target = normalize("NFC", reference.target)
    return document


def _read_code(document: Document, index: int, lines: list[str], room: int) -> None:
    block = document.blocks[index]
    first = block.line + bool(block.level)  # below the fence, if there is one
    inside = lines[first - 1 : first - 1 + block.text.count("\n") + (block.text[-1:] != "\n")]
    found = tree_references(inside, first, index) if block.info in _TREE_LANGUAGES else []
    if not found and block.info in SHELL_LANGUAGES:
        found = list(islice(shell_references(inside, first, index), room))
        document.symbols += shell_symbols(inside, first, index)
    if block.info not in ("md", "markdown"):
        found += islice(comment_references(inside, first, index, block.info), room)
    document.references += sorted(found, key=lambda r: (r.line, r.column))


def _directives(inline: Inline, index: int, blocks: list[Block]) -> Iterator[Directive]:
    for comment in inline.comments:
        if found := _DIRECTIVE.fullmatch(comment.text):
            # What follows ` -- ` is the writer's reason.
            arguments = re.split(r"\s(?:--|—)\s", found[2])[0].replace(",", " ").split()
            position = inline.position(comment.start)
            yield Directive(found[1].lower(), arguments, *position, *_covered_lines(index, blocks))


def _covered_lines(index: int, blocks: list[Block]) -> tuple[int, int]:
    first = blocks[index]
    if first.kind == "comment":
        following = next(
            (
                at
                for at in range(index + 1, min(index + 20, len(blocks)))
                if blocks[at].kind != "comment"
            ),
            index,
        )
        if first.parent >= 0 and blocks[following].parent != first.parent:
            following = first.parent  # the last thing in an item speaks of that item
        index = following
    last = index
    while last + 1 < len(blocks) and blocks[last + 1].parent >= index:
        last += 1
    return min(first.line, blocks[index].line), max(first.end_line, blocks[last].end_line)


def _entry(inline: Inline) -> Entry | None:
    if not inline.links or inline.prose[: inline.links[0].start].strip("*_ "):
        return None
    link, block = inline.links[0], inline.block
    comments = [(comment.start, comment.end) for comment in inline.comments]
    hook = " ".join(inline.without(comments, inline.source)[link.end :].split())
    hook = re.sub(r"^[*_]*\s*[-–—―‒−:|·]*\s*", "", hook)
    title = " ".join(link.label.split())
    return Entry(title, link.target, hook, block.line, block.end_line, block.column)
