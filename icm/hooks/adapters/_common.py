"""The parts of Claude Code's protocol that other agents share."""

from typing import Any

from icm.hooks.event import (
    AFTER_EDIT,
    AFTER_READ,
    BEFORE_EDIT,
    PROMPT,
    STOP,
    CellEdit,
    Event,
    FileEdit,
    Replacement,
)

MOMENTS = {
    "UserPromptSubmit": PROMPT,
    "PreToolUse": BEFORE_EDIT,
    "PostToolUse": AFTER_EDIT,
    "Stop": STOP,
}


def read_event(agent: str, payload: dict[str, Any], moments: dict[str, int]) -> Event | None:
    if (moment := moments.get(payload.get("hook_event_name", ""))) is None:
        return None
    conversation = payload.get("conversation_id") or payload.get("session_id")
    event = Event(agent, moment, str(conversation), payload.get("cwd") or ".")
    event.listener = str(payload.get("agent_id") or "")
    event.prompt = payload.get("prompt") or ""
    event.was_sent_back = bool(payload.get("stop_hook_active"))
    if moment in (BEFORE_EDIT, AFTER_EDIT):
        _read_tool(event, payload.get("tool_input") or payload)
    return event


def with_context(event_name: str, text: str) -> dict[str, object]:
    return {"hookSpecificOutput": {"hookEventName": event_name, "additionalContext": text}}


def reply(event: Event, text: str) -> dict[str, object]:
    if event.moment == STOP:
        return {"decision": "block", "reason": text}
    if event.moment == BEFORE_EDIT:
        denial = {"permissionDecision": "deny", "permissionDecisionReason": text}
        return {"hookSpecificOutput": {"hookEventName": "PreToolUse", **denial}}
    return with_context("UserPromptSubmit" if event.moment == PROMPT else "PostToolUse", text)


def _read_tool(event: Event, given: dict[str, Any]) -> None:
    """The tools' names differ between agents and versions more than their arguments do."""
    path = _first(given, "file_path", "notebook_path", "path")
    if not path:
        return
    content = _first(given, "content", "contents")
    replacements = []
    for edit in given.get("edits") or [given]:
        if edit.get("new_string") is not None:
            old, everywhere = edit.get("old_string"), _first(edit, "replace_all", "allow_multiple")
            replacements.append(Replacement(old or "", edit["new_string"], bool(everywhere)))
    cell = None
    if given.get("new_source") is not None:
        is_inserted = given.get("edit_mode") == "insert"
        cell = CellEdit(given["new_source"], None if is_inserted else given.get("cell_id"))
    event.files = [FileEdit(path, content, replacements, cell)]
    if event.moment == AFTER_EDIT and content is None and not (replacements or cell):
        event.moment = AFTER_READ


def _first(given: dict[str, Any], *keys: str) -> Any:
    return next((given[key] for key in keys if given.get(key) is not None), None)
