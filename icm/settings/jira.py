"""The `[jira]` table."""

from icm.settings.section import Section


class JiraSettings(Section, frozen=True):
    """The `[jira]` table."""

    url: str = ""
    fields: tuple[str, ...] = ()
    automation: tuple[str, ...] = ()
    restricted_comments: bool = False
