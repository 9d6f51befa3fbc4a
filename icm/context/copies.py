"""How much of one file repeats another, whichever agent each addresses."""

import re
from functools import lru_cache

from icm.agents.registry import PROFILES

MOSTLY = 0.5
"""The share of its text from which a file counts as a copy."""

_FRONTMATTER = re.compile(r"\A---\n.*?\n---\n", re.S)
_TITLES = "|".join(re.escape(profile.title) for profile in PROFILES.values())
_AGENT_NAME = re.compile(rf"\b(?:{_TITLES}|{'|'.join(PROFILES)}|agents)\b(?: \([\w./]+\))?", re.I)


@lru_cache(maxsize=50)  # each file is compared with several others
def statements(text: str) -> dict[str, int]:
    """Each line with words in it, less the agents' names and the title, with its number."""
    skipped = found[0].count("\n") if (found := _FRONTMATTER.match(text)) else 0
    said: dict[str, int] = {}
    for number, line in enumerate(text.split("\n")[skipped:], skipped + 1):
        if any(map(str.isalnum, line)) and (said or not line.startswith("# ")):
            said.setdefault(" ".join(_AGENT_NAME.sub("", line).split()), number)
    return said


def copied_share(text: str, *originals: str) -> float:
    """The part of the text, by length, whose lines the originals also have."""
    said, known = statements(text), {line for one in originals for line in statements(one)}
    total = sum(map(len, said))
    return sum(len(line) for line in said if line in known) / total if total else 1.0
