"""`icm init`."""

import sys
from typing import Annotated

import typer

from icm.api import Workspace


def command(
    bot: Annotated[
        bool, typer.Option("--bot", help="Also add the triage bot's workflows.")
    ] = False,
) -> None:
    """Set up the hook, the CI check, a memory index and two skills.

    Only what is missing is added, so it is safe to repeat.
    """
    from icm.progress import progress

    with progress("Setting up"):
        setup = Workspace(".").init(bot=bot)
    for path, outcome in setup.outcomes.items():
        print(f"{outcome:8}{path}", flush=True)
    print("", *setup.notes, sep="\n", file=sys.stderr)
