"""Who may write to a repository, and whose feedback counts there."""

from urllib.parse import quote

from msgspec.structs import replace

from icm.settings.triage import TriageSettings
from icm.trackers.github.client import GitHub, tolerating
from icm.trackers.thread import Thread

_MOST_ASKED_ABOUT = 20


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
                answer = self._github.get(f"{self._path}/{quote(login, '')}/permission", dict)
            self._writers[login] = answer.get("permission") in ("admin", "write")
        return self._writers[login]

    def with_maintainers(self, thread: Thread) -> Thread:
        """The thread with its writers named, or as it is if the token may not ask.

        A long thread's passers-by would use up the token, so those who show a role come first.
        """
        comments = sorted((c for c in thread.comments if not c.is_bot), key=lambda c: c.is_outsider)
        authors = list(dict.fromkeys([thread.author, *(c.author for c in comments)]))
        with tolerating(401, 403):
            if self._github.has_token:
                writers = filter(self.may_write, authors[:_MOST_ASKED_ABOUT])
                return replace(thread, maintainers=frozenset(writers))
        return thread

    def is_reviewer(self, login: str, *, is_bot: bool) -> bool:
        """Whether this is a person with write permission, or an account in `reviewers`."""
        if {login.lower(), login.lower().removesuffix("[bot]")} & self._reviewers:
            return True
        return not is_bot and self.may_write(login)
