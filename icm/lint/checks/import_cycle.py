"""Imports that lead back."""

from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter

from icm.context.model import Context
from icm.lint.check import check
from icm.lint.finding import Finding


@check("import-cycle", "warning")
def import_cycle(context: Context) -> Iterator[Finding]:
    """Files import each other in a circle.

    The agent cuts the circle where it chooses. Remove the import that leads back.
    """
    graph = {path: list(imported) for path, imported in context.imports.items()}
    while circle := _a_circle(graph):
        path = max(circle)
        reference = next(r for target, r in context.imports[path].items() if target in circle)
        yield Finding(
            path=path,
            line=reference.line,
            column=reference.column,
            reference=reference.text,
            message="this import closes a circle: " + ", ".join(f"`{p}`" for p in sorted(circle)),
            help="remove one of the imports",
        )
        graph = {path: imported for path, imported in graph.items() if path not in circle}


def _a_circle(graph: dict[str, list[str]]) -> set[str]:
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        return set(error.args[1])
    return set()
