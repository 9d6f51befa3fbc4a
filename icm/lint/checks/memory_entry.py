"""Index lines that are not worth reading."""

from collections.abc import Iterator

from icm.context.memory import entry_path
from icm.context.model import Context
from icm.lint.check import check
from icm.lint.finding import Finding
from icm.repository import paths

_MOST_HOOK_CHARACTERS = 250


@check("memory-entry", "warning")
def memory_entry(context: Context) -> Iterator[Finding]:
    """An index entry repeats another, or its summary line is missing or too long.

    The summary line lets an agent skip the fact unread. Keep it under 250 characters, and put the
    rest in the fact's file. Only a repeat is a warning.
    """
    for index in context.indexes:
        seen: dict[tuple[str, str], int] = {}
        for entry in index.document.entries:
            if "://" in entry.target or entry.target.startswith("#"):
                continue
            fact = entry_path(context.snapshot, index.path, entry) or entry.target
            first = seen.setdefault((fact, entry.target.partition("#")[2]), entry.line)
            if first != entry.line:
                kind, fault, advice = "repeat", f"repeats the one on line {first}", "keep one"
            elif not entry.hook:
                kind, fault = "bare", "has no summary line"
                advice = "add ` — ` and when the fact matters"
            elif len(entry.hook) > _MOST_HOOK_CHARACTERS:
                kind, fault = "long", f"has a summary line of {len(entry.hook):,} characters"
                advice = f"move the detail into `{entry.target}`"
            else:
                continue
            yield Finding(
                path=index.path,
                line=entry.line,
                column=entry.column,
                end_column=entry.column + len(entry.title) + 2,
                message=f"the entry for `{entry.target}` {fault}",
                help=advice,
                identity=f"{kind} {paths.name(entry.target)}",
                is_proved=kind == "repeat",
            )
