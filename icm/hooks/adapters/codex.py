"""Codex, which edits with patches and reads with shell commands. It ignores a hook's `ask`."""

from icm.hooks.adapters._common import MOMENTS, read_event, reply
from icm.hooks.event import Event
from icm.light_typing import Any

__all__ = ["read", "reply"]

SETTINGS = ".codex/hooks.json"


def read(payload: dict[str, Any]) -> Event | None:
    event = read_event("codex", payload, MOMENTS)
    if event:
        event.loads_only_at_start = True
    return event
