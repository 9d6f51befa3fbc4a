"""Suggestions as text for a person."""

from collections.abc import Iterator

from icm.lint.render.plain import printable
from icm.suggest.model import Applied, CommitNote, SuggestedCoupling, Suggestions

_COMMITS_SHOWN = 3
_INDENT = " " * 7


def render_suggestions(found: Suggestions) -> str:
    if not found.suggestions:
        return "Nothing to suggest."
    lines = ["Files that change together, although no rule says so", ""]
    for coupling in found.suggestions:
        lines += [*_coupling(coupling), ""]
    first = found.suggestions[0].id
    lines.append(f"Nothing was written. Accept with `icm suggest --apply {first} …`.")
    return "\n".join(map(printable, lines))


def render_applied(applied: Applied) -> str:
    return "\n".join(
        printable(f"Added {rule.path}:{rule.line}, citing {rule.incident}: {rule.text}")
        for rule in applied.rules
    )


def _coupling(coupling: SuggestedCoupling) -> Iterator[str]:
    commits = ", ".join(commit[:7] for commit in coupling.commits[:_COMMITS_SHOWN])
    yield f"{coupling.id:6} {coupling.rule}"
    yield f"{_INDENT}held in {coupling.held} of {coupling.of} commits, lately {commits}"
    if (repair := coupling.repair) and repair.repaired_by:
        yield f"{_INDENT}incident {coupling.incident}: {repair.left_out} was forgotten"
        yield f"{_INDENT}  in       {_commit(repair.commit)}"
        yield f"{_INDENT}  repaired {_commit(repair.repaired_by)}"
    if missed := coupling.unrepaired:
        yield f"{_INDENT}check: {missed.left_out} has not caught up with {missed.changed}"
        yield f"{_INDENT}  since    {_commit(missed.commit)}"


def _commit(commit: CommitNote) -> str:
    return f"{commit.id[:7]} {commit.date} {commit.title[:80]}"
