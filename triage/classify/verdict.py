"""What a classifier concludes. Every string is one line that is safe to post."""

from typing import Literal

from msgspec import Struct

from icm.text.language import Language

IssueState = Literal["ready", "needs-context", "blocked"]
State = Literal[IssueState, "nothing-asked"]  # a pull request's feedback may only thank or praise
Classifier = Literal["gemini", "heuristic"]


class Verdict(Struct, frozen=True):
    """An issue's state, with the reasons and the questions to ask."""

    state: State
    reasons: tuple[str, ...]
    questions: tuple[str, ...] = ()
    classifier: Classifier = "heuristic"
    language: Language = "en"
    fallback: str = ""
    """A sentence that says why the heuristic decided, when it did."""


class Consolidation(Struct, frozen=True):
    """A thread summed up, for `improve-context`."""

    summary: str
    facts: tuple[str, ...] = ()
    """What came up in the comments and is not in the issue's body."""
    blockers: tuple[str, ...] = ()
    classifier: Classifier = "heuristic"
    language: Language = "en"
    fallback: str = ""
    disagreements: tuple[str, ...] = ()
    """Where a pull request's reviewers ask for things that cannot both be done."""
    rules: tuple[str, ...] = ()
    """Rules to offer, for corrections that the code could not have shown."""
