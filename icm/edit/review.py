"""Linting an edit before it is written."""

from collections.abc import Mapping

from msgspec import Struct

from icm.context.compile import compile_context
from icm.context.model import Context
from icm.lint.changes.change import Change
from icm.lint.changes.compare import new_findings
from icm.lint.finding import Finding
from icm.lint.registry import all_checks


class Review(Struct):
    """The context as an edit would leave it."""

    after: Context
    findings: list[Finding]
    """Those that the edit would introduce."""

    @property
    def notes(self) -> list[str]:
        return [
            f"{found.path}: {found.message} [{found.rule}]"
            + f"\n  help: {found.help}" * bool(found.help)
            for found in self.findings
        ]


def review(before: Context, contents: Mapping[str, bytes]) -> Review:
    after = compile_context(before.snapshot.edited(contents), before.settings, beside=before)
    checks = all_checks()
    # These read the history and every context file, and an addition seldom gives them a reason.
    if not any(_adds_a_doubt(before, after, path) for path in contents):
        checks = [c for c in checks if c.family != "dead" and c.name != "stale-symbol"]
    return Review(after, new_findings(Change([before], after), checks))


def _adds_a_doubt(before: Context, after: Context, path: str) -> bool:
    """Whether a new line of the file names anything but a path that plainly exists."""
    if not (file := after.files.get(path)):
        return False
    old = set(before.snapshot.text(path).split("\n"))
    added = {at for at, line in enumerate(file.document.lines, 1) if line not in old}
    return any(symbol.line in added for symbol in file.document.symbols) or any(
        found.form == "command" or found.fragment or after.locator.exact(file, found) is None
        for found in file.references
        if found.line in added
    )
