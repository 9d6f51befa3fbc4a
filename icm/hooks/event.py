"""A moment in an agent's work, in no agent's own terms."""

from __future__ import annotations

PROMPT, BEFORE_EDIT, AFTER_READ, AFTER_EDIT, STOP = range(5)


class FileEdit:
    """What a tool is about to do to one file, or has done."""

    def __init__(
        self,
        path: str,
        content: str | None = None,
        replacements: list[tuple[str, str, bool]] | None = None,
    ) -> None:
        self.path = path
        self.content = content
        """The whole new text, if the tool gives it."""
        self.replacements = replacements or []
        """Otherwise each old text, its new text, and whether it is replaced everywhere."""


class Event:
    """Paths are as the agent gave them: absolute, or from `folder`."""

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
        """If not, what there is to say waits for the next event that can."""
        self.was_sent_back = False
        """This stop follows one that a hook refused."""
