"""The trial of any number of rules, in one pass over the history."""

import re
from collections.abc import Collection, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor

from icm.context.model import Context
from icm.context.names import layer_of
from icm.context.tokens import count_each
from icm.repository import paths
from icm.repository.git import Git
from icm.repository.globs import cached_glob, fixed_folder, is_glob
from icm.repository.history.log import Commit, read_commits
from icm.repository.members import Members
from icm.repository.snapshot import Snapshot
from icm.rules.audit.former import former_name, with_former_names
from icm.rules.audit.incident import catches, find_fixes
from icm.rules.audit.model import COMMITS_TRIED, Audit, Line, Status, Stop, Trial, Written
from icm.rules.audit.past import Verdict, replay
from icm.rules.delta import Contents, Delta, whole_files
from icm.rules.expiry import is_past
from icm.rules.judge import Breach, ForbiddenText, MissingPartners, forbidden_paths, judge
from icm.rules.matching import MOST_AROUND, Match
from icm.rules.read import enforced_rules
from icm.rules.refusals import read_refusals
from icm.rules.rulebook import Coupling, Governing, Rulebook
from icm.rules.wording import demands_of
from icm.text.secrets import mask_secrets

_FEWEST_NOISY_STOPS = 4
_LONGEST_SECRET = 8000


def try_rules(
    context: Context,
    rules: list[Governing],
    commits: int = COMMITS_TRIED,
    *,
    written: Mapping[Governing, Written] = {},
    closed: Collection[str] = (),
) -> Audit:
    """`written` dates the rules, and `closed` holds the issues that are known to be closed."""
    snapshot = context.snapshot
    acting = [rule for rule in rules if rule.is_judged]
    rulebook = enforced_rules(context)._replace(entries=acting)
    past = _Past(snapshot.git, snapshot.head, commits)
    widened = {_place(rule): with_former_names(rule, past.names_of) for rule in acting}
    in_the_past = rulebook._replace(entries=list(widened.values()))
    with ThreadPoolExecutor() as pool:
        searching = pool.submit(past.fixes, acting)  # git reads all messages on another core
        stops = past.stops(in_the_past)
        matches = _matches_today(context, rulebook)
        caught = past.catches(in_the_past, searching.result())
    sources = [context.files[r.path].document.excerpt(r.line, r.end_line) for r in rules]
    refusals = read_refusals(snapshot.folder, [rule.text for rule in rules])
    trials = []
    for rule, tokens, refused in zip(rules, count_each(sources), refusals, strict=True):
        stopped = stops.get(_place(rule), [])
        # A file that is loaded on request has no paths, but may serve any task in its folder.
        governed = widened.get(_place(rule), rule).governs or [context.files[rule.path].folder]
        touched = past.touching(governed)
        if stopped and rule in written:
            later = past.after(written[rule].id)
            for stop in stopped:
                stop.since_written = stop.id in later
        trial = Trial(
            path=rule.path,
            line=rule.line,
            text=rule.text,
            incidents=list(rule.incidents),
            decisions=list(rule.decisions),
            governs=[member or "." for member in rule.governs],
            demands=list(demands_of(rule)),
            is_judged=rule.is_judged,
            until=rule.until or None,
            tokens=tokens,
            written=written.get(rule),
            touched=len(touched.union(stop.id for stop in stopped)),
            matches=matches.get(_place(rule), []),
            stopped=stopped,
            catches_incident=caught.get(_place(rule)),
            refusals=refused,
            status="kept",
        )
        trial.status = _status(rule, trial, closed)
        trials.append(trial)
    return Audit(len(past.commits), trials, past.notes)


def stops_of(
    context: Context, git: Git, couplings: list[Coupling], commits: list[Commit]
) -> list[set[str]]:
    """The commits that each coupling would have stopped, though no rule has it yet."""
    unwritten = Governing("rule", "", 0, 0, 0, "", (), (), Members(), True, False)
    rules = [unwritten._replace(line=at, couplings=(one,)) for at, one in enumerate(couplings)]
    stops: list[set[str]] = [set() for _ in rules]
    for verdict in replay(git, enforced_rules(context)._replace(entries=rules), commits):
        for breach in verdict.breaches:
            stops[breach.rule.line].add(verdict.commit.id)
    return stops


def is_noisy(stopped: int, touched: int) -> bool:
    return stopped >= _FEWEST_NOISY_STOPS and stopped * 4 >= touched


def _status(rule: Governing, trial: Trial, closed: Collection[str]) -> Status:
    if rule.until in closed or is_past(rule.until):
        return "expired"
    if not trial.touched:
        return "idle"
    if not rule.is_judged:
        return "hook-only" if rule.is_hooked else "prose"
    if is_noisy(len(trial.stopped), trial.touched):
        return "noisy"
    is_broken = any(stop.since_written and not stop.waived for stop in trial.stopped)
    return "broken" if is_broken else "kept"


Place = tuple[str, int, int]


def _place(rule: Governing) -> Place:
    """A rule's identity, which outlasts a change in the files that its globs match."""
    return rule.path, rule.line, rule.column


def _by_rule(breaches: Iterable[Breach]) -> dict[Place, list[Breach]]:
    grouped: dict[Place, list[Breach]] = {}
    for breach in breaches:
        grouped.setdefault(_place(breach.rule), []).append(breach)
    return grouped


class _Past:
    """The latest commits along first parents, and what keeps them from telling the whole story."""

    def __init__(self, git: Git | None, head: str | None, most: int) -> None:
        self._git, self._head = git, head or ""
        self.commits: list[Commit] = []
        self.notes: list[str] = []
        if not (git and head):
            self.notes.append("there is no git history here, so every rule looks idle")
        else:
            self.commits, is_whole = read_commits(git, "--first-parent", f"-{most}", head, "--")
            if not is_whole:
                self.notes.append("this partial clone lacks older commits; clone without --filter")
            elif not self.commits[-1].parents and _is_shallow(git):
                self.notes.append("this clone is shallow; `git fetch --unshallow` shows more")
        self._commits_of: dict[str, set[str]] = {}
        """For each changed file, and each folder above it, the commits that changed it."""
        self._files: set[str] = set()
        self._former: dict[str, str] = {}
        for commit in self.commits:
            for path in commit.paths if commit.parents else ():
                self._files.add(path)
                # Writing a rule into a folder is no work in that folder.
                layer = layer_of(path)
                served = paths.ancestors(layer.folder) if layer else ()
                for place in set(paths.ancestors(path)).difference(served):
                    self._commits_of.setdefault(place, set()).add(commit.id)

    def names_of(self, member: str) -> list[str]:
        """A file, folder or glob, and what it was called before each rename."""
        place = fixed_folder(member) if is_glob(member) else member
        names = [place]
        while (former := self._former_name(names[-1])) and former not in names:
            names.append(former)
        return [name + member.removeprefix(place) for name in names]

    def _former_name(self, place: str) -> str:
        touched = self._commits_of.get(place)
        if self._git and place and touched and place not in self._former:
            first = next(each for each in reversed(self.commits) if each.id in touched)
            self._former[place] = former_name(self._git, first, place, self._head)
        return self._former.get(place, "")

    def touching(self, members: Iterable[str]) -> set[str]:
        """The commits that changed any of those files, folders and globs."""
        touched: set[str] = set()
        for member in members:
            if is_glob(member) and member not in self._commits_of:
                matched = filter(cached_glob(member).covers, self._files)
                self._commits_of[member] = {c for path in matched for c in self._commits_of[path]}
            touched |= self._commits_of.get(member, set())
        return touched

    def after(self, commit: str) -> set[str]:
        """The commits that were made on top of one, and not the merge that brought it in."""
        assert self._git
        span = f"{commit}..{self._head}"
        descendants = {commit, *(self._git.ask("rev-list", "--ancestry-path", span) or "").split()}
        return {each.id for each in self.commits if not descendants.isdisjoint(each.parents[:1])}

    def stops(self, rulebook: Rulebook) -> dict[Place, list[Stop]]:
        found: dict[Place, list[Stop]] = {}
        unread = 0
        for verdict in replay(self._git, rulebook, self.commits) if self._git else ():
            unread += not verdict.is_whole
            unwaived = _by_rule(verdict.unwaived)
            for place, breaches in _by_rule(verdict.breaches).items():
                found.setdefault(place, []).append(_stop(verdict, breaches, place not in unwaived))
        if unread:
            self.notes.append(f"this partial clone lacks files of {unread:,} of the commits")
        return found

    def fixes(self, rules: list[Governing]) -> dict[str, list[Commit]]:
        refs = {ref for rule in rules for ref in rule.incidents}
        return find_fixes(self._git, self._head, refs) if self._git and self.commits else {}

    def catches(
        self, rulebook: Rulebook, fixes: dict[str, list[Commit]]
    ) -> dict[Place, bool | None]:
        found = {}
        for rule in rulebook.entries:
            own = [fix for ref in rule.incidents for fix in fixes.get(ref, ())]
            found[_place(rule)] = catches(self._git, rulebook, rule, own) if self._git else None
        return found


def _is_shallow(git: Git) -> bool:
    return git.ask("rev-parse", "--is-shallow-repository") == "true"


def _stop(verdict: Verdict, breaches: list[Breach], is_waived: bool) -> Stop:
    lines = _lines(breaches)
    gaps = [breach for breach in breaches if isinstance(breach, MissingPartners)]
    files = {line.path for line in lines} | {each.path for each in forbidden_paths(breaches)}
    return Stop(
        id=verdict.commit.id,
        date=verdict.commit.date,
        title=mask_secrets(verdict.commit.title),
        paths=sorted(files.union(*(gap.touched for gap in gaps))),
        lines=lines,
        missing=sorted({member for gap in gaps for member in gap.missing}),
        waived=is_waived,
    )


class _WholeTree(Delta):
    """A change that adds every file as it is today."""

    def __init__(self, snapshot: Snapshot) -> None:
        super().__init__(snapshot.files, snapshot.files, ())
        self._snapshot = snapshot

    def old(self, wanted: Collection[str]) -> Contents:
        return ()

    def new(self, wanted: Collection[str]) -> Contents:
        return whole_files(self._snapshot, wanted)


def _matches_today(context: Context, rulebook: Rulebook) -> dict[Place, list[Line]]:
    bans_only = [rule._replace(couplings=(), barred=()) for rule in rulebook.entries]
    breaches = judge(rulebook._replace(entries=bans_only), _WholeTree(context.snapshot))
    return {place: _lines(own) for place, own in _by_rule(breaches).items()}


def _lines(breaches: list[Breach]) -> list[Line]:
    """One for each line, however many matches it holds."""
    first: dict[tuple[str, int], Match] = {}
    for breach in breaches:
        if isinstance(breach, ForbiddenText):
            first.setdefault((breach.match.path, breach.match.line), breach.match)
    return [_line(first[place]) for place in sorted(first)]


def _line(match: Match) -> Line:
    start = re.split(r"\W", match.before)[-1] if re.match(r"\w", match.text) else ""
    end = re.split(r"\W", match.after)[0] if re.match(r"\w", match.text[-1:]) else ""
    # The line is masked before it is cut, since part of a credential could not be recognised.
    before = match.whole_line[max(match.start - _LONGEST_SECRET, 0) : match.start]
    rest = match.whole_line[match.start : match.start + _LONGEST_SECRET]
    at, masked = len(mask_secrets(before)), mask_secrets(before + rest)
    text = masked[max(at - MOST_AROUND, 0) : at + len(match.text) + MOST_AROUND].strip()
    word = f"{start}{match.text}{end}".strip()
    # Away from its line, a credential could no longer be recognised.
    return Line(
        match.path, match.line, text, word if word in text else "[masked]", bool(start or end)
    )
