"""What `icm rule audit` returns. The JSON output is these fields."""

from typing import Literal

from msgspec import Struct

COMMITS_TRIED = 500

Status = Literal["expired", "idle", "prose", "hook-only", "noisy", "broken", "kept"]


class Line(Struct):
    """A line that holds forbidden text."""

    path: str
    line: int
    text: str
    word: str
    """The match, with the rest of any name that it lies in."""
    in_longer_name: bool


class Stop(Struct):
    """A past commit that the rule would have stopped."""

    id: str
    date: str
    title: str
    paths: list[str]
    """The changed files that break the rule."""
    lines: list[Line]
    missing: list[str]
    """The partners that the commit left out."""
    waived: bool
    since_written: bool = False


class Written(Struct):
    """The commit that first wrote a rule."""

    id: str
    date: str


class Trial(Struct, kw_only=True):
    """How one rule fares on today's code and on past commits."""

    path: str
    line: int
    text: str
    incidents: list[str]
    decisions: list[str]
    governs: list[str]
    demands: list[str]
    """The rule's directives, in words."""
    is_judged: bool
    """A commit can break one of the directives."""
    until: str | None
    tokens: int
    written: Written | None
    touched: int
    """How many of the commits changed what the rule governs."""
    matches: list[Line]
    """The lines that break the rule today."""
    stopped: list[Stop]
    catches_incident: bool | None
    """None if no commit is found for the incident, or history cannot show the rule."""
    refusals: int
    """How often the agent hook has refused or sent back for the rule, in this clone."""
    status: Status


class Audit(Struct):
    """The trials of some rules, in the order of their files."""

    commits: int
    rules: list[Trial]
    notes: list[str]
