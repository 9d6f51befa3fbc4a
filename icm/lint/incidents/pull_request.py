"""The pull request that this run of GitHub Actions is about."""

import json
import os

from msgspec import Struct


class RunningPull(Struct):
    """The run's pull request, with the issues that its description closes."""

    number: int
    closes: list[int]
    title: str
    branch: str


def current_pull_request() -> RunningPull | None:
    from icm.trackers.closing import issues_closed_by

    try:
        with open(os.environ["GITHUB_EVENT_PATH"], "rb") as file:
            pull = json.load(file)["pull_request"]
        closed = issues_closed_by(pull.get("body") or "", os.environ.get("GITHUB_REPOSITORY", ""))
        branch = (pull.get("head") or {}).get("ref") or ""
        return RunningPull(int(pull["number"]), closed, pull.get("title") or "", branch)
    except (KeyError, OSError, ValueError, TypeError):
        return None  # not a pull request's run
