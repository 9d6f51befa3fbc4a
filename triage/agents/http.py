"""An agent that is a service: it gets the bundle and answers with the task's address."""

import os
import re
from typing import Any
from urllib.parse import urlsplit

from icm.errors import IcmError
from icm.trackers.http import Api, HttpError, origin_of
from triage.state import Task

_ADDRESS = re.compile(r"https?://[\w.:-]+(?:[/?#][\w.~:/?#=&%+,;-]*)?", re.ASCII)
_MAY_HOLD_THE_TASK = (408, 409, 425, 429)


class Service(Api):
    """A coding agent that takes its tasks over HTTP."""

    service = "the agent's service"

    def __init__(self, url: str, repository: str, issue: int, task: Task) -> None:
        if not url:
            raise IcmError('`agent = "http"` needs an address', "set `agent-url` under [triage]")
        origin = urlsplit(origin_of(url))
        if origin.scheme != "https" and origin.hostname not in ("localhost", "127.0.0.1", "::1"):
            raise IcmError("`agent-url` would send the bundle unencrypted", "use https")
        token = os.environ.get("ICM_AGENT_TOKEN", "").strip()
        credential = {"Authorization": f"Bearer {token}"} if token else {}
        super().__init__(url, {"Idempotency-Key": task.id, **credential})
        self._address = url
        self._fields = {
            "idempotency_key": task.id,
            "repository": repository,
            "issue": issue,
            "title": task.title,
            "commit": task.commit,
        }

    def submit(self, bundle: str, protected: str) -> str:
        """The task's address. The key makes it safe to send the same task again."""
        body = {**self._fields, "prompt": bundle, "protected": protected}
        answer = self.convert(self.request("POST", self._address, body, repeatable=True), dict)
        url = answer.get("url") or answer.get("html_url")
        if isinstance(url, str) and len(url) < 2000 and _ADDRESS.fullmatch(url):
            return url
        raise self._not_the_api("it has no plain web address in `url`", 200)

    def refusal(self, status: int, answer: Any) -> tuple[str, str]:
        return "", "check `agent-url` and ICM_AGENT_TOKEN"


def is_rejection(error: HttpError) -> bool:
    """Whether the service answered that it does not have the task."""
    return error.status in range(400, 500) and error.status not in _MAY_HOLD_THE_TASK
