"""The job that runs the agent's code. It has no secret and no token that can write."""

import logging
import time

from msgspec.structs import replace

from icm.errors import IcmError
from icm.repository.git import Git
from icm.trackers.github.job_logs import excerpt
from icm.trackers.sealed import digest
from triage.agents.candidate import PatchCommit
from triage.agents.folder import Brief, CheckReport, Result, TaskFolder
from triage.agents.patches import require_commit
from triage.agents.programs import environment, find_program, run_program
from triage.agents.worktree import WorkTreeWatch, check_out
from triage.github.actions import set_output

log = logging.getLogger(__name__)

_MINUTES_TO_FIX = 5
_MINUTES_TO_CHECK = 12


def check(git: Git, folder: TaskFolder) -> None:
    """Fix and check the patch, and save the report. A patch that fails does not fail the job."""
    if (patch := folder.patch()) is None:
        raise IcmError("there is no patch to check", "download the work job's artifact")
    given = folder.brief()
    brief = Brief(require_commit(git, given.start), require_commit(git, given.base))
    candidate, report = PatchCommit(git, brief, patch), CheckReport(digest(patch))
    settings = candidate.settings
    if settings.fix_command and not candidate.objections:
        check_out(git, brief.start, candidate.commit)
        watch = WorkTreeWatch(git, brief.start, candidate.commit)
        result, output = _fix(settings.fix_command, git.folder, watch)
        report = replace(report, fix_result=result, fix_output=output)
        if (fixed := watch.patch()) != patch:
            candidate, report = PatchCommit(git, brief, fixed), replace(report, fixed=fixed)
    if candidate.objections:
        log.info("the patch is empty or will be refused, so it is not checked")
        folder.save_check(report)
        return
    # icm's checks come first: the tests may leave the repository in any state.
    findings = candidate.findings
    for finding in findings:
        log.info("icm | %s", " ".join(finding.replace("##[", "## [").split()))

    if settings.check_command:
        check_out(git, brief.start, candidate.commit)
        result, output = _run(settings.check_command, git.folder, _MINUTES_TO_CHECK * 60)
        report = replace(report, result=result, output=output)
    folder.save_check(report)
    log.info("check-command: %s; icm's findings: %s", report.result, len(findings))
    has_failed = "failed" in (report.fix_result, report.result)
    if (findings or has_failed) and not folder.account().is_repaired:
        set_output("repair", "true")


def _fix(command: tuple[str, ...], root: str, watch: WorkTreeWatch) -> tuple[Result, str]:
    """Many formatters exit 1 to say that they changed a file, so those get a second run."""
    deadline, before = time.monotonic() + _MINUTES_TO_FIX * 60, watch.patch()
    result, output = _run(command, root, _MINUTES_TO_FIX * 60)
    if result == "failed" and watch.patch() != before and time.monotonic() < deadline:
        return _run(command, root, deadline - time.monotonic())
    return result, output


def _run(command: tuple[str, ...], root: str, seconds: float) -> tuple[Result, str]:
    """How the command ended, and an excerpt of its output."""
    if not (program := find_program(command[0], root)):
        log.warning("`%s` is not installed; add a step for it to the `check` job", command[0])
        return "not run", ""
    variables = environment(with_credentials=False)
    done = run_program([program, *command[1:]], root, variables, seconds=seconds, with_errors=True)
    late = "\n[stopped for taking too long]" if done.status is None else ""
    return "passed" if done.status == 0 else "failed", excerpt(done.output + late)
