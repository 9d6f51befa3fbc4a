"""Changes that leave out a coupled path."""

from collections.abc import Iterator

from icm.context.governing import MissingPartners, added_lines
from icm.lint.changes.change import Change
from icm.lint.changes.enforcing import place_of, rulebooks, text_of
from icm.lint.check import change_check
from icm.lint.finding import Finding
from icm.lint.quoting import with_reasons
from icm.repository.diff import Diff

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
        members = [m for _, found in rulebook.couplings for m in found.when + found.also]
        if not members:
            continue
        for gap in rulebook.missing_partners(*change.diff.ask(_edits, tuple(members))):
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


def _edits(diff: Diff, members: tuple[str, ...]) -> tuple[list[str], list[str], list[str]]:
    """The changed, added and removed files among the members. A pure rename is none of them."""
    if not (changed := diff.within(members)):
        return [], [], []
    old, new = diff.before[0], diff.after
    added = {path for path in diff.paths if path not in old.files and path in new.files}
    removed = {path for path in diff.paths if path not in new.files and path in old.files}
    renamed = set[str]()
    if added and removed and not (added | removed).isdisjoint(changed):
        left = {hash(content): path for path, content in old.stream(removed) if content}
        for path, content in new.stream(added):
            if content and hash(content) in left:
                renamed |= {path, left[hash(content)]}
    changed = [path for path in changed if path not in renamed]
    return changed, [p for p in changed if p in added], [p for p in changed if p in removed]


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
