"""Where an agent stops reading."""

from collections.abc import Iterator

from icm.context.loading import load, points_to_index
from icm.context.model import Context, ContextFile
from icm.context.names import FAMILIES
from icm.lint.check import check
from icm.lint.finding import Finding

_INDEX_LINES = 200
_INDEX_UTF16_UNITS = 25_000


@check("truncated", "error")
def truncated(context: Context) -> Iterator[Finding]:
    """Text lies past an agent's hard limit, so the agent never reads it.

    Codex stops after 32,768 bytes of AGENTS.md files, counted from the root down, unless
    `.codex/config.toml` raises `project_doc_max_bytes` and its user trusts the project. Windsurf
    stops after 12,000 characters of a rule file. A MEMORY.md that no layer imports or names can
    only be Claude Code's auto memory, which stops after 200 lines or 25,000 characters.

    That last case is a hint. If nobody uses Codex, leave it out of the `agents` setting.
    """
    for agent in context.agents:
        profile = context.profiles[agent]
        if profile.most_bytes is not None:
            yield from _past_the_total(context, agent, profile.most_bytes)
        if profile.most_characters is not None:
            yield from _too_long(context, agent, profile.most_characters)
    layers = context.of_kind("layer")
    for index in context.indexes:
        if not any(points_to_index(layer, index) for layer in layers):
            for finding in _index(index):
                finding.is_proved = False
                yield finding


def _past_the_total(context: Context, agent: str, limit: int) -> Iterator[Finding]:
    cuts: dict[str, Finding] = {}
    for folder in context.mounts_by_folder:
        above = 0
        for file in load(context, agent, folder).unprompted:
            content = file.document.text.rstrip().encode()
            if above <= limit < above + len(content):
                shared = f", of which the files above take {above:,}" if above else ""
                line = content.count(b"\n", 0, limit - above) + 1
                title = context.profiles[agent].title
                cuts.setdefault(file.path, _stop(file, line, title, f"{limit:,} bytes{shared}"))
            above += len(file.document.text.encode())
    yield from cuts.values()


def _too_long(context: Context, agent: str, limit: int) -> Iterator[Finding]:
    for file in context.of_kind("layer"):
        text = file.document.text.rstrip()
        if len(text) > limit and any(mount.family == FAMILIES[agent] for mount in file.mounts):
            line = text.count("\n", 0, limit) + 1
            yield _stop(file, line, context.profiles[agent].title, f"{limit:,} characters")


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
