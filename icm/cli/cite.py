"""`icm cite`."""

import sys
from typing import Annotated

import typer

from icm.api import Workspace
from icm.errors import IcmError

_WHY_LEFT = {
    "bulk": "written in bulk",
    "no fix": "not written by a fix",
    "unrelated": "not about the fix that they came with",
    "unknown": "of unknown origin",
}


def command(
    ref: Annotated[
        str | None,
        typer.Argument(metavar="[REF]", help="An issue number, tracker key, URL, commit or file."),
    ] = None,
    base: Annotated[
        str | None,
        typer.Option(metavar="REF", help="The change's base; by default the branch that it left."),
    ] = None,
    decision: Annotated[
        bool, typer.Option("--decision", help="Cite REF as a decision, not as an incident.")
    ] = False,
    from_history: Annotated[
        bool,
        typer.Option("--from-history", help="Cite instead each old rule that a fix brought in."),
    ] = False,
) -> None:
    """Cite an incident on the uncited rules that this change adds."""
    from icm.progress import progress

    if from_history:
        if ref or base or decision:
            raise IcmError("--from-history finds each incident itself", "give it nothing else")
        _cite_from_history()
        return
    if ref is None:
        raise IcmError("there is nothing to cite", "give the incident's REF, or --from-history")
    with progress("Finding the new rules"):
        cited = Workspace(".").cite(ref, base=base, is_decision=decision)
    for path, line in cited.places:
        print(f"{path}:{line}", flush=True)
    for note in cited.notes:
        print(f"note: {note}", file=sys.stderr)
    if count := len(cited.places):
        rules = "1 rule" if count == 1 else f"{count} rules"
        print(f"Cited {cited.ref} on {rules} added since {cited.base}.", file=sys.stderr)
    elif not cited.notes:
        print(
            f"No uncited rule was added since {cited.base}; --base compares with another commit.",
            file=sys.stderr,
        )


def _cite_from_history() -> None:
    from icm.lint.render.plain import printable
    from icm.lint.render.summary import counted
    from icm.progress import progress

    with progress("Reading the history"):
        found = Workspace(".").cite_from_history()
    for old in found.cited:
        print(printable(f"{old.path}:{old.line}  {old.incident}  {old.title}"), flush=True)
    for old in found.unrelated:
        doubt = f"{old.path}:{old.line} came with {old.incident}, but seems unrelated: {old.title}"
        print(f"note: {printable(doubt)}", file=sys.stderr)
    for note in found.notes:
        print(f"note: {note}", file=sys.stderr)
    summary = f"Cited {counted(len(found.cited), 'rule')} from the history."
    if found.left:
        reasons = ", ".join(f"{count:,} {_WHY_LEFT[why]}" for why, count in found.left.items())
        summary += f" Left uncited: {reasons}."
    print(summary, file=sys.stderr)
