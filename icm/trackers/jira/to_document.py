"""Markdown to Atlassian Document Format, which allows less nesting than Markdown does."""

from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

from icm.trackers.jira.document import JiraNode

_CONTAINERS = {
    "bullet_list": "bulletList",
    "ordered_list": "orderedList",
    "list_item": "listItem",
    "blockquote": "blockquote",
    "table": "table",
    "tr": "tableRow",
    "th": "tableHeader",
    "td": "tableCell",
}
_MARKS = {"strong": "strong", "em": "em", "s": "strike", "link": "link"}
_ALLOWED_WHEN_NESTED = ("paragraph", "bulletList", "orderedList", "codeBlock")


def markdown_to_document(markdown: str) -> JiraNode:
    """HTML stays text, and a line break stays one, as in a comment on GitHub."""
    parser = MarkdownIt("js-default")
    return JiraNode("doc", _blocks(SyntaxTreeNode(_flat(parser.parse(markdown)))), version=1)


def _flat(tokens: list[Token]) -> list[Token]:
    """Emphasis can nest without limit, so inline tokens are kept out of the tree."""
    return [token.copy(children=None, meta={"inline": token.children}) for token in tokens]


def _blocks(parent: SyntaxTreeNode) -> list[JiraNode]:
    return [node for child in parent.children for node in _block(child)]


def _block(block: SyntaxTreeNode) -> list[JiraNode]:
    match block.type:
        case "inline":
            return [JiraNode("paragraph", list(_inline(block.meta["inline"] or [])))]
        case "heading":
            return [
                JiraNode("heading", _blocks(block)[0].content, attrs={"level": int(block.tag[1])})
            ]
        case "fence" | "code_block":
            code = block.content.removesuffix("\n")
            language = {"language": block.info.split()[0]} if block.info.strip() else {}
            return [
                JiraNode("codeBlock", [JiraNode("text", text=code)] if code else [], attrs=language)
            ]
        case "hr":
            return [JiraNode("rule")]
        case "list_item" | "blockquote":
            content = [part for node in _blocks(block) for part in _nestable(node)]
            if not content or content[0].type.endswith("List"):
                content.insert(0, JiraNode("paragraph", []))
            return [JiraNode(_CONTAINERS[block.type], content)]
        case kind if kind in _CONTAINERS:
            order = {"order": block.attrs["start"]} if "start" in block.attrs else {}
            return [JiraNode(_CONTAINERS[kind], _blocks(block), attrs=order)]
        case _:
            return _blocks(block)


def _nestable(node: JiraNode) -> list[JiraNode]:
    if node.type in _ALLOWED_WHEN_NESTED:
        return [node]
    if node.type == "heading":
        return [JiraNode("paragraph", node.content)]
    return [part for child in node.children for part in _nestable(child)]


def _inline(tokens: list[Token]) -> Iterator[JiraNode]:
    open_marks: dict[str, list[JiraNode]] = {kind: [] for kind in _MARKS.values()}
    for token in tokens:
        kind = _MARKS.get(token.type.rpartition("_")[0], "")
        marks = [stack[-1] for stack in open_marks.values() if stack]
        if kind and token.nesting > 0:
            address = {"href": token.attrs["href"]} if kind == "link" else {}
            open_marks[kind].append(JiraNode(kind, attrs=address))
        elif kind:
            open_marks[kind].pop()
        elif token.type in ("softbreak", "hardbreak"):
            yield JiraNode("hardBreak")
        elif token.type == "image":
            if source := str(token.attrs["src"]):
                target = JiraNode("link", attrs={"href": source})
                yield JiraNode("text", text=token.content or source, marks=[target])
        elif token.type == "code_inline":
            # Code combines with a link and with no other mark.
            yield JiraNode(
                "text", text=token.content, marks=[JiraNode("code"), *open_marks["link"][-1:]]
            )
        elif token.content:
            yield JiraNode("text", text=token.content, marks=marks)
