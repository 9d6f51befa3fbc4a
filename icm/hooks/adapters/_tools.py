"""What a tool call does, from its arguments: these differ less between agents than names do."""

import os
import re

from icm.hooks.event import CellEdit, Event, FileEdit, Replacement
from icm.light_typing import Any

_PATH = ("file_path", "filePath", "notebook_path", "path")


def read_tool(event: Event, given: dict[str, Any] | str) -> None:
    if isinstance(given, str):  # a tool that takes only a patch
        given = {"patch": given}
    text = first(given, "command", "patch", "input")
    path = first(given, *_PATH)
    if isinstance(text, str) and text.lstrip().startswith("*** Begin Patch"):
        event.edits = _patched_files(text)
    elif path or given.get("replacements"):
        event.edits = _edits(path, given)
        event.read = [] if event.edits else [path]
    elif isinstance(given.get("command"), str):
        folder = first(given, "dir_path", "working_directory", "cwd") or ""
        event.command, event.folder = given["command"], os.path.join(event.folder, folder)
        if "*** Begin Patch" in event.command and re.search(r"\bapply_patch\s*<<", event.command):
            moved = re.search(r"""\bcd\s+(["']?)([^&]+?)\1\s*&&\s*apply_patch""", event.command)
            event.edits = [
                edit._replace(path=os.path.join(moved[2] if moved else "", edit.path))
                for edit in _patched_files(event.command)
            ]


def first(given: dict[str, Any], *keys: str) -> Any:
    return next((given[key] for key in keys if given.get(key) is not None), None)


def _edits(path: str, given: dict[str, Any]) -> list[FileEdit]:
    """The edits that a tool makes; none if it only reads."""
    content = first(given, "content", "contents", "file_text")
    if content is not None:
        return [FileEdit(path, content)]
    cell = first(given, "new_source", "newCode")
    if cell is not None:
        is_inserted = first(given, "edit_mode", "editType") == "insert"
        replaced = None if is_inserted else first(given, "cell_id", "cellId")
        return [FileEdit(path, cell=CellEdit(cell, replaced))]
    edits = []
    for part in first(given, "edits", "replacements") or [given]:
        new = first(part, "new_string", "new_str", "newString", "code")
        if new is not None:
            # VS Code's `code` repeats old lines around the new ones.
            old = first(part, "old_string", "old_str", "oldString", "code") or ""
            everywhere = bool(first(part, "replace_all", "allow_multiple"))
            replacement = Replacement(old, new, everywhere)
            edits.append(FileEdit(first(part, *_PATH) or path, replacements=[replacement]))
    return edits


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
