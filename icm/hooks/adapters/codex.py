"""Codex, which edits with patches and reads with shell commands."""

import os
import re
from typing import Any

from icm.hooks.adapters._common import MOMENTS, read_event, reply
from icm.hooks.event import AFTER_EDIT, AFTER_READ, Event, FileEdit, Replacement

__all__ = ["read", "reply"]

_MOST_WORDS = 200


def read(payload: dict[str, Any]) -> Event | None:
    event = read_event("codex", payload, MOMENTS)
    if event is None:
        return None
    event.loads_only_here = True
    command = (payload.get("tool_input") or {}).get("command")
    if not isinstance(command, str):
        return event
    if "*** Begin Patch" in command:
        event.files = _patched_files(command)
    elif event.moment == AFTER_EDIT:
        words = dict.fromkeys(re.findall(r"[^\s\"';|&<>()]+", command)[:_MOST_WORDS])
        named = [word for word in words if os.path.isfile(os.path.join(event.folder, word))]
        event.moment, event.files = AFTER_READ, [FileEdit(path) for path in named]
    return event


def _patched_files(patch: str) -> list[FileEdit]:
    files = []
    _, *parts = re.split(r"(?m)^[ \t]*\*\*\* (Add|Update|Delete) File: (.*)$", patch)
    for action, path, body in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        old, new = ("\n".join(re.findall(rf"(?m)^[{sign}](.*)", body)) for sign in "-+")
        moved = re.search(r"(?m)^\*\*\* Move to: (.*)", body)
        if action == "Delete" or moved:
            files.append(FileEdit(path.strip(), is_removed=True))
        if action == "Add":
            files.append(FileEdit(path.strip(), new))
        elif action == "Update":
            target = (moved[1] if moved else path).strip()
            files.append(FileEdit(target, None, [Replacement(old, new)], is_moved_here=bool(moved)))
    return files
