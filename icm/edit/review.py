"""Linting an edit before it is written."""

from collections.abc import Mapping

from msgspec import Struct

from icm.context.compile import compile_context
from icm.context.model import Context
from icm.lint.changes.change import Change
from icm.lint.changes.compare import new_findings
from icm.lint.finding import Finding
from icm.lint.registry import all_checks


class LintedEdit(Struct):
    """The context as an edit would leave it."""

    after: Context
    findings: list[Finding]
    """The findings that the edit would introduce."""

    @property
    def notes(self) -> list[str]:
        notes = []
        for found in self.findings:
            note = f"{found.path}: {found.message} [{found.rule}]"
            notes.append(f"{note}\n  help: {found.help}" if found.help else note)
        return notes


def review(before: Context, contents: Mapping[str, bytes]) -> LintedEdit:
    after = compile_context(before.snapshot.edited(contents), before.settings, beside=before)
    return LintedEdit(after, new_findings(Change([before], after), all_checks()))
