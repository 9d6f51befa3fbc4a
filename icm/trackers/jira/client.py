"""Jira's REST API, and which site a credential belongs to."""

import os
import re
from base64 import b64encode
from functools import cached_property
from typing import Any

from icm.errors import IcmError
from icm.settings.jira import JiraSettings
from icm.trackers.http import Api, HttpError, origin_of

_CLOUD_DOMAINS = (".atlassian.net", ".jira.com")
_GATEWAY = "https://api.atlassian.com"
_GATEWAY_PATH = "/ex/jira/"
_NO_ACCESS = (401, 403, 404)


class Jira(Api):
    """One site. Cloud takes a token with scopes only through Atlassian's gateway."""

    service = "Jira"

    def __init__(self, url: str, settings: JiraSettings, *, is_own: bool) -> None:
        self.settings = settings
        self._is_gateway = _GATEWAY_PATH in url
        self._accepted_by: Jira | None = None
        authorization = _authorization() if is_own else ""
        self.has_token = bool(authorization)
        super().__init__(url, {"Authorization": authorization} if authorization else {})

    def request(
        self, method: str, path: str, body: object = None, *, repeatable: bool | None = None
    ) -> Any:
        if self._accepted_by:
            return self._accepted_by.request(method, path, body, repeatable=repeatable)
        try:
            return super().request(method, path, body, repeatable=repeatable)
        except HttpError as refusal:
            if refusal.status not in _NO_ACCESS or not (gateway := self._gateway):
                raise
            try:
                answer = gateway.request(method, path, body, repeatable=repeatable)
            except HttpError as error:
                if error.status is None and not error.may_have_happened:
                    raise refusal from None  # a network that only lets the site through
                raise
            self._accepted_by = gateway
            return answer

    @cached_property
    def site(self) -> str:
        """The address that people open."""
        base = self._ask("/rest/api/3/serverInfo", "baseUrl") if self._is_gateway else ""
        return base.rstrip("/") or self.url

    @cached_property
    def is_cloud(self) -> bool:
        """Whether this is Jira Cloud. That can have its own domain, so unknown sites are asked."""
        if self._is_gateway or self.origin.endswith(_CLOUD_DOMAINS):
            return True
        return self._ask("/rest/api/2/serverInfo", "deploymentType") == "Cloud"

    @property
    def root(self) -> str:
        """The API's path: version 3 has Atlassian Document Format, and Data Center lacks it."""
        return "/rest/api/3" if self.is_cloud else "/rest/api/2"

    def refusal(self, status: int, answer: Any) -> tuple[str, str]:
        messages, by_field = map((answer or {}).get, ("errorMessages", "errors"))
        said = [
            *(messages if isinstance(messages, list) else ()),
            *(by_field.values() if isinstance(by_field, dict) else ()),
        ]
        return "; ".join(map(str, said)), self._remedy(status)

    @cached_property
    def _gateway(self) -> "Jira | None":
        if self._is_gateway or not self.has_token or not self.is_cloud:
            return None
        cloud_id = self._ask("/_edge/tenant_info", "cloudId")
        if not re.fullmatch(r"[0-9a-f-]{36}", cloud_id):
            return None
        return Jira(f"{_GATEWAY}{_GATEWAY_PATH}{cloud_id}", self.settings, is_own=True)

    def _ask(self, path: str, field: str) -> str:
        """What a server says about itself, or "" if it will not say."""
        try:
            return str(self.convert(super().request("GET", path), dict).get(field, ""))
        except HttpError as error:
            if error.status not in _NO_ACCESS:
                raise
            return ""

    def _remedy(self, status: int) -> str:
        if status == 429:
            return "try again later"
        if status not in _NO_ACCESS:
            return ""
        if self.has_token:
            return (
                "check that JIRA_API_TOKEN is valid and has access; Cloud needs JIRA_EMAIL too, "
                "and a token with scopes needs read:jira-work, and write:jira-work to post"
            )
        return (
            f"no token was sent. If {self.url} is your Jira, set JIRA_URL to it, "
            "with JIRA_API_TOKEN and, on Cloud, JIRA_EMAIL"
        )


def configured_site(settings: JiraSettings) -> str:
    """The Jira that a bare key means, or an empty string."""
    return _with_scheme(os.environ.get("JIRA_URL") or settings.url)


def connect(settings: JiraSettings, site: str | None = None) -> Jira:
    """A client for `site`, from a card's address, or else for the configured Jira."""
    if not (url := site or configured_site(settings)):
        raise IcmError(
            "a Jira key was given, but no Jira address is set",
            "set JIRA_URL, as in https://acme.atlassian.net, or give the card's URL",
        )
    # Anyone can edit a repository's settings or send a link, so neither can claim the token.
    own_url = _with_scheme(os.environ.get("JIRA_URL", ""))
    if _GATEWAY_PATH in own_url:
        gateway = Jira(own_url, settings, is_own=True)
        if url == own_url or url == gateway.site:
            return gateway
    return Jira(url, settings, is_own=bool(own_url) and origin_of(own_url) == origin_of(url))


def _with_scheme(url: str) -> str:
    url = url.strip().rstrip("/")
    return url if "://" in url or not url else f"https://{url}"


def _authorization() -> str:
    """Cloud takes an e-mail address with an API token; Data Center a personal access token."""
    token, email = (os.environ.get(name, "").strip() for name in ("JIRA_API_TOKEN", "JIRA_EMAIL"))
    if token and email:
        return f"Basic {b64encode(os.fsencode(f'{email}:{token}')).decode()}"
    return f"Bearer {token}" if token else ""
