"""One run of `icm lint`, from a snapshot to its report."""

from typing import TYPE_CHECKING

from icm.context.compile import compile_context
from icm.context.model import Context
from icm.errors import IcmError
from icm.lint import advice
from icm.lint.changes.compare import new_findings
from icm.lint.engine import Engine, in_order, lint
from icm.lint.finding import Finding
from icm.lint.options import Options, Outcome
from icm.lint.references.dead import dead_references
from icm.lint.registry import all_checks, load_check
from icm.lint.report import Report
from icm.lint.shortcut import remember
from icm.lint.sides import compile_change
from icm.repository import paths
from icm.repository.snapshot import Snapshot

if TYPE_CHECKING:
    from icm.lint.shortcut import Interests, Whole


def run(snapshot: Snapshot, options: Options, wanted: list[str]) -> Report:
    """`wanted` are the paths to report on; with none, all are."""
    for path in wanted:
        _require(snapshot, path)
    notes: list[str] = []
    change = None
    if options.staged or options.base:
        change = compile_change(snapshot, options, notes)
    context = change.after if change else compile_context(snapshot)
    level = Engine(context).level
    checks = [c for c in all_checks() if not (options.hide_hints and level(c) == "hint")]
    findings = new_findings(change, checks) if change else lint(context, checks)
    if options.online:
        findings = in_order(findings + _online(context, change.before if change else [], notes))
    failing = ("error", "warning") if options.strict or options.base else ("error",)
    report = Report(context, findings, failing, change, notes)
    if wanted:
        chosen = set(wanted)
        report.findings = [f for f in findings if not chosen.isdisjoint(paths.ancestors(f.path))]
        report.selected = [p for p in context.files if not chosen.isdisjoint(paths.ancestors(p))]
    if snapshot.on_disk:
        advice.offer_origins(context, report.findings, for_all=options.verbose)
    if change:
        advice.offer_pull_request(context, report.findings)
    if limitation := snapshot.history.advice:
        notes.append(limitation)
    return report


def _require(snapshot: Snapshot, path: str) -> None:
    if snapshot.resolve(path) is None and path not in snapshot.links:
        if snapshot.is_ignored(path):
            raise IcmError(f"{path} is ignored by git", "icm reads only files that git can see")
        raise IcmError(f"{path} does not exist", "check the path")


def _online(context: Context, before: list[Context], notes: list[str]) -> list[Finding]:
    from icm.lint.online import check_online

    old = {
        c.ref for side in before for file in side.files.values() for c in file.document.citations
    }
    findings, unverified = check_online(context, skip=old)
    notes += unverified
    return Engine(context).admit(load_check("broken-incident"), findings)


def remember_outcome(report: Report, options: Options, outcome: Outcome) -> None:
    context, snapshot = report.context, report.context.snapshot
    if snapshot.not_downloaded or (snapshot.history.may_change and not report.change):
        return
    if report.change:
        files = context.files.values()
        written = (reference.target for file in files for reference in file.document.references)
        coupled = [path for found in context.coupled_sets for path in found.paths]
        interests: Interests = {
            "checked": len(files),
            "symbols": list({symbol.name for _, symbol in context.named_symbols}),
            "names": list({paths.name(target.rstrip("/.")) for target in written}),
            "memory": list({paths.parent(f.path) for f in context.of_kind("index", "memory")}),
            "coupled": coupled if any(r.together for f in files for r in f.rules) else None,
        }
        remember(snapshot, options, outcome.notes, interests)
        return
    references = dead_references(context)
    held: dict[str, list[str]] = {}
    for word, path in references.witnesses.items():
        held.setdefault(path, []).append(word)
    whole: Whole = {
        "head": snapshot.head,
        "output": outcome.output,
        "status": outcome.status,
        "held": held,
        "absent": list(references.sought - references.witnesses.keys()),
    }
    remember(snapshot, options, outcome.notes, whole)
