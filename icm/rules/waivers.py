"""The commit trailers that excuse a change from a rule: `Uncoupled:` and `Allowed:`."""

import re
from collections.abc import Collection
from typing import Literal, NamedTuple

from icm.repository.globs import covers

# As in git, an indented line continues a trailer.
_TRAILER = re.compile(r"(?im)^(?:[*-] )?(uncoupled|allowed):(.*(?:\n[ \t]+\S.*)*)")


class Waiver(NamedTuple):
    """One trailer. Its text is a path and then a reason."""

    kind: Literal["Uncoupled", "Allowed"]
    text: str

    def __str__(self) -> str:
        return f"{self.kind}: {self.text}"

    def paths(self) -> list[str]:
        """Each way to read the path that leaves a reason, since a path may hold spaces."""
        words = re.sub('[`"]', "", self.text).split()[:20]
        ends = [end for end in range(1, len(words)) if re.search(r"\w", " ".join(words[end:]))]
        named = (" ".join(words[:end]).rstrip(":,").replace("\\", "/") for end in ends)
        return ["" if path == "." else path.removeprefix("./").strip("/") for path in named]

    def names(self, members: Collection[str]) -> bool:
        """Whether the trailer's path is, holds or lies in one of these members."""
        return any(
            covers(member, path) or covers(path, member)
            for path in self.paths()
            for member in members
        )


def read_waivers(messages: str) -> tuple[Waiver, ...]:
    """The waivers in one commit message or several."""
    found = (
        Waiver("Allowed" if key.lower() == "allowed" else "Uncoupled", " ".join(text.split()))
        for key, text in _TRAILER.findall(messages)
    )
    return tuple(dict.fromkeys(waiver for waiver in found if waiver.paths()))
