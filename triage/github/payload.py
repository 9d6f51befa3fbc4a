"""The parts of GitHub's events and replies that the bot reads."""

from pathlib import Path

import msgspec
from msgspec import Struct, field

from icm.errors import IcmError
from icm.trackers.github.pulls import PullRequest, Repository, User
from triage.github.actions import workflow_variable


class Named(Struct, frozen=True):
    """A label."""

    name: str


class IssuePayload(Struct, frozen=True):
    """An issue, or the conversation of a pull request."""

    number: int
    title: str = ""
    body: str | None = None
    user: User | None = None
    updated_at: str | None = None
    pull_request: object = None


class IssueComment(Struct, frozen=True):
    """A comment or a review."""

    id: int
    body: str | None = None
    user: User | None = None
    created_at: str | None = None
    updated_at: str | None = None


class IssueEvent(Struct, frozen=True):
    """An entry in an issue's history, such as a label that was added."""

    event: str = ""
    actor: User | None = None
    label: Named | None = None
    created_at: str = ""

    @property
    def login(self) -> str:
        return self.actor.login if self.actor else ""


class WorkflowRun(Struct, frozen=True):
    """A workflow run. One that the token cannot see has only the defaults."""

    id: int = 0
    status: str | None = None
    conclusion: str | None = None
    head_branch: str | None = None
    updated_at: str = ""
    pull_requests: list[PullRequest] | None = None

    @property
    def has_ended(self) -> bool:
        return self.status == "completed"

    @property
    def has_passed(self) -> bool:
        return self.conclusion in ("success", None)


class Payload(Struct, frozen=True):
    """Any event that the bot handles."""

    action: str = ""
    sender: User | None = None
    repository: Repository = field(default_factory=Repository)
    issue: IssuePayload | None = None
    comment: IssueComment | None = None
    label: Named | None = None
    pull_request: PullRequest | None = None
    review: IssueComment | None = None
    workflow_run: WorkflowRun | None = None


def read_payload() -> Payload:
    path = Path(workflow_variable("GITHUB_EVENT_PATH"))
    try:
        return msgspec.json.decode(path.read_text(encoding="utf-8-sig"), type=Payload)
    except (ValueError, RecursionError) as error:
        raise IcmError(f"{path} is not a GitHub event: {error}", "give a webhook's JSON") from None
