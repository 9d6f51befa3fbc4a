"""How often the agent hook has stopped an agent for each rule, in this clone.

The count lives in git's own folder, which work trees share and no commit carries. It holds a digest
of each rule's text, so a rule that moves keeps its count.
"""

import os
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress

from icm.cache import digest
from icm.repository.git import Git


def count_refusals(root: str, rule_texts: Iterable[str]) -> None:
    """Count one refusal for each distinct rule. A failure to count never stops the hook."""
    with suppress(OSError), open(_location(root), "a", encoding="ascii") as file:
        file.write("".join(f"{digest(text)}\n" for text in set(rule_texts)))


def read_refusals(root: str, rule_texts: Iterable[str]) -> list[int]:
    counts = Counter[str]()
    with suppress(OSError), open(_location(root), encoding="ascii", errors="replace") as file:
        counts.update(file.read().split())
    return [counts[digest(text)] for text in rule_texts]


def _location(root: str) -> str:
    folder = Git(root).ask("rev-parse", "--git-common-dir")
    return os.path.join(root, folder, "icm-refusals") if folder else os.devnull
