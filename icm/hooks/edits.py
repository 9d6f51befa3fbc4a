"""What files will hold if an agent's tool is allowed to run."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable
from contextlib import suppress

from icm.hooks.event import FileEdit
from icm.light_typing import NamedTuple
from icm.rules.matching import Source, decode
from icm.rules.rulebook import Ban


class Proposal(NamedTuple):
    """The bytes of the edited files, by path from the root. An absent file is left out."""

    old: dict[str, bytes]
    new: dict[str, bytes]

    def holds_any(self, bans: Iterable[Ban]) -> bool:
        """Whether there is any match to count. Most edits have none, and need not load `judge`."""
        sources = {path: Source(path, content) for path, content in self.new.items()}
        return any(sources[path].matches(ban) for ban in bans for path in ban.paths.among(sources))


def proposal_of(root: str, edits: list[tuple[str, FileEdit]]) -> Proposal:
    """Whole files are compared, so that text which two edits put together is seen."""
    proposal, moving = Proposal({}, {}), b""
    for path, edit in edits:
        location = os.path.join(root, path)
        if path not in proposal.old and os.path.isfile(location):
            with open(location, "rb") as file:
                proposal.old[path] = proposal.new[path] = file.read()
        if edit.is_removed:
            moving = proposal.new.pop(path, b"")
        else:
            old = moving if edit.is_moved_here else proposal.new.get(path, b"")
            proposal.new[path] = _edited(decode(path, old), edit).encode(errors="replace")
    return proposal


def _edited(text: str, edit: FileEdit) -> str:
    if edit.content is not None:
        return edit.content
    if edit.cell:
        with suppress(ValueError, LookupError, TypeError):
            return _with_cell(text, edit.cell.replaces, edit.cell.source)
        return f"{text}\n{edit.cell.source}"
    for old, new, everywhere in edit.replacements:
        if old and old in text:
            text = text.replace(old, new, -1 if everywhere else 1)
            continue
        # The tool matches more loosely, or a patch's lines do not stand together.
        for line in filter(None, map(str.strip, old.split("\n"))):
            text = text.replace(line, "", 1)
        text = f"{text}\n{new}"
    return text


def _with_cell(text: str, replaces: str | None, source: str) -> str:
    """A cell is named by its id, or as `cell-N` in a notebook that has no ids."""
    notebook = json.loads(text)
    kept = [
        cell
        for number, cell in enumerate(notebook["cells"])
        if replaces is None or replaces not in (cell.get("id"), f"cell-{number}")
    ]
    return json.dumps({"cells": [*kept, {"source": source}]})
