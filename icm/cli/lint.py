"""`icm lint`. It runs on every commit, so it uses argparse and imports the rest only if needed."""

import argparse
import os
import sys

from icm.api import Workspace
from icm.cli.boundary import discard_output
from icm.lint.caching.shortcut import recall, remember
from icm.lint.options import Options, Outcome
from icm.lint.render import FORMATS, render
from icm.repository.racy import refreshing_meanwhile
from icm.repository.snapshot import Snapshot

_FLAGS = {
    "--fix": "Mend what is certain: renames, letter case and missing summary lines.",
    "--diff": "Print what --fix would change, and change nothing.",
    "--strict": "Fail on warnings too.",
    "--online": "Check that cited issues exist, and compare a change with its plan.",
    "--no-cache": "Read and keep no cache.",
    "--hide-hints": "Leave out hints, except on references that a change writes or breaks.",
    "--verbose": "Show every finding in full.",
}


class _Parser(argparse.ArgumentParser):
    """An argument parser whose help looks like that of the commands that typer runs."""

    def format_usage(self) -> str:
        return super().format_usage().replace("usage:", "Usage:")

    def format_help(self) -> str:
        return super().format_help().replace("usage:", "Usage:").replace("\n\n", "\n\n  ", 1)


def command(arguments: list[str]) -> int:
    options = _parse(arguments)
    workspace = Workspace(".", cached=not options.no_cache)
    snapshot = workspace.snapshot_to_lint(options)
    outcome = recall(snapshot, options) or _run(workspace, snapshot, options)
    try:
        sys.stdout.write(outcome.output)
        sys.stdout.flush()
    except BrokenPipeError:  # `icm lint | head` must still fail
        discard_output()
    for note in outcome.notes:
        print(f"note: {note}", file=sys.stderr)
    return outcome.status


def _run(workspace: Workspace, snapshot: Snapshot, options: Options) -> Outcome:
    from icm.progress import progress

    with progress("Checking the context"), refreshing_meanwhile(snapshot):
        report = workspace.report(snapshot, options)
    if options.diff:
        from icm.edit.editing import as_diff
        from icm.edit.fixes import plan_fixes

        fixes = plan_fixes(snapshot, report.findings)
        note = f"--fix would mend {sum(fixes.counts.values())} of {len(report.findings)} findings"
        notes = [*report.notes, *fixes.notes, note]
        return Outcome(as_diff(snapshot, fixes.contents), notes, int(report.fails))
    outcome = Outcome(render(report, options), report.notes, int(report.fails))
    remember(snapshot, options, outcome, is_clean=not report.findings)
    return outcome


def _waiving_trailers(path: str) -> str:
    """Only the waivers of a commit message, since the options are the key of the cached answer."""
    if not path:
        return ""
    from icm.rules.waivers import read_waivers

    try:
        with open(path, encoding="utf-8-sig", errors="replace") as file:
            # `git commit -v` puts the diff below a line of scissors.
            message = file.read().partition(" >8 ------------------------\n")[0]
    except OSError as error:
        raise argparse.ArgumentTypeError(f"{path}: {error.strerror}") from None
    return "\n".join(map(str, read_waivers(message)))


def _parse(arguments: list[str]) -> Options:
    parser = _Parser(
        prog="icm lint",
        description="Check the context files' budgets, incidents and references.",
        epilog="Exit status: 0 fine, 1 findings that fail, 2 could not do the job.",
        allow_abbrev=False,
        add_help=False,
        # Working out either of these would cost every run, and only `--help` shows them.
        usage="icm lint [OPTIONS] [PATH]...",
        formatter_class=lambda prog: argparse.HelpFormatter(prog, max_help_position=20, width=80),
    )
    given, flags = parser.add_argument_group("Arguments"), parser.add_argument_group("Options")
    given.add_argument("paths", nargs="*", metavar="PATH", help="Report only on these.")
    mode = flags.add_mutually_exclusive_group()
    mode.add_argument("--staged", action="store_true", help="Check what the index adds to HEAD.")
    mode.add_argument(
        "--base", metavar="REF", help="Check what this branch adds; new warnings fail too."
    )
    flags.add_argument(
        "--message",
        metavar="FILE",
        type=_waiving_trailers,
        default="",
        help="The commit's message, whose trailers may waive a rule.",
    )
    for flag, description in _FLAGS.items():
        flags.add_argument(flag, action="store_true", help=description)
    formats = f"<{'|'.join(FORMATS)}>"
    flags.add_argument(
        "--format", choices=FORMATS, default="text", metavar=formats, help="How to print it."
    )
    flags.add_argument("-h", "--help", action="help", help="Show this message and exit.")
    options = Options()
    vars(options).update(vars(parser.parse_intermixed_args(arguments)))
    if options.base == "":
        parser.error("--base needs a branch or a commit")
    if options.staged and (first := os.environ.get("PRE_COMMIT_FROM_REF")):
        options.pushed = first, os.environ.get("PRE_COMMIT_TO_REF") or "HEAD"
    options.fix = options.fix and not options.diff
    options.color = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    return options
