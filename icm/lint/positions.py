"""Lines and columns in a file."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate

from icm.context.document import Document
from icm.context.model import Context
from icm.text.invisible import Hidden
from icm.text.secrets import Secret


def positions(document: Document, spans: Sequence[Secret | Hidden]) -> Iterator[tuple[int, int]]:
    starts = [0, *accumulate(len(line) + 1 for line in document.lines)] if spans else []
    for span in spans:
        line = bisect_right(starts, span.start)
        yield line, span.start - starts[line - 1] + 1


def source_line(context: Context, path: str, line: int) -> str:
    """One line of any file, or "" if there is none."""
    file = context.files.get(path)
    lines = file.document.lines if file else context.snapshot.text(path).split("\n", line)
    return "".join(lines[line - 1 : line])
