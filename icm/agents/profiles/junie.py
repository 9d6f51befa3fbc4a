"""Junie, from its documentation."""

from icm.agents.profile import Profile


class Junie(Profile):
    """Has one file of guidelines."""

    title = "Junie"
    own_files = (".junie/guidelines.md", ".junie/AGENTS.md")


PROFILE = Junie
