"""The files that a task's jobs pass on, where the workflow's artifact steps look for them.

The `check` job runs the agent's code, so nothing that comes out of it can be believed.
"""

import os
import tempfile
from pathlib import Path
from typing import Literal, TypeVar

import msgspec
from msgspec import Struct

from icm.errors import IcmError
from icm.settings.triage import TriageSettings
from icm.trackers.sealed import digest
from triage.github.actions import set_output
from triage.state import Task

MOST_PATCH_BYTES = 10_000_000

Result = Literal["passed", "failed", "not run"]
Shape = TypeVar("Shape", bound=Struct)


class Brief(Struct, frozen=True):
    """`task.json`: the commits that a task is about."""

    start: str = "HEAD"  # the agent's change goes on top of this
    base: str = "HEAD"  # its settings and context apply
    is_pull_request: bool = False


class Account(Struct, frozen=True):
    """`work.json`: the agent's last message, masked."""

    text: str = ""
    is_repaired: bool = False  # its one repair round is spent
    earlier: str = ""  # its message before that round


class CheckReport(Struct, frozen=True):
    """`check.json`: how `check-command` ended, and what `fix-command` did before it."""

    patch: str  # the digest of the agent's patch
    result: Result = "not run"
    output: str = ""
    fix_result: Result = "not run"
    fix_output: str = ""
    fixed: bytes | None = None  # the whole patch, if `fix-command` changed it


class TaskFolder:
    """`$RUNNER_TEMP/icm-task`. Only the bundle and the patch have to be there."""

    def __init__(self) -> None:
        self._folder = Path(os.environ.get("RUNNER_TEMP") or tempfile.gettempdir(), "icm-task")

    def hand_over(self, task: Task, bundle: str, settings: TriageSettings, checkout: str) -> None:
        """Write the task's files. Later jobs install icm from `checkout`, not a pull request."""
        brief = Brief(task.commit, task.base or task.commit, is_pull_request=bool(task.base))
        self._folder.mkdir(parents=True, exist_ok=True)
        (self._folder / "bundle.md").write_bytes(bundle.encode())
        self._write("task.json", brief)
        set_output("commit", checkout if task.base else task.commit)
        if settings.has_check_job or task.base:
            set_output("digest", digest(bundle, brief))

    def brief(self) -> Brief:
        return self._read("task.json", Brief) or Brief()

    def bundle(self) -> str:
        if not (path := self._folder / "bundle.md").is_file():
            raise IcmError(f"there is no bundle at {path}", "download the event job's artifact")
        bundle = path.read_bytes().decode(errors="replace")
        approved = os.environ.get("ICM_TASK_DIGEST")
        if approved and approved != digest(bundle, self.brief()):
            raise IcmError("the bundle is not the one that was approved", "comment `resolve` again")
        return bundle

    def patch(self) -> bytes | None:
        """The agent's patch, cut one byte past the limit so that its excess shows."""
        if not (path := self._folder / "change.patch").is_file():
            return None
        with path.open("rb") as file:
            return file.read(MOST_PATCH_BYTES + 1)

    def fixed_patch(self) -> bytes | None:
        """The patch with what `fix-command` changed. It is no more trusted than the agent's."""
        report = self.check_report()
        return self.patch() if report is None or report.fixed is None else report.fixed

    def account(self) -> Account:
        return self._read("work.json", Account) or Account()

    def check_report(self) -> CheckReport | None:
        """The check's report, if it is about the patch in this folder."""
        report = self._read("check.json", CheckReport)
        return report if report and report.patch == digest(self.patch()) else None

    def clear_work(self) -> None:
        for name in ("change.patch", "work.json", "check.json"):
            (self._folder / name).unlink(missing_ok=True)

    def save_work(self, patch: bytes, account: Account) -> None:
        (self._folder / "change.patch").write_bytes(patch)
        self._write("work.json", account)

    def save_check(self, report: CheckReport) -> None:
        self._write("check.json", report)

    def _read(self, name: str, shape: type[Shape]) -> Shape | None:
        try:
            return msgspec.json.decode((self._folder / name).read_bytes(), type=shape)
        except (OSError, ValueError, RecursionError):
            return None

    def _write(self, name: str, value: Struct) -> None:
        (self._folder / name).write_bytes(msgspec.json.encode(value))
