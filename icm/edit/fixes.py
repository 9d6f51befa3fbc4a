"""The findings' fixes, as new contents for the work tree's files."""

from collections.abc import Iterable

from msgspec import Struct

from icm.edit.editing import open_draft
from icm.errors import IcmError
from icm.lint.finding import Edit, Finding
from icm.repository.snapshot import Snapshot


class Fixes(Struct):
    """What `--fix` would write."""

    contents: dict[str, bytes] = {}
    counts: dict[str, int] = {}
    """How many edits each file gets."""
    notes: list[str] = []
    """The reason for each file that could not be fixed."""


def plan_fixes(snapshot: Snapshot, findings: Iterable[Finding]) -> Fixes:
    return plan_edits(snapshot, [finding.fix for finding in findings if finding.fix])


def plan_edits(snapshot: Snapshot, wanted: Iterable[Edit]) -> Fixes:
    by_path: dict[str, set[Edit]] = {}
    for fix in wanted:
        by_path.setdefault(fix.path, set()).add(fix)
    fixes = Fixes()
    for path, edits in sorted(by_path.items()):
        try:
            draft = open_draft(snapshot, path)
        except IcmError as error:
            fixes.notes.append(f"not fixed: {error.message}")
            continue
        # From the end, so that no edit moves the place of one that is still to be made.
        ordered = sorted(edits, key=lambda edit: (-edit.line, -edit.column, edit.new))
        if count := sum(map(draft.apply, ordered)):
            fixes.contents[path], fixes.counts[path] = draft.content, count
    return fixes
