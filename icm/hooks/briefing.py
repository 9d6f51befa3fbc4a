"""All that the hook may have to say in a repository, as plain values."""

Members = tuple[str, ...]
"""Files, folders and globs."""


class Briefing:
    """It is made from the compiled context, and then serves without it."""

    def __init__(self) -> None:
        self.notes: list[tuple[str, Members, str]] = []
        """The key of a rule or fact, where the agent lacks it, and its words."""
        self.couplings: list[tuple[str, Members, Members, Members, bool, str]] = []
        """A rule's key, `when`, `except`, `also`, whether only a new file counts, and its words."""
        self.bans: list[tuple[Members, str]] = []
        """Where text is forbidden, and that text, or "" for a pattern."""
        self.facts: list[tuple[str, str, str, str]] = []
        """A fact's key, summary and body, and the words that tell it."""
        self.rulebooks = b"", b""
        """The couplings and the bans in full, encoded."""
        self.sources: list[str] = []
        """The files that it was made from, and the agents' folders that hold them."""
        self.layer_names: list[str] = []
