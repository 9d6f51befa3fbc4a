"""One schema-checked call to Gemini, with no tools."""

import os
import re
import sys
import time
from collections.abc import Sequence
from typing import TypeVar

import msgspec

from icm.settings.triage import TriageSettings
from triage.classify.inert import inert

Answer = TypeVar("Answer", bound=msgspec.Struct)

# Thinking counts against this limit. No thinking level is sent, because some models refuse one.
_MOST_OUTPUT_TOKENS = 32_768
_BUSY = (429, 503)
_RETRY_SECONDS = 1
_KEYS = ("GEMINI_API_KEY", "GOOGLE_API_KEY")
_VERTEX_SWITCHES = ("GOOGLE_GENAI_USE_ENTERPRISE", "GOOGLE_GENAI_USE_VERTEXAI")


class NoAnswer(Exception):
    """A failed call. `cause` is a key in `messages` and gets posted; `detail` is for the log."""

    def __init__(self, cause: str, status: object = "", detail: str = "") -> None:
        super().__init__(cause)
        self.cause = cause
        self.status = status
        self.detail = detail


def ask(
    instructions: str, parts: Sequence[str], schema: type[Answer], settings: TriageSettings
) -> Answer:
    if not is_configured():
        raise NoAnswer("no-key")
    _, definitions = msgspec.json.schema_components([schema])
    for field in definitions[schema.__name__]["properties"].values():
        field.setdefault("type", "string")  # msgspec gives an enum no type, and Gemini needs one
    call = (instructions, parts, definitions[schema.__name__], settings)
    try:
        text = _generate(*call)
    except NoAnswer as failure:
        asked = re.search(r"retryDelay\W+(\d+)", failure.detail)
        delay = int(asked[1]) + 1 if asked else _RETRY_SECONDS
        if failure.status not in _BUSY or (asked and delay > settings.model_timeout):
            raise
        log_failure(failure, f"trying once more in {delay} s")
        time.sleep(delay)
        text = _generate(*call)
    try:
        return msgspec.json.decode(text, type=schema)
    except (ValueError, msgspec.MsgspecError) as error:
        raise NoAnswer("off-schema", detail=str(error)) from None


def log_failure(failure: NoAnswer, consequence: str) -> None:
    """Log the service's own words on one line, with no key and no workflow command."""
    said = failure.detail or failure.cause
    for key in filter(None, (os.getenv(name, "").strip() for name in _KEYS)):
        said = said.replace(key, "[masked key]")
    said = inert(said).replace("##[", "## [")
    print(f"note: Gemini failed ({said}); {consequence}", file=sys.stderr)


def is_configured() -> bool:
    return _uses_vertex() or any(os.getenv(name, "").strip() for name in _KEYS)


def _uses_vertex() -> bool:
    switch = next(filter(None, map(os.getenv, _VERTEX_SWITCHES)), "")
    return switch.lower() in ("1", "true")


def _generate(
    instructions: str, parts: Sequence[str], schema: object, settings: TriageSettings
) -> str:
    from google import genai
    from google.genai import errors, types

    options = types.HttpOptions(
        timeout=max(1, round(settings.model_timeout * 1000)),
        retry_options=types.HttpRetryOptions(attempts=1),
    )
    config = types.GenerateContentConfig(
        system_instruction=instructions,
        response_mime_type="application/json",
        response_json_schema=schema,
        max_output_tokens=_MOST_OUTPUT_TOKENS,
        automatic_function_calling=types.AutomaticFunctionCallingConfig(disable=True),
    )
    message = types.Content(role="user", parts=[types.Part(text=part) for part in parts])
    try:
        # Left to read the switch itself, the SDK would ignore GOOGLE_VERTEX_BASE_URL.
        with genai.Client(vertexai=_uses_vertex(), http_options=options) as client:
            reply = client.models.generate_content(
                model=settings.model, contents=message, config=config
            )
    except errors.APIError as error:
        raise NoAnswer("http", error.code, str(error)) from None
    except Exception as error:  # The SDK lets its transport's and google-auth's errors through.
        name = type(error).__name__
        cause = "timeout" if "Timeout" in name else "unreachable"
        raise NoAnswer(cause, name, f"{name}: {error}") from None

    finish = reply.candidates[0].finish_reason if reply.candidates else None
    if finish is types.FinishReason.MAX_TOKENS:
        raise NoAnswer("truncated")
    if finish is not types.FinishReason.STOP or not reply.text:
        reason = reply.prompt_feedback.block_reason if reply.prompt_feedback else finish
        raise NoAnswer("refused", detail=f"no text, with the reason {reason}")
    return reply.text
