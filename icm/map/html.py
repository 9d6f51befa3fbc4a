"""The map as one HTML page that needs nothing else and may load nothing."""

from base64 import b64encode
from hashlib import sha256
from html import escape
from importlib.resources import files
from string import Template

import msgspec

from icm.lint.finding import Finding
from icm.lint.render.audit import evidence, worst_first
from icm.map.model import ContextMap
from icm.map.tree import printable
from icm.rules.audit.model import Audit
from icm.text.secrets import mask_secrets

_SCRIPTS = ("common", "figures", "treemap", "tokens", "folders", "rules", "findings", "start")
_FINDING_FIELDS = ("rule", "severity", "path", "line", "message", "help")


def render_html(context_map: ContextMap, findings: list[Finding], audit: Audit) -> str:
    shown = {file.path for file in context_map.files}
    if context_map.path is not None:
        findings = [finding for finding in findings if finding.path in shown]
    rows = [{name: getattr(finding, name) for name in _FINDING_FIELDS} for finding in findings]
    for row in rows:
        row.update(message=mask_secrets(row["message"]), help=mask_secrets(row["help"]))
    rules = [
        {
            "place": f"{trial.path}:{trial.line}",
            "text": mask_secrets(trial.text),
            "status": trial.status,
            "evidence": mask_secrets(evidence(trial)),
        }
        for trial in worst_first(audit.rules)
        if trial.path in shown
    ]
    data = msgspec.json.encode({"map": context_map, "findings": rows, "rules": rules}).decode()
    style, script = _asset("style.css"), "\n".join(_asset(f"{name}.js") for name in _SCRIPTS)
    return Template(_asset("page.html")).substitute(
        title=escape(printable(context_map.name)),
        policy=f"default-src 'none'; style-src '{_hash(style)}'; script-src '{_hash(script)}'",
        style=style,
        script=script,
        # Without a `<`, nothing in a repository can close the element that holds it.
        data=data.replace("<", "\\u003c"),
    )


def _asset(name: str) -> str:
    return files("icm.map").joinpath("page").joinpath(name).read_text("utf-8")


def _hash(text: str) -> str:
    return f"sha256-{b64encode(sha256(text.encode()).digest()).decode()}"
