"""The thread as it stood when someone wrote `resolve`: what was approved is what runs."""

from msgspec import Struct
from msgspec.structs import replace

from icm.trackers.human import clean_text
from icm.trackers.thread import Comment, Thread, moment
from triage.github.payload import IssueComment, IssuePayload
from triage.state import Judgement, opening_of


class Approval(Struct, frozen=True):
    """A `resolve`, and the issue as the command's event carried it."""

    command: IssueComment
    seen: IssuePayload
    is_edit: bool  # an older comment was edited into the command

    @property
    def time(self) -> str:
        command = self.command
        return (None if self.is_edit else command.created_at) or command.updated_at or ""

    def narrow(self, live: Thread) -> Thread:
        """The thread without the command and the comments that came after it."""

        def is_earlier(comment: Comment) -> bool:
            # Editing an old comment into the command approves what was written in between.
            is_between = self.is_edit and moment(comment.created_at) < moment(self.time)
            return int(comment.id) < self.command.id or is_between

        kept = (c for c in live.comments if c.id != str(self.command.id) and is_earlier(c))
        return replace(live, comments=tuple(kept))

    def is_void(self, live: Thread, approved: list[Comment], outdated: Judgement | None) -> bool:
        """Whether the opening or one of these comments was rewritten after the command.

        Times are whole seconds, and an event is put together a moment after its comment. So a
        close call counts as an edit if triage has read other words than these: `outdated` is the
        last triage, if it was of anything but the approved thread.
        """
        edits = [moment(c.updated_at) for c in approved if c.updated_at > c.created_at]
        is_close_call = outdated is not None and (
            moment(self.time) in edits
            or (self.precedes(self.seen.updated_at) and outdated.opening != opening_of(live))
        )
        return (
            live.title != self.seen.title
            or clean_text(live.body) != clean_text(self.seen.body or "")
            or any(edit > moment(self.time) for edit in edits)
            or is_close_call
        )

    def precedes(self, time: str | None) -> bool:
        """Whether the command was given before `time`."""
        return bool(time) and moment(time) > moment(self.time)


def is_withdrawn(command: IssueComment, live: Thread) -> bool:
    """Whether the command has since been deleted, hidden or rewritten."""
    return not any(
        now.body.strip() == (command.body or "").strip() and not now.is_minimized
        for now in live.comments
        if now.id == str(command.id)
    )
