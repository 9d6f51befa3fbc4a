"""What a repository knows about the files that an agent reads or edits."""

import os
from collections.abc import Iterator

from icm.hooks.briefing import Briefing, PlacedRemark, Remark
from icm.hooks.visits import Visit
from icm.hooks.wording import key_of, listed
from icm.repository.globs import is_glob


def partners(briefing: Briefing, visit: Visit) -> Iterator[Remark]:
    """What `judge` would ask for if these files were edited, or had been written anew."""
    from icm.rules.delta import TextDelta
    from icm.rules.judge import judge, missing_partners

    def exists(member: str) -> bool:
        return is_glob(member) or os.path.lexists(os.path.join(visit.root, member))

    written = dict.fromkeys(path for path, edit in visit.edits if edit.content is not None)
    # Files that were only read together need not be changed together.
    groups = [visit.edited, *([path] for path in visit.read)]
    deltas = [TextDelta(dict.fromkeys(g), dict.fromkeys(g), exists) for g in groups]
    for delta in *deltas, TextDelta({}, written, exists):
        for gap in missing_partners(judge(briefing.rulebook, delta)):
            cause = f"A change to {listed(gap.touched)}"
            if gap.coupling.added:
                cause = f"A new file in {listed(gap.coupling.when)}"
            need = f"{cause} needs a change to {listed(gap.missing)} too."
            yield Remark(key_of(gap.rule), f"{need} Rule: {briefing.quote(gap.rule)}")


def placed_at(placed: list[PlacedRemark], paths: list[str]) -> list[Remark]:
    return [remark for places, remark in placed if places.among(paths)]
