"""Everything that can be said to the bot or by it: labels, commands and comment markers."""

import re
from enum import StrEnum

from msgspec import Struct

COMMAND_PREFIX = "@shift:"
TRIAGE_TAG = "[shift-triage]"
PLAN_TAG = "[icm-plan]"
BRANCH_PREFIX = "shift/"
# Jobs of icm's workflows that show among a pull request's checks, and that no agent can mend.
OWN_JOBS = ("Handle the event", "No protected path")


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


class Command(StrEnum):
    """What a person may ask for. The value is what they type."""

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


_COLORS = {
    Label.NEEDS_CONTEXT: "fbca04",
    Label.BLOCKED: "b60205",
    Label.READY: "0e8a16",
    Label.RUNNING: "1d76db",
}


class Invocation(Struct, frozen=True):
    """A comment that begins with `@shift:`. `command` is None if the catalogue lacks `word`."""

    command: Command | None
    word: str
    text: str  # what follows the command; `resolve` is exact only when this is empty


def parse_command(body: str) -> Invocation | None:
    """Only a comment's first word can be a command, so quoting or citing one does nothing."""
    body = body.removeprefix("\ufeff").strip()
    if body[: len(COMMAND_PREFIX)].lower() != COMMAND_PREFIX:
        return None
    word = body.split(maxsplit=1)[0]
    text = body[len(word) :].strip()
    if word.rstrip(":,.") == Command.IMPROVE_CONTEXT:
        return Invocation(Command.IMPROVE_CONTEXT, word, text)
    return Invocation(next((command for command in Command if command == word), None), word, text)


def cited_command(body: str) -> str:
    """The command, if the comment holds nothing but one in backticks."""
    cited = re.fullmatch(rf"(?i)(?:```\w+\s|`+)\s*+({COMMAND_PREFIX}[\w:-]++)\s*+`+", body.strip())
    return cited[1] if cited else ""


def marker_of(body: str) -> Marker | None:
    """The kind of icm comment that this is, by its first line. Anyone can type a marker."""
    first_line = body.lstrip().partition("\n")[0].rstrip()
    return next((marker for marker in Marker if first_line == marker.line), None)


def is_icm_comment(body: str) -> bool:
    """Whether icm wrote this for itself, even if a copy has lost the hidden marker."""
    if marker := marker_of(body):
        return marker is not Marker.PLAN
    return bool(re.match(rf"[\s#*]*+{re.escape(TRIAGE_TAG)}", body))
