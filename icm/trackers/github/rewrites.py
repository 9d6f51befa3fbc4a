"""Who last changed an issue's title and its body, which only GraphQL tells."""

from msgspec import Struct, field
from msgspec.structs import replace

from icm.trackers.github.issues import GitHubIssue
from icm.trackers.github.people import People
from icm.trackers.github.reviews import Actor
from icm.trackers.thread import Thread

_REWRITES = """
query($owner: String!, $name: String!, $number: Int!) {
  repository(owner: $owner, name: $name) {
    issue(number: $number) {
      lastEditedAt
      editor { login __typename }
      timelineItems(last: 1, itemTypes: [RENAMED_TITLE_EVENT]) {
        nodes { __typename ... on RenamedTitleEvent { createdAt actor { login __typename } } }
      }
    }
  }
}
"""


class _Renaming(Struct, rename="camel"):
    created_at: str = ""
    actor: Actor | None = None


class _Timeline(Struct):
    nodes: list[_Renaming | None] = []


class _Rewrites(Struct, rename="camel"):
    last_edited_at: str | None = None
    editor: Actor | None = None
    timeline_items: _Timeline = field(default_factory=_Timeline)


def without_rewrites(issue: GitHubIssue, thread: Thread, people: People, *, since: str) -> Thread:
    """The thread without a title or a body that a stranger last changed after `since`."""

    def is_unapproved(actor: Actor | None, at: str | None) -> bool:
        if (at or "") <= since:
            return False
        return not (actor and people.is_reviewer(actor.rest_login, is_bot=actor.type == "Bot"))

    last = issue.github.convert(issue.query(_REWRITES, "issue") or {}, _Rewrites)
    renamings = filter(None, last.timeline_items.nodes)
    return replace(
        thread,
        title="" if any(is_unapproved(r.actor, r.created_at) for r in renamings) else thread.title,
        body="" if is_unapproved(last.editor, last.last_edited_at) else thread.body,
    )
