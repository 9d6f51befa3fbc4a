"""Writing comments. Others' words go through `quoted`, `fenced` or `code`, and stay text."""

import re
from collections.abc import Iterable

from icm.text.markdown import block_tokens
from icm.trackers.human import plain_text
from triage.classify.inert import inert

_BULLET = re.compile(r"( *)[-*+]\s")
# GitHub draws a block in one of these languages, or offers to commit it.
_PLAIN_LANGUAGE = re.compile(r"(?ai)(?!suggestion|mermaid|math|geojson|topojson|stl)[\w+#-]{1,20}")
# Bots read a comment's source, so a fence alone does not keep these from setting one off.
_LOOK_ALIKES = {"<!--": "‹!--", "[shift-": "(shift-"}
_MENTION = re.compile(r"(?<![\w/])@(?=\w)")


def paragraphs(*texts: str) -> str:
    return "\n\n".join(filter(None, texts))


def bullets(items: Iterable[str]) -> str:
    return "\n".join(f"- {item}" for item in items)


def code(name: str) -> str:
    return inert("`{}`".format(name.replace("`", "'")), 400)


def quoted(text: str, limit: int) -> str:
    """An agent's words as a quotation that keeps their lines, lists and code blocks."""
    text = "\n".join(plain_text(text).strip().splitlines())
    lines = (f"{text[:limit]} …" if len(text) > limit else text).split("\n")
    shown: list[str] = []
    position = 0
    for token in block_tokens("\n".join(lines), as_rendered=True):
        if token.type in ("fence", "code_block") and token.map:
            start, end = token.map
            language = _PLAIN_LANGUAGE.fullmatch(token.info.strip())
            shown += (_inert_line(line, limit) for line in lines[position:start])
            shown += fenced(token.content.rstrip("\n"), language[0] if language else "text").split(
                "\n"
            )
            position = end
    shown += (_inert_line(line, limit) for line in lines[position:])
    return "\n".join(f"> {line}".rstrip() for line in shown) if text else ""


def _inert_line(line: str, limit: int) -> str:
    bullet = _BULLET.match(line)
    return (f"{bullet[1]}- " if bullet else "") + inert(line, limit)


def fenced(text: str, language: str = "text") -> str:
    """A program's output, masked."""
    text = _MENTION.sub("＠", plain_text(text))
    for live, look_alike in _LOOK_ALIKES.items():
        text = text.replace(live, look_alike)
    return "```{}\n{}\n```".format(language, re.sub("`{3,}", "'''", text))
