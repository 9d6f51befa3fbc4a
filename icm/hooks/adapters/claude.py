"""Claude Code. Cursor also runs the hooks in its settings, and sends them Cursor's payloads."""

from typing import Any

from icm.hooks.adapters import _common, cursor
from icm.hooks.event import Event


def read(payload: dict[str, Any]) -> Event | None:
    if "workspace_roots" not in payload:
        return _common.read_event("claude", payload, _common.MOMENTS)
    event = cursor.read(payload)
    return None if event is None or cursor.has_own_hook(event) else event


def reply(event: Event, text: str) -> dict[str, object]:
    return cursor.reply(event, text) if event.agent == "cursor" else _common.reply(event, text)
