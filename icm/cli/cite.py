"""`icm cite`."""

import sys
from typing import Annotated

import typer

from icm.api import Workspace


def command(
    ref: Annotated[
        str,
        typer.Argument(metavar="REF", help="An issue number, tracker key, URL, commit or file."),
    ],
    base: Annotated[
        str | None,
        typer.Option(metavar="REF", help="The change's base; by default the branch that it left."),
    ] = None,
    decision: Annotated[
        bool, typer.Option("--decision", help="Cite REF as a decision, not as an incident.")
    ] = False,
) -> None:
    """Cite an incident on the uncited rules that this change adds."""
    from icm.progress import progress

    with progress("Finding the new rules"):
        cited = Workspace(".").cite(ref, base=base, is_decision=decision)
    for path, line in cited.places:
        print(f"{path}:{line}", flush=True)
    for note in cited.notes:
        print(f"note: {note}", file=sys.stderr)
    if count := len(cited.places):
        rules = "1 rule" if count == 1 else f"{count} rules"
        print(f"Cited {cited.ref} on {rules} added since {cited.base}.", file=sys.stderr)
    elif not cited.notes:
        print(
            f"No uncited rule was added since {cited.base}; --base compares with another commit.",
            file=sys.stderr,
        )
