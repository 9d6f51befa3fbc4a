"""What `icm lint` was asked to do. The hook's shortest path imports this, so it is plain."""


class Options:
    """The flags and paths of one run."""

    def __init__(self) -> None:
        self.paths: list[str] = []
        self.staged = False
        self.base: str | None = None
        self.pushed: tuple[str, str] | None = None
        """The two commits that pre-commit gives in place of an index."""
        self.message = ""
        """The waiving trailers of the commit that is being made."""
        self.fix = False
        self.diff = False
        self.strict = False
        self.online = False
        self.no_cache = False
        self.hide_hints = False
        self.verbose = False
        self.format = "text"
        self.color = False


class Outcome:
    """What a run prints, and its exit status."""

    def __init__(self, output: str, notes: list[str], status: int) -> None:
        self.output = output
        self.notes = notes
        """The lines for standard error."""
        self.status = status
