"""Changes to part of a coupled set."""

from collections.abc import Iterator

from icm.context.model import CoupledSet
from icm.lint.changes.change import Change
from icm.lint.check import change_check
from icm.lint.finding import Finding


@change_check("coupled-change", "warning")
def coupled_change(change: Change) -> Iterator[Finding]:
    """A change touches some paths of a coupled set and not the others.

    `<!-- icm: together -->` on a rule makes the paths that it lists a set. Only `--staged` and
    `--base` report this. With `--base`, a commit trailer `Uncoupled: PATH reason` waives the set.
    """
    sets = [coupled for side in (change.after, *change.before) for coupled in side.coupled_sets]
    if not change.diff.within(member for coupled in sets for member in coupled.paths):
        return
    edited = _without_pure_renames(change)
    told: list[set[str]] = []
    # The base's sets count too, or deleting the rule would be a way around it.
    for context in (change.after, *change.before):
        for coupled in context.coupled_sets:
            hit = coupled.members_hit(edited)
            is_here = change.after.locator.existing
            missed = [path for path in coupled.paths if path not in hit and is_here(path)]
            if hit and missed and set(missed) not in told and not _is_waived(change, coupled):
                told.append(set(missed))
                finding = Finding(
                    path=coupled.file,
                    message=f"this change touches {_listed(hit)} but not {_listed(missed)}",
                    help="they change together; if not this time, end the commit message with "
                    f"`Uncoupled: {missed[0]} REASON`",
                )
                yield finding.on(coupled.rule) if context is change.after else finding


def _without_pure_renames(change: Change) -> list[str]:
    old, new = change.before[0].snapshot.files, change.after.snapshot.files
    left = {old[path] for path in change.paths if path in old and path not in new}
    came = {new[path] for path in change.paths if path in new and path not in old}
    moved = left & came
    return [
        p
        for p in change.paths
        if (p in old and p in new) or (old.get(p) or new.get(p)) not in moved
    ]


def _is_waived(change: Change, coupled: CoupledSet) -> bool:
    for trailer in change.waived:
        text = trailer.replace("`", "")
        named = [
            text.partition(" ")[0].rstrip(":,"),
            *(p for p in coupled.paths if text.startswith(f"{p} ")),
        ]
        if any(text[len(path) :].strip(" :,-") and coupled.members_hit([path]) for path in named):
            return True
    return False


def _listed(members: list[str]) -> str:
    return ", ".join(f"`{member}`" for member in members)
