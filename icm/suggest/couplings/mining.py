"""Finding the couplings that history supports, and how far each can be trusted."""

import math
from collections import Counter
from collections.abc import Iterator
from statistics import fmean

from msgspec import Struct

from icm.context.names import layer_of
from icm.repository import paths, roles
from icm.repository.code import is_code
from icm.repository.roles import is_manifest
from icm.suggest.couplings.files import Files, are_one_unit, is_index, needs_no_rule, stem
from icm.suggest.couplings.record import read_record
from icm.suggest.couplings.timeline import MOST_FILES_IN_A_TASK, Timeline, Trigger, families_of

LATEST_OCCASIONS = 10

_LEAST_OCCASIONS = 4
_FADING = 0.97
_LEAST_CHANCE = 0.4
_FILES_PER_CHANCE = 10
_LEAST_TRUST = 0.77
_MOST_PARTNERS = 8
_TRUST_GIVEN_FOR_A_PARTNER = 0.02
# How many failures a coupling is charged before its record is read.
_DOUBT_WITH_A_REASON = 0.7
_DOUBT_WITH_NONE = 1.5
_DOUBT_OF_CODE = 3.0


class Candidate(Struct):
    """When any of `when` happens, all of `also` change."""

    when: list[Trigger]
    also: list[str]
    members: list[str]
    """Today's files of `when`."""
    trust: float
    """From 0 to 1: the coupling's record, in which recent commits count most."""

    @property
    def added(self) -> bool:
        return self.when[0].added

    @property
    def patterns(self) -> list[str]:
        return [trigger.pattern for trigger in self.when]

    @property
    def is_set(self) -> bool:
        return self.patterns == self.also


class Miner:
    """Reads couplings out of a timeline."""

    def __init__(self, timeline: Timeline, files: Files) -> None:
        self._timeline = timeline
        self._files = files

    def candidates(self) -> Iterator[Candidate]:
        """Every candidate. Some overlap, since a file is in several globs."""
        partners = {trigger: self._partners(trigger) for trigger in sorted(self._timeline.ages)}
        partners = {trigger: found for trigger, found in partners.items() if found}
        self._files.preload({path for found in partners.values() for path in found})
        families = list(self._families(partners))
        sets = families + list(self._sets(partners, {p for one in families for p in one.also}))
        yield from filter(self._could_be_a_rule, sets)
        set_of = {path: found.also for found in sets for path in found.also}
        for trigger, found in partners.items():
            others = [path for path in found if path not in set_of.get(trigger.pattern, ())]
            candidate = self._directed(trigger, others)
            if candidate and self._could_be_a_rule(candidate):
                yield candidate

    def _could_be_a_rule(self, candidate: Candidate) -> bool:
        if candidate.added:
            return True
        files = sorted({*candidate.members, *candidate.also})
        if are_one_unit(files) or self._files.are_some_of_the_pages(files):
            return False
        return candidate.is_set or not self._files.are_few_of_many(files)

    def _families(self, partners: dict[Trigger, list[str]]) -> Iterator[Candidate]:
        """Sets that are all the files of a glob, such as one page in every language."""
        globs = {glob for one in partners if not one.added for glob in families_of(one.pattern)}
        for glob in sorted(globs):
            members = self._files.members(Trigger(glob, added=True))
            if 2 < len(members) <= MOST_FILES_IN_A_TASK and not any(map(needs_no_rule, members)):
                when = [*map(Trigger, members)]
                trust = self._trust(when, members, _doubt_of(members))
                if trust >= _LEAST_TRUST:
                    yield Candidate(when, members, members, trust)

    def _trust(self, when: list[Trigger], also: list[str], doubt: float) -> float:
        occasions = read_record(self._timeline, when, also)
        if len(occasions) < _LEAST_OCCASIONS:
            return 0
        weights = [_FADING**at for at in range(len(occasions))]
        # One omission that had to be made good is an incident. More show that it is optional.
        incident = next((one for one in occasions if one.was_made_good), None)
        weighed = zip(weights, occasions, strict=True)
        held = sum(weight for weight, one in weighed if not one.left_out or one is incident)
        # Files meet by chance in large commits, and not in small ones.
        others = fmean(max(0, one.task.commit.size - len(also) - 1) for one in occasions)
        return held / (sum(weights) + doubt * (_LEAST_CHANCE + others / _FILES_PER_CHANCE))

    def _partners(self, trigger: Trigger) -> list[str]:
        """The files that usually change with the trigger, surest first."""
        ages = self._timeline.ages[trigger]
        if (
            len(ages) < _LEAST_OCCASIONS
            or needs_no_rule(trigger.pattern)
            or layer_of(trigger.pattern)
        ):
            return []
        latest = [self._timeline.tasks[age] for age in ages[:LATEST_OCCASIONS]]
        counts = Counter(path for task in latest for path in task.files)
        usual = [
            path
            for path, count in counts.items()
            if count >= _LEAST_OCCASIONS - 1
            and count > sum(bool(self._timeline.left_out(task, [path])) for task in latest)
        ]
        members = counts.keys() & self._files.members(trigger)
        if trigger.added and sum(not needs_no_rule(member) for member in members) < 3:
            return []  # too few files to be of one kind
        trust = {
            path: self._trust([trigger], [path], _DOUBT_WITH_A_REASON)
            for path in usual
            if path != trigger.pattern and not needs_no_rule(path)
        }
        trusted = (path for path in trust if trust[path] >= _LEAST_TRUST)
        return sorted(trusted, key=lambda path: (-trust[path], path))

    def _sets(self, partners: dict[Trigger, list[str]], placed: set[str]) -> Iterator[Candidate]:
        for trigger, found in partners.items():
            if trigger.added or trigger.pattern in placed:
                continue
            members, trust = [trigger.pattern], 0.0
            for path in found:
                if path not in placed and trigger.pattern in partners.get(Trigger(path), ()):
                    grown = sorted([*members, path])
                    together = self._trust([*map(Trigger, grown)], grown, _doubt_of(grown))
                    if together >= max(_LEAST_TRUST, trust - 2 * _TRUST_GIVEN_FOR_A_PARTNER):
                        members, trust = grown, together
            if trust:
                placed.update(members)
                yield Candidate([*map(Trigger, members)], members, members, trust)

    def _directed(self, trigger: Trigger, partners: list[str]) -> Candidate | None:
        if roles.is_prose(trigger.pattern) and not trigger.added:
            # A page changes because the code did, not the reverse.
            partners = list(filter(roles.is_prose, partners))
        doubts = {path: self._doubt(trigger, path) for path in partners}
        alone = {path: self._trust([trigger], [path], doubts[path]) for path in partners}
        ranked = sorted((p for p in partners if alone[p] >= _LEAST_TRUST), key=lambda p: -alone[p])
        if not ranked:
            return None
        also, best = ranked[:1], alone[ranked[0]]
        trust = best
        for path in ranked[1:]:
            together = self._trust([trigger], [*also, path], doubts[ranked[0]])
            if together >= best - _TRUST_GIVEN_FOR_A_PARTNER and len(also) < _MOST_PARTNERS:
                also, trust = [*also, path], together
        return Candidate([trigger], sorted(also), self._files.members(trigger), trust)

    def _doubt(self, trigger: Trigger, partner: str) -> float:
        """How many failures a pair is charged before its record is read.

        A reason in the files makes a short record enough. Code is edited for many reasons, so it
        needs a long one.
        """
        if not trigger.added:
            return _doubt_of([trigger.pattern, partner])
        match self._files.listing(partner, self._files.members(trigger)):
            case "all":
                return _DOUBT_WITH_A_REASON
            case "some":  # today's files show that one can be added without it
                return math.inf
        return _DOUBT_OF_CODE if is_code(partner) or roles.is_prose(partner) else _DOUBT_WITH_NONE


def _doubt_of(files: list[str]) -> float:
    """Data is trusted sooner if it is twins in different folders, or of one kind side by side."""
    if is_code(files[0]):
        return _DOUBT_OF_CODE
    if len(set(map(stem, files))) == 1:
        are_alike = not is_index(files[0]) and not is_manifest(files[0])
    else:
        are_alike = len({(paths.parent(path), paths.extension(path)) for path in files}) == 1
    return _DOUBT_WITH_A_REASON if are_alike else _DOUBT_WITH_NONE
