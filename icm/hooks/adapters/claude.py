"""Claude Code. Cursor and Copilot also run the hooks in its settings, with their own payloads."""

from importlib import import_module

from icm.hooks.adapters import _common
from icm.hooks.event import Answer, Event
from icm.light_typing import Any
from icm.repository.root import root_of

SETTINGS = ".claude/settings.json"


def read(payload: dict[str, Any]) -> Event | None:
    if "workspace_roots" in payload:
        return _read_borrowed("cursor", payload)
    if "timestamp" in payload:
        return _read_borrowed("copilot", payload)
    event = _common.read_event("claude", payload, _common.MOMENTS)
    if event:
        event.can_ask = True
    return event


def reply(event: Event, answer: Answer) -> dict[str, object]:
    module = "_common" if event.agent == "claude" else event.agent
    replied: dict[str, object] = import_module(f"icm.hooks.adapters.{module}").reply(event, answer)
    return replied


def _read_borrowed(agent: str, payload: dict[str, Any]) -> Event | None:
    """Another agent's event, unless that agent's own entry will answer it."""
    adapter = import_module(f"icm.hooks.adapters.{agent}")
    event: Event | None = adapter.read(payload)
    if event and _common.is_registered(agent, root_of(event.folder)[0], adapter.SETTINGS):
        return None
    return event
