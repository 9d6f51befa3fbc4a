"""What `icm suggest` returns. The JSON output is these fields."""

from msgspec import Struct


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
    """The coupling came up `of` times, at most the latest 40, and was kept in `held` of them."""
    commits: list[str]
    """The commits that kept the coupling, newest first."""
    rule: str
    """A draft, in the repository's language."""
    incident: str | None
    """What the repair's commit names, or else that commit."""
    repair: Omission | None
    unrepaired: Omission | None
    """An omission that still shows in today's files: it may be a live bug."""
    command: str


class Suggestions(Struct):
    """The couplings to offer, best first."""

    suggestions: list[SuggestedCoupling]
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
    notes: list[str] = []
    rules: list[AddedRule] = []
