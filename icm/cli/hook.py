"""`icm hook`. It goes around typer, whose start takes longer than a whole call may."""

import json
import sys
from importlib import import_module

from icm.errors import IcmError
from icm.modules import modules_in

_HELP = """\
Usage: icm hook {agents}

  Answer one of a coding agent's hook events, read from standard input.

  The agent runs this itself, once `icm init --agent-hooks` has registered it. Whatever goes wrong,
  the exit status is 0, so that the agent goes on.

Options:
  -h, --help  Show this message and exit."""


def command(arguments: list[str]) -> int:
    agents = modules_in("hooks/adapters")
    if arguments[:1] not in ([agent] for agent in agents) or arguments[1:] or sys.stdin.isatty():
        is_asked = not {"-h", "--help"}.isdisjoint(arguments)
        print(_HELP.format(agents="|".join(agents)), file=sys.stdout if is_asked else sys.stderr)
        return 0
    # An agent takes exit status 2 for a refusal, and any other for a broken hook.
    try:
        if reply := answer(arguments[0], sys.stdin.buffer.read()):
            print(json.dumps(reply))
    except Exception as error:
        print(f"icm passed over this event: {_described(error)}", file=sys.stderr)
    return 0


def answer(agent: str, payload: bytes) -> dict[str, object] | None:
    adapter = import_module(f"icm.hooks.adapters.{agent}")
    if (event := adapter.read(json.loads(payload))) is None:
        return None
    from icm.hooks.core import respond

    text = respond(event)
    return adapter.reply(event, text) if text else None


def _described(error: Exception) -> str:
    """An error in one line. No crash log is written, since each tool call would add one."""
    if isinstance(error, IcmError | OSError | json.JSONDecodeError):
        return str(error)
    from traceback import extract_tb

    place = extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__} at {place.filename}:{place.lineno}"
