"""The order in which candidates are offered."""

from icm.repository import paths
from icm.repository.code import is_code
from icm.suggest.couplings.files import Files, is_index
from icm.suggest.couplings.mining import Candidate
from icm.suggest.couplings.timeline import Timeline

_MOST_TRIGGERS = 4


def rank(candidates: list[Candidate], timeline: Timeline, files: Files) -> list[Candidate]:
    """The distinct candidates, surest first. Those that the code itself shows go last."""
    distinct: list[Candidate] = []
    # Of globs with one record, the narrowest claims least.
    for candidate in sorted(candidates, key=lambda one: (-one.trust, len(one.members))):
        if not any(_repeats(candidate, better, timeline) for better in distinct):
            distinct.append(candidate)
    return _joined(sorted(distinct, key=lambda candidate: _is_visible(candidate, files)))


def _repeats(candidate: Candidate, better: Candidate, timeline: Timeline) -> bool:
    """Whether a candidate rests on a better one's commits; fewer do if they share a file."""
    own, other = set(timeline.ages_of(candidate.when)), set(timeline.ages_of(better.when))
    shares_a_file = not set(candidate.patterns + candidate.also).isdisjoint(
        better.patterns + better.also
    )
    sizes = len(own), len(other)
    return len(own & other) * 2 > (min(sizes) if shares_a_file else max(sizes))


def _is_visible(candidate: Candidate, files: Files) -> bool:
    """Whether the code leads from the trigger to every partner."""
    if candidate.added:
        folder = candidate.when[0].pattern.partition("/*")[0]
        return all(_is_beside(path, folder) for path in candidate.also)
    first = candidate.members[0]
    return all(files.shows_link(first, path) for path in candidate.also if path != first)


def _is_beside(path: str, folder: str) -> bool:
    """Whether a file is code that whoever adds to the folder is working on anyway."""
    is_index_above = is_index(path) and paths.is_within(folder, paths.parent(path))
    return is_code(path) and (paths.is_within(path, folder) or is_index_above)


def _joined(candidates: list[Candidate]) -> list[Candidate]:
    """Join the kinds of new file that one registry lists into one rule."""
    joined: dict[object, Candidate] = {}
    for at, candidate in enumerate(candidates):
        first = joined.setdefault(tuple(candidate.also) if candidate.added else at, candidate)
        if first is not candidate and len(first.when) < _MOST_TRIGGERS:
            first.when = first.when + candidate.when
            first.members = sorted({*first.members, *candidate.members})
    return list(joined.values())
