"""The bot's labels and branches. Bundles filter its commands, so those are in `icm.trackers`."""

from enum import StrEnum

BRANCH_PREFIX = "shift/"


class Label(StrEnum):
    """The state of an issue or a pull request. The value is the label's name on GitHub."""

    NEEDS_CONTEXT = "shift:lbl:needs-context"
    BLOCKED = "shift:lbl:blocked"
    READY = "shift:lbl:ready"
    RUNNING = "shift:lbl:running"

    @property
    def state(self) -> str:
        """The short name, such as `ready`."""
        return self.value.rpartition(":")[2]

    @property
    def color(self) -> str:
        return _COLORS[self]


_COLORS = {
    Label.NEEDS_CONTEXT: "fbca04",
    Label.BLOCKED: "b60205",
    Label.READY: "0e8a16",
    Label.RUNNING: "1d76db",
}
