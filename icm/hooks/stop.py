"""What an agent is sent back for when it tries to stop."""

from collections.abc import Iterator
from functools import cache

from icm.cache import digest
from icm.hooks.briefing import Remark
from icm.hooks.conversation import Conversation
from icm.hooks.turn import Turn, Uncommitted
from icm.hooks.wording import key_of, listed, rule_in_words
from icm.repository.git import Git
from icm.repository.open import work_tree
from icm.repository.snapshot import Snapshot
from icm.rules.delta import DiffDelta
from icm.rules.judge import forbidden_text, judge, missing_partners
from icm.rules.rulebook import Rulebook
from icm.rules.waivers import read_waivers

_REFERENCES = "references that a turn broke"


class Work:
    """What one conversation changed in one turn."""

    def __init__(self, git: Git, turn: Turn, conversation: Conversation) -> None:
        self.turn = turn
        uncommitted = Uncommitted(git, turn.head)
        self.old_blobs = uncommitted.old_blobs()
        """All that differs from the turn's commit, whoever changed it."""
        self.messages = ""
        """The messages of the commits that were made during the turn."""
        versions = turn.old_versions(self.old_blobs)
        written = versions.keys() - conversation.edited_by_others(turn.began)
        if uncommitted.head != turn.head:  # what a pull or a checkout brought is not its work
            written &= self._committed(git) | Uncommitted(git).old_blobs().keys()
        written |= versions.keys() & conversation.edited
        self.old_versions = {path: versions[path] for path in written}

    def _committed(self, git: Git) -> set[str]:
        from icm.repository.history.log import read_commits

        span = f"{self.turn.head}..HEAD" if self.turn.head else "HEAD"
        commits, _ = read_commits(
            git, "--no-merges", f"--since=@{int(self.turn.began)}", span, "--"
        )
        self.messages = "\n".join(commit.message for commit in commits)
        return {path for commit in commits for path in commit.paths}


def left_undone(work: Work, rulebook: Rulebook) -> list[Remark]:
    """The rules and the references that the turn broke."""
    now = work_tree(work.turn.root)
    then = now.rewound(work.old_versions, work.turn.head)
    rules = _broken_rules(work, rulebook.since(work.turn.rulebook), now, then)
    return [*rules, *map(Remark._make, _broken_references(now, then))]


def _broken_rules(
    work: Work, rulebook: Rulebook, now: Snapshot, then: Snapshot
) -> Iterator[Remark]:
    """The breaches of the turn that the commit would have too.

    The commit will also hold what was changed before the prompt, and nothing that was undone.
    """
    waivers = read_waivers(work.messages)
    has_rules = rulebook.entries or rulebook.earlier
    own = judge(rulebook, DiffDelta(now.diff_from([then])), waivers) if has_rules else []
    if not own:
        return
    committed = now.rewound(work.old_blobs, work.turn.head)
    whole = judge(rulebook, DiffDelta(now.diff_from([committed])), waivers)
    gaps = {gap.coupling: gap for gap in missing_partners(whole)}
    for rule, coupling, touched, _ in missing_partners(own):
        gap = gaps.get(coupling)
        if gap and (touched := sorted({*touched} & {*gap.touched})):
            fault = f"You changed {listed(touched)} but not {listed(gap.missing)}."
            yield Remark(f"left {key_of(rule)}", f"{fault} Rule: {rule_in_words(rule)}")
    bans, quoted = {found.ban for found in forbidden_text(whole)}, cache(rule_in_words)
    for rule, ban, match in forbidden_text(own):
        if ban in bans:
            fault = f"{match.path}:{match.line}: you added {ban.in_words}"
            # Another line in a later turn is news, so the key holds the line's text.
            key = f"wrote {key_of(rule)} {match.path}:{match.line} {digest(match.excerpt)}"
            yield Remark(key, f"{fault}, against this rule: {quoted(rule)}")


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
