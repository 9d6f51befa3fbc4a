"""Why a rule is there: what it cites, and what git remembers of it."""

from msgspec import Struct
from msgspec.structs import replace

from icm.context.citing import citation, language_of
from icm.context.document import Rule
from icm.context.model import Context, ContextFile
from icm.errors import IcmError
from icm.lint.incidents.origin import Origin, find_origins
from icm.lint.render.plain import printable
from icm.repository.git import Git
from icm.repository.history.changes import changed_files
from icm.repository.history.log import Commit, read_commits
from icm.repository.snapshot import Snapshot
from icm.text.refs import issue_in


class Reason(Struct):
    """What is known of why one rule is there."""

    path: str
    line: int
    rule: str
    incidents: list[str]
    decisions: list[str]
    origin: Origin | None
    likely_incident: str | None
    """The issue named by the commit that wrote the rule, if the rule cites nothing."""


def explain_rule(context: Context, path: str, line: int) -> Reason:
    file, rule = rule_at(context, path, line)
    cited = [found for found in rule.citations + rule.inherited if found.kind != "none"]
    incidents = list(dict.fromkeys(found.ref for found in cited if not found.is_decision))
    decisions = list(dict.fromkeys(found.ref for found in cited if found.is_decision))
    origin = _origin(context, file, rule)
    likely = origin.likely_incident if origin and not (incidents or decisions) else None
    if origin:
        origin = replace(origin, subject=printable(origin.subject))
    return Reason(
        file.path, rule.line, printable(rule.text), incidents, decisions, origin, likely or None
    )


def rule_at(context: Context, path: str, line: int) -> tuple[ContextFile, Rule]:
    if context.snapshot.resolve(path) is None:
        raise IcmError(f"there is no file {path} in the repository", "check the path")
    if not (file := context.files.get(path)):
        raise IcmError(f"{path} is not a context file", "`icm map` lists them")
    if file.document.problem:
        raise IcmError(f"{path} {file.document.problem}")
    rules = file.rules or context.documents.rules(path)
    if here := [rule for rule in rules if rule.line <= line <= rule.end_line]:
        return file, here[-1]
    nearest = min((rule.line for rule in rules), key=lambda at: abs(at - line), default=None)
    remedy = f"the nearest is on line {nearest}" if nearest else "this file has none"
    raise IcmError(f"there is no rule at {path}:{line}", remedy)


def _origin(context: Context, file: ContextFile, rule: Rule) -> Origin | None:
    snapshot = context.snapshot
    if not (snapshot.git and snapshot.head):
        return None
    origins = find_origins(snapshot, [(file.path, rule.text)])
    if not origins:  # it may have moved here since the last commit
        changed = changed_files(snapshot.git, "diff-index", snapshot.head)
        sources = [change.path for change in changed if ".md" in change.path]
        origins = find_origins(snapshot, [(path, rule.text) for path in sources])
    origin = next(iter(origins.values()), None)
    if origin and not origin.issue and (merge := _merge_of(snapshot.git, origin.commit)):
        return replace(origin, issue=issue_in(merge.message))
    return origin


def _merge_of(git: Git, commit: str) -> Commit | None:
    """The merge that brought a commit to this branch, if it came by one."""
    mainline = (git.ask("rev-list", "--first-parent", f"{commit}..HEAD") or "").split()
    descendants = set((git.ask("rev-list", "--ancestry-path", f"{commit}..HEAD") or "").split())
    arrival = next((later for later in reversed(mainline) if later in descendants), None)
    found = read_commits(git, "-1", arrival, "--")[0] if arrival else []
    return found[0] if found and found[0].parents[0] != commit else None


def describe(reason: Reason, context: Context) -> str:
    rows = {"rule": reason.rule, "incident": ", ".join(reason.incidents) or "none cited"}
    if reason.decisions:
        rows["decision"] = ", ".join(reason.decisions)
    if origin := reason.origin:
        rows["commit"] = f"{origin.commit[:7]} {origin.subject}"
        rows["author"] = f"{origin.author}, {origin.date}"
        rows["issue"] = origin.issue or "none named by that commit"
        if origin.path != reason.path:
            rows["moved"] = f"from {origin.path}"
        if reason.likely_incident:
            language = language_of(context.files[reason.path].document, context)
            rows["help"] = f"if that is why, add {citation(reason.likely_incident, language)}"
        elif origin.in_bulk and origin.issue and not reason.incidents:
            rows["note"] = "that commit wrote many rules at once, so its issue may not be the cause"
    else:
        rows["commit"] = f"unknown: {_why_no_origin(context.snapshot)}"
    lines = [f"{reason.path}:{reason.line}", *(f"  {k:10}{text}" for k, text in rows.items())]
    return "\n".join(map(printable, lines))


def _why_no_origin(snapshot: Snapshot) -> str:
    if not snapshot.git:
        return "there is no git history here"
    if snapshot.history.advice:
        return "it is not committed yet, or is older than this shallow or partial clone can show"
    return "it is not committed yet, or was written in a merge"
