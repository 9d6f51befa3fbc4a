"""`icm hook`. It goes around typer, whose start takes longer than a whole call may."""

import json
import sys
from codecs import BOM_UTF8
from importlib import import_module

from icm.errors import IcmError
from icm.modules import modules_in

_HELP = """\
Usage: icm hook {agents} [--user]

  Run the agent hook on one event, read from standard input.

  The agent runs this itself, once `icm init --agent-hooks` has registered it. Whatever goes wrong,
  the exit status is 0, so that the agent goes on.

Options:
  --user      Answer only if the agent started in a subfolder of a repository with this hook.
  -h, --help  Show this message and exit."""


def command(arguments: list[str]) -> int:
    agents = modules_in("hooks/adapters")
    # cmd.exe hands over the `; exit 0` that other shells run.
    agent, *flags = " ".join(arguments).removesuffix("; exit 0").split(" ")
    if agent not in agents or flags not in ([], ["--user"]) or sys.stdin.isatty():
        is_asked = not {"-h", "--help"}.isdisjoint(arguments)
        print(_HELP.format(agents="|".join(agents)), file=sys.stdout if is_asked else sys.stderr)
        return 0
    # An agent takes exit status 2 for a refusal, and any other for a broken hook.
    try:
        if reply := answer(agent, sys.stdin.buffer.read(), for_user=bool(flags)):
            print(json.dumps(reply))
    except Exception as error:
        print(f"icm passed over this event: {_described(error)}", file=sys.stderr)
    return 0


def answer(agent: str, payload: bytes, *, for_user: bool = False) -> dict[str, object] | None:
    from icm.hooks.adapters._common import is_missed_from_a_subfolder

    adapter = import_module(f"icm.hooks.adapters.{agent}")
    # PowerShell puts a byte-order mark before the one that Cursor sends.
    event = adapter.read(json.loads(payload.lstrip(BOM_UTF8)))
    if event is None or (for_user and not is_missed_from_a_subfolder(event, adapter.SETTINGS)):
        return None
    from icm.hooks.core import respond

    said = respond(event)
    return adapter.reply(event, said) if said.text else None


def _described(error: Exception) -> str:
    """An error in one line. No crash log is written, since each tool call would add one."""
    if isinstance(error, IcmError | OSError | json.JSONDecodeError):
        return str(error)
    from traceback import extract_tb

    place = extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__} at {place.filename}:{place.lineno}"
