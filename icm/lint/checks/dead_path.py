"""Paths that lead nowhere."""

from collections.abc import Iterator

from icm.context.model import Context
from icm.lint.check import check
from icm.lint.finding import Finding
from icm.lint.references.dead import dead_references


@check("dead-path", "error", family="dead", reads_history=True)
def dead_path(context: Context) -> Iterator[Finding]:
    """A path in prose, a code span, a glob, a drawn tree or a shell snippet does not exist.

    An agent sent to a missing file searches, guesses or recreates it. The path is reported when
    history shows it going, when only its letter case is wrong, or when it starts in a real folder
    and nothing ends like it. Examples, things to create and ignored paths are left alone.
    """
    return (found for found in dead_references(context).findings if found.rule == "dead-path")
