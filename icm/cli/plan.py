"""`icm plan`."""

import sys
from typing import Annotated

import typer

from icm.api import Workspace

app = typer.Typer(no_args_is_help=True, help="Publish a plan on an issue before editing any file.")


@app.command()
def post(
    issue: Annotated[
        str, typer.Argument(metavar="ISSUE", help="42, owner/repo#42, a Jira key or a URL.")
    ],
    file: Annotated[
        str, typer.Option(metavar="F", help="The plan in Markdown; - reads standard input.")
    ],
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Check and print the comment; post nothing.")
    ] = False,
) -> int:
    """Check a plan and publish it on the GitHub issue or Jira card."""
    from icm.plan.posting import plan_comment
    from icm.progress import progress
    from icm.trackers.files import read_text

    workspace, text = Workspace(".", watched=True), read_text(file)
    with progress("Checking the plan"):
        problems = workspace.check_plan(text)
    if problems:
        name = "plan" if file == "-" else file
        for problem in problems:
            print(f"{name}:{problem.line}: {problem.message}", file=sys.stderr)
            print(f"  help: {problem.remedy}", file=sys.stderr)
        print("The plan was refused, and nothing was posted.", file=sys.stderr)
        return 1
    if dry_run:
        print(plan_comment(text))
        return 0
    with progress("Posting the plan"):
        comment, is_new = workspace.post_plan(issue, text)
    print(f"Posted on {issue}." if is_new else f"{issue} has this plan already.", file=sys.stderr)
    if comment.is_bot:
        print("note: a bot's plan is left out of bundles; post it as a person", file=sys.stderr)
    print(comment.url)
    return 0
