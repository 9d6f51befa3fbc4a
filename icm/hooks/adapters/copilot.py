"""GitHub Copilot: its CLI, and from their documentation its cloud agent and VS Code."""

import os

from icm.hooks.adapters import _common
from icm.hooks.event import PROMPT, STOP, Answer, Event
from icm.light_typing import Any

SETTINGS = ".github/hooks/icm.json"


def read(payload: dict[str, Any]) -> Event | None:
    event = _common.read_event("copilot", payload, _common.MOMENTS)
    if event is None:
        return None
    # A subagent has a session of its own, and its work is part of its parent's turn.
    event.conversation = payload.get("parent_agent_id") or event.conversation
    is_in_the_cloud = "COPILOT_AGENT_PROMPT" in os.environ
    event.can_ask = not is_in_the_cloud
    event.can_be_told = not (is_in_the_cloud and event.moment == PROMPT)
    return event


def reply(event: Event, answer: Answer) -> dict[str, object]:
    """The CLI reads the fields at the top, and VS Code those inside `hookSpecificOutput`."""
    fields = _common.reply(event, answer)
    inner = {"hookEventName": "Stop", **fields} if event.moment == STOP else fields.popitem()[1]
    return {**inner, "hookSpecificOutput": inner}
