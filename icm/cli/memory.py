"""`icm memory`."""

import os
import sys
from typing import Annotated, Literal

import typer

from icm.api import IcmError, Workspace

app = typer.Typer(no_args_is_help=True, help="Record what an investigation found, and look it up.")


@app.command(context_settings={"allow_extra_args": True})
def add(
    invocation: typer.Context,
    title: Annotated[
        str, typer.Argument(metavar="TITLE", help="The fact's title, which also names its file.")
    ],
    hook: Annotated[
        str, typer.Option(metavar="TEXT", help="Its summary line: when the fact matters.")
    ],
    incident: Annotated[
        str | None, typer.Option(metavar="REF", help="Its incident, as its rule cites it.")
    ] = None,
    path: Annotated[
        list[str] | None,
        typer.Option(metavar="P…", help="The files, folders or globs that it is about."),
    ] = None,
) -> None:
    """Write standard input as a fact, and list it in the index."""
    from icm.progress import progress
    from icm.trackers.files import read_text

    if invocation.args and not path:
        raise IcmError(f"unexpected `{invocation.args[0]}`", "put the title in quotes")
    # `--path a b TITLE` leaves `b` first among the arguments.
    title, *more_paths = sorted([title, *invocation.args], key=os.path.exists)
    if sys.stdin.isatty():
        print("Type the fact, and end with Ctrl-D (Ctrl-Z on Windows).", file=sys.stderr)
    body = read_text("-")
    with progress("Recording the fact"):
        fact = Workspace(".").add_fact(
            title, hook, body, incident=incident, paths=[*(path or ()), *more_paths]
        )
    print(fact.path, flush=True)
    print(f"{'Listed' if fact.files else 'Already listed'} in {fact.index}.", file=sys.stderr)
    for note in fact.notes:
        print(f"note: {note}", file=sys.stderr)


@app.command()
def search(
    words: Annotated[
        list[str], typer.Argument(metavar="WORDS", help="Accents, case and endings are ignored.")
    ],
    limit: Annotated[int, typer.Option(metavar="N", min=1, help="The most facts to show.")] = 10,
    output: Annotated[
        Literal["text", "json"], typer.Option("--format", help="How to print it.")
    ] = "text",
) -> None:
    """List the facts that have these words, best first."""
    from msgspec import json

    from icm.progress import progress

    workspace = Workspace(".", watched=True)
    with progress("Searching the memory"):
        matches = workspace.search_facts(" ".join(words))
    if output == "json":
        print(json.format(json.encode({"facts": matches[:limit]})).decode())
        return
    for match in matches[:limit]:
        print(f"{match.path}: {match.title}" if match.title else match.path)
        for line in filter(None, dict.fromkeys((match.hook, match.excerpt))):
            print(f"  {line}")
    if not matches:
        searched = len(workspace.context().facts)
        print(f"No fact has these words ({searched} searched).", file=sys.stderr)
    elif len(matches) > limit:
        print(f"{len(matches) - limit} more match; raise --limit to see them.", file=sys.stderr)
