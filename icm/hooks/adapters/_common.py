"""What Claude Code's protocol has lent to the others."""

from __future__ import annotations

from icm.hooks.event import AFTER_EDIT, AFTER_READ, BEFORE_EDIT, PROMPT, STOP, Event, FileEdit

TYPE_CHECKING = False  # importing typing would cost the hook a tenth of its time
if TYPE_CHECKING:
    from typing import Any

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
    replacements = [
        (edit.get("old_string") or "", new, bool(_first(edit, "replace_all", "allow_multiple")))
        for edit in given.get("edits") or [given]
        if (new := _first(edit, "new_string", "new_source")) is not None
    ]
    event.files = [FileEdit(path, content, replacements)]
    if event.moment == AFTER_EDIT and content is None and not replacements:
        event.moment = AFTER_READ


def _first(given: dict[str, Any], *keys: str) -> Any:
    return next((given[key] for key in keys if given.get(key) is not None), None)
