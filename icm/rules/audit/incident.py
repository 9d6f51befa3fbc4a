"""Whether a rule would have caught the incident that it cites."""

import re

from icm.repository.git import Git
from icm.repository.globs import fixed_folder, is_glob
from icm.repository.history.changes import FileChange
from icm.repository.history.log import Commit, read_commits
from icm.rules.audit.past import PastDelta
from icm.rules.judge import MissingPartners, judge
from icm.rules.rulebook import Coupling, Governing, Rulebook
from icm.text.refs import classify_ref, issue_in

_MOST_COMMITS_BEFORE_A_FIX = 50
_MOST_SECONDS_BEFORE_A_FIX = 365 * 86400
_ADDRESS = re.compile(r"https?://.*/(?:issues|pull|browse|commit)/([\w-]+)/?(?:[?#].*)?")


def find_fixes(git: Git, head: str, refs: set[str]) -> dict[str, list[Commit]]:
    """For each REF, the commit that it is, or those that name it in the subject or as fixed."""
    short = {ref: _shortest(ref) for ref in refs}
    named = sorted({ref for ref in short.values() if classify_ref(ref) in ("issue", "key")})
    found: dict[str, list[Commit]] = {}
    if named:
        searches = [f"--grep={_as_searched(ref)}([^0-9]|$)" for ref in named]
        for commit in read_commits(git, "--extended-regexp", *searches, head, "--")[0]:
            in_subject = re.findall(r"(?<![\w/.-])(?:[\w./-]*#|[A-Z][A-Z\d_]+-)\d+", commit.subject)
            for ref in {_shortest(issue_in(commit.message)), *in_subject}:
                found.setdefault(ref, []).append(commit)
    for ref in set(short.values()):
        if classify_ref(ref) == "commit" and (commit_id := git.commit(ref)):
            found[ref] = read_commits(git, "-1", commit_id, "--")[0]
    return {ref: found.get(short[ref], []) for ref in refs}


def _shortest(ref: str) -> str:
    """A tracker's address as `#42`, a key or a commit's id."""
    ref = address[1] if (address := _ADDRESS.fullmatch(ref)) else ref
    return f"#{ref}" if ref.isdigit() and classify_ref(ref) == "issue" else ref


def _as_searched(ref: str) -> str:
    return f"(#|/issues/){ref[1:]}" if ref.startswith("#") else ref


def catches(git: Git, rulebook: Rulebook, rule: Governing, fixes: list[Commit]) -> bool | None:
    """Whether a fix removed a match or supplied a missing partner; None if no fix can be read."""
    exempt = rulebook.context_files | {rule.path}
    fixes = [fix for fix in fixes if fix.parents and not exempt.issuperset(fix.paths)]
    is_known = bool(fixes)
    for fix in fixes:
        undone = PastDelta(git, list(map(_undone, fix.changes)))
        if judge(rulebook._replace(entries=[rule._replace(couplings=())]), undone):
            return True
        if any(_supplies(git, rulebook, rule, coupling, fix) for coupling in rule.couplings):
            return True
        is_known &= undone.is_whole
    return False if is_known else None


def _undone(change: FileChange) -> FileChange:
    status = {"A": "D", "D": "A"}.get(change.status, change.status)
    header = f"{change.new_mode} {change.old_mode} {change.new_blob} {change.old_blob} {status}"
    return FileChange(header, change.path, change.path)


def _supplies(
    git: Git, rulebook: Rulebook, rule: Governing, coupling: Coupling, fix: Commit
) -> bool:
    """Whether the fix is the first to change a partner since a commit left that partner out."""
    awaited = set(coupling.also).difference(coupling.also.untouched(fix.paths))
    if not awaited:
        return False
    places = [fixed_folder(m) if is_glob(m) else m for m in (*coupling.when, *coupling.also)]
    earlier, _ = read_commits(
        git,
        *("--first-parent", f"-{_MOST_COMMITS_BEFORE_A_FIX}"),
        f"--max-age={max(fix.time - _MOST_SECONDS_BEFORE_A_FIX, 0)}",
        *(fix.parents[0], "--", *(place or "." for place in places)),
    )
    alone = rulebook._replace(entries=[rule])
    for commit in earlier:
        awaited.intersection_update(coupling.also.untouched(commit.paths))
        if not (awaited and commit.parents):
            break
        for breach in judge(alone, PastDelta(git, commit.changes)):
            if isinstance(breach, MissingPartners) and not awaited.isdisjoint(breach.missing):
                return True
    return False
