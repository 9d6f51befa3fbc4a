"""Chains of couplings: A needs B, and B in turn needs C."""

from collections.abc import Collection, Iterable
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from icm.rules.rulebook import Coupling, Governing, Rulebook

if TYPE_CHECKING:
    import networkx


class Link(NamedTuple):
    """A coupling that another one sets off."""

    cause: str
    """The other coupling's partner, whose change calls for this one's."""
    rule: Governing
    coupling: Coupling


class Chains:
    """Which couplings set off which. A repository that has no chain never imports networkx."""

    def __init__(self, couplings: Iterable[tuple[Governing, Coupling]]) -> None:
        self._rules = {coupling: rule for rule, coupling in couplings}
        self._causes = {
            (first, second): causes[0]
            for first in self._rules
            for second in self._rules
            if first != second and (causes := second.triggers(first.also))
        }

    def following(self, first: Iterable[Coupling]) -> list[Link]:
        """The other couplings that these set off, directly or not, the nearest first."""
        starts = list(first)
        if not any(cause in starts for cause, _ in self._causes):
            return []
        import networkx

        links, seen = [], set(starts)
        for edge in networkx.edge_bfs(self._graph, starts):
            _, reached = edge
            if reached not in seen:
                seen.add(reached)
                links.append(Link(self._causes[edge], self._rules[reached], reached))
        return links

    def further_partners(self, coupling: Coupling) -> list[str]:
        """What a coupling's own partners need in turn."""
        needed = (path for link in self.following([coupling]) for path in link.coupling.also)
        own = {*coupling.when, *coupling.also}
        return [path for path in dict.fromkeys(needed) if path not in own]

    @cached_property
    def _graph(self) -> "networkx.DiGraph[Coupling]":
        import networkx

        graph: networkx.DiGraph[Coupling] = networkx.DiGraph()
        graph.add_nodes_from(self._rules)
        graph.add_edges_from(self._causes)
        return graph


def governing_with_chains(rulebook: Rulebook, files: Collection[str]) -> list[Governing]:
    """What governs these files, and then the rules that a change to them sets off in turn."""
    first = (coupling for _, coupling in rulebook.couplings if any(map(coupling.applies_to, files)))
    further = (link.rule for link in Chains(rulebook.couplings).following(first))
    return list(dict.fromkeys([*rulebook.governing(files), *further]))
