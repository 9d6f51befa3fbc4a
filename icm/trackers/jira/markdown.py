"""Pieces of Markdown that both of Jira's formats are written into."""

import re


def literal(text: str) -> str:
    """Escapes only what Markdown would hide, so that paths such as `__init__.py` stay as typed."""
    return re.sub(r"<(?=[!?]|/?[A-Za-z][\w-]*+\s)|^\[(?=[^\[\]]*+\]:)|^(?=```|~~~)", _escape, text)


def code_block(code: str, language: str) -> str:
    fence = "`" * max(3, _longest_ticks(code) + 1)
    language = language if re.fullmatch(r"[\w+#.-]+", language) else ""
    return f"{fence}{language}\n{code}\n{fence}"


def link(text: str, address: str) -> str:
    return address if text in ("", address) else f"[{text}]({address.replace(' ', '%20')})"


def quoted(text: str) -> str:
    return "\n".join(f"> {line}".rstrip() for line in text.split("\n"))


def table(rows: list[list[str]]) -> str:
    """The header is as wide as the widest row, since Markdown hides any cell beyond it."""
    width = max(map(len, rows), default=0)
    if not width:
        return ""
    header = rows[0] + [""] * (width - len(rows[0]))
    return "\n".join(
        f"| {' | '.join(map(_cell, row))} |" for row in (header, ["---"] * width, *rows[1:])
    )


def _cell(text: str) -> str:
    return "<br>".join(filter(None, text.strip().split("\n"))).replace("|", r"\|")


def _escape(match: re.Match[str]) -> str:
    return f"\\{match[0]}"


def _longest_ticks(code: str) -> int:
    return max(map(len, re.findall("`+", code)), default=0)
