"""What `icm suggest` returns. The JSON output is these fields."""

from typing import Literal

from msgspec import Struct

ALL_MOVES = "moves"
"""Stands for the id of every move and removal."""


class CommitNote(Struct):
    """Enough of a commit for a person to recognise it."""

    id: str
    date: str
    title: str


class Omission(Struct):
    """A commit that left out a member of a coupling."""

    commit: CommitNote
    changed: str
    left_out: str
    repaired_by: CommitNote | None = None


class SuggestedCoupling(Struct, kw_only=True, tag_field="kind", tag="coupling"):
    """Files that change together. In a set, `when` and `also` are equal."""

    id: str
    when: list[str]
    also: list[str]
    added: bool
    """Only a new file in `when` counts."""
    held: int
    of: int
    """It came up `of` times, at most the latest 40, and was kept in `held` of them."""
    commits: list[str]
    """Those that kept it, newest first."""
    rule: str
    """A draft, in the repository's language."""
    incident: str | None
    """What the repair's commit names, or else that commit."""
    repair: Omission | None
    unrepaired: Omission | None
    """An omission that still shows in today's files: it may be a live bug."""
    command: str


class SuggestedMove(Struct, kw_only=True, tag_field="kind", tag="move"):
    """A section that would leave a layer. Its heading stays, with a pointer."""

    id: str
    path: str
    line: int
    end_line: int
    section: str
    place: Literal["module", "memory", "page"]
    to: str
    rules: int
    """How many rules go with it."""
    tokens: int
    """Saved."""
    command: str


class SuggestedRemoval(Struct, kw_only=True, tag_field="kind", tag="remove"):
    """Passages between two lines that another file, or the code, already says."""

    id: str
    path: str
    line: int
    end_line: int
    passages: int
    reason: Literal["copy", "tour"]
    original: str | None
    adds_import: bool
    tokens: int
    command: str


class LayerOutcome(Struct):
    """A layer's size before and after its moves and removals."""

    path: str
    tokens: int
    budget: int
    tokens_after: int


class Suggestions(Struct):
    """Couplings, best first, and then moves and removals."""

    suggestions: list[SuggestedCoupling | SuggestedMove | SuggestedRemoval]
    layers: list[LayerOutcome]
    """Those that are over their budget."""
    notes: list[str]


class AddedRule(Struct):
    """The rule that an accepted coupling became."""

    path: str
    line: int
    text: str
    incident: str


class Applied(Struct):
    """What `icm suggest --apply` wrote."""

    ids: list[str] = []
    files: list[str] = []
    diff: str = ""
    """Of the moves and removals."""
    layers: list[LayerOutcome] = []
    notes: list[str] = []
    rules: list[AddedRule] = []
