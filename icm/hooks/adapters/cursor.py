"""Cursor, from its documentation. It does not enforce a hook's `ask`."""

import os
import re

from icm.hooks.adapters._common import MOMENTS, read_event
from icm.hooks.event import AFTER_TOOL, BEFORE_TOOL, COMPACTION, PROMPT, STOP, Answer, Event
from icm.light_typing import Any

SETTINGS = ".cursor/hooks.json"

_MOMENTS = {
    **MOMENTS,
    "beforeSubmitPrompt": PROMPT,
    "preToolUse": BEFORE_TOOL,
    "beforeShellExecution": BEFORE_TOOL,
    "postToolUse": AFTER_TOOL,
    "afterFileEdit": AFTER_TOOL,
    "preCompact": COMPACTION,
    "stop": STOP,
}


def read(payload: dict[str, Any]) -> Event | None:
    # On Windows a root comes as /c:/code/shop.
    roots = [re.sub(r"^/(?=\w:)", "", root) for root in payload.get("workspace_roots") or ()]
    # A window may hold several repositories, and each runs its hooks from its own root.
    here = (root for root in roots if os.path.realpath(root) == os.getcwd())
    folder = payload.get("cwd") or next(here, roots[0] if roots else ".")
    event = read_event("cursor", payload | {"cwd": folder}, _MOMENTS)
    if event is None or (event.moment == STOP and payload.get("status") in ("aborted", "error")):
        return None
    event.was_sent_back = bool(payload.get("loop_count"))
    event.can_be_told = event.moment != PROMPT and payload["hook_event_name"] != "afterFileEdit"
    return event


def reply(event: Event, answer: Answer) -> dict[str, object]:
    if event.moment == BEFORE_TOOL:
        return {"permission": "deny", "agent_message": answer.text, "user_message": answer.text}
    return {"followup_message" if event.moment == STOP else "additional_context": answer.text}
