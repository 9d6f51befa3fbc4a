"""A moment in an agent's work, in no agent's own terms."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from icm.light_typing import NamedTuple

PROMPT, BEFORE_TOOL, AFTER_TOOL, COMPACTION, STOP = range(5)

SENT_BACK = "icm: before you finish, mend these, or tell the user why they should stay."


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
        self.last_compaction: Callable[[], int] = lambda: 0
        """For an agent that announces no compaction, a number that changes with each."""
        self.loads_only_at_start = False
        """The agent has the layers of the folder where it started, and loads no others."""
        self.prompt = ""
        self.edits: list[FileEdit] = []
        self.read: list[str] = []
        """The files that a tool read, or that were attached to the prompt."""
        self.command = ""
        """A shell line, which runs in `folder`."""
        self.is_powershell = False
        self.can_be_told = True
        """False if a reply would not reach the model, and so must wait for a later event."""
        self.can_ask = False
        """The agent can put a tool call to the person."""
        self.was_sent_back = False
        """This stop follows one that a hook refused."""


class Answer(NamedTuple):
    """What the hook says. Before a tool, any text refuses the call, unless it `asks` the person."""

    text: str = ""
    asks: bool = False
