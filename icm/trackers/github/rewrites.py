"""An issue as it was approved, from the history of its edits, which only GraphQL gives."""

from typing import Generic

from msgspec import Struct
from msgspec.structs import replace

from icm.trackers.github.issues import GitHubIssue
from icm.trackers.github.people import People
from icm.trackers.github.reviews import Actor
from icm.trackers.http import T
from icm.trackers.thread import Thread

# GitHub keeps 100 versions of a text. Despite its name, `diff` holds a whole version.
_REWRITES = """
query($owner: String!, $name: String!, $number: Int!) {
  repository(owner: $owner, name: $name) {
    issue(number: $number) {
      lastEditedAt
      editor { login __typename }
      userContentEdits(first: 100) { nodes { editedAt deletedAt diff editor { login __typename } } }
      timelineItems(last: 100, itemTypes: [RENAMED_TITLE_EVENT]) {
        nodes {
          __typename
          ... on RenamedTitleEvent { createdAt previousTitle actor { login __typename } }
        }
      }
      comments(first: 100) {
        nodes {
          fullDatabaseId
          userContentEdits(first: 100) {
            nodes { editedAt deletedAt diff editor { login __typename } }
          }
        }
      }
    }
  }
}
"""


class _List(Struct, Generic[T], frozen=True):
    nodes: tuple[T | None, ...] = ()


class _Version(Struct, rename="camel"):
    edited_at: str = ""
    deleted_at: str | None = None
    diff: str | None = None
    editor: Actor | None = None


class _Renaming(Struct, rename="camel"):
    created_at: str = ""
    previous_title: str = ""
    actor: Actor | None = None


class _Comment(Struct, rename="camel"):
    full_database_id: str | int | None = None
    user_content_edits: _List[_Version] | None = None


class _Issue(Struct, rename="camel"):
    last_edited_at: str | None = None
    editor: Actor | None = None
    user_content_edits: _List[_Version] | None = None
    timeline_items: _List[_Renaming] = _List()
    comments: _List[_Comment] = _List()


def without_rewrites(issue: GitHubIssue, thread: Thread, people: People, *, since: str) -> Thread:
    """The thread with what strangers rewrote after `since` put back as it was.

    A text whose earlier version GitHub no longer has is left empty.
    """

    def is_approved(actor: Actor | None, at: str | None) -> bool:
        if (at or "") <= since:
            return True
        return bool(actor and people.is_reviewer(actor.rest_login, is_bot=actor.type == "Bot"))

    def approved_text(versions: _List[_Version] | None) -> str:
        known = filter(None, versions.nodes if versions else ())
        approved = (each for each in known if is_approved(each.editor, each.edited_at))
        newest = max(approved, key=lambda each: each.edited_at, default=_Version())
        return "" if newest.deleted_at else newest.diff or ""

    history = issue.github.convert(issue.query(_REWRITES, "issue"), _Issue)
    title, body = thread.title, thread.body
    for renaming in filter(None, reversed(history.timeline_items.nodes)):
        if is_approved(renaming.actor, renaming.created_at):
            break
        title = renaming.previous_title
    if not is_approved(history.editor, history.last_edited_at):
        body = approved_text(history.user_content_edits)
    edits = {str(c.full_database_id): c.user_content_edits for c in history.comments.nodes if c}
    comments = (
        comment
        if comment.updated_at <= since or people.is_reviewer(comment.author, is_bot=comment.is_bot)
        else replace(comment, body=approved_text(edits.get(comment.id)))
        for comment in thread.comments
    )
    return replace(thread, title=title, body=body, comments=tuple(comments))
