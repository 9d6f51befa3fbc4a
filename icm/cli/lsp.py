"""`icm lsp`."""

import gc
from typing import Annotated

import typer


def command(
    # VS Code's clients add this flag by themselves.
    stdio: Annotated[bool, typer.Option("--stdio", hidden=True)] = True,
) -> None:
    """Run the language server on standard input and output."""
    from icm.lsp.server import server

    gc.enable()  # unlike the other commands, this one runs for days
    server.start_io()
