"""Which candidates are worth a person's time, best first."""

import math
import re
from collections import Counter
from collections.abc import Iterable

from icm.repository import paths
from icm.repository.code import is_code
from icm.suggest.couplings.files import Files, is_index
from icm.suggest.couplings.mining import LATEST_OCCASIONS, Candidate
from icm.suggest.couplings.timeline import Timeline

_RECENT_TASKS = 400
_MOST_TRIGGERS = 4
# A candidate's worth is its trust, less these.
_COST_OF_BEING_IDLE = 0.3
_COST_OF_BEING_VISIBLE = 0.12
_COST_OF_BEING_ROUTINE = 0.08
_COST_OF_A_LIKE_ONE_ABOVE = 0.03
_LEAST_WORTH = 0.58


def rank(candidates: Iterable[Candidate], timeline: Timeline, files: Files) -> list[Candidate]:
    """Of candidates that overlap only the best is kept, and those with one `also` are joined."""

    def best_first(unranked: Iterable[Candidate]) -> list[tuple[float, Candidate]]:
        rows = [(_worth(candidate, timeline, files), candidate) for candidate in unranked]
        # Of globs with one record, the narrowest claims least.
        return sorted(rows, key=lambda row: (-row[0], len(files.members(row[1].when[0]))))

    distinct: list[Candidate] = []
    for _, candidate in best_first(candidates):
        if not any(_repeats(candidate, better, timeline) for better in distinct):
            distinct.append(candidate)
    varied, shapes = [], Counter[frozenset[str]]()
    for worth, candidate in best_first(_joined(distinct)):
        shape = frozenset(map(paths.parent, [*candidate.also, candidate.when[0].pattern]))
        varied.append((worth - shapes[shape] * _COST_OF_A_LIKE_ONE_ABOVE, candidate))
        shapes[shape] += 1
    return [c for worth, c in sorted(varied, key=lambda row: -row[0]) if worth >= _LEAST_WORTH]


def _joined(candidates: list[Candidate]) -> Iterable[Candidate]:
    """Several kinds of new file that one registry lists make one rule."""
    joined: dict[object, Candidate] = {}
    for at, candidate in enumerate(candidates):
        first = joined.setdefault(tuple(candidate.also) if candidate.added else at, candidate)
        if first is not candidate and len(first.when) < _MOST_TRIGGERS:
            first.when = first.when + candidate.when
    return joined.values()


def _worth(candidate: Candidate, timeline: Timeline, files: Files) -> float:
    ages = timeline.ages_of(candidate.when)
    # A rule that never comes up only costs tokens.
    idleness = math.exp(-sum(math.exp(-age / _RECENT_TASKS) for age in ages) / 2)
    worth = candidate.trust - idleness * _COST_OF_BEING_IDLE
    if _is_visible(candidate, files):
        worth -= _COST_OF_BEING_VISIBLE
    if _is_routine([timeline.tasks[age].commit.title for age in ages[:LATEST_OCCASIONS]]):
        worth -= _COST_OF_BEING_ROUTINE
    return worth


def _is_visible(candidate: Candidate, files: Files) -> bool:
    """Whether the code leads from the trigger to every partner."""
    if candidate.added:
        folder = candidate.when[0].pattern.partition("/*")[0]
        return all(_is_beside(path, folder) for path in candidate.also)
    first = files.members(candidate.when[0])[0]
    partners = [path for path in candidate.also if path != first]
    if not candidate.is_set and not is_code(first) and all(map(is_code, partners)):
        return True  # such data follows the code, which is where the work starts
    return all(files.shows_link(first, path) for path in partners)


def _is_beside(path: str, folder: str) -> bool:
    """Code that whoever adds a file to the folder is working on anyway."""
    is_index_above = is_index(path) and paths.is_within(folder, paths.parent(path))
    return is_code(path) and (paths.is_within(path, folder) or is_index_above)


def _is_routine(titles: list[str]) -> bool:
    """Commits whose titles differ only in their numbers come from a script, such as a release."""
    forms = Counter(re.sub(r"\S*\d\S*", "", title).strip() for title in titles)
    return forms.most_common(1)[0][1] * 2 > len(titles)


def _repeats(candidate: Candidate, better: Candidate, timeline: Timeline) -> bool:
    """Whether it tells of the same commits as a better one: some of them, if they share a file."""
    own, other = set(timeline.ages_of(candidate.when)), set(timeline.ages_of(better.when))
    named = {*better.also, *(trigger.pattern for trigger in better.when)}
    shares_a_file = not named.isdisjoint([*candidate.also, *(t.pattern for t in candidate.when)])
    return len(own & other) * 2 > (min if shares_a_file else max)(len(own), len(other))
