"""Which findings are new."""

from collections.abc import Iterable

from icm.context.model import Context
from icm.lint.changes.change import Change
from icm.lint.changes.rewording import RuleMatcher
from icm.lint.check import Check
from icm.lint.engine import Engine, in_order, lint
from icm.lint.finding import Finding
from icm.lint.registry import load_check
from icm.text.pairing import unpaired


def new_findings(change: Change, checks: Iterable[Check]) -> list[Finding]:
    """What a change brings in. A check with no `in_change` is compared finding by finding."""
    after, engine = change.after, Engine(change.after)
    checks = [check for check in checks if engine.is_on(check)]
    findings = lint(after, [check for check in checks if not check.in_change])
    for before, matcher in zip(change.before, change.matchers, strict=True):
        findings = _absent_from(before, matcher, change, findings)
    for check in checks:
        if check.in_change:
            findings += engine.admit(check, check.in_change(change))
    after.snapshot.save()
    return in_order(findings)


def _absent_from(
    before: Context, matcher: RuleMatcher, change: Change, findings: list[Finding]
) -> list[Finding]:
    if not findings:
        return []
    continued = {
        rule.text
        for file in change.after.files.values()
        for rule in file.rules
        if matcher.predecessor(rule)
    }
    findings = [finding for finding in findings if finding.subject not in continued]
    old = lint(before, map(load_check, sorted({finding.rule for finding in findings})))
    renamed = _renamed_files(before, change.after)
    for finding in old:
        finding.identity = _identity(finding, renamed)
    lines = {(f.path, f.identity, _line(before, f)) for f in old}

    def is_on_a_new_line(finding: Finding) -> bool:
        return (finding.path, _identity(finding, {}), _line(change.after, finding)) not in lines

    # Of several alike, those on a line that was already there are the old ones.
    findings.sort(key=is_on_a_new_line)
    return unpaired(findings, old, lambda finding: (finding.rule, _identity(finding, {})))


def _identity(finding: Finding, renamed: dict[str, str]) -> str:
    identity = finding.identity or f"{finding.path} {finding.message}"
    if finding.path in renamed:
        return identity.replace(finding.path, renamed[finding.path])
    return identity


def _line(context: Context, finding: Finding) -> str:
    file = context.files.get(finding.path)
    return file.document.excerpt(finding.line, finding.line) if file else ""


def _renamed_files(before: Context, after: Context) -> dict[str, str]:
    """The new path of each context file that moved with its text unchanged."""
    arrived = {f.document.text: path for path, f in after.files.items() if path not in before.files}
    left = {path: f.document.text for path, f in before.files.items() if path not in after.files}
    return {path: arrived[text] for path, text in left.items() if text in arrived}
