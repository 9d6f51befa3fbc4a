"""Where an agent stops reading."""

import re
from collections.abc import Iterator

from icm.context.model import Context, ContextFile
from icm.lint.check import check
from icm.lint.finding import Finding
from icm.repository import paths

_CODEX_BYTES = 32_768
_INDEX_LINES = 200
_INDEX_UTF16_UNITS = 25_000
_WINDSURF_CHARACTERS = 12_000


@check("truncated", "error")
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
