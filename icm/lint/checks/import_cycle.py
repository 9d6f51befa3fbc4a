"""Imports that lead back."""

from collections.abc import Iterator

from icm.context.model import Context
from icm.lint.check import check
from icm.lint.finding import Finding


@check("import-cycle", "warning")
def import_cycle(context: Context) -> Iterator[Finding]:
    """Files import each other in a circle.

    The agent cuts the circle where it chooses. Remove the import that leads back.
    """
    imports = {path: found for path, found in context.imports.items() if found}
    # networkx takes longer to load than a lint takes, and a circle needs an importer imported.
    if not any(target in imports for found in imports.values() for target, _ in found):
        return
    import networkx

    edges = [(path, target) for path in imports for target, _ in imports[path]]
    graph: networkx.DiGraph[str] = networkx.DiGraph(edges)
    for circle in networkx.strongly_connected_components(graph):
        path = max(circle)
        for _, reference in [pair for pair in imports.get(path, ()) if pair[0] in circle][:1]:
            yield Finding(
                path=path,
                line=reference.line,
                column=reference.column,
                reference=reference.text,
                message="this import closes a circle: "
                + ", ".join(f"`{p}`" for p in sorted(circle)),
                help="remove one of the imports",
            )
