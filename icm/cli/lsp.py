"""`icm lsp`."""

import gc
from typing import Annotated

import typer


def command(
    # VS Code's clients add this flag by themselves.
    stdio: Annotated[bool, typer.Option("--stdio", hidden=True)] = True,
) -> int:
    """Run the language server on standard input and output."""
    from icm.lsp.server import server

    gc.enable()  # unlike the other commands, this one runs for days
    server.start_io()
    return 0 if server.has_shut_down else 1  # as the protocol says
