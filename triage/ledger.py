"""The state of an issue or a pull request, as the bot's own comments give it when read in order."""

from datetime import datetime, timedelta

from icm.trackers.markers import Marker, is_icm_comment, marker_of
from icm.trackers.sealed import digest, unseal
from icm.trackers.thread import Comment, moment
from triage.catalogue import Label
from triage.state import CommentRecord, Judgement, Task

TASK_TIMEOUT = timedelta(hours=2)


class Ledger:
    """The state so far. A tampered comment can take an approval away, and never give one."""

    def __init__(self, issue: int) -> None:
        self.judgement: Judgement | None = None  # the last triage
        self.label: Label | None = None  # what icm last meant the label to be
        self.labelled_by = ""  # the event that set `label`; empty if that cannot be trusted
        self.task: Task | None = None  # the open task
        self.started: dict[str, datetime] = {}  # each task ever recorded, by its id
        self.is_invited = False  # the helper was posted since the issue became ready
        self.newest: Marker | None = None  # the kind of icm's last comment
        self.consolidated_at = ""  # when `improve-context` was last accepted
        self.head = ""  # the last commit of a pull request that icm judged or pushed
        self._issue = issue
        self._ended: set[str] = set()

    def add(self, comment: Comment) -> CommentRecord | None:
        """Read a comment by the bot's account, and return its record if that can be trusted."""
        marker = marker_of(comment.body)
        record, is_sealed = unseal(comment.body, CommentRecord)
        is_edited = comment.updated_at > comment.created_at
        if record and is_sealed and record.issue == self._issue and not is_edited:
            self._trust(marker, record, comment)
            return record
        # Other workflows share the account, but an edit may have removed every sign of icm.
        if is_edited or is_icm_comment(comment.body):
            self._distrust(marker, record, comment)
        # A transferred issue has another number, and its ended tasks stay ended.
        if record and is_sealed and record.ended and record.issue != self._issue:
            self._end(record)
        return None

    def judge(self, judgement: Judgement, cause: str) -> None:
        """Record a round of triage, whether or not it posted a comment."""
        self.judgement, self.head = judgement, judgement.head
        self.label, self.labelled_by = judgement.label, cause

    def earned_ready(self, fingerprint: str, *, needs_model: bool) -> bool:
        """Whether this very thread is the one that the last triage, or the model, called ready."""
        last = self.judgement
        if last is None or (needs_model and last.by == "heuristic"):
            return False
        return self.label is Label.READY and last.thread == fingerprint

    def judgement_unless_of(self, fingerprint: str) -> Judgement | None:
        """The last judgement, unless it is of the thread with this fingerprint."""
        return self.judgement if self.judgement and self.judgement.thread != fingerprint else None

    def has_timed_out(self, now: datetime) -> bool:
        return self.task is not None and now - self.started[self.task.id] >= TASK_TIMEOUT

    def _trust(self, marker: Marker | None, record: CommentRecord, comment: Comment) -> None:
        self.newest = marker
        if record.consolidation:
            self.consolidated_at = comment.created_at
        if record.judgement:
            self.judge(record.judgement, record.cause)
        if record.task:
            self._open(record.task, comment)
            if marker is Marker.TASK and self.task and self.task.url:
                # A service may confirm a task long after it was first recorded.
                self.started[self.task.id] = moment(comment.created_at)
                self.label, self.labelled_by = Label.RUNNING, record.cause
        if record.ended:
            self._end(record)
        if marker is Marker.HELPER or record.leaves_open:
            self.is_invited = True
        elif marker is Marker.TASK or self.label is not Label.READY:
            self.is_invited = False

    def _distrust(
        self, marker: Marker | None, record: CommentRecord | None, comment: Comment
    ) -> None:
        self.judgement = self.label = self.newest = None
        self.labelled_by = ""
        if self.task is not None:
            return
        # An agent may be at work all the same. A bare id holds the issue, and can run nothing.
        if record and record.task:
            self._open(Task(record.task.id), comment)
        elif marker is Marker.TASK and not record:
            self._open(Task(digest(comment.id)), comment)

    def _open(self, task: Task, comment: Comment) -> None:
        # Jobs outside the issue's queue end tasks, so a later comment may still carry one.
        if task.id not in self._ended:
            self.task = task
            self.started.setdefault(task.id, moment(comment.created_at))

    def _end(self, record: CommentRecord) -> None:
        self._ended.add(record.ended)
        if not self.task or self.task.id != record.ended:
            return
        self.task = None
        self.head = record.pushed or self.head
        if self.labelled_by and (self.label is Label.RUNNING or record.handed_over):
            is_finished = record.handed_over and not record.leaves_open
            restored = None if is_finished else self.judgement
            self.label = restored.label if restored else None
            self.labelled_by = record.cause
