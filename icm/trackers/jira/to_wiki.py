"""A document as the wiki markup of Jira Data Center. Text stays text: no macro is let through."""

import re

from icm.trackers.jira.document import JiraNode

_EMPHASIS = {"strike": "-", "em": "_", "strong": "*"}
_BULLETS = {"bulletList": "*", "orderedList": "#"}
# Jira shows an error box above code in a language that it does not know.
_LANGUAGES = "bash c c# c++ css go groovy html java javascript js json perl php python ruby sql xml"
_SPECIAL = re.compile(
    r"[\[\]{}!]|\?(?=\?)|^#|\((?=[xiyn/?*+-]\)|o(?:n|ff)\))"
    r"|(?<![^\W_])[*_+^~-]|[*_+^~-](?![^\W_])"
)
# A backslash cannot escape these, so they are written as character references.
_BY_NUMBER = re.compile(r"\||\\(?![^\W_])|&(?=#?\w+;)|(?<=^h[1-6])\.|(?<=^bq)\.")


def document_to_wiki(document: JiraNode) -> str:
    return "\n\n".join(map(_block, document.children))


def _block(node: JiraNode, bullets: str = "") -> str:
    match node.type:
        case "heading":
            return f"h{node.attribute('level')}. {_line(node).replace(chr(10), ' ')}"
        case "codeBlock":
            return _code(node.plain_text, node.attribute("language").lower())
        case "blockquote":
            return f"{{quote}}\n{document_to_wiki(node)}\n{{quote}}"
        case "rule":
            return "----"
        case "table":
            return "\n".join(map(_row, node.children))
        case "bulletList" | "orderedList":
            return "\n".join(_item(item, bullets + _BULLETS[node.type]) for item in node.children)
        case _:
            return _line(node)


def _item(item: JiraNode, bullets: str) -> str:
    return f"{bullets} " + "\n".join(_block(child, bullets) for child in item.children)


def _row(row: JiraNode) -> str:
    border = "||" if row.children[0].type == "tableHeader" else "|"
    return border + "".join(f"{document_to_wiki(cell) or ' '}{border}" for cell in row.children)


def _code(code: str, language: str) -> str:
    """Nothing is escaped within a macro, so the code must not hold the one that closes it."""
    if language in _LANGUAGES.split() and "{code" not in code.lower():
        return f"{{code:{language}}}\n{code}\n{{code}}"
    if "{noformat" not in code.lower():
        return f"{{noformat}}\n{code}\n{{noformat}}"
    return "\n".join(_escaped(line.strip()) for line in code.split("\n"))


def _line(node: JiraNode) -> str:
    return "".join(map(_inline, node.children))


def _inline(node: JiraNode) -> str:
    if node.type == "hardBreak":
        return "\n"
    if not (bare := node.text.strip()):
        return node.text
    text = _escaped(bare.replace("\n", " "))
    text = f"{{{{{text}}}}}" if node.mark("code") else text
    for kind, sign in _EMPHASIS.items():
        text = f"{sign}{text}{sign}" if node.mark(kind) else text
    if target := node.mark("link"):
        text = f"[{text}|{target.attribute('href')}]"
    return node.text.replace(bare, text, 1)


def _escaped(text: str) -> str:
    text = _BY_NUMBER.sub(lambda match: f"&#{ord(match[0])};", text)
    return _SPECIAL.sub(r"\\\g<0>", text)
