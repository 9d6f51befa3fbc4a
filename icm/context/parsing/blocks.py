"""Markdown's block structure, from markdown-it-py."""

from icm.context.document import Block, Heading
from icm.text.markdown import MOST_NESTING, block_tokens


class TooDeepError(Exception):
    """Lists or quotes are nested past the limit."""


def parse_blocks(lines: list[str], first_line: int) -> list[Block]:
    """The blocks of `lines[first_line:]`, in order."""
    tokens = block_tokens("\n" * first_line + "\n".join(lines[first_line:]), as_rendered=False)
    blocks: list[Block] = []
    items: list[int] = []
    section = -1
    last_child: dict[int, int] = {}

    def add(block: Block) -> None:
        block.section, block.parent = section, items[-1] if items else -1
        above = last_child.get(block.parent)
        if above is None:
            block.lead_in = block.parent
        elif blocks[above].kind == "paragraph":
            block.lead_in = above
        elif blocks[above].kind == "item" == block.kind:
            block.lead_in = blocks[above].lead_in
        if block.kind != "comment":
            last_child[block.parent] = len(blocks)
        blocks.append(block)

    for index, token in enumerate(tokens):
        if token.level > 2 * MOST_NESTING:
            raise TooDeepError
        if token.type == "list_item_close":
            items.pop()
        if not token.map:
            continue
        line, end = token.map[0] + 1, token.map[1]
        if token.type == "list_item_open":
            marker = token.info + token.markup
            add(Block("item", line, line, 1, "", level=len(items), info=marker))
            items.append(len(blocks) - 1)
        elif token.type in ("paragraph_open", "heading_open"):
            text = tokens[index + 1].content
            column = max(lines[line - 1].find(text.partition("\n")[0].strip()), 0) + 1
            if token.type == "heading_open":
                add(Block("heading", line, end, column, text, level=int(token.tag[1])))
                section = len(blocks) - 1
            elif tokens[index - 1].type == "list_item_open" and index:
                item = blocks[-1]
                item.line, item.end_line, item.column, item.text = line, end, column, text
            else:
                add(Block("paragraph", line, end, column, text))
        elif token.type in ("fence", "code_block"):
            language = (token.info.lower().split() or [""])[0]
            add(Block("code", line, end, 1, token.content, info=language, level=len(token.markup)))
        elif token.type == "comment":
            add(Block("comment", line, end, lines[line - 1].find("<!--") + 1, token.content))
        elif token.type == "table_open":
            add(Block("table", line, end, 1, "\n".join(lines[line - 1 : end])))
        elif token.type == "tr_open":
            blocks[-1].rows.append([])
        elif token.type == "inline" and tokens[index - 1].type in ("th_open", "td_open"):
            blocks[-1].rows[-1].append(token.content)
    return blocks


def outline(blocks: list[Block], last_line: int) -> list[Heading]:
    headings: list[Heading] = []
    still_open: list[Heading] = []
    for block in blocks:
        if block.kind == "heading":
            while still_open and still_open[-1].level >= block.level:
                still_open.pop().end_line = block.line - 1
            headings.append(Heading(block.text, block.level, block.line, last_line))
            still_open.append(headings[-1])
    return headings
