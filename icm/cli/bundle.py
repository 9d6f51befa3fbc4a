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
        typer.Argument(
            metavar="TASK",
            help="`42`, `owner/repo#42`, a URL, a Jira key, or the task in plain words.",
        ),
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
    lean: Annotated[
        bool, typer.Option("--lean", help="Leave out what the agent loads when it starts.")
    ] = False,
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
    from icm.trackers.thread import Thread

    reference, words, typed_paths = _sort_arguments(issue or [], path or [])
    if not (reference or words or issue_file or typed_paths):
        remedy = (
            "name an issue, such as `42`, say the task in words, or pass --issue-file or --path"
        )
        raise IcmError("no task was given", remedy)
    if words and issue_file:
        raise IcmError("both a task in words and --issue-file were given", "give one of them")
    title, _, body = words.partition("\n")
    with progress("Building the bundle"):
        bundle = Workspace(".", cached=not no_cache).bundle(
            reference,
            issue_file=issue_file,
            thread=Thread(title=title, body=body) if words else None,
            paths=typed_paths,
            step=step,
            agent=agent,
            budget=budget,
            lean=lean,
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


def _sort_arguments(arguments: list[str], paths: list[str]) -> tuple[str | None, str, list[str]]:
    """An issue, or else a task in plain words; and the paths.

    `--path a b` leaves `b` among the arguments, where only its look tells it from the task.
    """
    if paths:
        paths = paths + [each for each in arguments if not _looks_like_a_task(each)]
        arguments = list(filter(_looks_like_a_task, arguments))
    if len(arguments) > 1 and all(re.fullmatch(_ISSUE, each) for each in arguments):
        raise IcmError(f"several issues were given: {', '.join(arguments)}", "give one")
    text = " ".join(arguments).strip()
    # One word with a digit or a sign in it is an issue or a file, perhaps mistyped.
    if len(text.split()) > 1 or text.isalpha():
        return None, text, paths
    return text or None, "", paths


def _looks_like_a_task(argument: str) -> bool:
    return bool(re.fullmatch(rf"(?s){_ISSUE}|.*\s.*", argument)) and not os.path.exists(argument)
