"""`icm rule`."""

import os
import sys
from typing import Annotated

import typer

from icm.api import Workspace

app = typer.Typer(no_args_is_help=True, help="Turn an incident into a rule.")


@app.command(context_settings={"allow_extra_args": True})
def add(
    invocation: typer.Context,
    text: Annotated[str, typer.Argument(metavar="TEXT", help="The rule: short and imperative.")],
    incident: Annotated[
        str, typer.Option(metavar="REF", help="An issue number, tracker key, URL, commit or file.")
    ],
    path: Annotated[
        list[str] | None,
        typer.Option(metavar="P…", help="The files, folders or globs that it is about."),
    ] = None,
    together: Annotated[
        bool,
        typer.Option("--together", help="Make the paths a coupled set: change one, change all."),
    ] = False,
    layer: Annotated[
        str | None, typer.Option(metavar="FILE", help="Write to this layer instead.")
    ] = None,
) -> None:
    """Write a rule into the narrowest layer that covers its paths."""
    from icm.errors import IcmError
    from icm.progress import progress

    if invocation.args and not path:
        raise IcmError(f"unexpected `{invocation.args[0]}`", "put the rule's text in quotes")
    # `--path a b TEXT` leaves `b` first among the arguments.
    text, *more_paths = sorted([text, *invocation.args], key=_could_be_path)
    with progress("Checking the rule"):
        rule = Workspace(".").add_rule(
            text, incident, [*(path or ()), *more_paths], together=together, layer=layer
        )
    left = rule.budget - rule.tokens
    room = f"{left:,} left" if left >= 0 else f"{-left:,} over"
    for created in rule.created:
        print(f"Created {created}")
    print(f"Added {rule.path}:{rule.line}")
    print(
        f"{rule.path} has {rule.tokens:,} tokens of a budget of {rule.budget:,}: {room}", flush=True
    )
    for note in rule.notes:
        print(f"note: {note}", file=sys.stderr)


def _could_be_path(argument: str) -> bool:
    return " " not in argument or os.path.exists(argument)
