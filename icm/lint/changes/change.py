"""The two sides of a change."""

from functools import cached_property

from icm.context.model import Context
from icm.lint.rewording import Succession


class Change:
    def __init__(self, before: list[Context], after: Context, waived: tuple[str, ...] = ()) -> None:
        self.before = before
        """One side, or one for each parent of a merge."""
        self.after = after
        self.waived = waived
        """Paths whose coupled sets a commit trailer waives."""
        self.diff = after.snapshot.diff_from([side.snapshot for side in before])

    @property
    def paths(self) -> list[str]:
        """Those that differ from every earlier side. `diff` has narrower questions."""
        return self.diff.paths

    @cached_property
    def successions(self) -> list[Succession]:
        return [Succession(side, self.after) for side in self.before]
