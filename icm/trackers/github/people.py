"""Who may write to a repository, and whose feedback counts there."""

from urllib.parse import quote

from icm.settings.triage import TriageSettings
from icm.trackers.github.client import GitHub, tolerating


class People:
    """The roles of a repository's accounts. GitHub is asked once about each."""

    def __init__(self, github: GitHub, repository: str, settings: TriageSettings) -> None:
        self._github = github
        self._path = f"/repos/{repository}/collaborators"
        self._bot_login = settings.bot_login.lower()
        self._reviewers = {login.lower().removeprefix("@") for login in settings.reviewers}
        self._writers: dict[str, bool] = {}

    def is_icm(self, login: str) -> bool:
        return login.lower() == self._bot_login

    def may_write(self, login: str) -> bool:
        if login not in self._writers:
            answer = {}
            with tolerating(404):
                answer = self._github.request("GET", f"{self._path}/{quote(login, '')}/permission")
            permission = self._github.convert(answer, dict).get("permission")
            self._writers[login] = permission in ("admin", "write")
        return self._writers[login]

    def is_reviewer(self, login: str, *, is_bot: bool) -> bool:
        """Whether this is a person with write permission, or an account in `reviewers`."""
        if {login.lower(), login.lower().removesuffix("[bot]")} & self._reviewers:
            return True
        return not is_bot and self.may_write(login)
