"""How much an agent is given to read, and where it stops reading."""

import re
from collections.abc import Iterator

from msgspec import Struct

from icm.context.model import Context, ContextFile
from icm.lint.finding import Finding, rule
from icm.repository import paths

_CODEX_BYTES = 32_768
_INDEX_LINES = 200
_INDEX_UTF16_UNITS = 25_000
_WINDSURF_CHARACTERS = 12_000


class Load(Struct):
    """All that one agent reads unprompted in one folder."""

    agent: str
    folder: str
    files: list[ContextFile]

    @property
    def tokens(self) -> int:
        return sum(file.tokens for file in self.files)


def load_at(context: Context, agent: str, folder: str) -> Load:
    families = (*context.families(agent, folder), "context")
    layers = [
        file
        for file in context.layers_at(folder, families)
        # Codex passes an import on as plain text.
        if any(
            m.always and m.family in families and not (m.depth and agent == "codex")
            for m in file.mounts
        )
    ]
    indexes = [index for index in context.indexes if paths.is_within(folder, index.folder)]
    return Load(agent, folder, indexes + layers)


def loads(context: Context) -> list[Load]:
    """Outer folders first."""
    folders = sorted(context.mounts_by_folder)
    found = (
        load_at(context, a, folder) for folder in folders for a in context.agents or ("codex",)
    )
    return [load for load in found if load.files]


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
        is_inside = any((load.agent, folder) in found for folder in paths.ancestors(load.folder))
        if load.tokens > context.settings.budgets.chain and not is_inside:
            found[load.agent, load.folder] = load
    return list(found.values())


def load_findings(context: Context, too_large: list[Load]) -> Iterator[Finding]:
    told: set[str] = set()  # several agents often read the same files
    for load in too_large:
        own = [file for file in load.files if file.folder == load.folder] or load.files
        largest = max(own, key=lambda file: file.tokens)
        if largest.path not in told and (len(load.files) > 1 or not file_finding(context, largest)):
            told.add(largest.path)
            parts = sorted(load.files, key=lambda file: -file.tokens)[:4]
            yield Finding(
                path=largest.path,
                message=f"{load.agent} loads {load.tokens:,} tokens in `{load.folder or '.'}/`, "
                f"against a budget of {context.settings.budgets.chain:,}",
                help="the largest: " + ", ".join(f"{f.path} ({f.tokens:,})" for f in parts),
            )


@rule("over-budget", "warning")
def over_budget(context: Context) -> Iterator[Finding]:
    """A file, or all that one agent loads in one folder, has more tokens than its budget.

    Every token is paid for on every task, and competes with the ones that matter. The budgets are
    in the `[budgets]` settings; `<!-- icm: budget 5000 -->` sets one file's.
    """
    yield from filter(None, (file_finding(context, file) for file in context.files.values()))
    yield from load_findings(context, excessive_loads(context))


@rule("truncated", "error")
def truncated(context: Context) -> Iterator[Finding]:
    """Text lies past an agent's hard limit, so the agent never reads it.

    Codex stops after 32,768 bytes of AGENTS.md files, counted from the root down, unless
    `.codex/config.toml` raises `project_doc_max_bytes`. Claude Code stops after 200 lines or 25,000
    characters of MEMORY.md, and Windsurf after 12,000 characters of a rule file.
    """
    if "codex" in context.agents:
        yield from _codex(context)
    for index in context.indexes:
        yield from _index(index)
    for file in context.of_kind("layer") if "windsurf" in context.agents else ():
        text = file.document.text.rstrip()
        if len(text) > _WINDSURF_CHARACTERS and any(m.family == "windsurf" for m in file.mounts):
            line = text.count("\n", 0, _WINDSURF_CHARACTERS) + 1
            yield _stop(file, line, "Windsurf", f"{_WINDSURF_CHARACTERS:,} characters")


def _codex(context: Context) -> Iterator[Finding]:
    config = context.snapshot.text(".codex/config.toml")
    raised = re.search(r"^project_doc_max_bytes *= *(\d[\d_]{0,12})", config, re.M)
    limit = int(raised[1].replace("_", "")) if raised else _CODEX_BYTES
    read: dict[str, ContextFile] = {}
    for folder, mounted in context.mounts_by_folder.items():
        own = {paths.name(m.path): f for f, m in mounted if m.family == "agents" and not m.depth}
        if file := own.get("AGENTS.override.md") or own.get("AGENTS.md"):
            read[folder] = file
    sizes = {folder: len(file.document.text.encode()) for folder, file in read.items()}
    for folder, file in read.items():
        above = sum(sizes.get(outer, 0) for outer in paths.ancestors(folder)) - sizes[folder]
        content = file.document.text.rstrip().encode()
        if above <= limit < above + len(content):
            shared = f", of which the files above take {above:,}" if above else ""
            line = content.count(b"\n", 0, limit - above) + 1
            yield _stop(file, line, "Codex", f"{limit:,} bytes{shared}")


def _index(index: ContextFile) -> Iterator[Finding]:
    document = index.document
    first = document.frontmatter.end_line if document.frontmatter else 0
    comments = [block for block in document.blocks if block.kind == "comment"]
    unread = {line for block in comments for line in range(block.line, block.end_line + 1)}
    count = units = 0
    for number, text in enumerate(document.text.rstrip().split("\n")[first:], first + 1):
        if number in unread or not (count or text.strip()):
            continue
        count, units = count + 1, units + len(text.encode("utf-16-le")) // 2 + bool(count)
        if count > _INDEX_LINES or units > _INDEX_UTF16_UNITS:
            limit = f"{_INDEX_LINES} lines or {_INDEX_UTF16_UNITS:,} characters"
            yield _stop(index, number, "Claude Code", limit)
            return


def _stop(file: ContextFile, line: int, agent: str, limit: str) -> Finding:
    return Finding(
        path=file.path,
        line=line,
        message=f"{agent} stops reading at line {line}: its limit is {limit}",
        help="shorten or split the file; what follows is never seen",
        identity=f"{agent} {file.path}",
    )
