"""How the bot's comments and commands are recognised, so that a bundle can leave them out."""

import re
from enum import StrEnum

from msgspec import Struct

COMMAND_PREFIX = "@shift:"
TRIAGE_TAG = "[shift-triage]"
PLAN_TAG = "[icm-plan]"
# The jobs of icm's workflows that show among a pull request's checks, and that no agent can mend.
OWN_JOBS = ("Handle the event", "No protected path")


class Command(StrEnum):
    """A request to the bot. The value is what a person types."""

    RESOLVE = "@shift:cmd:resolve"
    IMPROVE_CONTEXT = "@shift:cmd:improve-context"
    CANCEL = "@shift:cmd:cancel"


class Marker(StrEnum):
    """The kinds of comment that icm writes."""

    TRIAGE = "triage"
    CONSOLIDATION = "consolidation"
    HELPER = "helper"
    REPLY = "reply"
    TASK = "task"
    PLAN = "plan"

    @property
    def line(self) -> str:
        """The first line of such a comment. A plan's is visible, since Jira hides nothing."""
        return PLAN_TAG if self is Marker.PLAN else f"<!-- icm:{self.value} -->"


class TypedCommand(Struct, frozen=True):
    """A comment that begins with `@shift:`. `command` is None if `word` is no command."""

    command: Command | None
    word: str
    text: str  # what follows the command; `resolve` is exact only when this is empty


def parse_command(body: str) -> TypedCommand | None:
    """The command in a comment's first word. Quoting or citing one does nothing."""
    body = body.removeprefix("\ufeff").strip()
    if body[: len(COMMAND_PREFIX)].lower() != COMMAND_PREFIX:
        return None
    word = body.split(maxsplit=1)[0]
    text = body[len(word) :].strip()
    if word.rstrip(":,.") == Command.IMPROVE_CONTEXT:
        return TypedCommand(Command.IMPROVE_CONTEXT, word, text)
    return TypedCommand(next((command for command in Command if command == word), None), word, text)


def cited_command(body: str) -> str:
    """The command, if the comment holds nothing but one in backticks."""
    cited = re.fullmatch(rf"(?i)(?:```\w+\s|`+)\s*+({COMMAND_PREFIX}[\w:-]++)\s*+`+", body.strip())
    return cited[1] if cited else ""


def marker_of(body: str) -> Marker | None:
    """The kind of icm comment that this is, by its first line. Anyone can type a marker."""
    first_line = body.lstrip().partition("\n")[0].rstrip()
    return next((marker for marker in Marker if first_line == marker.line), None)


def is_icm_comment(body: str) -> bool:
    """Whether this is one of the bot's comments, even if a copy has lost the hidden marker."""
    if marker := marker_of(body):
        return marker is not Marker.PLAN
    return bool(re.match(rf"[\s#*]*+{re.escape(TRIAGE_TAG)}", body))
