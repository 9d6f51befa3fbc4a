"""Which candidates are worth a person's time, best first."""

import math
import re
from collections import Counter
from statistics import fmean

from icm.repository import paths
from icm.repository.code import is_code
from icm.suggest.couplings.files import Files, is_index
from icm.suggest.couplings.mining import LATEST_OCCASIONS, Candidate
from icm.suggest.couplings.timeline import Task, Timeline

# A candidate's worth is the sum of these, each times a measure from 0 to 1.
_TRUST = 3.0
_UNBROKEN = 1.5
_SPREAD = 1.0
_REASON = 0.5
_IDLE = -2.0
_VISIBLE = -1.0
_ROUTINE = -1.5
_EDIT_TO_CODE = -0.3
_LEAST_WORTH = 2.4
# These only change the order.
_DERIVED = -2.0
_LIKE_ONE_ABOVE = -0.2

_SHORTLIST = 40
_RECENT_TASKS = 400
_MANY_AUTHORS = 4
_LONG_SECONDS = 180 * 86400
_MOST_TRIGGERS = 4


class Ranker:
    """Weighs candidates by their record and by what the code shows of them."""

    def __init__(self, timeline: Timeline, files: Files) -> None:
        self._timeline = timeline
        self._files = files
        self._widest = _reach(timeline.tasks)

    def rank(self, candidates: list[Candidate]) -> list[Candidate]:
        distinct: list[tuple[float, Candidate]] = []
        # Of globs with one record, the narrowest claims least.
        rows = [(self._worth(candidate), candidate) for candidate in candidates]
        for worth, candidate in sorted(rows, key=lambda row: (-row[0], len(row[1].members))):
            if len(distinct) < _SHORTLIST and not any(
                self._repeats(candidate, c) for _, c in distinct
            ):
                distinct.append((worth, candidate))
        ordered, shapes = [], Counter[frozenset[str]]()
        for worth, candidate in _best_first([row for row in distinct if row[0] >= _LEAST_WORTH]):
            shape = frozenset(map(paths.parent, [*candidate.also, candidate.when[0].pattern]))
            worth += shapes[shape] * _LIKE_ONE_ABOVE + self._is_derived(candidate) * _DERIVED
            ordered.append((worth, candidate))
            shapes[shape] += 1
        return _joined([candidate for _, candidate in _best_first(ordered)])

    def _is_derived(self, candidate: Candidate) -> bool:
        """Whether the trigger seems to follow its partners, where the work really starts."""
        first = candidate.members[0]
        if candidate.added or is_code(first):
            return False
        follows_code = not candidate.is_set and all(map(is_code, candidate.also))
        return follows_code or self._files.is_named_by_a_generator(first)

    def _worth(self, candidate: Candidate) -> float:
        tasks = self._timeline.occasions(candidate.when)
        latest = tasks[:LATEST_OCCASIONS]
        # A rule that never comes up only costs tokens.
        idleness = math.exp(-sum(math.exp(-task.age / _RECENT_TASKS) for task in tasks) / 2)
        # One person's work on one feature ends when the feature is done.
        reach = zip(_reach(tasks), self._widest, strict=True)
        spread = fmean(own / widest if widest else 1 for own, widest in reach)
        measures = (
            (_TRUST, candidate.trust),
            (_UNBROKEN, not any(self._timeline.left_out(task, candidate.also) for task in latest)),
            (_SPREAD, spread),
            (_REASON, candidate.has_reason),
            (_IDLE, idleness),
            (_VISIBLE, self._is_visible(candidate)),
            (_ROUTINE, are_routine(latest)),
            (_EDIT_TO_CODE, not candidate.added and is_code(candidate.members[0])),
        )
        return sum(weight * measure for weight, measure in measures)

    def _is_visible(self, candidate: Candidate) -> bool:
        """Whether the code leads from the trigger to every partner."""
        if candidate.added:
            folder = candidate.when[0].pattern.partition("/*")[0]
            return all(_is_beside(path, folder) for path in candidate.also)
        first = candidate.members[0]
        partners = [path for path in candidate.also if path != first]
        return all(self._files.shows_link(first, path) for path in partners)

    def _repeats(self, candidate: Candidate, better: Candidate) -> bool:
        """Whether a candidate rests on a better one's commits; fewer do if they share a file."""
        own, other = (set(self._timeline.ages_of(one.when)) for one in (candidate, better))
        named = {*better.also, *(trigger.pattern for trigger in better.when)}
        shares_a_file = not named.isdisjoint(
            [*candidate.also, *(t.pattern for t in candidate.when)]
        )
        return len(own & other) * 2 > (min if shares_a_file else max)(len(own), len(other))


def _best_first(rows: list[tuple[float, Candidate]]) -> list[tuple[float, Candidate]]:
    return sorted(rows, key=lambda row: -row[0])


def _joined(candidates: list[Candidate]) -> list[Candidate]:
    """Join the kinds of new file that one registry lists into one rule."""
    joined: dict[object, Candidate] = {}
    for at, candidate in enumerate(candidates):
        first = joined.setdefault(tuple(candidate.also) if candidate.added else at, candidate)
        if first is not candidate and len(first.when) < _MOST_TRIGGERS:
            first.when = first.when + candidate.when
            first.members = sorted({*first.members, *candidate.members})
    return list(joined.values())


def _reach(tasks: list[Task]) -> tuple[int, int]:
    """How many people the tasks came from and how long they went on, each up to what is plenty."""
    times = [task.commit.time for task in tasks] or [0]
    authors = len({task.commit.author for task in tasks})
    seconds = max(times) - min(times)
    return min(authors, _MANY_AUTHORS), min(seconds, _LONG_SECONDS) // 86400


def _is_beside(path: str, folder: str) -> bool:
    """Whether a file is code that whoever adds to the folder is working on anyway."""
    is_index_above = is_index(path) and paths.is_within(folder, paths.parent(path))
    return is_code(path) and (paths.is_within(path, folder) or is_index_above)


def are_routine(tasks: list[Task]) -> bool:
    """Whether most titles differ only in a version or a date, as a release script's do."""
    titles = [task.commit.title for task in tasks if re.search(r"\d[.-]\d", task.commit.title)]
    forms = Counter(re.sub(r"\S*\d\S*", "", title).strip() for title in titles)
    return max(forms.values(), default=0) * 2 > len(tasks)
