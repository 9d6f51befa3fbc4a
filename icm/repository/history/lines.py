"""The lines that a diff added and removed, from git's patch format."""

import codecs
import re
from collections.abc import Iterable

from msgspec import Struct

from icm.repository.git import Git, decoded

# Each option that a user's git settings could change is spelled out.
_PATCH_OPTIONS = (
    "--patch --unified=0 --inter-hunk-context=0 --diff-algorithm=myers --no-prefix --relative "
    "--no-renames --no-color --no-ext-diff --no-textconv --ignore-submodules"
).split()
_HUNK = re.compile(rb"@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@")


class LineChanges(Struct):
    """One file's changed lines by number, without line ends: the new side's, and the old side's."""

    added: dict[int, str] = {}
    removed: dict[int, str] = {}


def changed_lines(git: Git, *arguments: str, paths: Iterable[str] = ()) -> dict[str, LineChanges]:
    """`git diff` on the sides that `arguments` give; add `-M` to follow renames.

    Binary files are left out. A blob that a partial clone lacks is an IcmError.
    """
    return parse_patch(git.run("diff", *_PATCH_OPTIONS, *arguments, "--", *paths))


def parse_patch(patch: bytes) -> dict[str, LineChanges]:
    """Read a patch that has no context lines and no `a/` or `b/` before its paths."""
    found: dict[str, LineChanges] = {}
    path = ""
    lines = (line for line in patch.split(b"\n") if not line.startswith(b"\\"))
    for line in lines:
        if line.startswith((b"--- ", b"+++ ")) and line[4:] != b"/dev/null":
            path = _unquoted(line[4:].removesuffix(b"\t"))
        elif hunk := _HUNK.match(line):
            file = found.setdefault(path, LineChanges())
            old, old_count, new, new_count = map(int, hunk.groups(b"1"))
            # Counting keeps a line of content from being read as a header.
            for side, first, count in (file.removed, old, old_count), (file.added, new, new_count):
                for number, text in zip(range(first, first + count), lines, strict=False):
                    side[number] = text[1:].removesuffix(b"\r").decode("utf-8-sig", "replace")
    return found


def _unquoted(name: bytes) -> str:
    if name.startswith(b'"'):
        name = codecs.decode(name[1:-1], "unicode_escape").encode("latin-1")
    return decoded(name)
