"""The commit trailers that excuse a change from a rule: `Uncoupled:` and `Allowed:`."""

import re
from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from icm.repository.globs import covers

# As in git, an indented line continues a trailer.
_TRAILER = re.compile(r"(?im)^(?:[*-] )?(uncoupled|allowed):(.*(?:\n[ \t]+\S.*)*)")


class Waiver(Struct, frozen=True):
    """One trailer. Its text is a path and then a reason."""

    kind: Literal["Uncoupled", "Allowed"]
    text: str

    def paths(self) -> list[str]:
        """Each way to read its path that leaves a reason, since a path may hold spaces."""
        words = self.text.replace("`", "").split()[:20]
        ends = [end for end in range(1, len(words)) if re.search(r"\w", " ".join(words[end:]))]
        named = (" ".join(words[:end]).rstrip(":,").replace("\\", "/") for end in ends)
        return ["" if path == "." else path.removeprefix("./").strip("/") for path in named]

    def names(self, members: Iterable[str]) -> bool:
        """Whether its path is, holds or lies in one of these files, folders and globs."""
        return any(
            covers([path], member) or covers([member], path)
            for member in members
            for path in self.paths()
        )


def read_waivers(messages: str) -> tuple[Waiver, ...]:
    found = (
        Waiver("Allowed" if key.lower() == "allowed" else "Uncoupled", " ".join(text.split()))
        for key, text in _TRAILER.findall(messages)
    )
    return tuple(dict.fromkeys(waiver for waiver in found if waiver.paths()))
