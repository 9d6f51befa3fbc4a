"""Findings and files as JSON."""

from functools import cache

import msgspec

from icm.lint.options import Options
from icm.lint.report import Report
from icm.text.secrets import mask_secrets


def render(report: Report, options: Options) -> str:
    masked = cache(mask_secrets)  # hundreds of findings may share one message
    findings = [
        {
            "rule": finding.rule,
            "severity": finding.severity,
            "path": finding.path,
            "line": finding.line,
            "column": finding.column,
            "end_line": finding.end_line,
            "end_column": finding.end_column,
            "message": masked(finding.message),
            "reference": masked(finding.reference),
            "help": masked(finding.help),
            "related": [
                {"path": other.path, "line": other.line, "message": masked(other.message)}
                for other in finding.related
            ],
            "fixable": finding.fix is not None,
        }
        for finding in report.findings
    ]
    files = [
        {"path": file.path, "kind": file.kind, "tokens": file.tokens, "rules": len(file.rules)}
        for file in map(report.context.files.__getitem__, report.checked)
    ]
    result: dict[str, object] = {"findings": findings, "files": files}
    if report.change:
        result["changed"] = report.change.paths
    if report.plans:
        result["plans"] = report.plans
    return msgspec.json.format(msgspec.json.encode(result)).decode() + "\n"
