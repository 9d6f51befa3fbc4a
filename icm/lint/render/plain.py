"""Context text made safe to show: no credential, and no character that a terminal obeys."""

import re

from msgspec import json, to_builtins

from icm.lint.finding import Finding
from icm.lint.render import summary
from icm.lint.report import Report
from icm.text.secrets import mask_secrets

_UNPRINTABLE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u2028-\u202e\u2060-\u2069\ufeff\U000e0000-\U000e007f]"
)


def printable(text: str) -> str:
    """Each replacement is one character wide, so that underlines stay in place."""
    return _UNPRINTABLE.sub("\ufffd", mask_secrets(text).replace("\t", " "))


def masked_json(data: object) -> str:
    """Any result as JSON, with no credential in any of its strings."""
    return json.format(json.encode(_masked(to_builtins(data)))).decode()


def _masked(value: object) -> object:
    if isinstance(value, dict):
        return {key: _masked(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_masked, value))
    return mask_secrets(value) if isinstance(value, str) else value


def with_help(finding: Finding) -> str:
    return printable(f"{finding.message}; {finding.help}" if finding.help else finding.message)


def last_line(report: Report) -> str:
    files = len(report.checked)
    if report.change and not report.findings:
        return summary.nothing_new(files, is_empty=report.change.diff.is_empty)
    severities: list[str] = [finding.severity for finding in report.findings]
    return summary.tally(severities, files, are_new=bool(report.change))
