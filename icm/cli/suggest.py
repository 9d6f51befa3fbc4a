"""`icm suggest`."""

import sys
from typing import Annotated, Literal

import typer

from icm.api import Workspace
from icm.errors import IcmError


def command(
    ids: Annotated[
        list[str] | None,
        typer.Argument(metavar="[ID…]", help="With --apply: the ids to accept."),
    ] = None,
    apply: Annotated[
        bool, typer.Option("--apply", help="Write the suggestions with those ids.")
    ] = False,
    incident: Annotated[
        str | None, typer.Option(metavar="REF", help="The incident that the new rules cite.")
    ] = None,
    decision: Annotated[
        bool, typer.Option("--decision", help="Cite REF as a decision, not as an incident.")
    ] = False,
    output: Annotated[
        Literal["text", "json"], typer.Option("--format", help="How to print it.")
    ] = "text",
) -> None:
    """Find files that change together although no rule says so."""
    from icm.lint.render.plain import masked_json
    from icm.progress import progress

    if apply and not ids:
        raise IcmError("--apply needs the ids to accept", "`icm suggest` lists them")
    if not apply and (ids or incident or decision):
        raise IcmError("ids, --incident and --decision go with --apply", "add --apply")
    if decision and not incident:
        raise IcmError("--decision needs something to cite", "give it with --incident REF")
    workspace = Workspace(".")
    data: object
    if ids:
        from icm.suggest.render import render_applied

        names = [name for typed in ids for name in typed.split(",") if name]
        incidents = dict.fromkeys(names, incident) if incident else _ask(workspace, names)
        with progress("Checking the changes"):
            applied = workspace.apply_suggestions(names, incidents, is_decision=decision)
        data, text, notes = applied, render_applied(applied), applied.notes
    else:
        with progress("Reading the history"):
            found = workspace.suggest()
        from icm.suggest.render import render_suggestions

        data, text, notes = found, render_suggestions(found), found.notes
    print(masked_json(data) if output == "json" else text, flush=True)
    for note in notes:
        print(f"note: {note}", file=sys.stderr)


def _ask(workspace: Workspace, names: list[str]) -> dict[str, str]:
    """Ask, on a terminal, for the incident of each coupling that has none in the history."""
    from icm.lint.render.plain import printable

    if not sys.stdin.isatty():
        return {}
    return {
        one.id: typer.prompt(
            f"{printable(one.rule)}\nIts incident (an issue, key, URL or commit)", err=True
        )
        for one in workspace.suggest().suggestions
        if one.id in names and not one.incident
    }
