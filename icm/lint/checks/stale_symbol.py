"""Names that the repository has lost."""

from icm.context.model import Context
from icm.lint.check import check
from icm.lint.finding import Finding
from icm.lint.references.names import newly_stale_names, stale_names


@check("stale-symbol", "warning", in_change=newly_stale_names, reads_history=True, varies=True)
def stale_symbol(context: Context) -> list[Finding]:
    """A name that the repository had when the line was written is gone.

    It may be a function, class, environment variable, flag, subcommand, dependency, skill or slash
    command. A library's name that the code merely stopped using is left alone. Write the new name,
    or remove the sentence.
    """
    return stale_names(context)
