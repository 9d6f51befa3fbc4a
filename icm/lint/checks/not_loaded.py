"""Context that an agent used here will never read."""

from collections.abc import Iterator

from icm.context import names
from icm.context.model import Context, ContextFile
from icm.lint.check import check
from icm.lint.finding import Finding
from icm.repository import paths

_CLAUDE_IMPORT_HOPS = 4


@check("not-loaded", "warning")
def not_loaded(context: Context) -> Iterator[Finding]:
    """A file is written for an agent that this repository uses, and that agent never reads it.

    The causes are a name in the wrong case or with the wrong ending, a symlink that became a plain
    file, an AGENTS.md hidden by a CLAUDE.md above it or an override beside it, an import more than
    four hops deep, and a CONTEXT.md that nothing points to. The `agents` setting says which agents
    count.
    """
    yield from _strays(context)
    layers = context.of_kind("layer")
    is_routed = any("CONTEXT.md" in f.text for f in layers if paths.name(f.path) != "CONTEXT.md")
    for file in layers:
        if fault := _flattened(context, file) or _masked(context, file) or _too_deep(context, file):
            yield Finding(path=file.path, message=fault[0], help=fault[1])
        elif context.agents and not is_routed and {m.family for m in file.mounts} == {"context"}:
            if paths.name(file.path) == "CONTEXT.md":
                yield Finding(
                    path=file.path,
                    message="no agent opens CONTEXT.md unprompted, and no layer points to one",
                    help="say in AGENTS.md that each folder's CONTEXT.md must be read",
                )


def _strays(context: Context) -> Iterator[Finding]:
    for path in context.strays:
        if context.snapshot.resolve(path) in context.files or context.mentions(paths.name(path)):
            continue
        name = paths.name(path)
        folder = next((f for f in names.RULE_FOLDERS if f"/{f}" in f"/{path}"), None)
        if folder:
            agent, endings = names.RULE_FOLDERS[folder]
            proper = name.partition(".")[0] + endings[0]
        else:
            proper = name.split(".")[0].upper() + ".md"
            proper = "AGENTS.md" if proper == "AGENT.md" else proper
            agent = names.LAYER_NAMES.get(proper, "")
            if context.snapshot.resolve(path.removesuffix(name) + proper):
                continue
        if not context.settings.agents or agent in (*context.agents, "agents", ""):
            yield Finding(
                path=path,
                message="no agent loads a file of this name",
                help=f"rename it `{proper}`",
            )


def _flattened(context: Context, file: ContextFile) -> tuple[str, str] | None:
    text = file.document.text.strip()
    if not text or len(text) > 300 or "\n" in text:
        return None
    target = paths.join(paths.parent(file.path), text)
    if (
        target
        and target != file.path
        and context.snapshot.resolve(target) in context.snapshot.files
    ):
        return (
            f"this file holds only the name `{text}`: it is a symlink that became a plain file",
            f"write `@{text}` to import it, or restore the symlink",
        )
    return None


def _masked(context: Context, file: ContextFile) -> tuple[str, str] | None:
    mount = next(
        (m for m in file.mounts if paths.name(m.path) == "AGENTS.md" and not m.depth), None
    )
    if mount is None:
        return None
    snapshot, prefix = context.snapshot, mount.path.removesuffix("AGENTS.md")
    override = context.files.get(f"{prefix}AGENTS.override.md")
    if "codex" in context.agents and override and override is not file:
        return "Codex reads `AGENTS.override.md` instead of this file", "merge the two"
    is_hidden = "claude" in context.agents and "agents" not in context.families(
        "claude", mount.folder
    )
    if is_hidden and not any(other.family == "claude" for other in file.mounts):
        siblings = (f"{prefix}CLAUDE.md", f"{prefix}.claude/CLAUDE.md")
        if not any(map(snapshot.resolve, siblings)) and not snapshot.is_ignored(siblings[0]):
            return (
                "Claude Code skips AGENTS.md files once a CLAUDE.md stands above them",
                f"add `{siblings[0]}` with the one line `@AGENTS.md`",
            )
    return None


def _too_deep(context: Context, file: ContextFile) -> tuple[str, str] | None:
    depths = [mount.depth for mount in file.mounts if mount.family == "claude"]
    if "claude" in context.agents and depths and min(depths) > _CLAUDE_IMPORT_HOPS:
        return (
            f"Claude Code follows {_CLAUDE_IMPORT_HOPS} imports in a row, and this file is further",
            "import it from a file nearer the start",
        )
    return None
