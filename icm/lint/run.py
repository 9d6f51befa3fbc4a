"""One run of `icm lint`, from a snapshot to its report."""

from icm.context.compile import compile_context
from icm.context.model import Context
from icm.errors import IcmError
from icm.lint.changes.compare import new_findings
from icm.lint.changes.sides import compile_change
from icm.lint.engine import Engine, in_order, lint
from icm.lint.finding import Finding
from icm.lint.incidents import advice
from icm.lint.options import Options
from icm.lint.registry import all_checks, load_check
from icm.lint.report import Report
from icm.repository import paths
from icm.repository.snapshot import Snapshot

_ABOUT_REFERENCES = ("bad-directive", "dead-", "stale-", "doubtful-")


def run(snapshot: Snapshot, options: Options, wanted: list[str]) -> Report:
    """Lint a snapshot, and report on the `wanted` paths, or on all if none is given."""
    for path in wanted:
        _require(snapshot, path)
    notes: list[str] = []
    change = None
    if options.staged or options.base:
        change = compile_change(snapshot, options, notes)
    context = change.after if change else compile_context(snapshot)
    level = Engine(context).level

    def shows_hints(check: str) -> bool:
        """A change's author hears of each reference that the change writes or breaks."""
        return not options.hide_hints or bool(change and check.startswith(_ABOUT_REFERENCES))

    checks = [check for check in all_checks() if level(check) != "hint" or shows_hints(check.name)]
    findings = new_findings(change, checks) if change else lint(context, checks)
    if options.online:
        findings = in_order(findings + _online(context, change.before if change else [], notes))
    findings = [f for f in findings if f.severity != "hint" or shows_hints(f.rule)]
    failing = ("error", "warning") if options.strict or options.base else ("error",)
    report = Report(context, findings, failing, change, notes)
    if wanted:
        _narrow(report, set(wanted))
    report.is_overview = options.format == "text" and not (wanted or change or options.verbose)
    _advise(report, options)
    return report


def _narrow(report: Report, wanted: set[str]) -> None:
    def is_wanted(path: str) -> bool:
        return not wanted.isdisjoint(paths.ancestors(path))

    report.findings = [finding for finding in report.findings if is_wanted(finding.path)]
    report.selected = list(filter(is_wanted, report.context.files))


def _advise(report: Report, options: Options) -> None:
    """Add the citations to paste, and a note on what this clone's history cannot show."""
    context = report.context
    if context.snapshot.on_disk and not report.is_overview:
        advice.offer_origins(context, report.findings, for_all=options.verbose)
    if report.change:
        advice.offer_pull_request(context, report.findings)
    if report.change:  # which shows no old finding, though it was judged without these rules
        report.notes += [
            f"the rules in {path} could not be read" for path in context.unread_imports
        ]
    if options.staged and not (options.strict or options.message or options.pushed):
        report.notes += _on_breaches(report.findings)
    if limitation := context.snapshot.history.advice:
        report.notes.append(limitation)


def _on_breaches(findings: list[Finding]) -> list[str]:
    """What the commit hook cannot show by itself: it neither fails on warnings nor sees waivers."""
    levels = {f.severity for f in findings if f.rule in ("coupled-change", "forbidden-change")}
    if "error" in levels:
        return [
            "a pre-commit hook cannot see a waiver; to stop commits on rules, leave these checks "
            'as warnings and run `icm lint --staged --strict --message "$1"` at commit-msg'
        ]
    return (
        ["a warning does not stop this commit, but CI fails on it"] if "warning" in levels else []
    )


def _require(snapshot: Snapshot, path: str) -> None:
    if snapshot.resolve(path) is None and path not in snapshot.links:
        if snapshot.is_ignored(path):
            raise IcmError(f"{path} is ignored by git", "icm reads only files that git can see")
        raise IcmError(f"{path} does not exist", "check the path")


def _online(context: Context, before: list[Context], notes: list[str]) -> list[Finding]:
    from icm.lint.incidents.online import check_online

    old = {
        c.ref for side in before for file in side.files.values() for c in file.document.citations
    }
    findings, unverified = check_online(context, skip=old)
    notes += unverified
    return Engine(context).admit(load_check("broken-incident"), findings)
