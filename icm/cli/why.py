"""`icm why`."""

import re
from typing import Annotated, Literal

import typer

from icm.api import Workspace
from icm.errors import IcmError


def command(
    place: Annotated[str, typer.Argument(metavar="FILE:LINE", help="Any line of the rule.")],
    output: Annotated[
        Literal["text", "json"], typer.Option("--format", help="How to print it.")
    ] = "text",
) -> None:
    """Show a rule's incident, and the commit that brought it in."""
    from icm.lint.incidents.why import describe
    from icm.lint.render.plain import masked_json
    from icm.progress import progress

    if not (parts := re.fullmatch(r"(.+?):(\d{1,9})(?::\d*)?", place)):
        raise IcmError(f"`{place}` is not FILE:LINE", "write it as in `icm why AGENTS.md:12`")
    workspace = Workspace(".", watched=True)
    with progress("Reading the history"):
        reason = workspace.why(parts[1], int(parts[2]))
    if output == "json":
        print(masked_json(reason))
    else:
        print(describe(reason, workspace.context()))
