"""`icm why`."""

from typing import Annotated, Literal

import typer


def command(
    place: Annotated[str, typer.Argument(metavar="FILE:LINE", help="Any line of the rule.")],
    output: Annotated[
        Literal["text", "json"], typer.Option("--format", help="How to print it.")
    ] = "text",
) -> None:
    """Show a rule's incident, and the commit that brought it in."""
    from msgspec import json

    from icm.context.compile import compile_context
    from icm.edit.why import describe, explain_rule
    from icm.progress import progress
    from icm.repository.open import work_tree

    with progress("Reading the history"):
        context = compile_context(work_tree())
        reason = explain_rule(context, place)
    print(
        json.format(json.encode(reason)).decode() if output == "json" else describe(reason, context)
    )
