"""The incident behind a coupling: a commit that forgot a member, and the one that repaired it."""

from icm.repository.history.log import COMMITS_READ
from icm.suggest.couplings.edits import Edits
from icm.suggest.couplings.files import letters, subject
from icm.suggest.couplings.mining import Candidate
from icm.suggest.couplings.record import Occasion, read_record
from icm.suggest.couplings.timeline import Timeline
from icm.text.language import fold
from icm.text.words.commits import OMISSION

_MOST_OTHER_FILES_IN_A_REPAIR = 3
_MOST_FOLLOW_UPS_READ = 5


def find_repair(timeline: Timeline, edits: Edits, found: Candidate) -> Occasion | None:
    """The latest occasion whose follow-up is proved to be a repair, and not just the next edit."""
    possible = [
        occasion
        for occasion in read_record(timeline, found.when, found.also, most=COMMITS_READ)
        if occasion.follow_up
        and occasion.follow_up.commit.size <= len(found.also) + _MOST_OTHER_FILES_IN_A_REPAIR
    ]
    read = possible[:_MOST_FOLLOW_UPS_READ]
    return next((one for one in read if _is_repaired(edits, one, found.members)), None)


def _is_repaired(edits: Edits, occasion: Occasion, members: list[str]) -> bool:
    """Whether the follow-up wrote what the omission brought, or did only that and says why."""
    assert occasion.follow_up
    if occasion.was_made_good and OMISSION.pattern.search(fold(occasion.follow_up.commit.title)):
        return True
    causes = {path: change for path, change in occasion.task.files.items() if path in members}
    mended = occasion.follow_up.files[occasion.left_out[0]]
    edits.preload([mended, *causes.values()])
    old, new = map(letters, edits.sides(mended) or ("", ""))
    if not old:
        return False
    names = [letters(subject(path, members)) for path in occasion.task.added if path in causes]
    if any(name in new and name not in old for name in names):
        return True
    # The common words are in the file already; the others say what the change is about.
    caught_up = {word for word in edits.words(mended)[1] if word not in old}
    brought = {word for change in causes.values() for word in edits.words(change)[1]}
    return len(brought & caught_up) * 2 > len(caught_up)
