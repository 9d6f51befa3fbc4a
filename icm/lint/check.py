"""How a check is declared. Its docstring is its page in the manual."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from msgspec import Struct

from icm.lint.finding import Finding, Severity

if TYPE_CHECKING:
    from icm.context.model import Context
    from icm.lint.changes.change import Change
    from icm.lint.ignores import Ignores

    InContext = Callable[[Context], Iterable[Finding]]
    InChange = Callable[[Change], Iterable[Finding]]
    AfterOthers = Callable[[Ignores], Iterable[Finding]]


class Check(Struct, frozen=True):
    """One kind of finding, and how to look for it."""

    name: str
    severity: Severity
    docstring: str | None
    in_context: InContext | None = None
    in_change: InChange | None = None
    """Finds what a change brings in. By default that is each finding that the base lacks."""
    after_others: AfterOthers | None = None
    reads_history: bool = False
    """The check runs last, while git reads the log."""
    varies: bool = False
    """The check may fire in one clone or mode only, so its ignores never count as unused."""
    confidential: bool = False
    """Neither a finding's line nor a hash of that line is ever shown."""

    @property
    def documentation(self) -> str:
        """One line of summary, then the reason and the remedy."""
        from inspect import cleandoc

        return cleandoc(self.docstring or "")


def check(
    name: str,
    severity: Severity,
    *,
    in_change: InChange | None = None,
    reads_history: bool = False,
    varies: bool = False,
    confidential: bool = False,
) -> Callable[[InContext], Check]:
    """Declare a check on one state of the repository."""
    return lambda run: Check(
        name,
        severity,
        run.__doc__,
        in_context=run,
        in_change=in_change,
        reads_history=reads_history,
        varies=varies,
        confidential=confidential,
    )


def change_check(name: str, severity: Severity) -> Callable[[InChange], Check]:
    """Declare a check that needs both sides of a change."""
    return lambda run: Check(name, severity, run.__doc__, in_change=run, varies=True)


def final_check(name: str, severity: Severity) -> Callable[[AfterOthers], Check]:
    """Declare a check on what the others' findings left unsilenced or unused."""
    return lambda run: Check(name, severity, run.__doc__, after_others=run)
