"""Questions for `Snapshot.ask` whose records ordinary commits invalidate.

The hook asks such a question again to see whether a cached answer is valid. From here it can do so
without importing the check that first asked it.
"""

import re

from icm.repository import paths
from icm.repository.code import has_word, is_code
from icm.repository.snapshot import MOST_FILE_BYTES, Snapshot


def extensions(snapshot: Snapshot) -> frozenset[str]:
    return frozenset(map(paths.extension, snapshot.files))


def holds_code(snapshot: Snapshot, folder: str) -> bool:
    return any(map(is_code, snapshot.under(folder)))


def holds_code_directly(snapshot: Snapshot, folder: str) -> bool:
    return any(map(is_code, snapshot.children(folder)))


def holds_text(snapshot: Snapshot, path: str, text: str) -> bool:
    return text.encode() in (snapshot.read(path) or b"")


def holds_word(snapshot: Snapshot, path: str, word: str) -> bool:
    return has_word(snapshot.read(path) or b"", word.encode())


def first_groups(snapshot: Snapshot, path: str, pattern: str) -> list[tuple[str, int]]:
    """The first group of each match in a file, with the match's line."""
    text = snapshot.text(path)
    matches = re.finditer(pattern, text, re.M)
    return [(match[1], text.count("\n", 0, match.start()) + 1) for match in matches]


def ends_before(snapshot: Snapshot, path: str, line: int) -> bool:
    content = snapshot.read(path) or b""
    return 0 < len(content) <= MOST_FILE_BYTES and len(content.splitlines()) < line
