"""Changes that leave out a coupled path."""

from collections.abc import Iterator

from icm.lint.changes.change import Change
from icm.lint.check import change_check
from icm.lint.finding import Finding
from icm.lint.incidents.quoting import with_reasons
from icm.rules.judge import missing_partners
from icm.text.listing import in_words

_MOST_LISTED = 8


@change_check("coupled-change", "warning")
def coupled_change(change: Change) -> Iterator[Finding]:
    """A change touches one side of a coupling and not the other.

    `<!-- icm: together -->` on a rule makes the paths that it lists a set, and
    `<!-- icm: when A also B -->` makes a change to A need one to B. Only `--staged` and `--base`
    report this. The commit trailer `Uncoupled: PATH reason` waives it.
    """
    told: list[set[str]] = []
    for gap in missing_partners(change.breaches):
        if any(said >= set(gap.missing) for said in told):
            continue
        told.append(set(gap.missing))
        # It stands in a file that is still there, where a reviewer sees it.
        path = next((p for p in gap.touched if p in change.after.snapshot.files), gap.touched[0])
        line = _first_new_line(change, path)
        yield Finding(
            path=path,
            line=line or 1,
            end_line=line,
            message=f"this change touches {_listed(gap.touched)} but not {_listed(gap.missing)}: "
            + with_reasons(change.after, gap.rule),
            help="change them together; if not this time, end the commit message with "
            f"`Uncoupled: {gap.missing[0]} REASON`",
            related=[change.place_of(gap.rule)],
        )


def _first_new_line(change: Change, path: str) -> int:
    """0 if the change wrote no line there."""
    old = {"", *map(str.strip, change.before[0].snapshot.text(path).split("\n"))}
    new = change.after.snapshot.text(path).split("\n")
    return next((number for number, text in enumerate(new, 1) if text.strip() not in old), 0)


def _listed(members: list[str]) -> str:
    return in_words([f"`{member}`" for member in members], _MOST_LISTED)
