"""Changes that leave out a coupled path."""

from collections.abc import Iterator

from icm.context.governing import MissingPartners, added_lines
from icm.lint.changes.breaches import broken_couplings, text_of
from icm.lint.changes.change import Change
from icm.lint.changes.enforcing import place_of, rulebooks
from icm.lint.check import change_check
from icm.lint.finding import Finding
from icm.lint.incidents.quoting import with_reasons

_MOST_LISTED = 8


@change_check("coupled-change", "warning")
def coupled_change(change: Change) -> Iterator[Finding]:
    """A change touches one side of a coupling and not the other.

    `<!-- icm: together -->` on a rule makes the paths that it lists a set, and
    `<!-- icm: when A also B -->` makes a change to A need one to B. Only `--staged` and `--base`
    report this. The commit trailer `Uncoupled: PATH reason` waives it.
    """
    told: list[set[str]] = []
    for side, rulebook in rulebooks(change, "coupled-change"):
        for gap in broken_couplings(change.diff, rulebook):
            # The base's rule may name a file that is gone, and the head's one that is new.
            missing = [path for path in gap.missing if change.after.locator.existing(path)]
            if missing and not any(set(missing) <= said for said in told):
                if not _is_waived(change, gap):
                    told.append(set(missing))
                    finding = _placed(change, gap)
                    finding.message = (
                        f"this change touches {_listed(gap.touched)} but not {_listed(missing)}: "
                        + with_reasons(side, gap.rule)
                    )
                    finding.help = (
                        "change them together; if not this time, end the commit message with "
                        f"`Uncoupled: {missing[0]} REASON`"
                    )
                    finding.related = [place_of(change, side, gap.rule)]
                    yield finding


def _placed(change: Change, gap: MissingPartners) -> Finding:
    """On the first changed line of a file that is still there, where a reviewer sees it."""
    after, before = change.after.snapshot, change.before[0].snapshot
    path = next((path for path in gap.touched if path in after.files), gap.touched[0])
    old, new = text_of(before.read(path)), text_of(after.read(path))
    line = next((number for number, text in added_lines(old, new) if text.strip()), 0)
    return Finding(path=path, line=line or 1, end_line=line, message="")


def _is_waived(change: Change, gap: MissingPartners) -> bool:
    members = [*gap.touched, *gap.coupling.also]
    return any(w.kind == "Uncoupled" and w.names(members) for w in change.waivers)


def _listed(members: list[str]) -> str:
    listed = ", ".join(f"`{member}`" for member in members[:_MOST_LISTED])
    if len(members) > _MOST_LISTED:
        return f"{listed} and {len(members) - _MOST_LISTED:,} more"
    return listed
