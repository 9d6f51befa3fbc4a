"""Paths that lead nowhere."""

from functools import partial

from icm.context.model import Context
from icm.lint.check import check
from icm.lint.finding import Finding
from icm.lint.references.dead import dead_references

_find = partial(dead_references, check="dead-path")


@check("dead-path", "error", in_change=_find, reads_history=True)
def dead_path(context: Context) -> list[Finding]:
    """A path in prose, a code span, a glob, a drawn tree or a snippet does not exist.

    An agent sent to a missing file searches, guesses or recreates it. It is an error if the path
    was there when written, has the wrong letter case, or is a layer's plainly stated file in a real
    folder. In a guide or a dated entry, or where the text may still be right, it is a hint.
    """
    return _find(context)
