"""`icm init`."""

import sys
from typing import Annotated, Literal

import typer

from icm.api import Workspace


def command(
    source: Annotated[
        str | None,
        typer.Option(
            metavar="URL",
            help="Where CI and teammates get icm: its git repository, as URL or URL@COMMIT, "
            "or a wheel's address.",
        ),
    ] = None,
    wheel: Annotated[
        bool, typer.Option("--wheel", help="Commit a copy of this icm for CI to install.")
    ] = False,
    bot: Annotated[
        bool, typer.Option("--bot", help="Also add the triage bot's workflows.")
    ] = False,
    coder: Annotated[
        Literal["gemini", "claude", "codex"] | None,
        typer.Option(help="The bot's coding program. It implies --bot."),
    ] = None,
    agent_hooks: Annotated[
        bool,
        typer.Option(
            "--agent-hooks",
            help="Add the agent hook for Claude Code, Codex, Gemini CLI, Copilot and Cursor.",
        ),
    ] = False,
    user_hooks: Annotated[
        bool,
        typer.Option(
            "--user-hooks",
            help="Add the agent hook to your own Claude Code and Gemini CLI settings, for "
            "sessions that start in a subfolder.",
        ),
    ] = False,
) -> None:
    """Set up the commit hook, the CI check, a memory index and skills.

    Only what is missing is added, so it is safe to repeat.
    """
    from icm.progress import progress

    with progress("Setting up"):
        setup = Workspace(".").init(
            source=source,
            wheel=wheel,
            bot=bot or bool(coder),
            coder=coder,
            agent_hooks=agent_hooks,
            user_hooks=user_hooks,
        )
    for path, outcome in setup.outcomes.items():
        print(f"{outcome:8}{path}", flush=True)
    width = max(len(step) for step, _ in setup.next_steps)
    steps = (f"  {step:{width}}  # {purpose}" for step, purpose in setup.next_steps)
    print("", *setup.notes, "", f"{setup.found} Next:", *steps, sep="\n", file=sys.stderr)
