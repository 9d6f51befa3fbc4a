"""What an agent is sent back for when it tries to stop."""

from __future__ import annotations

from icm.hooks.briefing import Briefing
from icm.hooks.conversation import Conversation
from icm.hooks.turn import Turn, Uncommitted
from icm.repository.git import Git
from icm.repository.globs import covers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from icm.repository.snapshot import Snapshot

_REFERENCES = "references that a turn broke"


class Work:
    """What one conversation changed in one turn."""

    def __init__(self, git: Git, turn: Turn, conversation: Conversation) -> None:
        self.turn = turn
        uncommitted = Uncommitted(git, turn.head)
        self.old_blobs = uncommitted.old_blobs()
        """All that differs from the turn's commit, whoever changed it."""
        self.messages = ""
        """Those of the commits that were made during the turn."""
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


def left_undone(work: Work, now: Snapshot, briefing: Briefing) -> list[tuple[str, str]]:
    """Each fault's key and words."""
    then = now.rewound(work.old_versions, work.turn.head)
    faults = _broken_references(now, then)
    watched = [when for _, when, *_ in briefing.couplings] + [where for where, _ in briefing.bans]
    is_watched = any(covers(members, path) for members in watched for path in work.old_versions)
    if is_watched or work.turn.rulebooks != briefing.rulebooks:
        from icm.hooks.leftovers import broken_rules

        rulebooks = [briefing.rulebooks, work.turn.rulebooks]
        committed = now.rewound(work.old_blobs, work.turn.head)
        faults = broken_rules(now, then, committed, rulebooks, work.messages) + faults
    return faults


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
