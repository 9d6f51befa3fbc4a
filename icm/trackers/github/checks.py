"""The checks that fail on a commit. Their logs are downloaded only when someone reads them."""

from functools import cache, partial

from msgspec import Struct

from icm.trackers.github.client import GitHub, tolerating
from icm.trackers.github.job_logs import around_first_error, excerpt
from icm.trackers.http import T
from icm.trackers.human import one_line
from icm.trackers.markers import OWN_JOBS
from icm.trackers.review import FailedCheck

_MOST_LOGS = 10
_OUT_OF_SIGHT = (403, 404, 410)
_UNREADABLE = (None, 400, 401, *_OUT_OF_SIGHT, *range(500, 600))
# Actions reports a job that hit `timeout-minutes` as cancelled, and says why in an annotation.
_TIMED_OUT = "exceeded the maximum execution time"
_FAILED = ("failure", "timed_out")


class _App(Struct):
    slug: str = ""


class _Output(Struct):
    title: str | None = None
    summary: str | None = None
    text: str | None = None
    annotations_count: int = 0


class _Suite(Struct):
    id: int = 0


class _CheckRun(Struct):
    id: int
    name: str
    conclusion: str | None = None
    completed_at: str | None = None
    app: _App | None = None
    check_suite: _Suite | None = None
    output: _Output | None = None

    @property
    def is_job(self) -> bool:
        return self.app is None or self.app.slug == "github-actions"


class _WorkflowRun(Struct):
    check_suite_id: int = 0
    workflow_id: int = 0
    event: str = ""


class _Annotation(Struct):
    path: str
    start_line: int = 1
    message: str | None = None


class _Status(Struct):
    context: str
    state: str
    description: str | None = None
    updated_at: str = ""


class Checks:
    """One commit's check runs and statuses, as far as the token may read them."""

    def __init__(self, github: GitHub, repository: str, commit: str) -> None:
        self._github = github
        self._path = f"/repos/{repository}"
        self._commit = commit
        self._annotations = cache(self._fetch_annotations)

    def failed(self) -> list[FailedCheck]:
        checks = []
        for index, run in enumerate(sorted(self._failed_runs(), key=lambda run: run.name)):
            read = cache(partial(self._excerpt, run)) if index < _MOST_LOGS else str
            checks.append(FailedCheck(one_line(run.name), read, run.completed_at or ""))
        for status in self._list(f"commits/{self._commit}/status", "statuses", _Status):
            if status.state in ("failure", "error"):
                describe = partial(excerpt, status.description or "")
                checks.append(FailedCheck(one_line(status.context), describe, status.updated_at))
        return checks

    def _failed_runs(self) -> list[_CheckRun]:
        """The checks whose newest verdict is a failure. GitHub lists their older runs too."""
        runs = self._list(f"commits/{self._commit}/check-runs", "check_runs", _CheckRun)
        verdicts = ("success", "neutral", "cancelled", *_FAILED)
        runs = [run for run in runs if run.conclusion in verdicts and run.name not in OWN_JOBS]
        names = [run.name for run in runs]
        is_ambiguous = any(r.conclusion != "success" and names.count(r.name) > 1 for r in runs)
        workflows = self._workflows() if is_ambiguous else {}
        newest: dict[object, _CheckRun] = {}
        for run in sorted(runs, key=lambda run: run.id, reverse=True):
            workflow = workflows.get(run.check_suite.id) if run.check_suite else None
            check = (run.name, run.app and run.app.slug, workflow)
            if check not in newest and (run.conclusion != "cancelled" or self._hung(run)):
                newest[check] = run
        return [run for run in newest.values() if run.conclusion not in ("success", "neutral")]

    def _workflows(self) -> dict[int, object]:
        """The workflow and the event of each suite, since two workflows may share a job's name."""
        runs = self._list(f"actions/runs?head_sha={self._commit}", "workflow_runs", _WorkflowRun)
        return {run.check_suite_id: (run.workflow_id, run.event) for run in runs}

    def _hung(self, run: _CheckRun) -> bool:
        """Whether a cancelled job ran out of time, or ran and gives no other cause."""
        if run.output and run.output.annotations_count:
            return any(_TIMED_OUT in note for note in self._annotations(run.id))
        return run.is_job and bool(self._log(run))

    def _excerpt(self, run: _CheckRun) -> str:
        output, log = run.output or _Output(), self._log(run)
        if log and run.conclusion != "cancelled":
            return excerpt(log)
        notes = self._annotations(run.id) if output.annotations_count else []
        report = filter(None, (output.title, output.summary, output.text, *notes))
        return "\n".join(filter(None, map(excerpt, (log, "\n".join(report)))))

    def _log(self, run: _CheckRun) -> str:
        if run.is_job:
            with tolerating(*_UNREADABLE):
                path = f"{self._path}/actions/jobs/{run.id}/logs"
                return around_first_error(self._github.download(path))
        return ""

    def _fetch_annotations(self, run_id: int) -> list[str]:
        notes = self._list(f"check-runs/{run_id}/annotations", "", _Annotation)
        return [f"{note.path}:{note.start_line}: {note.message or ''}" for note in notes]

    def _list(self, path: str, key: str, shape: type[T]) -> list[T]:
        with tolerating(*_OUT_OF_SIGHT):
            return list(self._github.get_all(f"{self._path}/{path}", shape, key))
        return []
