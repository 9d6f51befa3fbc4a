"""Cursor, from its documentation."""

import os
import re
from contextlib import suppress
from typing import Any

from icm.hooks.adapters._common import MOMENTS, read_event
from icm.hooks.event import AFTER_EDIT, BEFORE_EDIT, PROMPT, STOP, Event

_MOMENTS = {
    **MOMENTS,
    "beforeSubmitPrompt": PROMPT,
    "preToolUse": BEFORE_EDIT,
    "postToolUse": AFTER_EDIT,
    "afterFileEdit": AFTER_EDIT,
    "stop": STOP,
}


def read(payload: dict[str, Any]) -> Event | None:
    event = read_event("cursor", payload, _MOMENTS)
    if event is None or (event.moment == STOP and payload.get("status") in ("aborted", "error")):
        return None
    # On Windows a root comes as /c:/code/shop.
    roots = [re.sub(r"^/(?=\w:)", "", root) for root in payload.get("workspace_roots") or ()]
    # A window may hold several repositories, and each runs its hooks from its own root.
    here = (root for root in roots if os.path.realpath(root) == os.getcwd())
    event.folder = payload.get("cwd") or next(here, roots[0] if roots else ".")
    event.was_sent_back = bool(payload.get("loop_count"))
    event.can_be_told = event.moment != PROMPT and payload["hook_event_name"] != "afterFileEdit"
    return event


def reply(event: Event, text: str) -> dict[str, object]:
    if event.moment == BEFORE_EDIT:
        return {"permission": "deny", "agent_message": text, "user_message": text}
    return {"followup_message" if event.moment == STOP else "additional_context": text}


def has_own_hook(event: Event) -> bool:
    with suppress(OSError), open(os.path.join(event.folder, ".cursor/hooks.json"), "rb") as file:
        return b"icm hook cursor" in file.read()
    return False
