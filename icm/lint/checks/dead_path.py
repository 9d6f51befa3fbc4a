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

    An agent sent to a missing file searches, guesses or recreates it. The path is reported when it
    was there at the time of writing and has gone, when only its letter case is wrong, or when it is
    plainly stated and starts in a real folder. Ignored paths are left alone.
    """
    return _find(context)
