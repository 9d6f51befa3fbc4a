"""`icm bundle`."""

import os
import re
import sys
from typing import Annotated, Literal

import typer

from icm.api import Workspace
from icm.errors import IcmError

_ISSUE = r"-|(?:.*#|\w+-)?\d+|https?://.+"


def command(
    issue: Annotated[
        list[str] | None,
        typer.Argument(metavar="ISSUE", help="`42`, `owner/repo#42`, a URL or a Jira key."),
    ] = None,
    issue_file: Annotated[
        str | None,
        typer.Option(metavar="F", help="Read the issue from a JSON or Markdown file, or `-`."),
    ] = None,
    path: Annotated[
        list[str] | None,
        typer.Option(metavar="P…", help="Files, folders or globs that the task will change."),
    ] = None,
    step: Annotated[
        Literal["triage", "resolve"], typer.Option("--for", help="The step that reads it.")
    ] = "resolve",
    agent: Annotated[
        str | None, typer.Option(metavar="NAME", help="Use this agent's files, such as `cursor`.")
    ] = None,
    budget: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="The most tokens to use.")
    ] = None,
    explain: Annotated[
        bool,
        typer.Option("--explain", help="Say why each item is in or out, in place of the text."),
    ] = False,
    output: Annotated[
        Literal["markdown", "json"], typer.Option("--format", help="How to print it.")
    ] = "markdown",
    no_cache: Annotated[bool, typer.Option("--no-cache", help="Read and keep no cache.")] = False,
) -> int:
    """Print the context that one task needs, within a token budget."""
    from icm.progress import progress

    reference, typed_paths = _issue_and_paths(issue or [], path or [])
    if not (reference or issue_file or typed_paths):
        raise IcmError("no task was given", "name an issue, such as `42`, --issue-file or --path")
    with progress("Building the bundle"):
        bundle = Workspace(".", cached=not no_cache).bundle(
            reference,
            issue_file=issue_file,
            paths=typed_paths,
            step=step,
            agent=agent,
            budget=budget,
        )
    for warning in bundle.warnings:
        print(f"warning: {warning}", file=sys.stderr)
    if output == "json":
        from msgspec import json

        print(json.format(json.encode(bundle)).decode())
    elif explain:
        from icm.bundle.explain import explain as explanation

        sys.stdout.write(explanation(bundle))
    else:
        sys.stdout.write(bundle.text)
    return 0


def _issue_and_paths(words: list[str], paths: list[str]) -> tuple[str | None, list[str]]:
    """`--path a b` leaves `b` among the arguments, where only its look tells it from an issue."""
    issues = [w for w in words if not paths or (re.fullmatch(_ISSUE, w) and not os.path.exists(w))]
    if len(issues) > 1:
        raise IcmError(f"several issues were given: {', '.join(issues)}", "give one")
    return next(iter(issues), None), paths + [word for word in words if word not in issues]
