"""Commands that lead nowhere."""

from functools import partial

from icm.context.model import Context
from icm.lint.check import check
from icm.lint.finding import Finding
from icm.lint.references.dead import dead_references

_find = partial(dead_references, check="dead-command")


@check("dead-command", "error", in_change=_find, reads_history=True)
def dead_command(context: Context) -> list[Finding]:
    """A command asks a task runner for a script, target or task that is not defined.

    The script is looked up in the package that `cd`, `-C`, `--filter` or `--workspace` selects,
    or else in every package that the file applies to. A task of a runner with plug-ins, such as
    Gradle or rake, is reported once the repository has lost its definition. Nothing is run.
    """
    return _find(context)
