"""Findings for a terminal, with the source line and a help line."""

from collections import Counter
from collections.abc import Iterator

from icm.lint.finding import Finding
from icm.lint.options import Options
from icm.lint.positions import source_line
from icm.lint.registry import load_check
from icm.lint.render.plain import last_line, printable
from icm.lint.render.summary import counted
from icm.lint.report import Report

_COLOURS = {"error": "1;31", "warning": "1;33", "hint": "1;36", "frame": "34"}
_FEWEST_TO_FOLD = 3
_MOST_LISTED = 6
_EXCERPT_WIDTH = 110


def _shown_whole(report: Report, options: Options) -> list[Finding]:
    """All but the warnings and hints that one file repeats."""
    repeats = Counter((finding.path, finding.rule) for finding in report.findings)
    return [
        finding
        for finding in report.findings
        if options.verbose
        or finding.severity == "error"
        or repeats[finding.path, finding.rule] < _FEWEST_TO_FOLD
    ]


def render(report: Report, options: Options) -> str:
    whole = _shown_whole(report, options)
    shown = set(map(id, whole))
    folded: dict[tuple[str, str], list[Finding]] = {}
    for finding in report.findings:
        if id(finding) not in shown:
            folded.setdefault((finding.rule, finding.path), []).append(finding)
    # Errors come last, where the terminal leaves them in view.
    whole.sort(key=lambda finding: ("hint", "warning", "error").index(finding.severity))
    hidden = {(f.path, f.line) for f in report.findings if load_check(f.rule).confidential}
    parts = ["\n".join(_folded(same, options) for _, same in sorted(folded.items()))]
    parts += ["\n".join(_diagnostic(report, f, options, hidden)) for f in whole]
    ending = [last_line(report)]
    if fixable := sum(finding.fix is not None for finding in report.findings):
        ending.append(f"`--fix` mends {fixable:,}.")
    if folded:
        ending.append("`--verbose` unfolds repeats.")
    return "\n\n".join([*filter(None, parts), " ".join(ending)]) + "\n"


def _paint(text: str, style: str, options: Options) -> str:
    return f"\x1b[{_COLOURS[style]}m{text}\x1b[0m" if options.color else text


def _title(finding: Finding, options: Options) -> str:
    return _paint(f"{finding.severity}[{finding.rule}]", finding.severity, options)


def _folded(same: list[Finding], options: Options) -> str:
    first = same[0]
    places = [f"{f.line} (`{f.reference}`)" if f.reference else str(f.line) for f in same]
    listed = ", ".join(places[:_MOST_LISTED]) + ", …" * (len(places) > _MOST_LISTED)
    what = f"{len(same):,} times"
    if first.rule == "missing-incident":
        what = f"{counted(len(same), 'rule')} cite no incident"
    return f"{_title(first, options)}: " + printable(f"{first.path}: {what}, on lines {listed}")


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
