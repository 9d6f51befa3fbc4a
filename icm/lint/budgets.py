"""How much an agent is given to read, against the budgets."""

from collections.abc import Iterator

from icm.context.loading import Load, loads
from icm.context.model import Context, ContextFile
from icm.lint.finding import Finding
from icm.repository import paths


def file_finding(context: Context, file: ContextFile) -> Finding | None:
    budget = context.budget(file)
    if budget is None or file.tokens <= budget:
        return None
    return Finding(
        path=file.path,
        message=f"{file.tokens:,} tokens, against a budget of {budget:,}",
        help="move module detail to that module, history to memory, and cut what the code shows",
    )


def excessive_loads(context: Context) -> list[Load]:
    """Only the outermost: a folder inside one that is already too large adds no news."""
    found: dict[tuple[str, str], Load] = {}
    for load in loads(context):
        is_inside = any((load.agent, folder) in found for folder in paths.ancestors(load.path))
        if load.tokens > context.settings.budgets.chain and not is_inside:
            found[load.agent, load.path] = load
    return list(found.values())


def load_findings(context: Context, too_large: list[Load]) -> Iterator[Finding]:
    told: set[str] = set()  # several agents often read the same files
    for load in too_large:
        own = [file for file in load.files if file.folder == load.path] or load.files
        largest = max(own, key=lambda file: file.tokens)
        if largest.path not in told and (len(load.files) > 1 or not file_finding(context, largest)):
            told.add(largest.path)
            parts = sorted(load.files, key=lambda file: -file.tokens)[:4]
            yield Finding(
                path=largest.path,
                message=f"{load.agent} loads {load.tokens:,} tokens in `{load.path or '.'}/`, "
                f"against a budget of {context.settings.budgets.chain:,}",
                help="the largest: " + ", ".join(f"{f.path} ({f.tokens:,})" for f in parts),
            )
