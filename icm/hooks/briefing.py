"""All that the hook may have to say in a repository."""

from __future__ import annotations

from icm.light_typing import NamedTuple
from icm.repository.members import Members
from icm.rules.rulebook import Governing, Rulebook


class Remark(NamedTuple):
    """One thing to tell an agent."""

    key: str
    """The same whenever the same thing is said, so that it is said once."""
    text: str


class PlacedRemark(NamedTuple):
    """A rule or a fact that is told when the agent comes to one of its places."""

    places: Members
    remark: Remark


class KnownFact(NamedTuple):
    """A fact that is told when a prompt is about it."""

    summary: str
    body: str
    remark: Remark


class Briefing(NamedTuple):
    """A briefing is made from the compiled context, and then serves without it."""

    rulebook: Rulebook
    """The rules that `judge` holds a change to."""
    quotations: dict[tuple[str, int], str]
    """Those rules in words, by path and line. Masking their secrets is too slow for a tool call."""
    placed: list[PlacedRemark]
    """The facts, and the cited rules where the agent does not load them."""
    loaded_by_tools: list[PlacedRemark]
    """The cited rules that the agent loads with a file, unless it reads that through a shell."""
    reminders: list[PlacedRemark]
    """The cited rules that name a file, whether the agent loads them or not."""
    facts: list[KnownFact]

    def quote(self, rule: Governing) -> str:
        return self.quotations[rule.path, rule.line]
