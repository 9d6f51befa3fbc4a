"""The two sides of a change."""

from functools import cached_property

from icm.context.model import Context
from icm.lint.changes.rewording import RuleMatcher
from icm.lint.changes.waivers import Waiver


class Change:
    """The contexts before and after, and what differs between them."""

    def __init__(
        self, before: list[Context], after: Context, waivers: tuple[Waiver, ...] = ()
    ) -> None:
        self.before = before
        """One side, or one for each parent of a merge."""
        self.after = after
        self.waivers = waivers
        self.diff = after.snapshot.diff_from([side.snapshot for side in before])

    @property
    def paths(self) -> list[str]:
        """Those that differ from every earlier side. `diff` has narrower questions."""
        return self.diff.paths

    @cached_property
    def matchers(self) -> list[RuleMatcher]:
        return [RuleMatcher(side, self.after) for side in self.before]
