"""A spinner on a terminal, for work that turns out to take over a second."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_PATIENCE_SECONDS = 1.0
_REDRAW_SECONDS = 0.2
_how_far = ""


def report_progress(how_far: str) -> None:
    """Say how far the work is, beside the spinner's label."""
    global _how_far
    _how_far = f": {how_far}" if how_far else ""


@contextmanager
def progress(label: str) -> Iterator[None]:
    if not sys.stderr.isatty():
        yield
        return
    report_progress("")
    finished = threading.Event()

    def spin() -> None:
        if not finished.wait(_PATIENCE_SECONDS):
            from rich.console import Console
            from rich.text import Text

            with Console(stderr=True).status(Text(label)) as status:
                while not finished.wait(_REDRAW_SECONDS):
                    status.update(Text(label + _how_far))

    spinner = threading.Thread(target=spin, daemon=True)
    spinner.start()
    try:
        yield
    finally:
        finished.set()
        spinner.join()
