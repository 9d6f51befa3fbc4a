"""Atlassian Document Format to Markdown. A node that is new to us keeps its text."""

from datetime import UTC, datetime
from itertools import groupby

from icm.errors import IcmError
from icm.text.backticks import code_span
from icm.trackers.jira import markdown
from icm.trackers.jira.document import JiraNode

_MAX_DEPTH = 100
_INLINE = ("text", "hardBreak", "mention", "emoji", "status", "date", "inlineCard", "mediaInline")
_LISTS = ("bulletList", "orderedList", "taskList", "decisionList")
_EMPHASIS = {"strong": "**", "em": "*", "strike": "~~"}


def document_to_markdown(document: JiraNode) -> str:
    level = [document]
    for _ in range(_MAX_DEPTH):
        if not (level := [child for node in level for child in node.children]):
            return _block(document)
    raise IcmError(f"a text on this card nests over {_MAX_DEPTH} levels deep", "simplify it")


def _block(node: JiraNode) -> str:
    match node.type:
        case "heading":
            level = node.attribute("level")
            return f"{'#' * (int(level) if level in list('123456') else 1)} {_content(node)}"
        case "codeBlock":
            return markdown.code_block(node.plain_text, node.attribute("language"))
        case "blockquote" | "panel":
            return markdown.quoted(_content(node))
        case "rule":
            return "---"
        case "table":
            return markdown.table([list(map(_content, row.children)) for row in node.children])
        case "expand" | "nestedExpand":
            return f"{markdown.literal(node.attribute('title'))}\n\n{_content(node)}".strip()
        case "media":
            return _attachment(node)
        case "blockCard" | "embedCard":
            return node.attribute("url")
        case kind if kind in _LISTS:
            return _list(node)
        case _:
            return _content(node) or node.text


def _content(node: JiraNode) -> str:
    pieces: list[str] = []
    for is_inline, run in groupby(node.children, key=lambda child: child.type in _INLINE):
        if is_inline:
            pieces += ["\n\n", _line(list(run))]
            continue
        for child in run:
            if text := _block(child):
                is_sublist = node.type == "listItem" and child.type in _LISTS
                pieces += ["\n" if is_sublist else "\n\n", text]
    return "".join(pieces[1:])


def _list(node: JiraNode) -> str:
    order = node.attribute("order")
    first = int(order) if order.isdecimal() and len(order) < 9 else 1
    items = []
    for number, item in enumerate(node.children, first):
        marker = f"{number}. " if node.type == "orderedList" else "- "
        if item.type in _LISTS:  # a task list nests without an item around it
            marker = "  "
        box = {"DONE": "[x] ", "TODO": "[ ] "}.get(item.attribute("state"), "")
        head, *rest = _block(item).split("\n")
        items += [f"{marker}{box}{head}", *(line and " " * len(marker) + line for line in rest)]
    return "\n".join(items)


def _line(nodes: list[JiraNode]) -> str:
    """The editor splits text wherever a colour changes, even within a path."""
    runs = groupby(nodes, key=_marks)
    return "".join(_marked(list(run)) for _, run in runs)


def _marks(node: JiraNode) -> list[JiraNode]:
    return [mark for mark in node.marks if mark.type in ("code", "link", *_EMPHASIS)]


def _marked(nodes: list[JiraNode]) -> str:
    whole = "".join(map(_inline_text, nodes))
    if not (text := whole.strip()):
        return whole
    first = nodes[0]
    text = code_span(text) if first.mark("code") else markdown.literal(text)
    for kind, sign in _EMPHASIS.items():
        text = f"{sign}{text}{sign}" if first.mark(kind) else text
    if target := first.mark("link"):
        text = markdown.link(text, target.attribute("href"))
    return whole.replace(whole.strip(), text, 1)


def _inline_text(node: JiraNode) -> str:
    match node.type:
        case "hardBreak":
            return "\n"
        case "date":
            return _date(node.attribute("timestamp"))
        case "mediaInline":
            return _attachment(node)
        case _:
            return node.text or node.attribute("text", "url", "shortName")


def _attachment(node: JiraNode) -> str:
    return f"(attachment: {name})" if (name := node.attribute("alt", "url")) else "(attachment)"


def _date(milliseconds: str) -> str:
    try:
        return datetime.fromtimestamp(int(milliseconds) / 1000, UTC).date().isoformat()
    except (ValueError, OverflowError, OSError):
        return milliseconds
