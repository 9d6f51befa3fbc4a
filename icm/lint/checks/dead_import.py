"""Imports that lead nowhere."""

from functools import partial

from icm.context.model import Context
from icm.lint.check import check
from icm.lint.finding import Finding
from icm.lint.references.dead import dead_references

_find = partial(dead_references, check="dead-import")


@check("dead-import", "error", in_change=_find, reads_history=True)
def dead_import(context: Context) -> list[Finding]:
    """An `@path` import names no file, or is written so that the agent skips it.

    Agents give no warning. An import starts from the importing file's folder and ends at the first
    unescaped space. Gemini CLI takes punctuation after it as part of the name.
    """
    return _find(context)
