"""A Jupyter notebook's cells, as lines that know their place in its JSON."""

import json
import re
from typing import NamedTuple


class CellLine(NamedTuple):
    """One line of a notebook's cell, and where it is in the file."""

    text: str
    number: int
    margin: int


def cell_lines(notebook: str) -> list[CellLine] | None:
    """The lines of a notebook's cells; None if the text is no notebook."""
    try:
        sources = [cell["source"] for cell in json.loads(notebook)["cells"]]
        texts = ["".join(source).encode(errors="replace").decode() for source in sources]
    except (ValueError, LookupError, TypeError, RecursionError):
        return None
    keys = re.finditer(r'(?<!\\)"source"\s*:\s*(?=\[\n(?P<margin> *")|)', notebook)
    lines, number, seen = [], 1, 0
    for source, text in zip(sources, texts, strict=True):
        # An output or a cell's metadata may have a `source` too.
        key = next((key for key in keys if _value_at(notebook, key.end()) == source), None)
        if key:
            number, seen = number + notebook.count("\n", seen, key.end()), key.end()
        # Jupyter writes each line of a cell on a line of its own, after a margin.
        margin = len(key["margin"] or "") if key else 0
        for offset, line in enumerate(text.split("\n"), 1):
            below = min(offset, len(source)) if margin else 0
            lines.append(CellLine(line, number + below, margin))
    return lines


def _value_at(text: str, position: int) -> object:
    return json.JSONDecoder().raw_decode(text, position)[0]
