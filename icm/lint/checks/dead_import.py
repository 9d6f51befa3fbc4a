"""Imports that lead nowhere."""

from collections.abc import Iterator

from icm.context.model import Context
from icm.lint.check import check
from icm.lint.finding import Finding
from icm.lint.references.dead import dead_references


@check("dead-import", "error", family="dead", reads_history=True)
def dead_import(context: Context) -> Iterator[Finding]:
    """An `@path` import names no file, or is written so that the agent skips it.

    Agents give no warning. An import starts from the importing file's folder, ends at the first
    unescaped space, and takes a trailing comma or colon as part of the name.
    """
    return (found for found in dead_references(context).findings if found.rule == "dead-import")
