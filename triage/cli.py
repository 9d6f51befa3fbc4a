"""The `icm-triage` command line. Each command imports its own work, so none pays for another."""

import logging
from typing import Annotated

import typer

from icm.cli.boundary import guarded
from triage.preview import command as preview

log = logging.getLogger(__name__)

app = typer.Typer(
    help="Triage issues and pull requests, and hand the ready ones to a coding agent.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command("preview")(preview)


@app.command()
def event(
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Print what would be written, and write nothing.")
    ] = False,
) -> None:
    """Handle the event in GITHUB_EVENT_NAME and GITHUB_EVENT_PATH."""
    from triage.events import handle
    from triage.github.actions import workflow_variable
    from triage.github.payload import read_payload

    handle(workflow_variable("GITHUB_EVENT_NAME"), read_payload(), dry_run=dry_run)


@app.command()
def work() -> None:
    """Run the coding agent on the task, and save its patch."""
    from triage.agents.folder import TaskFolder
    from triage.agents.work import work
    from triage.guard import open_repository

    work(open_repository(), TaskFolder())


@app.command()
def check() -> None:
    """Run icm's checks and `check-command` on the patch. Give this job no secret."""
    from triage.agents.check import check
    from triage.agents.folder import TaskFolder
    from triage.guard import open_repository

    check(open_repository(), TaskFolder())


@app.command()
def publish(
    cancelled: Annotated[
        bool, typer.Option("--cancelled", help="The run was cancelled: only end its task.")
    ] = False,
) -> None:
    """Guard the patch, push it, and open or answer the pull request."""
    from triage.agents.folder import TaskFolder
    from triage.agents.publish import publish
    from triage.github.payload import read_payload
    from triage.guard import open_repository

    is_done = publish(open_repository(), read_payload(), TaskFolder(), is_cancelled=cancelled)
    raise typer.Exit(0 if is_done else 1)


@app.command()
def guard(
    base: Annotated[
        str, typer.Option(metavar="REF", help="The branch that the change would be merged into.")
    ],
) -> None:
    """Fail if the commits since REF touch a path that REF protects."""
    from icm.repository.open import merge_base
    from triage.guard import GuardedChange, open_repository, protection_at

    git = open_repository()
    change = GuardedChange(git, merge_base(git, base), "HEAD")
    violations = change.protected(protection_at(git, base))
    for violation in violations:
        print(f"protected: {violation.path!r}: {violation.reason}")
    if not change.paths:
        log.info("the comparison is empty: no commit since %s changes a file", base)
    elif not violations:
        log.info("no protected path among the %s changed", len(change.paths))
    raise typer.Exit(1 if violations else 0)


def main() -> int:
    logging.basicConfig(format="%(message)s", force=True)
    logging.getLogger("triage").setLevel(logging.INFO)
    return guarded(app)
