"""A moment in an agent's work, in no agent's own terms."""

from collections.abc import Sequence
from typing import NamedTuple

PROMPT, BEFORE_EDIT, AFTER_READ, AFTER_EDIT, STOP = range(5)


class Replacement(NamedTuple):
    """Text that a tool replaces in a file."""

    old: str
    new: str
    everywhere: bool = False


class CellEdit(NamedTuple):
    """A cell that a tool writes in a notebook."""

    source: str
    replaces: str | None
    """The id of the cell that it takes the place of."""


class FileEdit(NamedTuple):
    """What a tool is about to do to one file, or has done."""

    path: str
    content: str | None = None
    """The whole new text, if the tool gives it."""
    replacements: Sequence[Replacement] = ()
    cell: CellEdit | None = None
    is_removed: bool = False
    is_moved_here: bool = False
    """It is the file that the edit before this one removed."""


class Event:
    """One call of the hook. Paths are as the agent gave them: absolute, or from `folder`."""

    def __init__(self, agent: str, moment: int, conversation: str, folder: str) -> None:
        self.agent = agent
        self.moment = moment
        self.conversation = conversation
        self.folder = folder
        self.listener = ""
        """A subagent, which has heard nothing of what its parent was told."""
        self.loads_only_here = False
        """The agent has the layers of `folder`, and loads none as it works elsewhere."""
        self.prompt = ""
        self.files: list[FileEdit] = []
        self.can_be_told = True
        """False if a reply would not reach the model, and so must wait for a later event."""
        self.was_sent_back = False
        """This stop follows one that a hook refused."""
