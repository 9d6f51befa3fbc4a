"""Too many tokens."""

from collections.abc import Iterator

from icm.context.model import Context
from icm.lint.budgets import file_finding, load_findings
from icm.lint.changes.growth import new_excesses
from icm.lint.check import check
from icm.lint.finding import Finding


@check("over-budget", "warning", in_change=new_excesses)
def over_budget(context: Context) -> Iterator[Finding]:
    """A file, or all that one agent loads in one folder, has more tokens than its budget.

    Every token is paid for on every task, and competes with the ones that matter. The budgets are
    in the `[budgets]` settings; `<!-- icm: budget 5000 -->` sets one file's. The finding names
    the file's largest sections.

    A change that takes text over its budget gets a warning. Text that is over already may be
    corrected: growth of up to 5% of the budget is a hint. `icm init` gives such text a budget of
    its own, a tenth above its size. A README, which no agent loads unprompted, gets only a hint.
    """
    yield from filter(None, (file_finding(context, file) for file in context.files.values()))
    yield from load_findings(context)
