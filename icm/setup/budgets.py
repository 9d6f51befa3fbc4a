"""Budgets for the files and chains that are over the defaults when a team adopts icm."""

import json

from icm.context.model import Context
from icm.edit.editing import save
from icm.errors import IcmError
from icm.lint.budgets import excessive_loads, file_finding
from icm.lint.render.summary import counted
from icm.settings import load_settings
from icm.setup.init import Setup

_ROOM = 1.1


def grant_budgets(context: Context, setup: Setup) -> None:
    """Give each a budget a tenth above its size. One that has its own already is left alone."""
    tables = {"files": _files_over(context), "chains": _chains_over(context)}
    if not any(tables.values()):
        return
    snapshot = context.snapshot
    name = "icm.toml" if snapshot.read("icm.toml") is not None else "pyproject.toml"
    text = (snapshot.read(name) or b"").decode()
    line_end = "\r\n" if "\r\n" in text else "\n"
    for table, sizes in tables.items():
        header = f"[{'' if name == 'icm.toml' else 'tool.icm.'}budgets.{table}]"
        rows = [f"{json.dumps(key, ensure_ascii=False)} = {_budget(n)}" for key, n in sizes.items()]
        if rows:
            text = _with_rows(text, header, rows, line_end)
    try:
        load_settings({name: text.encode()}.get)
    except IcmError:
        setup.notes.append(f"No budgets were added: write `budgets` in {name} as plain tables.")
        return
    save(snapshot, {snapshot.follow(name) or name: text.encode()})
    if setup.outcomes.get(name) != "created":
        setup.outcomes[name] = "updated"
    files, chains = counted(len(tables["files"]), "file"), counted(len(tables["chains"]), "chain")
    setup.notes.append(f"{files} and {chains} were over budget: {name} lets each grow by a tenth.")


def _files_over(context: Context) -> dict[str, int]:
    sizes = {}
    for file in context.files.values():
        has_own = file.path in context.settings.budgets.files or any(
            directive.action == "budget" for directive in file.document.directives
        )
        finding = file_finding(context, file)
        if finding and finding.is_proved and file.is_live and not (has_own or file.is_private):
            sizes[file.path] = file.tokens
    return sizes


def _chains_over(context: Context) -> dict[str, int]:
    """Every folder over the default, since one that inherited its budget might have no room."""
    if context.settings.budgets.chains:
        return {}
    sizes: dict[str, int] = {}
    for load in excessive_loads(context):
        folder = load.path or "."
        sizes[folder] = max(sizes.get(folder, 0), load.tokens)
    return sizes


def _budget(tokens: int) -> int:
    return round(tokens * _ROOM / 10) * 10 or tokens


def _with_rows(text: str, header: str, rows: list[str], line_end: str) -> str:
    """The TOML with rows at the top of a table, which is added at the end if it is missing."""
    lines = text.rstrip("\r\n").split(line_end)
    starts = [at for at, line in enumerate(lines) if line.lstrip("\ufeff ").startswith(header)]
    if starts:
        lines[starts[0] + 1 : starts[0] + 1] = rows
    else:
        lines += ["", header, *rows]
    return line_end.join(lines) + line_end
