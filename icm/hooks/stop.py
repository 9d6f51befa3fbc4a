"""What an agent is sent back for when it tries to stop."""

from __future__ import annotations

from icm.hooks.briefing import Briefing
from icm.hooks.conversation import Conversation
from icm.hooks.turn import Turn
from icm.repository import answers
from icm.repository.globs import covers
from icm.repository.listing import ON_DISK
from icm.repository.snapshot import Snapshot

_REFERENCES = "references that a turn broke"


def left_undone(
    now: Snapshot, turn: Turn, conversation: Conversation, briefing: Briefing
) -> list[tuple[str, str]]:
    """Each fault's key and words."""
    own = conversation.edited
    written = turn.written(now) - (conversation.edited_by_others(turn.began) - own)
    messages = ""
    if written and now.git and now.head and now.head != turn.head:
        committed, messages = _committed_since(now, turn)
        # The others came with a pull or a checkout.
        written = {
            path
            for path in written
            if path in own or path in committed or now.listing.files.get(path) == ON_DISK
        }
    if not written:
        return []
    then = turn.rewind(now, written)
    faults = _broken_references(now, then)
    watched = [when for _, when, *_ in briefing.couplings] + [where for where, _ in briefing.bans]
    is_watched = any(covers(members, path) for members in watched for path in written)
    if is_watched or turn.rulebooks != briefing.rulebooks:
        from icm.hooks.leftovers import broken_rules

        faults = broken_rules(now, then, turn, briefing, messages) + faults
    return faults


def _committed_since(now: Snapshot, turn: Turn) -> tuple[set[str], str]:
    """The files and messages of the commits that were made during the turn."""
    from icm.repository.history.log import read_commits

    assert now.git
    span = f"{turn.head}..{now.head}" if turn.head else str(now.head)
    commits, _ = read_commits(now.git, "--no-merges", f"--since=@{int(turn.began)}", span, "--")
    files = {path for commit in commits for path in commit.paths}
    return files, "\n".join(commit.message for commit in commits)


def _broken_references(now: Snapshot, then: Snapshot) -> list[tuple[str, str]]:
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
