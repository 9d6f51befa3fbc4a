"""What a commit was for, and how it reached this branch."""

import re

from icm.repository import roles
from icm.repository.code import is_code
from icm.repository.git import Git
from icm.repository.history.log import Commit, read_commits
from icm.text.language import fold
from icm.text.refs import ISSUE, KEY
from icm.text.words import either, pattern

_MOST_FILES_OF_A_FIX = 40
# A tracker key, a tag or an emoji may stand before a title's first word.
_OPENING = re.compile(rf"(?:\W*(?:{KEY}|{ISSUE})|:\w+:)?\W*")
_TYPE = re.compile(r"(\w+)(?:\([^()]*\))?!?: *")
_OTHER_TYPES = "feat feature docs doc chore refactor style test tests build ci perf release".split()


def is_fix(commit: Commit) -> bool:
    """It mends what was there and more than its documentation, and its message agrees."""
    changed = [change for change in commit.changes if not roles.is_prose(change.path)]
    if not changed or not commit.parents or len(changed) > _MOST_FILES_OF_A_FIX:
        return False
    source = [c.status for c in changed if is_code(c.path) and not roles.is_test(c.path)]
    is_mostly_new = source.count("A") * 2 > len(source) or all(c.status == "A" for c in changed)
    return not is_mostly_new and says_fix(commit)


def says_fix(commit: Commit) -> bool:
    """By its title; or, where that has no type and tells nothing, by naming an incident."""
    if pattern("SLIP").search(fold(commit.title)) or is_other_work(commit):
        return False
    title = _bare_title(commit)
    area = _TYPE.match(title)  # as in `net: fix the retry`
    if pattern("FIX").match(title) or (area and pattern("FIX").match(title, area.end())):
        return True
    names_one = rf"\b(?:{either('INCIDENT')}|{either('FIX')}):? +(?:#\d|[a-z]+-\d|https?://)"
    has_new_source = any(c.status == "A" and not roles.is_test(c.path) for c in commit.changes)
    return bool(re.search(names_one, fold(commit.message))) and not has_new_source


def is_other_work(commit: Commit) -> bool:
    """Its title says that it is a feature, documentation or housekeeping."""
    title = _bare_title(commit)
    typed = _TYPE.match(title)
    return bool(typed and typed[1] in _OTHER_TYPES) or bool(pattern("NEW_WORK").match(title))


def merge_of(git: Git, commit: str) -> Commit | None:
    """The merge that brought a commit to this branch, if it came by one."""
    mainline = (git.ask("rev-list", "--first-parent", f"{commit}..HEAD") or "").split()
    descendants = set((git.ask("rev-list", "--ancestry-path", f"{commit}..HEAD") or "").split())
    arrival = next((later for later in reversed(mainline) if later in descendants), None)
    found = read_commits(git, "-1", arrival, "--")[0] if arrival else []
    return found[0] if found and found[0].parents[0] != commit else None


def _bare_title(commit: Commit) -> str:
    return fold(_OPENING.sub("", commit.title[:300], count=1))
