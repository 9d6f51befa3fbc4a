"""A Jira card, read as a thread and commented on."""

import sys
from collections.abc import Iterator
from typing import Any
from urllib.parse import urlencode

from msgspec import Struct

from icm.trackers.accounts import is_jira_automation
from icm.trackers.http import HttpError
from icm.trackers.jira.client import Jira
from icm.trackers.jira.document import JiraNode
from icm.trackers.jira.from_document import document_to_markdown
from icm.trackers.jira.from_wiki import wiki_to_markdown
from icm.trackers.jira.to_document import markdown_to_document
from icm.trackers.jira.to_wiki import document_to_wiki
from icm.trackers.markers import Marker, marker_of
from icm.trackers.thread import Comment, Thread, within_limits

_FIELDS = ("summary", "description", "environment", "reporter", "labels", "resolution")
# On a Service Management ticket, the customer sees any comment that lacks this property.
_INTERNAL = {"key": "sd.public.comment", "value": {"internal": True}}


class _User(Struct, rename="camel"):
    display_name: str = ""
    name: str = ""  # Data Center
    account_id: str = ""  # Cloud
    account_type: str = ""


class _Property(Struct):
    key: str
    value: Any = None


class _Comment(Struct, rename="camel"):
    id: str = ""
    body: JiraNode | str | None = None
    author: _User | None = None
    created: str = ""
    updated: str = ""
    visibility: dict[str, Any] | None = None
    jsd_public: bool | None = None  # Cloud
    properties: list[_Property] | None = None

    @property
    def is_internal(self) -> bool:
        """Data Center has only the property, whose value may be `true` or `"true"`."""
        values = [each.value for each in self.properties or () if each.key == _INTERNAL["key"]]
        return self.jsd_public is False or any(
            isinstance(value, dict) and value.get("internal") in (True, "true") for value in values
        )


class _Page(Struct):
    comments: list[_Comment]
    total: int = 0


class _Card(Struct):
    key: str
    fields: dict[str, Any]
    names: dict[str, str] | None = None


class _Fields(Struct):
    summary: str
    reporter: _User | None = None
    labels: tuple[str, ...] | None = None
    resolution: dict[str, Any] | None = None


class JiraIssue:
    """A card or a Service Management ticket."""

    max_comment_length = 32_767

    def __init__(self, jira: Jira, key: str) -> None:
        self.jira = jira
        self.key = key
        self.tracker = jira.url
        self.project = key.rpartition("-")[0]

    def __str__(self) -> str:
        return self.key

    def thread(self) -> Thread:
        """The whole thread, as Jira holds it; `human_thread` filters it."""
        extra = self.jira.settings.fields
        card = self._fetch(*_FIELDS, *extra)
        fields = self.jira.convert(card.fields, _Fields)
        sections = [self._field(card, "description")]
        for name in ("environment", *extra):
            if text := self._field(card, name):
                sections.append(f"## {(card.names or {}).get(name, name)}\n\n{text}")
        body = "\n\n".join(filter(None, sections))
        comments = within_limits(map(self._comment, self._comments()), body)
        if restricted := sum(comment.is_minimized for comment in comments):
            setting = "`restricted-comments` under [jira] lets them in"
            print(f"note: restricted comments left out: {restricted}; {setting}", file=sys.stderr)
        return Thread(
            title=fields.summary,
            body=body,
            author=fields.reporter.display_name if fields.reporter else "",
            comments=comments,
            key=card.key,
            url=f"{self.jira.site}/browse/{card.key}",
            labels=fields.labels or (),
            is_open=fields.resolution is None,
        )

    def post_comment(self, markdown: str) -> Comment:
        """Post once, with no retry. An `HttpError` says whether it may have been posted."""
        body = {"body": self._rich_text(markdown), "properties": [_INTERNAL]}
        answer = self.jira.request("POST", f"{self._path}/comment", body)
        return self._comment(self.jira.convert(answer, _Comment))

    def as_stored(self, markdown: str) -> str:
        """How a comment with this text reads once it is posted."""
        return _markdown(self._rich_text(markdown))

    def exists(self) -> bool:
        """Whether the card exists. Raises if the project is out of sight, which is a 404 too."""
        try:
            self._fetch("summary")
        except HttpError as error:
            if error.status != 404:
                raise
            self.jira.request("GET", f"{self.jira.root}/project/{self.project}")
            return False
        return True

    @property
    def _path(self) -> str:
        return f"{self.jira.root}/issue/{self.key}"

    def _fetch(self, *fields: str) -> _Card:
        query = urlencode({"fields": ",".join(fields), "expand": "names"})
        try:
            return self.jira.convert(self.jira.request("GET", f"{self._path}?{query}"), _Card)
        except HttpError as error:
            if error.status != 404:
                raise
            message = f"{self.key} was not found on {self.jira.url}"
            raise HttpError(message, f"check the key; {error.remedy}", 404) from None

    def _field(self, card: _Card, name: str) -> str:
        value = card.fields.get(name)
        if isinstance(value, dict) and value.get("type") == "doc":
            return document_to_markdown(self.jira.convert(value, JiraNode))
        return wiki_to_markdown(value) if isinstance(value, str) else _choices(value)

    def _comments(self) -> Iterator[_Comment]:
        """All comments. A server may send short pages, so each starts where the last ended."""
        start = 0
        while True:
            query = f"startAt={start}&maxResults=100&orderBy=created&expand=properties"
            path = f"{self._path}/comment?{query}"
            page = self.jira.convert(self.jira.request("GET", path), _Page)
            yield from page.comments
            start += len(page.comments)
            if not page.comments or start >= page.total:
                return

    def _comment(self, comment: _Comment) -> Comment:
        author = comment.author or _User()
        body = _markdown(comment.body or "")
        # A plan is kept from the customer, but it is written for the agent.
        is_note = comment.is_internal and marker_of(body) is not Marker.PLAN
        is_restricted = is_note or bool(comment.visibility)
        return Comment(
            body=body,
            author=author.display_name or author.name,
            is_bot=self._is_automation(author),
            is_minimized=is_restricted and not self.jira.settings.restricted_comments,
            is_outsider=author.account_type == "customer",
            id=comment.id,
            url=f"{self.jira.site}/browse/{self.key}?focusedCommentId={comment.id}",
            created_at=comment.created,
            updated_at=comment.updated,
        )

    def _is_automation(self, user: _User) -> bool:
        names = {name.casefold() for name in (user.display_name, user.name, user.account_id)}
        listed = {name.casefold() for name in self.jira.settings.automation}
        is_app = user.account_type == "app" or user.name.startswith("addon_")
        return is_app or bool(names & listed) or any(map(is_jira_automation, names))

    def _rich_text(self, markdown: str) -> JiraNode | str:
        document = markdown_to_document(markdown)
        return document if self.jira.is_cloud else document_to_wiki(document)


def _markdown(text: JiraNode | str) -> str:
    return wiki_to_markdown(text) if isinstance(text, str) else document_to_markdown(text)


def _choices(value: object) -> str:
    """A field that is no text: a number, an option, a component or a list of them."""
    if isinstance(value, list):
        return ", ".join(map(_choices, value))
    if isinstance(value, dict):
        return str(value.get("value") or value.get("name") or value.get("displayName") or "")
    return "" if value is None else str(value)
