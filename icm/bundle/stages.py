"""The inputs that an ICM stage contract declares, cut to the sections that it names."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from fnmatch import fnmatchcase
from itertools import islice

from icm.bundle.model import Piece, Rank
from icm.context.document import Document
from icm.context.documents import parse_document
from icm.context.model import Context, Stage, StageInput
from icm.context.names import is_private
from icm.context.stages import section_lines, stage_number
from icm.repository import paths
from icm.repository.git import decoded
from icm.repository.snapshot import MOST_FILE_BYTES, Snapshot

MOST_FILES_PER_INPUT = 50
_TEMPLATE = re.compile(r"\[[^\[\]/]*\]|\{\{?[^{}/]*\}\}?|<[^<>/]*>")
_BYTES_PER_TOKEN = 5


def input_pieces(context: Context, stage: Stage, rank: Rank) -> Iterator[Piece]:
    """One piece for each file, however many rows name it."""
    sections: dict[str, list[tuple[str, str]]] = defaultdict(list)
    wanted_whole: set[str] = set()
    unlisted: dict[str, bytes] = {}
    for given in stage.inputs:
        on_disk = _ignored_artifacts(context.snapshot, stage, given.path or "")
        artifacts = dict(islice(on_disk, MOST_FILES_PER_INPUT))
        unlisted |= artifacts
        for path in [*_listed_files(context, given), *artifacts][:MOST_FILES_PER_INPUT]:
            sections[path] += given.sections
            if not given.sections:
                wanted_whole.add(path)
    for path, wanted in sections.items():
        content = unlisted[path] if path in unlisted else context.snapshot.read(path)
        if not content or b"\0" in content or len(content) > MOST_FILE_BYTES or is_private(path):
            continue
        text = content.decode("utf-8-sig", "replace").replace("\r\n", "\n")
        reason = f"an input of {stage.path}"
        is_partial = path not in wanted_whole
        cut = _cut(context.document(path) or parse_document(text), wanted) if is_partial else ""
        if cut:
            names = (f'"{a}"' if a == b else f'"{a}" through "{b}"' for a, b in wanted)
            text, reason = cut, f"{reason}: {', '.join(names)}"
        tokens = len(text) // _BYTES_PER_TOKEN  # made exact if it has a chance of fitting
        yield Piece(kind="reference", path=path, text=text, tokens=tokens, rank=rank, reason=reason)


def _cut(document: Document, wanted: list[tuple[str, str]]) -> str:
    """The wanted sections; "" if a heading is missing, since the whole file is then safer."""
    ranges = [section_lines(document, first, last) for first, last in wanted]
    if None in ranges:
        return ""
    kept = {line for span in ranges if span for line in range(span[0], span[1] + 1)}
    return "\n".join(row for line, row in enumerate(document.lines, 1) if line in kept)


def _listed_files(context: Context, given: StageInput) -> list[str]:
    snapshot = context.snapshot
    if not given.path:
        return []
    if given.path in snapshot.files:
        return [given.path]
    pattern = _TEMPLATE.sub("*", given.path)
    folder = paths.parent(pattern.partition("*")[0] + ("" if "*" in pattern else "/"))
    matching = (path for path in context.snapshot.under(folder) if _is_named(path, pattern))
    return [real for real in map(snapshot.resolve, matching) if real and real in snapshot.files]


def _is_named(path: str, pattern: str) -> bool:
    is_hidden = paths.name(path).startswith(".")
    return not is_hidden and (fnmatchcase(path, pattern) or fnmatchcase(path, f"{pattern}/*"))


def _ignored_artifacts(snapshot: Snapshot, stage: Stage, path: str) -> Iterator[tuple[str, bytes]]:
    """An earlier stage's output is usually ignored by git, and is the one such thing let in."""
    earlier, found, _ = f"{path}/".partition("/output/")
    number = stage_number(earlier)
    is_earlier = number is not None and number < stage.number
    if not (found and is_earlier and snapshot.on_disk):
        return
    output = os.path.normpath(snapshot.location(f"{earlier}/output"))
    if paths.parent(earlier) != paths.parent(stage.folder) or os.path.realpath(output) != output:
        return
    pattern = _TEMPLATE.sub("*", path)
    places = (os.path.join(folder, name) for folder, _, names in os.walk(output) for name in names)
    for place in sorted(places):
        inside = decoded(os.fsencode(os.path.relpath(place, snapshot.folder))).replace(os.sep, "/")
        is_plain_file = os.path.isfile(place) and not os.path.islink(place)
        if is_plain_file and inside not in snapshot.files and _is_named(inside, pattern):
            with open(place, "rb") as file:
                yield inside, file.read(MOST_FILE_BYTES + 1)
