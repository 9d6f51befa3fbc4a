"""A reference that does not resolve as it is written, and how a finding about one is worded."""

from collections.abc import Sequence
from functools import cached_property
from typing import Literal
from unicodedata import normalize

from icm.context.document import Reference, Symbol
from icm.context.model import Context, ContextFile
from icm.lint.finding import Edit, Finding
from icm.lint.references.records import is_instruction
from icm.lint.references.wording import Wording, written
from icm.repository.git import decoded
from icm.repository.history.history import History
from icm.repository.history.mentions import Writing

_CHECK_OF_FORM = {
    "link": "dead-link",
    "wiki": "dead-link",
    "import": "dead-import",
    "command": "dead-command",
}
_BESIDE = 40


class Suspect:
    """A reference that does not resolve. History judges it first, and failing that the present."""

    is_loosely_there = False
    """Whether something matches loosely, such as a longer path with the same end."""
    is_out_of_sight = False
    """Whether the path is ignored or in a submodule, and so may well be there."""
    is_an_anchor = False
    """Whether the file exists, and only a heading of it is missing."""
    dropped_if_in_code: Sequence[str] = ()
    """Set with a finding: strings which, in the code, show that the program makes the path."""
    doubted_if_in_code: Sequence[str] = ()
    """Set with a finding: strings which, in the code, suggest the same."""

    def __init__(self, context: Context, file: ContextFile, reference: Reference) -> None:
        self.context, self.snapshot = context, context.snapshot
        self.file, self.reference = file, reference

    def needs_history(self, history: History) -> bool:
        """Whether the reference may once have resolved. This quick test spares reading history."""
        return False

    def by_history(self, history: History, writing: Writing) -> Finding | None:
        """A finding if the reference resolved when it was written, and its target has gone."""
        return None

    def by_absence(self, history: History) -> Finding | None:
        """A finding if the reference is dead, or likely so, though it never resolved."""
        raise NotImplementedError

    def is_proof(self, finding: Finding) -> bool:
        """Whether the place of a reference lets a finding about it stop people."""
        if self.reference.form in ("link", "wiki") or self.is_an_anchor:
            return True
        # A fact tells what happened, but should still name a file by the path that it has now.
        is_past = self.file.kind in ("memory", "index") and not finding.fix
        return not is_past and is_instruction(self.file, self.reference)

    @cached_property
    def wording(self) -> Wording:
        return Wording(self.file.document, self.reference)

    def weigh(
        self, history: History, writing: Writing, age: int, finding: Finding
    ) -> Finding | None:
        """Weigh a finding about a target removed at that step against the words around it."""
        verdict = standing(history, self.file, self.reference, writing, age)
        if verdict == "doubtful":
            return (not self.is_loosely_there and self.by_absence(history)) or doubted(finding)
        if self.wording.is_example and not finding.fix and self.reference.form != "link":
            finding.is_proved = False
        return finding if verdict == "dead" else None

    def finding(self, message: str, advice: str = "", fix: Edit | None = None) -> Finding:
        finding = finding_at(self.file, self.reference, message, advice, fix)
        finding.rule = _CHECK_OF_FORM.get(self.reference.form, "dead-path")
        return finding


def finding_at(
    file: ContextFile, mention: Reference | Symbol, message: str, advice: str, fix: Edit | None
) -> Finding:
    if fix:
        label, _, new = fix.new.rpartition("](")
        advice = f"write `{new}`{', in the label too' if label else ''}; `icm lint --fix` does it"
    return Finding(
        path=file.path,
        line=mention.line,
        column=mention.column,
        message=message,
        reference=written(mention),
        help=advice or "correct it, or remove it",
        identity=written(mention),
        fix=fix,
    )


def unproved(finding: Finding) -> Finding:
    """Make a finding a hint of its own check."""
    finding.is_proved = False
    return _without_fix(finding)


def doubted(finding: Finding) -> Finding:
    """Make a finding the hint for text that may not refer to this repository at all."""
    finding.rule = "doubtful-reference"
    return _without_fix(finding)


def _without_fix(finding: Finding) -> Finding:
    if finding.fix:
        finding.fix, finding.help = None, f"{finding.help.partition(';')[0]}, if that is meant"
    return finding


def standing(
    history: History, file: ContextFile, mention: Reference | Symbol, writing: Writing, age: int
) -> Literal["dead", "doubtful", "fine"]:
    """Judge a mention whose target went at that step. Later words may tell of the removal."""
    wording = Wording(file.document, mention)
    line, start = file.document.lines[mention.line - 1], mention.column - 1
    beside = line[max(start - _BESIDE, 0) : start + len(written(mention)) + _BESIDE]
    said = " ".join(normalize("NFC", beside).lstrip(" -*+>0123456789.").split())

    def was_said_before(age: int) -> bool:
        version = writing.before(age)
        contents = (content for _, content in history.contents([version.blob] if version else []))
        return not version or any(said in " ".join(decoded(c).split()) for c in contents)

    if wording.says_gone:
        return "fine"
    if was_said_before(age):
        return "doubtful" if wording.rules_out or wording.is_conditional else "dead"
    if wording.denies or file.kind == "memory":
        return "fine"
    is_clear = wording.is_plain and wording.is_readable and not wording.has_a_denial
    return "dead" if is_clear and not was_said_before(age - 1) else "doubtful"
