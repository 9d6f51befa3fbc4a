"""What stands at one place in a file: the text of a hover, and the file that is referred to."""

from icm.context.model import Context, ContextFile
from icm.lint.render.plain import printable
from icm.lint.render.summary import counted
from icm.lsp.project import Project
from icm.rules.rulebook import Governing
from icm.rules.wording import demands_of

_MOST_RULES_SHOWN = 12


def referenced_file(context: Context, path: str, line: int, column: int) -> str | None:
    file = context.files.get(path)
    if file is None:
        return None
    on_line = [found for found in file.references if found.line == line and found.target]
    # On a link's label, the link meant is the next one.
    reached = [found for found in on_line if column <= found.column + len(found.text)]
    for reference in reached[:1]:
        if reference.column <= column or reference.form == "link":
            target = context.locator.find(file, reference)
            return target if target in context.snapshot.files else None
    return None


def hover_text(project: Project, path: str, line: int, column: int) -> str:
    context = project.workspace.context()
    if file := context.files.get(path):
        parts = [*_incidents(project, path, line), _size(context, file)]
        if target := context.files.get(referenced_file(context, path, line, column) or ""):
            parts.append(_size(context, target))
    else:
        parts = _governing(project, path, line)
    return "\n\n".join(map(printable, parts))


def _incidents(project: Project, path: str, line: int) -> list[str]:
    rules = (entry for entry in project.rulebook().entries if entry.kind == "rule")
    here = [rule for rule in rules if rule.path == path and rule.line <= line <= rule.end_line]
    if not here:
        return []
    governed = ", ".join(member or "the whole repository" for member in here[-1].governs)
    cited = f"This rule cites {_cited(here[-1]) or 'no incident'}."
    return [cited, f"It governs {governed}.", *(f"- {each}" for each in demands_of(here[-1]))]


def _size(context: Context, file: ContextFile) -> str:
    budget = context.budget(file)
    against = f", of a budget of {budget:,}" if budget else ""
    return f"{file.path} has {counted(file.tokens, 'token')}{against}."


def _governing(project: Project, path: str, line: int) -> list[str]:
    """The rules to show: those that name this file anywhere, its layers' on the first line."""
    entries = [e for e in project.rulebook().governing([path]) if e.is_specific or line == 1]
    entries.sort(key=lambda entry: (not entry.is_specific, not entry.cited))
    parts = [
        f"{entry.text} ({', '.join(filter(None, [_cited(entry), f'{entry.path}:{entry.line}']))})"
        for entry in entries[:_MOST_RULES_SHOWN]
    ]
    if len(entries) > _MOST_RULES_SHOWN:
        parts.append(f"`icm rule list {path}` shows all {len(entries):,}.")
    return parts


def _cited(entry: Governing) -> str:
    incidents = [f"incident {ref}" for ref in entry.incidents]
    return ", ".join(incidents + [f"decision {ref}" for ref in entry.decisions])
