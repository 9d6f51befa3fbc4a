"""The incident behind a coupling: a commit that forgot a member, and the one that repaired it."""

import re

from icm.repository.git import Git
from icm.repository.history.changes import FileChange
from icm.repository.history.log import COMMITS_READ
from icm.repository.snapshot import MOST_FILE_BYTES
from icm.suggest.couplings.files import Files, letters, subject
from icm.suggest.couplings.mining import Candidate
from icm.suggest.couplings.record import Occasion, read_record
from icm.suggest.couplings.timeline import Timeline
from icm.text.language import fold
from icm.text.words import pattern

_MOST_OTHER_FILES_IN_A_REPAIR = 3
_MOST_FOLLOW_UPS_READ = 5
_WORD = re.compile(r"\d+(?:\.\d+)+|\w+(?:-\w+)*")


def find_repair(git: Git, timeline: Timeline, files: Files, found: Candidate) -> Occasion | None:
    """The latest occasion whose follow-up is proved to be a repair, and not just the next edit."""
    members = sorted({path for trigger in found.when for path in files.members(trigger)})
    possible = [
        occasion
        for occasion in read_record(timeline, found.when, found.also, most=COMMITS_READ)
        if occasion.follow_up
        and occasion.follow_up.commit.size <= len(found.also) + _MOST_OTHER_FILES_IN_A_REPAIR
    ]
    proved = (one for one in possible[:_MOST_FOLLOW_UPS_READ] if _is_repaired(git, one, members))
    return next(proved, None)


def _is_repaired(git: Git, occasion: Occasion, members: list[str]) -> bool:
    """The follow-up wrote what the first commit had brought, or did only this and says why."""
    assert occasion.follow_up
    if occasion.was_kept and pattern("OMISSION").search(fold(occasion.follow_up.commit.title)):
        return True
    causes = {path: change for path, change in occasion.task.files.items() if path in members}
    [(old, new), *others] = _versions(
        git, [occasion.follow_up.files[occasion.left_out[0]], *causes.values()]
    )
    if not old:
        return False
    names = [letters(subject(path, members)) for path in occasion.task.added if path in causes]
    if any(name in letters(new) and name not in letters(old) for name in names):
        return True
    caught_up = _new_words(old, new)
    brought = set[str]().union(*(_new_words(*pair) for pair in others))
    return len(brought & caught_up) * 2 > len(caught_up)


def _new_words(old: str, new: str) -> set[str]:
    before, after = set(old.split("\n")), set(new.split("\n"))
    added, removed = (" ".join(lines) for lines in (after - before, before - after))
    words = set(_WORD.findall(added)) - set(_WORD.findall(removed))
    # In a long file the common words are there already; what is left says what the change is about.
    return {letters(word) for word in words if word not in old}


def _versions(git: Git, changes: list[FileChange]) -> list[tuple[str, str]]:
    """Each file before and after. Both are empty if a partial clone lacks either."""
    blobs = [blob for change in changes for blob in (change.old_blob, change.new_blob)]
    contents = list(git.blobs(blobs, most=MOST_FILE_BYTES))
    found = []
    for change, old, new in zip(changes, contents[::2], contents[1::2], strict=True):
        if new is None or (old is None and change.status != "A"):
            old = new = b""
        found.append(((old or b"").decode(errors="replace"), new.decode(errors="replace")))
    return found
