"""The couplings to offer, each with its evidence and a drafted rule."""

from collections.abc import Iterator
from itertools import islice

from icm.context.citing import language_of
from icm.context.model import Context
from icm.repository import paths
from icm.repository.git import Git
from icm.repository.history.log import Commit
from icm.repository.members import Members
from icm.rules.audit.model import COMMITS_TRIED
from icm.rules.audit.trial import is_noisy, stops_of
from icm.rules.read import read_rulebook
from icm.rules.rulebook import Coupling, Rulebook
from icm.suggest.couplings.edits import Edits
from icm.suggest.couplings.files import Files
from icm.suggest.couplings.mining import Candidate, Miner
from icm.suggest.couplings.ranking import rank
from icm.suggest.couplings.record import Occasion, read_record
from icm.suggest.couplings.repairs import find_repair
from icm.suggest.couplings.timeline import Task, Timeline
from icm.suggest.couplings.wording import Form, draft_rule, rule_command
from icm.suggest.model import CommitNote, Omission, SuggestedCoupling
from icm.text.language import Language, detect_language
from icm.text.refs import issue_in
from icm.text.secrets import mask_secrets

MOST_COUPLINGS = 10

_TIMES_FOR_A_STOP = 5


class CouplingFinder:
    """Looks for couplings in the commits given, among the files of a context's snapshot."""

    def __init__(self, context: Context, git: Git, commits: list[Commit]) -> None:
        self._context = context
        self._git = git
        self._tried = commits[:COMMITS_TRIED]
        self._edits = Edits(git)
        self._timeline = Timeline(commits, context.snapshot.files)
        self._files = Files(context.snapshot)

    def find(self) -> list[SuggestedCoupling]:
        rulebook, language = read_rulebook(self._context), self._language()
        # Couplings are numbered first, so that accepting one leaves the others their ids.
        uncovered = (
            self._describe(f"c{number}", candidate, language)
            for number, candidate in enumerate(self.candidates(), 1)
            if not self._is_covered(candidate, rulebook)
        )
        return list(islice(uncovered, MOST_COUPLINGS))

    def candidates(self) -> list[Candidate]:
        mined = list(self._kept_by_people(Miner(self._timeline, self._files).candidates()))
        return rank(self._passing_their_trial(mined), self._timeline, self._files)

    def _passing_their_trial(self, candidates: list[Candidate]) -> list[Candidate]:
        """The candidates that still come up, and that as rules would seldom have stopped anyone."""
        couplings = [self._as_coupling(candidate) for candidate in candidates]
        all_stops = stops_of(self._context, self._git, couplings, self._tried)
        tried, passed = {commit.id for commit in self._tried}, []
        for candidate, stops in zip(candidates, all_stops, strict=True):
            tasks = self._timeline.occasions(candidate.when)
            times = sum(task.commit.id in tried for task in tasks)
            if not times or is_noisy(len(stops), times):
                continue
            repair = self._repair(candidate) if stops else None
            if repair and repair.follow_up:  # to stop its incident is what a rule is for
                stops = stops - {repair.task.commit.id, repair.follow_up.commit.id}
            if len(stops) * _TIMES_FOR_A_STOP <= times:
                passed.append(candidate)
        return passed

    def _sides(self, candidate: Candidate) -> tuple[list[str], list[str]]:
        """`when` and `also` as the rule will write them."""
        also = candidate.also
        if candidate.is_set and len(also) > 2 and (glob := self._files.glob_for(also)):
            return [glob], [glob]
        return [self._files.written(trigger, also) for trigger in candidate.when], also

    def _as_coupling(self, candidate: Candidate) -> Coupling:
        when, also = map(Members, self._sides(candidate))
        files = Members(candidate.also)
        if also != files:
            return Coupling(files, files, edited=True, globbed=also)
        return Coupling(when, also, candidate.added)

    def _kept_by_people(self, candidates: Iterator[Candidate]) -> Iterator[Candidate]:
        """Leave out what a build keeps, unless history shows a lapse."""
        for candidate in candidates:
            if all(map(self._files.is_generated, candidate.members[:3])):
                continue
            if not any(map(self._files.is_generated, candidate.also)) or self._repair(candidate):
                yield candidate

    def _is_covered(self, candidate: Candidate, rulebook: Rulebook) -> bool:
        """Whether, for each partner, a rule names it along with the trigger or in its layer."""
        members = candidate.members

        def is_said(partner: str) -> bool:
            triggers = [member for member in members if member != partner]
            for rule in rulebook.entries:
                named = [
                    path for path in rule.governs if path not in self._context.snapshot.folders
                ]
                if rule.kind == "rule" and rule.is_specific and Members(named).covers(partner):
                    places = [*rule.governs, self._context.files[rule.path].folder]
                    if Members(filter(None, places)).among(triggers):
                        return True
            return False

        return all(map(is_said, candidate.also))

    def _describe(self, name: str, candidate: Candidate, language: Language) -> SuggestedCoupling:
        record = read_record(self._timeline, candidate.when, candidate.also)
        held = [one.task.commit.id for one in record if not one.left_out]
        when, also = self._sides(candidate)
        rule = draft_rule(self._form(candidate, also), when, also, language)
        repair, incident = self._repair(candidate), None
        if repair and repair.follow_up:
            incident = issue_in(repair.follow_up.commit.message) or repair.follow_up.commit.id[:10]
        unrepaired = next((one for one in record if self._still_shows(candidate, one)), None)
        return SuggestedCoupling(
            id=name,
            when=when,
            also=also,
            added=candidate.added,
            held=len(held),
            of=len(record),
            commits=held,
            rule=rule,
            incident=incident,
            repair=self._omission(candidate, repair, repair.follow_up) if repair else None,
            unrepaired=self._omission(candidate, unrepaired, None) if unrepaired else None,
            command=rule_command(rule, when, also, candidate.added, incident or "REF"),
        )

    def _form(self, candidate: Candidate, also: list[str]) -> Form:
        if candidate.added:
            members = candidate.members
            return "listed" if all(self._files.lists(p, members) for p in also) else "added"
        if not candidate.is_set:
            return "edit"
        if len({(paths.extension(p), self._context.snapshot.read(p)) for p in candidate.also}) == 1:
            return "copies"
        return "set" if also == candidate.also else "glob"

    def _still_shows(self, candidate: Candidate, occasion: Occasion) -> bool:
        """Whether the file left out is unchanged since, or is a list that lacks the new file."""
        if not occasion.left_out:
            return False
        partner, members = occasion.left_out[0], candidate.members
        if not candidate.added:
            return self._timeline.next_change(partner, occasion.task) is None
        new = self._cause(candidate, occasion)
        return self._files.lists(partner, members) and self._files.omits(partner, new, members)

    def _omission(self, candidate: Candidate, occasion: Occasion, repair: Task | None) -> Omission:
        cause = self._cause(candidate, occasion)
        return Omission(
            _note(occasion.task), cause, occasion.left_out[0], _note(repair) if repair else None
        )

    def _cause(self, candidate: Candidate, occasion: Occasion) -> str:
        changed = occasion.task.added if candidate.added else occasion.task.files
        return min(set(changed).intersection(candidate.members))

    def _repair(self, candidate: Candidate) -> Occasion | None:
        return find_repair(self._timeline, self._edits, candidate)

    def _language(self) -> Language:
        """The context's language or, with no context yet, that of the README and commits."""
        if any(file.is_root and file.rules for file in self._context.files.values()):
            return language_of(None, self._context)
        roots = [file.text for file in self._context.files.values() if file.is_root]
        titles = [task.commit.title for task in self._timeline.tasks[:100]]
        return detect_language(
            "\n".join([*roots, self._context.snapshot.text("README.md"), *titles])
        )


def _note(task: Task) -> CommitNote:
    return CommitNote(task.commit.id, task.commit.date, mask_secrets(task.commit.title[:200]))
