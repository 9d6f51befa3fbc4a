"""Names that the code has lost."""

from collections.abc import Iterator

from icm.context.model import Context
from icm.lint.changes.change import Change
from icm.lint.check import check
from icm.lint.finding import Finding
from icm.lint.references.symbols import stale_symbols


def _newly_stale(change: Change) -> Iterator[Finding]:
    """Only a name that the change wrote, or took out of a file, can have gone stale by it."""
    after = change.after
    suspects = {symbol.name for _, symbol in after.named_symbols}
    lost = change.diff.lost_words(suspects)
    for before in change.before:
        suspects -= {symbol.name for _, symbol in before.named_symbols} - lost
    if suspects:
        yield from stale_symbols(after, suspects, change.before[0].snapshot.head)


@check("stale-symbol", "warning", in_change=_newly_stale, reads_history=True, varies=True)
def stale_symbol(context: Context) -> Iterator[Finding]:
    """A function, class or variable in a code span was once defined in the code and is gone.

    Names that the code never defined, such as a library's, are left alone. Write the new name, or
    remove the sentence.
    """
    return stale_symbols(context)
