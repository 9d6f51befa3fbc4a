"""Imports that lead back."""

from collections import Counter
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from itertools import islice, pairwise

from icm.context.model import Context
from icm.context.mounting import MOST_IMPORT_DEPTH
from icm.lint.check import check
from icm.lint.finding import Finding

# Files that all import each other form exponentially many circles.
_MOST_CIRCLES = 1000


@check("import-cycle", "warning")
def import_cycle(context: Context) -> Iterator[Finding]:
    """Files import each other in a circle.

    The agent cuts the circle where it chooses. The finding stands on the import that leads back:
    remove that one, and every file is still loaded.
    """
    try:
        TopologicalSorter(context.imports).prepare()
    except CycleError:
        yield from _closing_imports(context)


def _closing_imports(context: Context) -> Iterator[Finding]:
    """Take out the backward import that lies on most circles, until no circle is left."""
    import networkx  # only a repository with a circle pays for loading it

    graph: networkx.DiGraph[str] = networkx.DiGraph()
    for path, targets in sorted(context.imports.items()):
        graph.add_edges_from((path, target) for target in targets)
    depth = {path: _depth(context, path) for path in graph}
    while circles := list(islice(networkx.simple_cycles(graph), _MOST_CIRCLES)):
        imports = (pair for circle in circles for pair in pairwise([*circle, circle[0]]))
        backward = Counter(pair for pair in imports if depth[pair[1]] <= depth[pair[0]])
        path, target = max(backward, key=lambda pair: (backward[pair], pair))
        circle = [path, *networkx.shortest_path(graph, target, path)]
        graph.remove_edge(path, target)
        reference = context.imports[path][target]
        yield Finding(
            path=path,
            line=reference.line,
            column=reference.column,
            reference=reference.text,
            message="this import closes a circle: " + " → ".join(f"`{p}`" for p in circle),
            help="remove this import",
            identity=f"{path} {target}",
        )


def _depth(context: Context, path: str) -> int:
    """The fewest imports by which an agent that follows imports reaches a file."""
    file = context.files[path]
    importers = context.importers(file)
    depths = [m.depth for m in file.mounts if m.depth or importers.intersection(m.readers)]
    return min(depths, default=MOST_IMPORT_DEPTH + 1)
