"""A bundle, and the pieces that compete for a place in it."""

from enum import IntEnum
from typing import Literal

from msgspec import Struct

Step = Literal["triage", "resolve"]
Basis = Literal["given", "planned", "named", "coupled", "inferred"]


class Item(Struct, frozen=True):
    kind: str
    path: str
    tokens: int
    reason: str


class ScopeEntry(Struct, frozen=True):
    path: str
    basis: Basis
    reason: str


class Bundle(Struct, frozen=True):
    text: str
    tokens: int
    budget: int
    scope: list[str]
    items: list[Item]
    """The files that the text holds in full."""
    omitted: list[Item]
    scope_reasons: list[ScopeEntry]
    thread_tokens: int
    warnings: list[str]


class Rank(IntEnum):
    """Who gets room first."""

    REQUIRED = 0
    INDEX = 1
    CERTAIN = 2
    LIKELY = 3
    POSSIBLE = 4
    UNRELATED = 5
    """Left out, with a pointer."""
    UNLISTED = 6
    """Left out, and not worth a line: a copy, another vendor's file, a fact that the index has."""


class Piece(Struct, kw_only=True, eq=False):
    kind: str
    path: str
    text: str
    tokens: int
    rank: Rank
    reason: str
    worth: float = 0
    """Orders the pieces of one rank."""
    applies_to: str = ""

    def item(self) -> Item:
        return Item(self.kind, self.path, self.tokens, self.reason)
