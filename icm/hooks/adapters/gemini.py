"""Gemini CLI. A hook's `ask` ends a session that has no terminal, so it is never used."""

from contextlib import suppress

from icm.hooks.adapters._common import read_event, with_context
from icm.hooks.event import AFTER_TOOL, BEFORE_TOOL, COMPACTION, PROMPT, STOP, Answer, Event
from icm.light_typing import Any

SETTINGS = ".gemini/settings.json"

_MOMENTS = {
    "BeforeAgent": PROMPT,
    "BeforeTool": BEFORE_TOOL,
    "AfterTool": AFTER_TOOL,
    "PreCompress": COMPACTION,
    "AfterAgent": STOP,
}
_ATTACHMENTS = "\n--- Content from referenced files ---"
# Gemini CLI would turn the real ones into `&lt;` and `&gt;`.
_WIDE_BRACKETS = str.maketrans("<>", "＜＞")


def read(payload: dict[str, Any]) -> Event | None:
    event = read_event("gemini", payload, _MOMENTS)
    transcript = payload.get("transcript_path") or ""
    if event is None:
        return None
    if event.moment == COMPACTION and transcript and payload.get("trigger") == "auto":
        return None  # this comes before every request, and the transcript tells the real ones
    # A subagent's events look like its parent's, and neither hears what the other is told.
    if payload.get("tool_name") == "invoke_agent":
        event.moment = COMPACTION
    event.prompt = event.prompt.partition(_ATTACHMENTS)[0]
    event.last_compaction = lambda: _last_removal(transcript)
    return event


def reply(event: Event, answer: Answer) -> dict[str, object]:
    if event.moment in (BEFORE_TOOL, STOP):
        return {"decision": "deny", "reason": answer.text}
    text = answer.text.translate(_WIDE_BRACKETS)
    if text != answer.text:
        text += "\nAbove, ＜ and ＞ stand for the ASCII angle brackets."
    return with_context("BeforeAgent" if event.moment == PROMPT else "AfterTool", text)


def _last_removal(transcript: str) -> int:
    """Where the transcript last says that messages were taken out of the conversation."""
    with suppress(OSError), open(transcript, "rb") as file:
        return file.read().rfind(b'"removeIds":["')
    return -1
