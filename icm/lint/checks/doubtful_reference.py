"""References that are probably dead."""

from functools import partial

from icm.context.model import Context
from icm.lint.check import check
from icm.lint.finding import Finding
from icm.lint.references.dead import dead_references

_find = partial(dead_references, check="doubtful-reference")


@check("doubtful-reference", "hint", in_change=_find, reads_history=True, varies=True)
def doubtful_reference(context: Context) -> list[Finding]:
    """A path or command resolves nowhere, with too little proof for an error.

    It may be an example, another project's, or a file that the program writes. If it is meant to
    be in this repository, correct it.
    """
    return _find(context)
