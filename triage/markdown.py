"""Writing comments. Others' words go through `quoted`, `fenced` or `code`, and stay text."""

import re
from collections.abc import Iterable

from icm.trackers.human import plain_text
from triage.classify.inert import inert

_BULLET = re.compile(r"\s*[-*+]\s")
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
    """An agent's words as a quotation that keeps their lines and lists."""
    text = plain_text(text).strip()
    if len(text) > limit:
        text = f"{text[:limit]} …"
    lines = (
        ("- " if _BULLET.match(line) else "") + inert(line, limit) for line in text.splitlines()
    )
    return "\n".join(f"> {line}".rstrip() for line in lines)


def fenced(text: str, language: str = "text") -> str:
    """A program's output, masked."""
    text = _MENTION.sub("＠", plain_text(text))
    for live, look_alike in _LOOK_ALIKES.items():
        text = text.replace(live, look_alike)
    return "```{}\n{}\n```".format(language, re.sub("`{3,}", "'''", text))
