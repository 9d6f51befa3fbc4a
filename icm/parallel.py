"""Work for other cores.

`multiprocessing` would fork a program that may have threads, or import its caller's script again.
"""

import gc
import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Sequence
from tempfile import TemporaryFile
from typing import TypeVar

Part = TypeVar("Part")
Result = TypeVar("Result")

_MOST_PROCESSES = 4


def usable_cores() -> int:
    allowed = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else ()
    return min(len(allowed) or os.cpu_count() or 1, _MOST_PROCESSES)


def map_on_cores(function: Callable[[Part], Result], parts: Sequence[Part]) -> list[Result]:
    """The function's result for each part: the first here, and each other in a new process."""
    first, *others = parts
    processes = [_start(function, part) for part in others]
    results = [function(first)]
    for part, process in zip(others, processes, strict=True):
        output, _ = process.communicate()
        results.append(function(part) if process.returncode else pickle.loads(output))
    return results


def _start(function: Callable[[Part], object], part: Part) -> subprocess.Popen[bytes]:
    """Start the process. Its input is a file, since a pipe would make this one wait for it."""
    with TemporaryFile() as given:
        pickle.dump((function, part), given)
        given.seek(0)
        # Without -P, the repository's own modules could be imported in place of icm's.
        command = [sys.executable, "-P", "-m", __name__]
        return subprocess.Popen(
            command, stdin=given, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        )


if __name__ == "__main__":
    gc.disable()
    work, part = pickle.load(sys.stdin.buffer)
    sys.stdout.buffer.write(pickle.dumps(work(part)))
