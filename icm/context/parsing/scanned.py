"""A block's text, with what was found in it."""

import re
from functools import cached_property

from msgspec import Struct

from icm.context.document import Citation, Constraint
from icm.context.parsing import instructions
from icm.context.parsing.inline import CODE, Inline
from icm.context.parsing.instructions import Direction, Force


class Scanned(Struct, dict=True):
    """A block that holds text, with what was found in it."""

    inline: Inline
    citations: list[Citation]
    citation_spans: list[tuple[int, int]]
    constraints: list[Constraint]

    @cached_property
    def prose(self) -> str:
        targets = [(link.at - 1, link.end) for link in self.inline.links]
        prose = self.inline.without(self.citation_spans + targets, self.inline.prose)
        return " ".join(re.sub(f"{CODE}+", CODE, prose).split())

    @cached_property
    def directions(self) -> list[Direction]:
        return list(instructions.directions(self.prose))

    @property
    def instructs(self) -> bool:
        return any(found.force > Force.POSSIBLE for found in self.directions)

    @property
    def text(self) -> str:
        comments = [(comment.start, comment.end) for comment in self.inline.comments]
        text = self.inline.without(self.citation_spans + comments, self.inline.source, "\0")
        text = " ".join(re.sub(r"\n[ \t]*>", " ", text).split())
        return re.sub(r" ?\0+", "", text).strip()

    @property
    def leads_in(self) -> bool:
        """Whether the block ends in a colon."""
        return self.prose.rstrip("*_ ").endswith(":")

    @property
    def declares_a_set(self) -> bool:
        return any(constraint.action == "together" for constraint in self.constraints)
