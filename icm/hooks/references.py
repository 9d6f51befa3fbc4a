"""The references that a change broke, found as `icm lint --staged` finds them."""

from icm.lint.changes.compare import new_findings
from icm.lint.changes.sides import compile_change
from icm.lint.engine import lint
from icm.lint.options import Options
from icm.lint.registry import load_check
from icm.modules import check_names
from icm.repository.snapshot import Snapshot
from icm.text.secrets import mask_secrets


def broken_references(after: Snapshot) -> list[tuple[str, str]]:
    """Each reference's key and words, as plain values. The snapshot's parent is the old state."""
    checks = [load_check(name) for name in check_names() if name.startswith(("dead-", "stale-"))]
    change = compile_change(after, Options(), [])
    findings = [found for found in new_findings(change, checks) if found.severity != "hint"]
    # A change starts at the last commit, so it also holds what was broken before the prompt.
    old = {(f.path, f.reference) for f in lint(change.before[0], checks)} if findings else set()
    return [
        (
            f"{found.path} {found.reference}",
            mask_secrets(f"{found.path}:{found.line}: {found.message}; {found.help}".rstrip("; ")),
        )
        for found in findings
        if (found.path, found.reference) not in old
    ]
