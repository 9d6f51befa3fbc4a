"""The entry point of `icm`."""

import gc
import os
import sys
from contextlib import suppress

from icm.cli.boundary import guarded


def main() -> int:
    # A run is short and makes few cycles, so collecting them is all cost.
    gc.disable()
    status = guarded(_run)
    if sys.argv[1:2] in (["lint"], ["hook"]):
        # Taking the interpreter down in order would be a tenth of such a run.
        with suppress(OSError):
            sys.stdout.flush()
            sys.stderr.flush()
        os._exit(status)
    gc.freeze()  # so that the exit collects nothing either
    return status


def _run() -> object:
    # Starting typer takes longer than a whole hook run may, so these two go around it.
    if sys.argv[1:2] == ["lint"]:
        from icm.cli.lint import command

        return command(sys.argv[2:])
    if sys.argv[1:2] == ["hook"]:
        from icm.cli import hook

        return hook.command(sys.argv[2:])
    from icm.cli.app import run

    return run(sys.argv[1:])
