"""The result of a lint, as every renderer receives it."""

from msgspec import Struct

from icm.context.model import Context
from icm.lint.changes.change import Change
from icm.lint.finding import Finding


class PlanComparison(Struct):
    """How a change differs from the plan that was posted on its issue."""

    issue: str
    unchanged: list[str]
    unplanned: list[str]


class Report(Struct):
    """The findings of one run, and what they were found in."""

    context: Context
    findings: list[Finding]
    failing: tuple[str, ...]
    """The severities that fail."""
    change: Change | None = None
    notes: list[str] = []
    selected: list[str] | None = None
    """The context files that were asked for, if not all."""
    plans: list[PlanComparison] = []
    is_overview: bool = False
    """A plain look at everything, whose text should fit a screen."""

    @property
    def fails(self) -> bool:
        return any(finding.severity in self.failing for finding in self.findings)

    @property
    def checked(self) -> list[str]:
        return list(self.context.files) if self.selected is None else self.selected
