"""From what a person types, such as `42` or `PROJ-42`, to an issue on its tracker."""

import re
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Protocol

from icm.errors import IcmError
from icm.settings import Settings
from icm.text.refs import KEY, NUMBER
from icm.trackers.github.client import GitHub
from icm.trackers.github.hosts import Host, configured_host, host_named
from icm.trackers.github.issues import GitHubIssue
from icm.trackers.github.remote import REPOSITORY, find_repository
from icm.trackers.jira.client import configured_site, connect
from icm.trackers.thread import Comment, Thread

_NUMBER = rf"(?P<number>{NUMBER})"
_REPOSITORY = rf"(?P<repository>{REPOSITORY})"
_JIRA_KEY = rf"(?P<key>(?ai:{KEY}))"

_GITHUB_SHORT = rf"(?a)(?:{_REPOSITORY}#|#|(?i:GH)-)?{_NUMBER}"
_GITHUB_URL = (
    rf"(?a)(?:https?://)?(?P<host>[\w-]+\.[\w.-]+(?::\d+)?|localhost:\d+)/{_REPOSITORY}"
    rf"/(?:issues|pull)/{_NUMBER}(?:[/?#].*)?"
)
_JIRA_URL = (
    r"(?a)(?P<site>https?://[^\s?#@]+?)"
    r"(?:/browse/|(?:/jira/\w+(?:/c)?)?/projects/\w+/(?:issues|queues/[\w/]+)/"
    r"|/(?:jira/software|jira/core|secure|issues|projects)\b[^\s?#]*\?(?:\S*&)?selectedIssue=)"
    rf"{_JIRA_KEY}(?:[/?#&].*)?"
)


class Issue(Protocol):
    """An issue or a card. Opening one makes no request."""

    max_comment_length: int
    tracker: str  # the API's address
    project: str  # `owner/repo`, or a Jira project's key

    def thread(self) -> Thread: ...

    def exists(self) -> bool: ...

    def post_comment(self, markdown: str) -> Comment: ...

    def as_stored(self, markdown: str) -> str: ...


class Trackers:
    """Opens the issues of one clone, with one connection for each tracker."""

    def __init__(self, root: Path, settings: Settings) -> None:
        self._root = root
        self._jira_settings = settings.jira
        self._github = cache(GitHub)
        self._jira = cache(partial(connect, settings.jira))

    def open(self, reference: str) -> Issue:
        """The issue that `42`, `#42`, `owner/repo#42`, a Jira key or a tracker's URL names."""
        reference = reference.strip()
        if match := re.fullmatch(_GITHUB_URL, reference):
            return self._on_github(host_named(match["host"]), match["repository"], match["number"])
        if match := re.fullmatch(_GITHUB_SHORT, reference):
            place = (self._host, match["repository"]) if match["repository"] else self._repository
            return self._on_github(*place, match["number"])
        if match := re.fullmatch(_JIRA_KEY, reference) or re.fullmatch(_JIRA_URL, reference):
            from icm.trackers.jira.issues import JiraIssue

            return JiraIssue(self._jira(match.groupdict().get("site")), match["key"].upper())
        raise IcmError(
            f"`{reference}` does not name an issue",
            "to read that file, pass it with --issue-file"
            if reference.endswith((".md", ".json", ".txt"))
            else "write `42`, `owner/repo#42`, a Jira key such as `PROJ-42`, or the issue's URL",
        )

    def is_known(self, url: str) -> bool:
        """Whether this is an issue's address on github.com, this clone's host or its Jira."""
        if match := re.fullmatch(_GITHUB_URL, url):
            return host_named(match["host"]).name in ("github.com", self._host.name)
        match = re.fullmatch(_JIRA_URL, url)
        return match is not None and match["site"] == configured_site(self._jira_settings)

    @cached_property
    def _repository(self) -> tuple[Host, str]:
        return find_repository(self._root)

    @cached_property
    def _host(self) -> Host:
        """Where `owner/repo#42` points: beside this clone's own repository."""
        try:
            return self._repository[0]
        except IcmError:
            return configured_host()

    def _on_github(self, host: Host, repository: str, number: str) -> Issue:
        return GitHubIssue(self._github(host), repository, int(number))
