"""A bundle, and the pieces that compete for a place in it."""

from enum import IntEnum
from typing import Literal

from msgspec import Struct

from icm.bundle.scope.areas import Area
from icm.context.model import ContextFile

Step = Literal["triage", "resolve"]
Basis = Literal["given", "planned", "named", "coupled", "inferred"]


class Item(Struct, frozen=True):
    """A file, or part of one, and why it is in or out."""

    kind: str
    path: str
    tokens: int
    reason: str


class ScopeEntry(Struct, frozen=True):
    """A path that the task will probably change."""

    path: str
    basis: Basis
    reason: str


class PastCommit(Struct, frozen=True):
    """A commit that was like the task."""

    id: str
    date: str
    title: str
    files: list[str]


class Bundle(Struct, frozen=True):
    """The context for one task, with the reasons for it."""

    text: str
    tokens: int
    budget: int
    scope: list[str]
    items: list[Item]
    """The files that the text holds in full."""
    excerpts: list[Item]
    """The layers that the text holds in part, which are in `omitted` too."""
    omitted: list[Item]
    scope_reasons: list[ScopeEntry]
    commits: list[PastCommit]
    thread_tokens: int
    unaided_tokens: int
    """The context that an agent would load by itself to work on the scope."""
    warnings: list[str]


class Rank(IntEnum):
    """The order in which pieces get room."""

    REQUIRED = 0
    RULE = 1
    """The list of files in scope, and the cited rules and the facts that govern them."""
    INDEX = 2
    CERTAIN = 3
    LIKELY = 4
    POSSIBLE = 5
    EXCERPT = 6
    UNRELATED = 7
    """Left out, with a pointer."""
    UNLISTED = 8
    """Left out, and not worth a line: a copy, another vendor's file, a fact that the index has."""


class Piece(Struct, kw_only=True, eq=False):
    """A text that competes for room."""

    kind: str
    path: str
    text: str
    tokens: int
    rank: Rank
    reason: str
    worth: float = 0
    """Orders the pieces of one rank."""
    applies_to: str = ""
    layer: ContextFile | None = None
    """For a layer or an excerpt: the file, which of its lines these are, and where they apply."""
    lines: frozenset[int] = frozenset()
    areas: frozenset[Area] = frozenset()

    @property
    def has_pointer(self) -> bool:
        """Whether the bundle names this piece when it leaves it out."""
        return self.rank is not Rank.REQUIRED and self.kind not in ("excerpt", "commits")

    def item(self) -> Item:
        return Item(self.kind, self.path, self.tokens, self.reason)
