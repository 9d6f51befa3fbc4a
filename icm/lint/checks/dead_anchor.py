"""Anchors that lead nowhere."""

from functools import partial

from icm.context.model import Context
from icm.lint.check import check
from icm.lint.finding import Finding
from icm.lint.references.dead import dead_references

_find = partial(dead_references, check="dead-anchor")


@check("dead-anchor", "error", in_change=_find, reads_history=True)
def dead_anchor(context: Context) -> list[Finding]:
    """The file exists, but not the `#heading`, `::symbol` or `:line` named after it.

    Headings are matched by GitHub's slugs, accents included.
    """
    return _find(context)
