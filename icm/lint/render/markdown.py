"""A job summary for reviewers: findings, then rules, and last the tokens."""

from collections import Counter
from collections.abc import Iterator

from icm.context.loading import load
from icm.context.model import Context
from icm.lint.changes.change import Change
from icm.lint.options import Options
from icm.lint.render.plain import last_line
from icm.lint.render.rule_changes import RULE_HEADER, link, rule_changes, rule_row
from icm.lint.render.tables import Row, code, folded, prose, table
from icm.lint.report import PlanComparison, Report
from icm.rules.read import read_rulebook

# GitHub drops a summary of over 1 MiB.
_MOST_BYTES = 1_000_000
_MOST_GENERAL_RULES_UNFOLDED = 10


def render(report: Report, options: Options) -> str:
    parts = ["## icm", last_line(report)]
    findings = sorted(report.findings, key=lambda f: ("error", "warning", "hint").index(f.severity))
    rows = [
        (f.severity, f.rule, code(f"{f.path}:{f.line}"), prose(f.message), prose(f.help))
        for f in findings
    ]
    parts += table("Findings", ("Level", "Check", "Where", "Finding", "What to do"), rows)
    if change := report.change:
        parts += rule_changes(change)
        parts += _exceptions(change)
        parts += _governing(change)
        for plan in report.plans:
            parts += _plan(change.after, plan)
        parts += folded("Tokens", list(_token_changes(change)))
    else:
        files = map(report.context.files.__getitem__, report.checked)
        sizes = [(code(file.path), file.kind, f"{file.tokens:,}") for file in files]
        parts += folded("Tokens", table("Tokens by file", ("File", "Kind", "Tokens"), sizes))
    while len(summary := "\n\n".join(parts).encode()) > _MOST_BYTES:
        parts[parts.index(max(parts, key=len))] = "This table is too large to show."
    return summary.decode() + "\n"


def _exceptions(change: Change) -> Iterator[str]:
    waivers = [(code(str(waiver)),) for waiver in change.waivers]
    yield from table("Waivers", ("Trailer",), waivers)
    directives = _directives(change.before[0], change.after)
    yield from table("New ignores and budgets", ("Where", "Directive"), directives)


def _governing(change: Change) -> Iterator[str]:
    """Rules about the changed paths come first; a long list of whole layers' rules is folded."""
    after = change.after
    files = [p for p in change.paths if p not in after.files and p not in change.before[0].files]
    entries = read_rulebook(after).governing(files) if files else []
    entries = [e for e in entries if (e.cited or e.kind == "fact") and not e.is_private]
    specific = [rule_row(after, entry) for entry in entries if entry.is_specific]
    general = [rule_row(after, entry) for entry in entries if not entry.is_specific]
    title = "Rules and facts that govern this change"
    if len(general) <= _MOST_GENERAL_RULES_UNFOLDED:
        yield from table(title, RULE_HEADER, specific + general)
    else:
        yield from table(title, RULE_HEADER, specific)
        listed = table("Rules of the layers that apply", RULE_HEADER, general)
        yield from folded(f"{len(general):,} cited rules apply to these folders", listed)


def _plan(context: Context, plan: PlanComparison) -> list[str]:
    rows = [(code(path), "planned, and not changed") for path in plan.unchanged]
    rows += [(code(path), "changed, and not in the plan") for path in plan.unplanned]
    title = f"The plan on {link(context, plan.issue)}"
    return table(title, ("File", "Difference"), rows) or [
        f"### {title}",
        "The change touches the files that the plan lists, and no others.",
    ]


def _token_changes(change: Change) -> Iterator[str]:
    before, after, changed = change.before[0], change.after, set(change.paths)
    old, new = _sizes(before), _sizes(after)
    edited = sorted(p for p in old.keys() | new.keys() if old.get(p) != new.get(p) or p in changed)
    rows = [_growth(path, old.get(path, 0), new.get(path, 0)) for path in edited]
    yield from table("Tokens by file", ("File", "Before", "After", "Change"), rows)
    folders = sorted(before.mounts_by_folder.keys() | after.mounts_by_folder.keys())
    loaded = [(f"{f or '.'}/", _most_loaded(before, f), _most_loaded(after, f)) for f in folders]
    rows = [_growth(folder, was, now) for folder, was, now in loaded if was != now]
    title = "The most that one agent loads in each folder"
    yield from table(title, ("Folder", "Before", "After", "Change"), rows)


def _sizes(context: Context) -> dict[str, int]:
    """A guide is left out: it would seem to come and go with the line that names it."""
    return {path: file.tokens for path, file in context.files.items() if file.kind != "guide"}


def _most_loaded(context: Context, folder: str) -> int:
    return max(load(context, agent, folder).tokens for agent in context.agents or ("codex",))


def _growth(path: str, old: int, new: int) -> Row:
    return code(path), f"{old:,}", f"{new:,}", f"{new - old:+,}"


def _directives(before: Context, after: Context) -> Iterator[tuple[str, ...]]:
    def listed(context: Context) -> Iterator[tuple[str, int, str, str]]:
        for file in context.files.values():
            for found in (
                d for d in file.document.directives if d.action.startswith(("ignore", "budget"))
            ):
                # An ignore that now stands on other text is a new one.
                covered = file.document.excerpt(found.first_line, found.last_line)
                subject = " ".join(covered.split()) if found.action == "ignore" else ""
                yield file.path, found.line, " ".join([found.action, *found.arguments]), subject

    known = Counter((path, text, subject) for path, _, text, subject in listed(before))
    for path, line, text, subject in listed(after):
        known[path, text, subject] -= 1
        if known[path, text, subject] < 0:
            yield code(f"{path}:{line}"), code(f"icm: {text}")
