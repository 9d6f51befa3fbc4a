"""Findings as SARIF 2.1.0."""

import json
import re
from collections import Counter
from urllib.parse import quote

from icm import __version__
from icm.cache import digest
from icm.lint.finding import Finding
from icm.lint.options import Options
from icm.lint.registry import all_checks, load_check
from icm.lint.render.plain import printable, with_help
from icm.lint.report import Report

_LEVELS = {"error": "error", "warning": "warning", "hint": "note"}


def render(report: Report, options: Options) -> str:
    rules = [
        {
            "id": rule.name,
            "shortDescription": {"text": rule.documentation.partition("\n")[0]},
            "fullDescription": {"text": " ".join(rule.documentation.split())},
            "help": {"text": rule.documentation},
            "defaultConfiguration": {"level": _LEVELS[rule.severity]},
        }
        for rule in all_checks()
    ]
    prefix, seen = report.context.snapshot.prefix, Counter[str]()
    run = {
        "tool": {"driver": {"name": "icm", "version": __version__, "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "results": [_result(finding, prefix, seen) for finding in report.findings],
    }
    schema = "https://json.schemastore.org/sarif-2.1.0.json"
    return json.dumps({"$schema": schema, "version": "2.1.0", "runs": [run]}, indent=2) + "\n"


def _result(finding: Finding, prefix: str, seen: Counter[str]) -> dict[str, object]:
    region = {"startLine": finding.line, "startColumn": finding.column}
    if finding.has_extent:
        region |= {"endLine": finding.end_line, "endColumn": finding.end_column}
    # Even a hash of a credential stays out of a file that is uploaded.
    stable = "" if load_check(finding.rule).confidential else finding.identity or finding.subject
    fingerprint = digest(finding.rule, finding.path, stable)
    seen[fingerprint] += 1
    result: dict[str, object] = {
        "ruleId": finding.rule,
        "level": _LEVELS[finding.severity],
        "message": _message(with_help(finding)),
        "locations": [_location(prefix + finding.path, region)],
        "partialFingerprints": {"icm/v1": f"{fingerprint}:{seen[fingerprint]}"},
    }
    if finding.related:
        result["relatedLocations"] = [
            _location(prefix + other.path, {"startLine": other.line})
            | {"id": number, "message": _message(printable(other.message))}
            for number, other in enumerate(finding.related, 1)
        ]
    return result


def _location(path: str, region: dict[str, int]) -> dict[str, object]:
    return {"physicalLocation": {"artifactLocation": {"uri": quote(path)}, "region": region}}


def _message(text: str) -> dict[str, str]:
    """In a SARIF message, brackets make links and braces make placeholders."""
    return {"text": re.sub(r"([{}])", r"\1\1", re.sub(r"([\[\]])", r"\\\1", text))}
