"""The commit that brought a rule in, found through rewraps, light rewordings and moves.

Rules are compared as bare words, so line breaks, bullets and emphasis make no difference. All the
rules are traced together: git is run a few times for each commit that moved any, not for each rule.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache

from msgspec import Struct
from msgspec.structs import replace

from icm.cache import digest
from icm.context.names import layer_of
from icm.lint.changes.rewording import likeness
from icm.repository import paths
from icm.repository.clone import Past
from icm.repository.history.log import read_commits
from icm.repository.memo import Memo
from icm.repository.snapshot import MOST_FILE_BYTES, Snapshot
from icm.text.language import fold
from icm.text.refs import issue_in

Key = tuple[str, str]
"""A file's path and the text of one of its rules."""

_MOST_MOVES = 8
_MOST_NEIGHBOURS = 10
_OPENING_WORDS = 30
_MOST_PASSAGES_OF_A_FIX = 12
# Loose, so that a fix which only rewords a rule is not taken for its cause.
_LEAST_LIKENESS = 0.5
_PATHS_PER_CALL = 200
_PROSE = {"md", "mdc", "markdown", "txt", ""}

_PASSAGE_BREAK = re.compile(r"\n(?:[ \t]*(?=\n)|[ \t>]*(?:[-*+]|\d{1,9}[.)]|#{1,6})[ \t])")
_CODE_BLOCK = re.compile(r"(?ms)^[ \t>]*(```|~~~)[^`\n]*$.*?^[ \t>]*\1")
_ASIDE = re.compile(r"<!--[^<>]*-->|\((?:incidente?|decision|decisao):[^()]*\)|(?<=\])\([^()]*\)")


class Origin(Struct, frozen=True):
    """The commit that first wrote a rule."""

    commit: str
    author: str
    date: str
    subject: str
    issue: str
    """The issue, pull request or card that the commit's message names; "" if it names none."""
    path: str = ""
    """The file that the rule was first written in."""
    in_bulk: bool = False
    """The commit wrote much else in that file, so it tells nothing about this one rule."""

    @property
    def likely_incident(self) -> str:
        return "" if self.in_bulk else self.issue


def find_origins(snapshot: Snapshot, rules: Iterable[Key]) -> dict[Key, Origin]:
    """Each rule's origin, unless it is not committed or this clone lacks its beginning."""
    if not (past := snapshot.past):
        return {}
    table = Memo(snapshot.cache, "origins", list[Origin])
    rows = {rule: digest(past.head, past.state, *rule) for rule in rules}
    known = {rule: table.get(row) for rule, row in rows.items()}
    if unknown := [rule for rule, origin in known.items() if origin is None]:
        tracer = _Tracer(past)
        traced = tracer.trace(unknown)
        for rule in unknown:
            known[rule] = table.put(rows[rule], [traced[rule]] if rule in traced else [])
        if tracer.saw_everything:  # otherwise a fetch could change the answers
            table.save()
    return {rule: origin[0] for rule, origin in known.items() if origin}


@lru_cache(maxsize=20_000)  # most passages recur in every version of their file
def _words(text: str) -> str:
    """A text's bare words, padded with spaces so that `in` matches whole words."""
    bare = re.sub("['’]", "", _ASIDE.sub(" ", fold(text)))
    return " " + " ".join(re.findall(r"[^\W_]+", bare)) + " "


def _opening(words: str) -> str:
    """A rule's first words, so that a detail added at its end does not make it a new rule."""
    return f" {' '.join(words.split(maxsplit=_OPENING_WORDS)[:_OPENING_WORDS])} "


class _Version:
    """One state of a file."""

    def __init__(self, content: bytes) -> None:
        self._text = content[:MOST_FILE_BYTES].decode("utf-8-sig", "replace").replace("\r", "")

    @cached_property
    def passages(self) -> list[str]:
        prose = _CODE_BLOCK.sub("", self._text)  # a rule's text leaves out the code inside it
        return [_words(passage) for passage in _PASSAGE_BREAK.split(prose) if passage.strip()]

    @cached_property
    def words(self) -> str:
        return " " + "".join(passage.lstrip() for passage in self.passages)


class _Edit(Struct):
    """What one commit did to one file. `before` and `after` are blob ids."""

    origin: Origin
    before: str
    after: str


class _Lead(Struct):
    """Where to look next for a rule, and how it was worded there."""

    rule: Key
    path: str
    words: str
    start: str
    """The newest commit to look at."""


class _Tracer:
    def __init__(self, past: Past) -> None:
        self._git, self._head, self._is_shallow = past.git, past.head, past.is_shallow
        self._versions: dict[str, _Version | None] = {}
        self._lost_passages: dict[tuple[str, str], list[str]] = {}
        self._cut_off: set[str] = set()
        self.saw_everything = True

    def trace(self, rules: list[Key]) -> dict[Key, Origin]:
        self._load(f"{self._head}:./{path}" for path, _ in rules)
        leads = [_Lead(rule, rule[0], _opening(_words(rule[1])), self._head) for rule in rules]
        leads = [
            lead
            for lead in leads
            if lead.words.strip() and self._holds(f"{self._head}:./{lead.path}", lead.words)
        ]
        if leads and self._is_shallow:
            self._cut_off = set(
                (self._git.ask("rev-list", "--max-parents=0", self._head) or "").split()
            )
            self.saw_everything = False
        found: dict[Key, Origin] = {}
        for _ in range(_MOST_MOVES):
            arrivals = [
                arrival
                for start in {lead.start for lead in leads}
                for arrival in self._arrivals(start, [one for one in leads if one.start == start])
            ]
            neighbours = self._prose_changes({change.origin.commit for _, change in arrivals})
            leads = []
            for lead, change in arrivals:
                if earlier := self._moved_from(lead, neighbours.get(change.origin.commit, [])):
                    leads.append(earlier)
                elif change.origin.commit not in self._cut_off:
                    gained = self._lost(change.after, change.before)
                    in_bulk = len(gained) > _MOST_PASSAGES_OF_A_FIX
                    found[lead.rule] = replace(change.origin, in_bulk=in_bulk)
        return found

    def _arrivals(self, start: str, leads: list[_Lead]) -> Iterator[tuple[_Lead, _Edit]]:
        """For each lead, the change that put the rule in its file."""
        histories: dict[str, list[_Edit]] = {}
        options = ("--full-history", "--date-order", "--remove-empty", start, "--")
        for change in self._log(options, {lead.path for lead in leads}):
            histories.setdefault(change.origin.path, []).append(change)
        self._load(
            b for changes in histories.values() for c in changes for b in (c.before, c.after)
        )
        for lead in leads:
            for change in histories.get(lead.path, []):
                if not (self._versions[change.before] and self._versions[change.after]):
                    self.saw_everything = False
                    break
                if self._holds(change.before, lead.words):
                    continue
                if self._holds(change.after, lead.words):
                    if not (older := self._older_wording(lead.words, change)):
                        yield lead, change
                        break
                    lead.words = older

    def _prose_changes(self, commits: set[str]) -> dict[str, list[_Edit]]:
        """For each commit, the files that could have given up a rule."""
        found: dict[str, list[_Edit]] = {}
        for change in self._log(("--no-walk", "--diff-filter=DMT"), commits):
            if paths.extension(change.origin.path) in _PROSE:
                found.setdefault(change.origin.commit, []).append(change)
        for changes in found.values():
            if len(changes) > _MOST_NEIGHBOURS:
                changes[:] = [change for change in changes if layer_of(change.origin.path)]
        self._load(b for changes in found.values() for c in changes for b in (c.before, c.after))
        return found

    def _moved_from(self, lead: _Lead, changes: list[_Edit]) -> _Lead | None:
        for change in changes:
            if change.origin.path == lead.path:
                continue
            if not (self._versions[change.before] and self._versions[change.after]):
                self.saw_everything = False
                continue
            unchanged = self._holds(change.before, lead.words)
            words = lead.words if unchanged else self._older_wording(lead.words, change)
            if words:
                return _Lead(lead.rule, change.origin.path, words, f"{change.origin.commit}^")
        return None

    def _older_wording(self, words: str, change: _Edit) -> str | None:
        """The passage that the change removed and that said the same."""
        lost = self._lost(change.before, change.after)
        closest = max(lost, key=lambda passage: (likeness(words, passage), passage), default="")
        return closest if likeness(words, closest) >= _LEAST_LIKENESS else None

    def _lost(self, old: str, new: str) -> list[str]:
        """The passages of one version that another lacks."""
        if (old, new) not in self._lost_passages:
            before, after = self._versions[old], self._versions[new]
            assert before and after
            lost = set(before.passages) - set(after.passages)
            self._lost_passages[old, new] = list(map(_opening, lost))
        return self._lost_passages[old, new]

    def _holds(self, blob: str, words: str) -> bool:
        version = self._versions[blob]
        return version is not None and words in version.words

    def _load(self, blobs: Iterable[str]) -> None:
        wanted = set(blobs) - self._versions.keys()
        absent = {blob for blob in wanted if not blob.strip("0")}  # git's id for "no file"
        self._versions |= dict.fromkeys(absent, _Version(b""))
        names = sorted(wanted - absent)
        for name, content in zip(names, self._git.blobs(names), strict=True):
            self._versions[name] = None if content is None else _Version(content)

    def _log(self, options: tuple[str, ...], subjects: set[str]) -> Iterator[_Edit]:
        """The file changes for some paths or commits, newest first, read in batches."""
        ordered = sorted(subjects)
        for start in range(0, len(ordered), _PATHS_PER_CALL):
            batch = ordered[start : start + _PATHS_PER_CALL]
            commits, is_whole = read_commits(self._git, "--no-merges", *options, *batch)
            self.saw_everything &= is_whole
            for commit in commits:
                issue = issue_in(commit.message)
                for file in commit.changes:
                    origin = Origin(
                        commit.id, commit.author, commit.date, commit.subject, issue, file.path
                    )
                    yield _Edit(origin, file.old_blob, file.new_blob)
