"""The bot's comments as a record of what each event has led to, so that a replay repeats none."""

import logging
from typing import Any

from icm.trackers.http import HttpError
from icm.trackers.markers import Marker
from icm.trackers.sealed import seal
from icm.trackers.thread import Comment, Thread
from triage.github.forge import Forge
from triage.ledger import Ledger
from triage.state import CommentRecord

log = logging.getLogger(__name__)


class Journal:
    """The writer of one event's comments. It passes each comment, old or new, to the ledger."""

    def __init__(self, forge: Forge, number: int, live: Thread, cause: str, ledger: Ledger) -> None:
        self._forge = forge
        self._number = number
        self._is_locked = live.is_locked
        self._cause = cause
        self._ledger = ledger
        self._records: dict[str, CommentRecord] = {}
        for comment in live.comments:
            if forge.people.is_icm(comment.author):
                self._take_in(comment)

    def find(self, step: str) -> CommentRecord | None:
        """The record of the comment that this event has posted for `step`, if any."""
        return self._records.get(step)

    def has(self, *steps: str) -> bool:
        return any(step in self._records for step in steps)

    def post_once(self, marker: Marker, step: str, text: str, **state: Any) -> None:
        if not self.has(step):
            self.post(marker, step, text, **state)

    def post(self, marker: Marker, step: str, text: str, **state: Any) -> None:
        body = seal(marker, CommentRecord(self._number, self._cause, step, **state), text)
        try:
            comment = self._forge.comment(self._number, body)
        except HttpError as error:
            # A locked thread takes labels but no comment. No task may start without its record.
            is_locked = self._is_locked or "locked" in error.message
            if error.status != 403 or not is_locked or step in ("recorded", "started"):
                raise
            log.warning("#%s is locked, so the %s comment is not posted", self._number, step)
            comment = Comment(body=body)
        self._take_in(comment)

    def _take_in(self, comment: Comment) -> None:
        if (record := self._ledger.add(comment)) and record.cause == self._cause:
            self._records[record.step] = record
