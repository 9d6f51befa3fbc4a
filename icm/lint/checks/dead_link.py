"""Links that lead nowhere."""

from functools import partial

from icm.context.model import Context
from icm.lint.check import check
from icm.lint.finding import Finding
from icm.lint.references.dead import dead_references

_find = partial(dead_references, check="dead-link")


@check("dead-link", "error", in_change=_find, reads_history=True)
def dead_link(context: Context) -> list[Finding]:
    """A Markdown or wiki link, a Kiro file reference or a context file's symlink leads to no file.

    Links are tried from the file's folder and each folder above it. Web addresses are not fetched.
    """
    return _find(context)
