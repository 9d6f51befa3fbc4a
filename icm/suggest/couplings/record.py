"""How a coupling has fared: each time that it came up, and whether it was kept."""

from msgspec import Struct

from icm.suggest.couplings.files import needs_no_rule
from icm.suggest.couplings.timeline import Task, Timeline, Trigger

MOST_OCCASIONS = 40

_MOST_SECONDS_TO_CATCH_UP = 60 * 86400


class Occasion(Struct, gc=False):
    """A task that changed a file of `when`."""

    task: Task
    left_out: list[str]
    """The files of `also` that the task did not change."""
    follow_up: Task | None = None
    """The next task to change them, if it came soon and did not call for the coupling itself."""

    @property
    def was_made_good(self) -> bool:
        """Whether the follow-up changed the files left out, and nothing else."""
        changed = self.follow_up.files if self.follow_up else ()
        return bool(changed) and {p for p in changed if not needs_no_rule(p)} == set(self.left_out)


def read_record(
    timeline: Timeline, when: list[Trigger], also: list[str], most: int = MOST_OCCASIONS
) -> list[Occasion]:
    """A coupling's occasions, newest first. A task that only caught up is not one of them."""
    tasks = timeline.occasions(when)
    ages = {task.age for task in tasks}
    is_set = [trigger.pattern for trigger in when] == also
    found: dict[int, Occasion] = {}
    for task in tasks[:most]:
        if len(timeline.existing(task, also)) < (2 if is_set else 1):
            break
        occasion = found[task.age] = Occasion(task, timeline.left_out(task, also))
        later = timeline.next_change(occasion.left_out[0], task) if occasion.left_out else None
        if later is None or later.commit.time - task.commit.time > _MOST_SECONDS_TO_CATCH_UP:
            continue
        is_apart = later.files.keys().isdisjoint(task.files.keys() & also)
        if is_apart and (is_set or later.age not in ages):
            occasion.follow_up = later
            if occasion.was_made_good:
                found.pop(later.age, None)
    return list(found.values())
