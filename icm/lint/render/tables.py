"""Markdown tables whose cells hold other people's text, which must stay text."""

import re
from collections.abc import Iterable, Iterator, Sequence

from icm.lint.render.plain import printable
from icm.text.backticks import Backticks, code_span, span_text

Row = Sequence[str]

_MOST_ROWS = 150
_MOST_CELL_CHARACTERS = 600
# GitHub makes links of mentions, issue numbers and addresses even behind a backslash.
_LIVE = re.compile(r"[\\`*_\[\]<>|&~#@!$]|:\S|www\.")


def table(title: str, header: Row, rows: Iterable[Row]) -> list[str]:
    """A heading and its table, as paragraphs; none if there is no row."""
    if not (listed := list(rows)):
        return []
    shown = [header, ["---"] * len(header), *listed[:_MOST_ROWS]]
    lines = "\n".join(f"| {' | '.join(row)} |" for row in shown)
    rest = [f"And {len(listed) - _MOST_ROWS:,} more."] if len(listed) > _MOST_ROWS else []
    return [f"### {title}", lines, *rest]


def folded(title: str, parts: list[str]) -> list[str]:
    return [f"<details><summary>{title}</summary>", *parts, "</details>"] if parts else []


def code(text: str) -> str:
    """A code span that the text cannot close, in a cell that it cannot leave."""
    return _span(_shortened(text))


def prose(text: str) -> str:
    """Text with its code spans kept. A word that Markdown or GitHub would act on becomes code."""
    cell = ""
    for piece, is_code in _pieces(_shortened(text)):
        written = _span(piece) if is_code or _LIVE.search(piece) else piece
        # Two spans that touch would be read as one longer run of backticks.
        cell += f" {written}" if cell.endswith("`") and written.startswith("`") else written
    return cell


def _pieces(text: str) -> Iterator[tuple[str, bool]]:
    """The code spans, and the words and spaces between them, less the stars of bold type."""
    backticks, position = Backticks(text), 0
    while found := re.compile(r"`+|\s+|[^\s`]+").match(text, position):
        start, position = found.span()
        if text[start] == "`" and (closer := backticks.closer(start, position)) is not None:
            yield span_text(text[position:closer]), True
            position = closer + position - start
        else:
            yield re.sub(r"^(\W?)\*\*(?!/)|(?<!/)\*\*(\W?)$", r"\1\2", found[0]), False


def _shortened(text: str) -> str:
    text = printable(text)
    return text if len(text) <= _MOST_CELL_CHARACTERS else text[:_MOST_CELL_CHARACTERS] + "…"


def _span(text: str) -> str:
    return code_span(re.sub(r"\\*\|", r"\\|", text + " " if text.endswith("\\") else text))
