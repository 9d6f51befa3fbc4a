"""`icm rule`."""

import os
import sys
from typing import Annotated, Any, Literal

import typer
from typer.core import TyperCommand

from icm.api import Workspace
from icm.errors import IcmError
from icm.repository.open import find_root

app = typer.Typer(no_args_is_help=True, help="Turn an incident into a rule; list or try the rules.")

_Format = Literal["text", "json"]

_LIST_OPTIONS = "--path --when --also --except --forbid-path --forbid-edit --unless".split()
_REF = "An issue number, tracker key, URL, commit or file."


class _TakesPathLists(TyperCommand):
    """Reads `--path a b` as `--path a --path b`, wherever the rule's text stands."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        takes_value = {
            name
            for option in self.params
            if not getattr(option, "is_flag", True)
            for name in option.opts
        }
        option = ""
        bare: dict[int, str] = {}  # by position, the path option that each bare word follows
        for at, argument in enumerate(args):
            if argument == "--":
                break
            if at and args[at - 1] in takes_value:
                continue
            name = argument.partition("=")[0]
            if name in _LIST_OPTIONS:
                option = name
            elif not argument.startswith("-"):
                bare[at] = option
        if bare and "--" not in args:
            text_at = min(bare, key=lambda at: (bool(bare[at]), _path_likeness(args[at])))
            del bare[text_at]
        spread = [f"{bare[at]}={text}" if bare.get(at) else text for at, text in enumerate(args)]
        return super().parse_args(ctx, spread)


def _path_likeness(argument: str) -> tuple[bool, bool]:
    return os.path.exists(argument), " " not in argument


def _paths(name: str, description: str) -> Any:
    return typer.Option(name, metavar="P…", help=description)


@app.command(cls=_TakesPathLists, context_settings={"allow_extra_args": True})
def add(
    invocation: typer.Context,
    text: Annotated[str, typer.Argument(metavar="TEXT", help="The rule: short and imperative.")],
    incident: Annotated[str | None, typer.Option(metavar="REF", help=_REF)] = None,
    decision: Annotated[
        str | None, typer.Option(metavar="REF", help="Cite a decision in place of an incident.")
    ] = None,
    path: Annotated[
        list[str] | None, _paths("--path", "The files, folders or globs that it is about.")
    ] = None,
    together: Annotated[
        bool,
        typer.Option("--together", help="Make the paths a coupled set: change one, change all."),
    ] = False,
    when: Annotated[
        list[str] | None, _paths("--when", "A change to one of these needs the --also paths.")
    ] = None,
    also: Annotated[list[str] | None, _paths("--also", "What must change with --when.")] = None,
    added: Annotated[
        bool, typer.Option("--added", help="Only a new file in the --when paths counts.")
    ] = False,
    forbid: Annotated[
        list[str] | None, typer.Option(metavar="TEXT", help="Text that no change may add.")
    ] = None,
    forbid_pattern: Annotated[
        list[str] | None, typer.Option(metavar="RE", help="The same, as an RE2 pattern.")
    ] = None,
    forbid_path: Annotated[
        list[str] | None, _paths("--forbid-path", "Files that no change may add or edit.")
    ] = None,
    forbid_edit: Annotated[
        list[str] | None, _paths("--forbid-edit", "Files that an agent may not edit by hand.")
    ] = None,
    forbid_command: Annotated[
        list[str] | None,
        typer.Option(metavar="COMMAND", help="A program and words that an agent may not run."),
    ] = None,
    unless: Annotated[
        list[str] | None, typer.Option(metavar="WORD…", help="Allow the command with one of these.")
    ] = None,
    ask: Annotated[
        bool, typer.Option("--ask", help="Ask the person instead of refusing the command.")
    ] = False,
    excepted: Annotated[
        list[str] | None, _paths("--except", "Paths that --when or a ban leaves out.")
    ] = None,
    until: Annotated[
        str | None,
        typer.Option(metavar="DATE|REF", help="Its last day, or the issue whose closing ends it."),
    ] = None,
    layer: Annotated[
        str | None, typer.Option(metavar="FILE", help="Write to this layer instead.")
    ] = None,
) -> None:
    """Write a rule into the narrowest layer that covers its paths, and try it."""
    from icm.lint.render.audit import new_rule_text
    from icm.progress import progress

    if invocation.args:
        raise IcmError(f"unexpected `{invocation.args[0]}`", "put the rule's text in quotes")
    ref = decision if incident is None else incident
    if ref is None:
        invocation.fail("Missing option '--incident'.")
    if incident is not None and decision is not None:
        raise IcmError("a rule cites one reason", "give --incident or --decision, not both")
    with progress("Checking the rule"):
        rule = Workspace(".").add_rule(
            text,
            ref,
            path or (),
            together=together,
            when=when or (),
            also=also or (),
            added=added,
            forbid=forbid or (),
            forbid_patterns=forbid_pattern or (),
            forbid_paths=forbid_path or (),
            forbid_edits=forbid_edit or (),
            forbid_commands=forbid_command or (),
            unless=unless or (),
            ask=ask,
            excepted=excepted or (),
            until=until,
            is_decision=decision is not None,
            layer=layer,
        )
    left = rule.budget - rule.tokens
    room = f"{left:,} left" if left >= 0 else f"{-left:,} over"
    for created in rule.created:
        print(f"Created {created}")
    print(f"Added {rule.path}:{rule.line}")
    print(
        f"{rule.path} has {rule.tokens:,} tokens of a budget of {rule.budget:,}: {room}", flush=True
    )
    for note in rule.notes:
        print(f"note: {note}", file=sys.stderr)
    with progress("Trying the rule on the history"):
        audit = Workspace(find_root()[0]).audit_rules(f"{rule.path}:{rule.line}")
    print(new_rule_text(audit), flush=True)
    for note in audit.notes:
        print(f"note: {note}", file=sys.stderr)


@app.command("list")
def list_rules(
    paths: Annotated[
        list[str] | None, typer.Argument(metavar="PATH", help="Files, folders or globs.")
    ] = None,
    base: Annotated[
        str | None, typer.Option(metavar="REF", help="Add the paths that this branch changes.")
    ] = None,
    output: Annotated[
        _Format, typer.Option("--format", metavar="text|json", help="How to print them.")
    ] = "text",
) -> None:
    """Print the rules and facts that govern some paths or a change, or all of them."""
    from icm.lint.render.rules import as_json, as_text
    from icm.progress import progress

    with progress("Reading the rules"):
        entries = Workspace(".").rules(paths or (), base=base)
    sys.stdout.write(as_json(entries) if output == "json" else as_text(entries))


@app.command()
def audit(
    places: Annotated[
        list[str] | None,
        typer.Argument(metavar="[FILE[:LINE]…]", help="Only the rules there; one in full."),
    ] = None,
    commits: Annotated[
        int, typer.Option(metavar="N", help="How many of the latest commits to try.")
    ] = 500,
    online: Annotated[
        bool, typer.Option("--online", help="Ask the tracker about the issues of --until.")
    ] = False,
    output: Annotated[
        _Format, typer.Option("--format", metavar="text|json", help="How to print it.")
    ] = "text",
) -> None:
    """Try the rules on today's code and on past commits: which are noisy, broken or outlived."""
    from icm.lint.render.audit import details_text, overview_text
    from icm.lint.render.plain import masked_json
    from icm.progress import progress

    with progress("Trying the rules on the history"):
        found = Workspace(".").audit_rules(places or (), commits=commits, online=online)
    if output == "json":
        print(masked_json(found), flush=True)
    elif places and 0 < len(found.rules) <= len(places):
        print(details_text(found), flush=True)
    else:
        print(overview_text(found, lists_all=bool(places)), flush=True)
    for note in found.notes:
        print(f"note: {note}", file=sys.stderr)
