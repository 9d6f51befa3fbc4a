"""Findings for a terminal, with the source line and a help line."""

from collections.abc import Iterator

from icm.lint.finding import Finding
from icm.lint.options import Options
from icm.lint.positions import source_line
from icm.lint.registry import load_check
from icm.lint.render.plain import last_line, printable
from icm.lint.render.summary import counted
from icm.lint.report import Report

_COLOURS = {"error": "1;31", "warning": "1;33", "hint": "1;36", "frame": "34"}
_MOST_SHOWN_WHOLE = 6
_MOST_LINES_OF_A_CHECK = {"error": 15, "warning": 3, "hint": 1}
_EXCERPT_WIDTH = 110


def render(report: Report, options: Options) -> str:
    # Errors come last, where the terminal leaves them in view.
    findings = sorted(report.findings, key=lambda f: ("hint", "warning", "error").index(f.severity))
    ending = [last_line(report)]
    if fixable := sum(finding.fix is not None for finding in findings):
        ending.append(f"`--fix` mends {fixable:,}.")
    uncited = []
    if report.is_overview:
        uncited = [f for f in findings if _is_old_debt(report, f)]
        findings = [f for f in findings if not _is_old_debt(report, f)]
    if len(findings) <= _MOST_SHOWN_WHOLE or options.verbose:
        whole, brief = findings, []
    else:
        whole = [f for f in findings if f.severity == "error" and not report.is_overview]
        brief = findings[: len(findings) - len(whole)]
        ending.append("`--verbose` shows each in full.")
    hidden = {(f.path, f.line) for f in report.findings if load_check(f.rule).confidential}
    parts = ["\n".join(_brief(report, brief, options))]
    parts += ["\n".join(_diagnostic(report, finding, options, hidden)) for finding in whole]
    parts.append(" ".join(ending))
    if uncited:
        parts[-1] += (
            f"\n{counted(len(uncited), 'rule')} with no incident: `--verbose` lists them, and "
            "`icm why FILE:LINE` shows the commit that wrote one."
        )
    return "\n\n".join(filter(None, parts)) + "\n"


def _is_old_debt(report: Report, finding: Finding) -> bool:
    return finding.rule == "missing-incident" and finding.severity not in report.failing


def _brief(report: Report, findings: list[Finding], options: Options) -> Iterator[str]:
    """A line for each finding; in an overview, for the first few of each check."""
    by_check: dict[str, list[Finding]] = {}
    for finding in findings:
        by_check.setdefault(finding.rule, []).append(finding)
    for same in by_check.values():
        most = _MOST_LINES_OF_A_CHECK[same[0].severity] if report.is_overview else len(same)
        if len(same) == most + 1:  # "1 more" would take the same line
            most += 1
        for found in same[:most]:
            said = printable(f"{found.path}:{found.line}: {found.message}")
            yield f"{_title(found, options)} {said}"
        if rest := same[most:]:
            files = counted(len({finding.path for finding in rest}), "file")
            yield f"{_title(rest[0], options)} and {len(rest):,} more in {files}"


def _paint(text: str, style: str, options: Options) -> str:
    return f"\x1b[{_COLOURS[style]}m{text}\x1b[0m" if options.color else text


def _title(finding: Finding, options: Options) -> str:
    return _paint(f"{finding.severity}[{finding.rule}]", finding.severity, options)


def _diagnostic(
    report: Report, finding: Finding, options: Options, hidden: set[tuple[str, int]]
) -> Iterator[str]:
    margin = " " * len(str(finding.line))

    def frame(text: str) -> str:
        return _paint(text, "frame", options)

    yield f"{_title(finding, options)}: {printable(finding.message)}"
    yield f"{margin}{frame('-->')} {printable(finding.path)}:{finding.line}:{finding.column}"
    is_about_a_place = finding.has_extent or finding.line > 1
    source = source_line(report.context, finding.path, finding.line) if is_about_a_place else ""
    if source and (finding.path, finding.line) not in hidden:
        excerpt, start = _window(source, finding.column - 1)
        end = finding.end_column if finding.end_line == finding.line else len(source) + 1
        marks = "^" * max(min(end - finding.column, len(excerpt) - start), 1)
        yield frame(f"{margin} |")
        yield f"{frame(f'{finding.line} |')} {excerpt}"
        yield f"{frame(f'{margin} |')} {' ' * start}{_paint(marks, finding.severity, options)}"
    for other in finding.related:
        yield f"{margin}{frame(':::')} " + printable(f"{other.path}:{other.line}: {other.message}")
    if finding.help:
        yield f"{margin} {frame('=')} help: {printable(finding.help)}"


def _window(source: str, start: int) -> tuple[str, int]:
    """The part of a long line around a place, and where that place is in it."""
    cut = max(start - 2000, 0)  # far enough that no credential in view is cut in two
    line, start = printable(source[cut : start + 2000]).rstrip(), start - cut
    if start > _EXCERPT_WIDTH // 2 and len(line) > _EXCERPT_WIDTH:
        line, start = "…" + line[start - 30 :], 31
    return (line[:_EXCERPT_WIDTH] + "…" if len(line) > _EXCERPT_WIDTH else line), start
