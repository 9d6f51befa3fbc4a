"""Anchors that lead nowhere."""

from collections.abc import Iterator

from icm.context.model import Context
from icm.lint.check import check
from icm.lint.finding import Finding
from icm.lint.references.dead import dead_references


@check("dead-anchor", "error", family="dead", reads_history=True)
def dead_anchor(context: Context) -> Iterator[Finding]:
    """The file exists, but not the `#heading` or `::symbol` named after it.

    Headings are matched by GitHub's slugs, accents included.
    """
    return (found for found in dead_references(context).findings if found.rule == "dead-anchor")
