"""Gemini CLI."""

from typing import Any

from icm.hooks.adapters._common import read_event, with_context
from icm.hooks.event import AFTER_EDIT, BEFORE_EDIT, PROMPT, STOP, Event

_MOMENTS = {
    "BeforeAgent": PROMPT,
    "BeforeTool": BEFORE_EDIT,
    "AfterTool": AFTER_EDIT,
    "AfterAgent": STOP,
}


def read(payload: dict[str, Any]) -> Event | None:
    return read_event("gemini", payload, _MOMENTS)


def reply(event: Event, text: str) -> dict[str, object]:
    if event.moment in (BEFORE_EDIT, STOP):
        return {"decision": "deny", "reason": text}
    return with_context("BeforeAgent" if event.moment == PROMPT else "AfterTool", text)
