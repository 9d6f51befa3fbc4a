"""`icm explain`."""

from typing import Annotated, Literal

import typer


def command(
    name: Annotated[str | None, typer.Argument(metavar="CHECK", help="A check's name.")] = None,
    form: Annotated[
        Literal["text", "markdown"], typer.Option("--format", help="The output's form.")
    ] = "text",
) -> int:
    """Show what a check finds, or list the checks."""
    from icm.lint.registry import all_checks, load_check

    if form == "markdown":
        print("# Checks\n\nThis page is the output of `icm explain --format markdown`.")
    for check in [load_check(name)] if name else all_checks():
        if form == "markdown":
            print(f"\n## `{check.name}` ({check.severity})\n\n{check.documentation}")
        elif name:
            print(f"{check.name} ({check.severity})\n\n{check.documentation}")
        else:
            print(f"{check.name:19} {check.severity:8} {check.documentation.splitlines()[0]}")
    return 0
