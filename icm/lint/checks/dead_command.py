"""Commands that lead nowhere."""

from collections.abc import Iterator

from icm.context.model import Context
from icm.lint.check import check
from icm.lint.finding import Finding
from icm.lint.references.dead import dead_references


@check("dead-command", "error", family="dead", reads_history=True)
def dead_command(context: Context) -> Iterator[Finding]:
    """A make, npm, pnpm, yarn, bun, just or composer command names a script that is not defined.

    The script is looked up in the package that `cd`, `-C`, `--filter` or `--workspace` selects,
    or else in every package that the file applies to. Nothing is run.
    """
    return (found for found in dead_references(context).findings if found.rule == "dead-command")
