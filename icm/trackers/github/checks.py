"""The checks that failed on a commit, each with the last lines of its output."""

import re
from collections.abc import Iterator

from msgspec import Struct

from icm.trackers.github.client import GitHub, tolerating
from icm.trackers.human import one_line, plain_text
from icm.trackers.markers import OWN_JOBS
from icm.trackers.review import FailedCheck

_MOST_LOGS = 10
_LAST_LINES = 60
_LONGEST_LINE = 400
# Enough to hold a whole private key, which is masked only if its first line is seen.
_MASKED_LINES = 300
_TIMESTAMP = re.compile(r"^\ufeff?\d{4}-\d\d-\d\dT[\d:.]+Z ?")
_OUT_OF_SIGHT = (403, 404, 410)


class _App(Struct):
    slug: str = ""


class _Output(Struct):
    title: str | None = None
    summary: str | None = None
    text: str | None = None
    annotations_count: int = 0


class _CheckRun(Struct):
    id: int
    name: str
    conclusion: str | None = None
    completed_at: str | None = None
    app: _App | None = None
    output: _Output | None = None


class _Annotation(Struct):
    path: str
    start_line: int = 1
    message: str | None = None


class _Status(Struct):
    context: str
    state: str
    description: str | None = None
    updated_at: str = ""


def failed_checks(github: GitHub, repository: str, commit: str) -> list[FailedCheck]:
    """The commit's failed check runs and statuses, as far as the token may read them."""
    path = f"/repos/{repository}"
    runs, statuses = [], []
    with tolerating(*_OUT_OF_SIGHT):
        listing = list(github.paginate(f"{path}/commits/{commit}/check-runs", "check_runs"))
        runs = github.convert(listing, list[_CheckRun])
    with tolerating(*_OUT_OF_SIGHT):
        listing = list(github.paginate(f"{path}/commits/{commit}/status", "statuses"))
        statuses = github.convert(listing, list[_Status])

    failed = [
        r for r in runs if r.conclusion in ("failure", "timed_out") and r.name not in OWN_JOBS
    ]
    checks = []
    for index, run in enumerate(sorted(failed, key=lambda run: run.name)):
        output = "\n".join(_output(github, path, run)) if index < _MOST_LOGS else ""
        checks.append(FailedCheck(one_line(run.name), last_lines(output), run.completed_at or ""))
    return checks + [
        FailedCheck(one_line(each.context), last_lines(each.description or ""), each.updated_at)
        for each in statuses
        if each.state in ("failure", "error")
    ]


def last_lines(log: str) -> str:
    """A log's masked last lines, up to its last error: the runner's clean-up follows that."""
    if (error := log.rfind("##[error]")) >= 0:
        log = log[:error] + log[error:].partition("\n")[0]
    lines = (_TIMESTAMP.sub("", line) for line in log.rstrip().splitlines()[-_MASKED_LINES:])
    masked = plain_text("\n".join(lines)).split("\n")
    return "\n".join(line[:_LONGEST_LINE] for line in masked[-_LAST_LINES:]).strip("\n")


def _output(github: GitHub, path: str, run: _CheckRun) -> Iterator[str]:
    if run.app is None or run.app.slug == "github-actions":
        with tolerating(*_OUT_OF_SIGHT):
            yield github.download(f"{path}/actions/jobs/{run.id}/logs")
            return
    output = run.output or _Output()
    yield from filter(None, (output.title, output.summary, output.text))
    if output.annotations_count:
        with tolerating(*_OUT_OF_SIGHT):
            answer = github.request("GET", f"{path}/check-runs/{run.id}/annotations")
            for note in github.convert(answer, list[_Annotation]):
                yield f"{note.path}:{note.start_line}: {note.message or ''}"
