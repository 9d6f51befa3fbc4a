"""The job that runs the agent's code. It has no secret and no token that can write."""

import logging

from icm.errors import IcmError
from icm.repository.git import Git
from icm.trackers.github.checks import last_lines
from icm.trackers.sealed import digest
from triage.agents.candidate import PatchCommit
from triage.agents.folder import Brief, CheckReport, TaskFolder
from triage.agents.patches import require_commit
from triage.agents.programs import environment, find_program, run_program
from triage.agents.worktree import check_out
from triage.github.actions import set_output

log = logging.getLogger(__name__)

_MINUTES = 12


def check(git: Git, folder: TaskFolder) -> None:
    """Check the patch and save the report. A patch that fails does not fail the job."""
    if (patch := folder.patch()) is None:
        raise IcmError("there is no patch to check", "download the work job's artifact")
    given = folder.brief()
    brief = Brief(require_commit(git, given.start), require_commit(git, given.base))
    candidate = PatchCommit(git, brief, patch)
    if candidate.objections:
        log.info("the patch is empty or will be refused, so it is not run")
        folder.save_check(CheckReport(digest(patch), "not run"))
        return
    # icm's checks come first: the agent's code may leave the repository in any state.
    findings = candidate.findings
    for finding in findings:
        log.info("icm | %s", " ".join(finding.replace("##[", "## [").split()))

    report = CheckReport(digest(patch), "not run")
    if command := candidate.settings.check_command:
        check_out(git, brief.start, candidate.commit)
        report = _run(command, git.folder, digest(patch))
    folder.save_check(report)
    log.info("check-command: %s; icm's findings: %s", report.result, len(findings))
    if (findings or report.result == "failed") and not folder.account().is_repaired:
        set_output("repair", "true")


def _run(command: tuple[str, ...], root: str, patch: str) -> CheckReport:
    if not (program := find_program(command[0], root)):
        log.warning("`%s` is not installed; add a step for it to the `check` job", command[0])
        return CheckReport(patch, "not run")
    variables = environment(with_credentials=False)
    done = run_program(
        [program, *command[1:]], root, variables, seconds=_MINUTES * 60, with_errors=True
    )
    late = f"\n[stopped after {_MINUTES} minutes]" if done.status is None else ""
    return CheckReport(
        patch, "passed" if done.status == 0 else "failed", last_lines(done.output + late)
    )
