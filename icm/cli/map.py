"""`icm map`."""

import sys
from typing import Annotated, Literal

import msgspec
import typer

from icm.api import Workspace

Format = Literal["text", "json", "mermaid", "html"]


def command(
    path: Annotated[
        str | None,
        typer.Argument(metavar="PATH", help="Show only what applies to this file or folder."),
    ] = None,
    agent: Annotated[
        str | None, typer.Option(metavar="NAME", help="Show only what this agent reads.")
    ] = None,
    output: Annotated[Format, typer.Option("--format", help="How to draw it.")] = "text",
) -> int:
    """Show what each layer costs and where it applies."""
    from icm.progress import progress

    workspace = Workspace(".", watched=True)
    with progress("Mapping the context"):
        context_map = workspace.map(path, agent=agent)
    real = path and workspace.path(path)
    if real and workspace.context().snapshot.resolve(real) is None:
        print(f"note: {real} is not in the repository; this is what would apply", file=sys.stderr)
    match output:
        case "text":
            from icm.map.terminal import print_map

            print_map(context_map)
        case "json":
            print(msgspec.json.format(msgspec.json.encode(context_map)).decode())
        case "mermaid":
            from icm.map.mermaid import render_mermaid

            print(render_mermaid(context_map), end="")
        case "html":
            from icm.map.html import render_html

            with progress("Linting, and trying the rules on the history"):
                findings, audit = workspace.lint().findings, workspace.audit_rules()
            print(render_html(context_map, findings, audit), end="")
    return 0
