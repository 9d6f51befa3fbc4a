"""Removes the Markdown that a tracker does not show, where text can hide from reviewers."""

import re
from collections.abc import Iterator

from icm.text.backticks import Backticks
from icm.trackers.blocks import SourceBlock, split_blocks

_NO_RESPONSE = "_No response_"
_MAY_HIDE = re.compile(rf"<|\]\(|\]:|!\[|\||(?:```|~~~)[^\s`~]*+[ \t]+\S|{_NO_RESPONSE}")
_ATTRIBUTE = r"""(?<!\s)\s++([^\s"'<>/=]++)(?:\s*+=\s*+("[^"]*+"|'[^']*+'|[^\s"'<>`]++))?"""
_TITLE = r""" "(?>(?:\\.|[^"])*)"|'(?>(?:\\.|[^'])*)'|\((?>(?:\\[^(]|[^()])*)\) """.strip()
_MARKUP = re.compile(
    r"(?P<escape>\\[\\`<!\[])|(?P<ticks>`++)|(?P<opener><!--|<\?|<!\[CDATA\[|<!(?=[A-Za-z]))"
    rf"|(?P<tag></?[A-Za-z][A-Za-z0-9-]*+)(?P<attributes>(?>(?:{_ATTRIBUTE})+))\s*+/?>"
    r"|(?P<alt>!\[(?>(?:[^\[\]]|\[[^\[\]]*+\])*)\])(?=[(\[])"
    rf"|(?P<target>\]\(\s*+(?:<[^<>]*+>|(?>(?:[^\s()]|\([^\s()]*+\))*)))\s++(?:{_TITLE})\s*+\)"
)
_CLOSERS = {"<!--": "-->", "<?": "?>", "<![CDATA[": "]]>", "<!": ">"}
# In a block of HTML the browser's looser grammar decides, and what is left open hides the rest.
_HTML = re.compile(
    r"<!--(?:-?>|.*?--!?>|(?P<open_comment>.*))|<(?:[!?]|/(?![A-Za-z]))[^>]*+>?"
    r"|(?P<tag></?[A-Za-z][^\s/>]*+)"
    r"""(?P<attributes>(?:=\s*"[^"]*"|=\s*'[^']*'|=(?!\s*["'])|[^=>])*)"""
    r"(?:>|\Z|(?P<open_quote>=.*))",
    re.DOTALL,
)
_CELL_BORDER = re.compile(r"(?<!\\)\|")


def visible_text(markdown: str) -> str:
    """The text without comments, attributes, alt text and empty form fields. Code is untouched."""
    if not _MAY_HIDE.search(markdown):
        return markdown
    blocks = list(_without_empty_fields(list(split_blocks(markdown))))
    shown = "".join(block.text for block in blocks if block.kind != "definition")
    labels = {label.lower() for label in re.findall(r"\[([^\[\]]++)\]", shown)}
    pieces: list[str] = []
    for block in blocks:
        text = _visible_block(block, labels)
        follows_removal = not pieces or not pieces[-1].strip()
        if text.strip() or (block.kind == "gap" and not follows_removal):
            pieces.append(text)
        if block.kind == "html_block" and _is_left_open(block.text):
            break
    return "".join(pieces)


def _without_empty_fields(blocks: list[SourceBlock]) -> Iterator[SourceBlock]:
    """An issue form writes a heading, a blank line and a stock phrase for a field left empty."""
    empty: set[int] = set()
    for index, block in enumerate(blocks[2:], 2):
        if block.text.strip() == _NO_RESPONSE and blocks[index - 2].kind == "heading":
            empty.update(i for i in range(index - 2, index + 1) if blocks[index - 1].kind == "gap")
    return (block for index, block in enumerate(blocks) if index not in empty)


def _visible_block(block: SourceBlock, used_labels: set[str]) -> str:
    match block.kind:
        case "code_block":
            return block.text
        case "fence":
            # Only the first word after the fence, the language, has any effect on the page.
            info = block.info.strip()
            return block.text.replace(info, info.split()[0], 1) if info else block.text
        case "definition":
            if block.info.lower() not in used_labels:
                return ""
            address = block.text.partition("]:")[2].split()[:1]
            return f"[{block.info}]: {''.join(address)}\n"
        case "table":
            return _visible_table(block.text)
        case "html_block":
            return _HTML.sub(lambda match: _bare_tag(match) if match["tag"] else "", block.text)
        case _:
            return _visible_inline(block.text)


def _is_left_open(html: str) -> bool:
    return any(match.lastgroup in ("open_comment", "open_quote") for match in _HTML.finditer(html))


def _visible_table(table: str) -> str:
    """Cells past the header's last column are not shown, and no code span crosses a border."""
    rows = table.rstrip("\n").split("\n")
    columns = len(re.findall(r"-+", rows[1]))
    visible = []
    for row in rows:
        cells = _CELL_BORDER.split(row)
        width = columns + (not cells[0].strip(" >"))
        kept = [_visible_inline(cell) for cell in cells[:width]]
        visible.append("|".join(kept) + ("|" if len(cells) > width else ""))
    return "\n".join(visible) + "\n"


def _visible_inline(text: str) -> str:
    """One pass from left to right, since a code span and a comment each shelter the other."""
    backticks = Backticks(text)
    last_closer = {opener: text.rfind(closer) for opener, closer in _CLOSERS.items()}
    pieces, position = [], 0
    while match := _MARKUP.search(text, position):
        start, end = match.span()
        shown = match[0]
        if match["ticks"]:
            if (closer := backticks.closer(start, start + len(shown))) is not None:
                end = closer + len(shown)
                shown = text[start:end]
        elif opener := match["opener"]:
            if last_closer[opener] > start + 1:
                shown, end = "", text.index(_CLOSERS[opener], start + 2) + len(_CLOSERS[opener])
        elif match["tag"]:
            shown = _bare_tag(match)
        elif match["alt"]:
            shown = "![]"
        elif match["target"]:
            shown = f"{match['target']})"
        pieces += [text[position:start], shown]
        position = end
    return "".join(pieces) + text[position:]


def _bare_tag(tag: re.Match[str]) -> str:
    addresses = (
        f" {name}={value}"
        for name, value in re.findall(_ATTRIBUTE, tag["attributes"])
        if name.lower() in ("href", "src") and len(value.split()) == 1
    )
    return f"{tag['tag']}{''.join(addresses)}>"
