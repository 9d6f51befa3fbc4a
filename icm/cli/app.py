"""The typer application. Only the command that was asked for is imported."""

from importlib import import_module
from typing import Any

import typer
from typer.core import TyperGroup

from icm import __version__

GROUPS = {
    "Every day": ("lint", "rule", "memory", "bundle"),
    "Looking after the context": ("init", "map", "suggest", "cite", "why", "explain"),
    "Run by agents and editors": ("plan", "hook", "lsp"),
}
# `main` runs these two without typer. They are here for `icm --help`.
_WITHOUT_TYPER = {
    "lint": "Check budgets, incidents and references.",
    "hook": "Run the agent hook on one event.",
}
COMMANDS = [name for names in GROUPS.values() for name in names if name not in _WITHOUT_TYPER]


class _Grouped(TyperGroup):
    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, self.commands))
        room = formatter.width - width - 4
        for title, names in GROUPS.items():
            with formatter.section(title):
                formatter.write_dl(
                    [(n.ljust(width), self.commands[n].get_short_help_str(room)) for n in names]
                )


def run(arguments: list[str]) -> object:
    if arguments == ["--version"]:
        print(f"icm {__version__}")
        return 0
    status: list[object] = [0]
    app = typer.Typer(
        cls=_Grouped,
        help="Keep the context that coding agents read short, true and in force.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    # typer drops what a command returns, and here that is the exit status.
    app.callback(result_callback=status.append)(_nothing)
    for name, summary in _WITHOUT_TYPER.items():
        app.command(name, help=summary)(_nothing)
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
