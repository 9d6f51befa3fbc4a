"""What a GitHub Actions runner tells a job, and how the job answers."""

import os

from icm.errors import IcmError
from icm.settings.triage import CODER_SECRETS, TriageSettings
from triage.state import Task


def workflow_variable(name: str) -> str:
    if value := os.environ.get(name):
        return value
    raise IcmError(
        f"{name} is not set", "run this in GitHub Actions; `icm init --bot` writes the workflow"
    )


def server_url() -> str:
    return (os.environ.get("GITHUB_SERVER_URL") or "https://github.com").rstrip("/")


def this_run() -> str:
    return workflow_variable("GITHUB_RUN_ID")


def is_this_run(task: Task) -> bool:
    return task.run == os.environ.get("GITHUB_RUN_ID")


def run_url(repository: str) -> str:
    return f"{server_url()}/{repository}/actions/runs/{this_run()}"


def missing_secret(settings: TriageSettings) -> str:
    """The coder's secret, if the workflow says that it is not set. This job never sees it."""
    secret = CODER_SECRETS[settings.preset] if settings.preset else ""
    return secret if os.environ.get("ICM_MISSING_SECRET") == secret else ""


def set_output(name: str, value: str) -> None:
    """Set a step's output, on which a later job's condition depends."""
    if outputs := os.environ.get("GITHUB_OUTPUT"):
        with open(outputs, "a", encoding="utf-8") as file:
            file.write(f"{name}={value}\n")
