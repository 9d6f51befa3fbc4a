"""What an agent is sent back for when it tries to stop."""

import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from icm.cache import digest
from icm.hooks.conversation import Conversation
from icm.hooks.turn import Turn, Uncommitted
from icm.hooks.wording import key_of, listed, rule_in_words
from icm.repository.git import Git, native
from icm.repository.history.changes import changed_files
from icm.repository.open import commit_tree, work_tree
from icm.repository.snapshot import Snapshot
from icm.rules.delta import DiffDelta
from icm.rules.judge import forbidden_paths, forbidden_text, judge, missing_partners
from icm.rules.rulebook import Rulebook
from icm.rules.waivers import read_waivers

if TYPE_CHECKING:
    from icm.repository.history.log import Commit

_MOST_FILES_TRACED = 100
_REFERENCES = "references that a turn broke"
# A line of the reflog for which no commit was made.
_MOVED = r"^\w+ (?:checkout:|reset:|[^:]*\((?:start|finish)\)|(?:merge|pull).*: Fast-forward)"


class Fault(NamedTuple):
    """One thing to send the agent back for."""

    key: str
    text: str
    rule: str = ""
    """The text of the rule that it breaks. A broken reference has none."""


class Work:
    """What one conversation changed in one work tree, in one turn."""

    def __init__(self, turn: Turn, conversation: Conversation) -> None:
        self.turn, self.git = turn, Git(turn.root)
        uncommitted = Uncommitted(self.git, turn.head)
        self.old_blobs = uncommitted.old_blobs()
        """All that differs from the turn's commit, whoever changed it."""
        self.commits = self._own_commits() if uncommitted.head != turn.head else []
        self.committed = {p for c in self.commits if len(c.parents) < 2 for p in c.paths}
        tips = {uncommitted.head, *uncommitted.being_merged}
        tips.update(parent for commit in self.commits for parent in commit.parents)
        tips -= {turn.head, *(commit.id for commit in self.commits)}
        versions = turn.old_versions(self.old_blobs)
        written = versions.keys() - conversation.edited_by_others(turn.root, turn.began)
        if uncommitted.head != turn.head:
            written &= self.committed | Uncommitted(self.git).old_blobs().keys()
        written |= versions.keys() & conversation.edited(turn.root, turn.edits_since)
        self.old_versions = {path: versions[path] for path in written}
        self.brought: list[str] = []
        """The commits that a merge, a pull or a checkout brought in, or that were copied."""
        self.leave_out(sorted(filter(None, tips)))

    def leave_out(self, commits: list[str]) -> None:
        """Take these commits as brought in. A file that is as one of them has it is not judged."""
        self.brought += commits
        for commit in commits if self.old_versions else ():
            differing = Uncommitted(self.git, commit).old_blobs()
            self.old_versions = {p: old for p, old in self.old_versions.items() if p in differing}

    def copied_commits(self) -> list[str]:
        """The older commits of other branches that a squash merge or a cherry-pick took.

        git keeps no link to them. They are known by a file's exact content, or by their message.
        """
        from icm.repository.history.log import read_commits

        if not self.turn.head:
            return []
        staged = changed_files(self.git, "diff-index", "--cached", self.turn.head)
        if not (staged or self.commits):  # a copy is one or the other, and branches may be many
            return []
        span = ("--branches", "--remotes", f"^{self.turn.head}")
        earlier = f"--until=@{int(self.turn.began) - 1}"
        files = map(native, sorted(self.old_versions)[:_MOST_FILES_TRACED])
        others, _ = read_commits(self.git, "--no-merges", earlier, *span, "--", *files)
        changes = [*staged, *(change for commit in self.commits for change in commit.changes)]
        contents = {(change.path, change.new_blob) for change in changes if change.status != "D"}
        signed = {(commit.author, commit.date, commit.subject) for commit in self.commits}
        copied = [
            other.id
            for other in others
            if (other.author, other.date, other.subject) in signed
            or any((change.path, change.new_blob) in contents for change in other.changes)
        ]
        latest = self.git.ask("merge-base", "--independent", *copied) if copied else ""
        return (latest or "").split()

    def joined_by_a_merge(self) -> set[str]:
        """The files that both sides had changed. They differ from both, through no edit."""
        joined = set[str]()
        for commit in self.brought if self.turn.head else ():
            theirs = self._changed(f"{self.turn.head}...{commit}")
            joined |= theirs & self._changed(f"{commit}...{self.turn.head}")
        return joined - self.committed

    def _changed(self, span: str) -> set[str]:
        names = self.git.ask("diff", "--name-only", "--no-renames", "--relative", "-z", span, "--")
        return set((names or "").split("\0"))

    def _own_commits(self) -> list["Commit"]:
        """The commits that were made here during the turn. The reflog tells pulled ones apart."""
        from icm.repository.history.log import read_commits

        span = f"{self.turn.head}..HEAD" if self.turn.head else "HEAD"
        since = f"--since=@{int(self.turn.began)}"
        commits, _ = read_commits(self.git, since, span, "--")
        reflog = self.git.ask("log", "-g", "--format=%H %gs", since, "HEAD", "--") or ""
        made = {line.split()[0] for line in reflog.splitlines() if not re.search(_MOVED, line)}
        return [commit for commit in commits if commit.id in made or not reflog]


def left_undone(work: Work, rulebook: Rulebook) -> list[Fault]:
    """The rules and the references that the turn broke."""
    faults = _faults(work, rulebook)
    if faults and (copied := work.copied_commits()):  # only a fault is worth this search
        work.leave_out(copied)
        return _faults(work, rulebook)
    return faults


def _faults(work: Work, rulebook: Rulebook) -> list[Fault]:
    now = work_tree(work.turn.root)
    then = now.rewound(work.old_versions, work.turn.head)
    rules = _broken_rules(work, rulebook.since(work.turn.rulebook), now, then)
    return [*rules, *(Fault(key, text) for key, text in _broken_references(now, then))]


def _broken_rules(work: Work, rulebook: Rulebook, now: Snapshot, then: Snapshot) -> Iterator[Fault]:
    """The breaches of the turn that the commit would have too.

    The commit will also hold what was changed before the prompt, and nothing that was undone.
    """
    if not (rulebook.entries or rulebook.earlier):
        return
    waivers = read_waivers("\n".join(commit.message for commit in work.commits))
    sides = [then, *(commit_tree(work.git, commit) for commit in work.brought)]
    own = judge(rulebook, DiffDelta(now.diff_from(sides)), waivers)
    if not own:
        return
    committed = now.rewound(work.old_blobs, work.turn.head)
    whole = judge(rulebook, DiffDelta(now.diff_from([committed])), waivers)
    gaps = {gap.coupling: gap for gap in missing_partners(whole)}
    joined = work.joined_by_a_merge()
    for rule, coupling, touched, _ in missing_partners(own):
        gap = gaps.get(coupling)
        touched = sorted({*touched} & {*gap.touched} - joined) if gap else []
        if gap and touched:
            key = f"left {key_of(rule)} {coupling}"
            fault = f"You changed {listed(touched)} but not {listed(gap.missing)}."
            yield Fault(key, f"{fault} Rule: {rule_in_words(rule)}", rule.text)
    bans, quoted = {found.ban for found in forbidden_text(whole)}, cache(rule_in_words)
    for rule, ban, match in forbidden_text(own):
        if ban in bans:
            who = "you or the user" if work.turn.lacks_copy_of(match.path) else "you"
            fault = f"{match.path}:{match.line}: {who} added {ban.in_words}"
            # Another line in the same file is news, so the key holds the line's text.
            key = f"wrote {key_of(rule)} {match.path}:{match.line} {digest(match.excerpt)}"
            yield Fault(key, f"{fault}, against this rule: {quoted(rule)}", rule.text)
    barred = {found.path for found in forbidden_paths(whole)} - joined
    for rule, path_ban, path in forbidden_paths(own):
        if path in barred:
            fault = f"You wrote `{path}`, which {path_ban.in_words}. Rule: {quoted(rule)}"
            yield Fault(f"wrote {key_of(rule)} {path}", fault, rule.text)


def _broken_references(now: Snapshot, then: Snapshot) -> list[tuple[str, str]]:
    from icm.repository.replay import answers

    def change() -> Snapshot:
        after = now.view()
        after.parents = [then.view()]
        return after

    faults: list[tuple[str, str]] | None = answers.recall(change(), _REFERENCES)
    if faults is None:
        from icm.hooks.references import broken_references

        faults = broken_references(after := change())
        answers.remember(after, _REFERENCES, faults)
    return faults
