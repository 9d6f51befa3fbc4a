"""The typer application. Only the command that was asked for is imported."""

from importlib import import_module

import typer

from icm import __version__

COMMANDS = (
    "bundle",
    "map",
    "init",
    "suggest",
    "rule",
    "cite",
    "memory",
    "why",
    "plan",
    "explain",
    "lsp",
)


def run(arguments: list[str]) -> object:
    if arguments == ["--version"]:
        print(f"icm {__version__}")
        return 0
    status: list[object] = [0]
    app = typer.Typer(
        help="Lint, map and bundle the context that coding agents read.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    # typer drops what a command returns, and here that is the exit status.
    app.callback(result_callback=status.append)(_nothing)
    # `main` runs these two without typer. They are here for `icm --help`.
    app.command("lint", help="Check budgets, incidents and references.")(_nothing)
    app.command("hook", help="Answer a coding agent's hook event.")(_nothing)
    is_named = bool(arguments) and arguments[0] in COMMANDS
    for name in arguments[:1] if is_named else COMMANDS:
        module = import_module(f"icm.cli.{name}")
        if hasattr(module, "app"):
            app.add_typer(module.app, name=name)
        else:
            app.command(name)(module.command)
    try:
        app(arguments, prog_name="icm")
    except SystemExit as stop:
        return stop.code or status[-1]
    return status[-1]


def _nothing() -> None:
    pass
