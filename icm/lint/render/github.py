"""Findings as GitHub Actions annotations."""

from icm.lint.options import Options
from icm.lint.render.plain import last_line, printable, with_help
from icm.lint.report import Report

_COMMANDS = {"error": "error", "warning": "warning", "hint": "notice"}


def render(report: Report, options: Options) -> str:
    prefix = report.context.snapshot.prefix
    lines = []
    for finding in report.findings:
        place = f"file={_property(prefix + finding.path)},line={finding.line}"
        # GitHub takes columns only within one line.
        if finding.end_line > finding.line:
            place += f",endLine={finding.end_line}"
        else:
            place += f",col={finding.column}"
            if finding.has_extent:
                place += f",endColumn={finding.end_column - 1}"
        said = [with_help(finding)]
        said += [f"{prefix}{other.path}:{other.line}: {other.message}" for other in finding.related]
        title = _property(f"icm {finding.rule}")
        text = "%0A".join(map(_data, said))
        lines.append(f"::{_COMMANDS[finding.severity]} {place},title={title}::{text}")
    return "\n".join([*lines, last_line(report)]) + "\n"


def _data(text: str) -> str:
    """`printable` has left no line break that could start another command."""
    return printable(text).replace("%", "%25")


def _property(text: str) -> str:
    return _data(text).replace(":", "%3A").replace(",", "%2C")
