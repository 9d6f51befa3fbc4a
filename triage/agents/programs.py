"""Running a coding program or the team's check, and keeping secrets out of what it prints."""

import logging
import os
import re
import shutil
import signal
import subprocess
from collections.abc import Mapping, Sequence
from contextlib import suppress
from tempfile import TemporaryFile
from typing import IO

from msgspec import Struct

from icm.text.secrets import mask_secrets

log = logging.getLogger(__name__)

_RUNNERS_OWN = re.compile(r"GITHUB_|GH_|ACTIONS_|ICM_AGENT_")
_CREDENTIAL = re.compile(r"KEY|TOKEN|SECRET|PASSWORD|CREDENTIAL")
_SHORTEST_CREDENTIAL = 16
_MOST_OUTPUT_BYTES = 1_000_000


class Finished(Struct, frozen=True):
    """The end of a program's output, masked. `status` is None if it ran out of time."""

    status: int | None
    output: str


def find_program(name: str, folder: str) -> str | None:
    return shutil.which(os.path.join(folder, name) if os.path.dirname(name) else name)


def environment(*, with_credentials: bool) -> dict[str, str]:
    """A program's variables, without GitHub's tokens and the runner's command files."""
    return {
        name: value
        for name, value in os.environ.items()
        if not _RUNNERS_OWN.match(name) and (with_credentials or not _CREDENTIAL.search(name))
    }


def credentials() -> dict[str, str]:
    return {
        name: value
        for name, value in os.environ.items()
        if _CREDENTIAL.search(name) and len(value) >= _SHORTEST_CREDENTIAL and value.isascii()
    }


def run_program(
    command: Sequence[str],
    folder: str,
    variables: Mapping[str, str],
    *,
    seconds: float,
    stdin: str = "",
    with_errors: bool = False,
) -> Finished:
    """Run a program and log what it prints. `with_errors` adds standard error to the output."""
    with TemporaryFile() as given, TemporaryFile() as output, TemporaryFile() as errors:
        given.write(stdin.encode())
        given.seek(0)
        process = subprocess.Popen(
            command,
            cwd=folder,
            env=variables,
            stdin=given,
            stdout=output,
            stderr=output if with_errors else errors,
            start_new_session=True,
        )
        try:
            status = process.wait(seconds)
        except subprocess.TimeoutExpired:
            status = None
        finally:
            _stop(process)
        finished = Finished(status, _tail(output))
        # The runner obeys `::` at the start of a line, and `##[` anywhere.
        for line in (_tail(errors) + finished.output).replace("##[", "## [").splitlines():
            log.info("%s | %s", os.path.basename(command[0]), line)
        return finished


def _stop(process: subprocess.Popen[bytes]) -> None:
    """Kill a process and whatever it left running."""
    if hasattr(os, "killpg"):
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()


def _tail(file: IO[bytes]) -> str:
    file.seek(max(0, file.seek(0, os.SEEK_END) - _MOST_OUTPUT_BYTES))
    text = file.read().decode(errors="replace")
    for name, value in credentials().items():
        text = text.replace(value, f"[{name}]")
    return mask_secrets(text)
