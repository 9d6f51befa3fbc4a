"""The parts of Claude Code's protocol that other agents share."""

import os
import re
from contextlib import suppress

from icm.hooks.adapters._tools import first, read_tool
from icm.hooks.event import (
    AFTER_TOOL,
    BEFORE_TOOL,
    COMPACTION,
    PROMPT,
    SENT_BACK,
    STOP,
    Answer,
    Event,
)
from icm.light_typing import Any
from icm.repository.root import root_of

MOMENTS = {
    "UserPromptSubmit": PROMPT,
    "PreToolUse": BEFORE_TOOL,
    "PostToolUse": AFTER_TOOL,
    "PreCompact": COMPACTION,
    "Stop": STOP,
}

# Claude Code's `<task-notification>`, Copilot's `<system_notification>` and their like.
_NOTICE = r"\s*<[a-z]+[-_]notification>"
_ATTACHED = r'(?<![\w@])@(?:"([^"\n]+)"|((?:[^\s#\\]|\\ ?)+))'


def read_event(agent: str, payload: dict[str, Any], moments: dict[str, int]) -> Event | None:
    moment = moments.get(first(payload, "hook_event_name", "hookEventName"))
    prompt = payload.get("prompt") or ""
    if moment is None or (moment == PROMPT and _is_from_a_program(prompt)):
        return None
    conversation = first(payload, "conversation_id", "session_id", "sessionId")
    event = Event(agent, moment, str(conversation), payload.get("cwd") or ".")
    event.listener = str(payload.get("agent_id") or "")
    event.was_sent_back = bool(payload.get("stop_hook_active"))
    if moment == PROMPT:
        event.prompt, event.read = prompt, _attached(prompt, event.folder)
    elif moment in (BEFORE_TOOL, AFTER_TOOL):
        read_tool(event, payload.get("tool_input") or payload)
        # On Windows, only Claude Code has a POSIX shell, beside its own tool for PowerShell.
        is_native = os.name == "nt" and agent != "claude"
        event.is_powershell = is_native or payload.get("tool_name") == "PowerShell"
    return event


def with_context(event_name: str, text: str) -> dict[str, object]:
    return {"hookSpecificOutput": {"hookEventName": event_name, "additionalContext": text}}


def reply(event: Event, answer: Answer) -> dict[str, Any]:
    if event.moment == STOP:
        return {"decision": "block", "reason": answer.text}
    if event.moment == BEFORE_TOOL:
        decision = "ask" if answer.asks else "deny"
        verdict = {"permissionDecision": decision, "permissionDecisionReason": answer.text}
        return {"hookSpecificOutput": {"hookEventName": "PreToolUse", **verdict}}
    name = "UserPromptSubmit" if event.moment == PROMPT else "PostToolUse"
    return with_context(name, answer.text)


def is_registered(agent: str, folder: str, settings: str) -> bool:
    """Whether an agent's settings in that folder run this hook."""
    with suppress(OSError), open(os.path.join(folder, settings), "rb") as file:
        text = file.read()
        return any(f"{name} hook {agent}".encode() in text for name in ("icm", "icm-toolkit"))
    return False


def is_missed_from_a_subfolder(event: Event, settings: str) -> bool:
    """Whether the repository has the hook, and the agent started too deep to find it."""
    start = os.environ.get(f"{event.agent.upper()}_PROJECT_DIR") or event.folder
    if is_registered(event.agent, start, settings):
        return False
    return is_registered(event.agent, root_of(start)[0], settings)


def _is_from_a_program(prompt: str) -> bool:
    """Agents pass off a background task's notice, and the reason for a refused stop, as prompts."""
    return SENT_BACK in prompt[:500] or (
        "notification>" in prompt and bool(re.match(_NOTICE, prompt))
    )


def _attached(prompt: str, folder: str) -> list[str]:
    """The files that a prompt names as `@path`. No tool reads them."""
    found = re.findall(_ATTACHED, prompt) if "@" in prompt else []
    names = (quoted or bare.replace("\\ ", " ").rstrip(".,:;)!?") for quoted, bare in found)
    return [name for name in names if os.path.isfile(os.path.join(folder, name))]
