"""The map as data. Every format draws this, and the JSON format is this."""

from typing import Literal

from msgspec import Struct

from icm.context.model import Kind

Loading = Literal["always", "by glob", "on request", "by subject", "with a stage"]
LinkForm = Literal["import", "input", "mention"]


class MappedFile(Struct):
    """A context file, with its cost and where it applies."""

    path: str
    kind: Kind
    tokens: int
    budget: int | None
    rules: int
    cited: int
    decided: int  # rules that cite a decision and no incident
    folder: str
    loading: Loading
    globs: list[str]
    aliases: list[str]  # symlinks that lead to it
    imported_by: list[str]
    is_excerpt: bool  # only its rules sections count
    problem: str

    @property
    def is_over_budget(self) -> bool:
        return self.budget is not None and self.tokens > self.budget


class Load(Struct):
    """What one agent has in context before it starts work at a path."""

    agent: str
    tokens: int
    files: list[str]  # the memory index, then the layers, widest first
    conditional: list[str]  # READMEs, and rule files for some of the files there; not in `tokens`


class Place(Struct):
    """A folder or file, with each agent's load there."""

    path: str
    loads: list[Load]
    chain_budget: int


class Link(Struct):
    """One context file's reference to another."""

    source: str
    target: str
    form: LinkForm


class CoupledSet(Struct):
    """Files that change together, with the place of the rule that says so."""

    paths: tuple[str, ...]
    file: str
    line: int


class Chain(Struct):
    """A directed coupling, with the place of its rule and what its partners need in turn."""

    when: tuple[str, ...]
    also: tuple[str, ...]
    in_turn: list[str]
    added: bool  # only a new file in `when` counts
    file: str
    line: int


class ContextMap(Struct):
    """All that the map shows."""

    name: str
    path: str | None  # set when the map holds only what applies at this path
    chain_budget: int
    files: list[MappedFile]
    places: list[Place]  # each folder where the context changes, or else `path` alone
    links: list[Link]
    coupled: list[CoupledSet]
    chains: list[Chain]
