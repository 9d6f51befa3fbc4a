"""What a check reports."""

from typing import Literal, Self

from msgspec import Struct

from icm.context.document import Block, Rule

Severity = Literal["error", "warning", "hint"]


class Edit(Struct, frozen=True):
    """Replace `old`, which starts at that place, with `new`. Either may have several lines.

    Line 0 adds `new` as the last lines of the file, which is created if need be.
    """

    path: str
    line: int
    column: int
    old: str
    new: str


class Related(Struct, frozen=True):
    """Another place that explains a finding."""

    path: str
    line: int
    message: str


class Finding(Struct, kw_only=True):
    """One fault at one place. Lines and columns start at 1 and count characters."""

    path: str
    line: int = 1
    column: int = 1
    end_line: int = 0
    end_column: int = 0
    """The column just past the end: by default, of `reference`, or else of `end_line`."""
    message: str
    reference: str = ""
    """The text at that place, as written, when the finding is about a reference."""
    help: str = ""
    related: list[Related] = []
    identity: str = ""
    """A key that stays the same when the text moves; by default, the path and the message."""
    subject: str = ""
    """The rule's text, when the finding is about a rule: rewording it makes nothing new."""
    fix: Edit | None = None
    bridge: Edit | None = None
    """An import or a setting that `icm init` may write, and `--fix` never does."""
    is_proved: bool = True
    """False for what is merely likely, which is a hint whatever the check's level."""
    rule: str = ""
    severity: Severity = "error"
    """The engine fills in the check's name, its level and the end."""

    @property
    def has_extent(self) -> bool:
        """Whether the finding covers some text, and not a whole file or a mere point."""
        return (self.end_line, self.end_column) > (self.line, self.column)

    def on(self, part: Rule | Block) -> Self:
        """Place this finding on the whole of a rule or block."""
        self.line, self.column, self.end_line = part.line, part.column, part.end_line
        return self
