"""Running the checks: checks yield, and the engine sets levels and applies ignores."""

from collections.abc import Iterable

from icm.context.model import Context
from icm.lint.check import Check
from icm.lint.finding import Edit, Finding
from icm.lint.ignores import Ignores
from icm.lint.positions import source_line
from icm.lint.registry import all_checks
from icm.settings.schema import Level


def lint(context: Context, checks: Iterable[Check] | None = None) -> list[Finding]:
    """The findings of the given checks, or of all, in the order of the files."""
    engine = Engine(context)
    chosen = list(filter(engine.is_on, all_checks() if checks is None else checks))
    findings = []
    for check in sorted(chosen, key=lambda check: check.reads_history):
        if check.in_context:
            findings += engine.admit(check, check.in_context(context))
    for check in chosen:
        if check.after_others:
            findings += engine.admit(check, list(check.after_others(engine.ignores)))
    context.snapshot.save()
    context.documents.finish()
    return in_order(findings)


def in_order(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda f: (f.path, f.line, f.column, f.rule, f.message))


class Engine:
    """The settings and ignores of one context, applied to what the checks yield."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self.ignores = Ignores(context)

    def level(self, check: Check) -> Level:
        return self._context.settings.rules.get(check.name, check.severity)

    def is_on(self, check: Check) -> bool:
        return self.level(check) != "off"

    def admit(self, check: Check, findings: Iterable[Finding]) -> list[Finding]:
        """A check's findings with their level and end set, less those that are silenced."""
        level = self.level(check)
        if level == "off":
            return []
        if not check.varies:
            self.ignores.settled.add(check.name)
        admitted = []
        for finding in findings:
            finding.rule = check.name
            finding.severity = level if self._may_stop(finding) else "hint"
            if not self.ignores.silences(finding):
                self._set_end(finding)
                if finding.fix and (finding.severity == "hint" or not self._may_write(finding.fix)):
                    finding.fix = None
                admitted.append(finding)
        return admitted

    def _may_stop(self, finding: Finding) -> bool:
        """Whether a finding is proved, in a file that guides agents and that the team can edit."""
        file = self._context.files.get(finding.path)
        return finding.is_proved and not (file and (file.is_inert or file.is_borrowed))

    def _may_write(self, fix: Edit) -> bool:
        """Whether a fix stays in an existing file, outside generated text and archives."""
        if not (file := self._context.files.get(fix.path)):
            return fix.path in self._context.snapshot.files
        return file.document.read_only_at(fix.line or len(file.document.lines)) is None

    def _set_end(self, finding: Finding) -> None:
        if finding.end_line and not finding.end_column:
            last = source_line(self._context, finding.path, finding.end_line)
            finding.end_column = len(last.rstrip()) + 1
        finding.end_line = finding.end_line or finding.line
        finding.end_column = finding.end_column or finding.column + len(finding.reference)
