"""The names that a rule's files and folders had before they were renamed."""

from collections import Counter
from collections.abc import Callable
from functools import lru_cache

from icm.errors import IcmError
from icm.repository import paths
from icm.repository.git import Git, native
from icm.repository.history.changes import FileChange, changed_files
from icm.repository.history.log import Commit
from icm.repository.members import Members
from icm.rules.rulebook import Governing


def former_name(git: Git, commit: Commit, place: str, head: str) -> str:
    """The file or folder that a commit renamed to `place`, if that name is unused since; or ""."""
    is_new = all(c.status == "A" for c in commit.changes if paths.is_within(c.path, place))
    if not (commit.removed and is_new) or _has(git, commit.parents[0], place):
        return ""
    origins = Counter[str]()
    for change in _renames(git, commit.parents[0], commit.id):
        inside = change.path.removeprefix(place)
        if paths.is_within(change.path, place) and change.old_path.endswith(inside):
            origins[change.old_path.removesuffix(inside)] += 1
    origin = max(origins, key=origins.__getitem__, default="")
    is_gone = origin and not any(_has(git, later, origin) for later in (commit.id, head))
    return origin if is_gone else ""


@lru_cache(maxsize=32)  # one commit often renames the paths of many rules
def _renames(git: Git, parent: str, commit: str) -> list[FileChange]:
    try:
        return changed_files(git, "diff-tree", "-M", "--diff-filter=R", parent, commit)
    except IcmError:  # a partial clone lacks the files to compare
        return []


def _has(git: Git, commit: str, place: str) -> bool:
    return bool(git.ask("rev-parse", "--verify", "--quiet", f"{commit}:./{native(place)}"))


def with_former_names(rule: Governing, names_of: Callable[[str], list[str]]) -> Governing:
    """The rule with every name of each path. `judge` asks for no partner that does not exist."""

    def widened(members: Members) -> Members:
        return Members.unique(name for member in members for name in names_of(member))

    bans = [
        ban._replace(paths=widened(ban.paths), excepted=widened(ban.excepted)) for ban in rule.bans
    ]
    couplings = [
        coupling._replace(
            when=widened(coupling.when),
            also=widened(coupling.also),
            excepted=widened(coupling.excepted),
            globbed=widened(coupling.globbed),
        )
        for coupling in rule.couplings
    ]
    return rule._replace(
        governs=widened(rule.governs), bans=tuple(bans), couplings=tuple(couplings)
    )
