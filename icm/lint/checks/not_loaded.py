"""Context that an agent used here will never read."""

import re
from collections.abc import Iterator

from icm.agents.profile import SHARED_FILE
from icm.context import discovery, names
from icm.context.copies import MOSTLY, copied_share
from icm.context.loading import load
from icm.context.model import Context, ContextFile, Mount
from icm.lint import bridges
from icm.lint.check import check
from icm.lint.finding import Edit, Finding, Related
from icm.repository import paths

_MOST_PATH_CHARACTERS = 300


@check("not-loaded", "warning")
def not_loaded(context: Context) -> Iterator[Finding]:
    """A file is written for an agent that this repository uses, and that agent never reads it.

    The causes are a wrong name or folder, a symlink that became a plain file, an AGENTS.md that the
    agent passes over, an import that is too deep or inside an unclosed fence, and a MEMORY.md or
    CONTEXT.md that nothing points to. The `agents` setting says which agents count.

    `--fix` writes the import, setting or pointer that leads the agent to the file, never a copy.
    """
    yield from _strays(context)
    yield from _skills_too_deep(context)
    for file in context.of_kind("layer"):
        yield from _flattened_symlink(context, file)
        yield from _import_in_open_fence(context, file)
        yield from _import_too_deep(context, file)
    settings = set()
    for finding in _passed_over(context):
        if finding.help not in settings:  # one setting mends every AGENTS.md
            settings.add(finding.help)
            yield finding
    yield from _unrouted_context_files(context)
    for index in context.indexes:
        yield from _unread_index(context, index)


def _strays(context: Context) -> Iterator[Finding]:
    for path in context.strays:
        name, meant = paths.name(path), discovery.proper_name(path)
        assert meant
        family, proper = meant
        is_named = context.mentions(name if "." in name[1:] else path)
        if is_named or context.snapshot.resolve(path) in context.files:
            continue
        if proper.isupper() or proper in (*names.LAYER_NAMES, names.SKILL_NAME):
            if context.snapshot.resolve(path.removesuffix(name) + proper):
                continue
        if not context.settings.agents or family in (*context.agents, "agents", ""):
            message = "no agent loads a file of this name"
            yield Finding(path=path, message=message, help=f"rename it `{proper}`")


def _skills_too_deep(context: Context) -> Iterator[Finding]:
    snapshot = context.snapshot
    for profile in map(context.profiles.__getitem__, context.agents):
        if not (home := profile.flat_skills_folder):
            continue
        for file in context.of_kind("skill"):
            above, found, inside = f"/{file.path}".partition(f"/{home}")
            if not found or inside.count("/") < 2:
                continue
            skills, folder = f"{above}/{home}".lstrip("/"), paths.parent(file.path)
            proper = skills + paths.name(folder)
            is_material = discovery.is_part_of_a_skill(snapshot, folder)
            is_plugin = profile.has(skills + inside.partition("/")[0], ".claude-plugin")
            is_linked = any(snapshot.resolve(link) == folder for link in snapshot.links)
            if not (is_material or is_plugin or is_linked or context.mentions(inside)):
                yield Finding(
                    path=file.path,
                    message=f"{profile.title} finds a skill only directly in `{home}`",
                    help=f"move `{folder}/` to `{proper}/`",
                )


def _flattened_symlink(context: Context, file: ContextFile) -> Iterator[Finding]:
    text = file.document.text.strip()
    if not text or len(text) > _MOST_PATH_CHARACTERS or "\n" in text:
        return
    target = paths.join(paths.parent(file.path), text)
    if (
        target
        and target != file.path
        and context.snapshot.resolve(target) in context.snapshot.files
    ):
        can_import = context.importers(file) and " " not in text
        yield Finding(
            path=file.path,
            message=f"this file holds only the name `{text}`: "
            "it is a symlink that became a plain file",
            help=f"write `@{text}` to import it, or restore the symlink",
            fix=Edit(file.path, 1, 1, text, f"@{text}") if can_import else None,
        )


def _import_in_open_fence(context: Context, file: ContextFile) -> Iterator[Finding]:
    blocks, lines = file.document.blocks, file.document.text.rstrip().split("\n")
    if not blocks or blocks[-1].kind != "code" or not blocks[-1].level:
        return
    fence = blocks[-1]
    is_closed = lines[-1].strip() not in fence.text.rstrip().rpartition("\n")[2]
    if is_closed or "claude" not in context.importers(file):
        return
    for number, line in enumerate(lines[fence.line :], fence.line + 1):
        for word in re.findall(r"(?<!\S)@(\S+\.md)\b", line):
            target = paths.join(paths.parent(file.path), word)
            if target and context.snapshot.resolve(target):
                yield Finding(
                    path=file.path,
                    line=fence.line,
                    message=f"this fence is never closed, so `@{word}` is code and not an import",
                    help="close the fence",
                    related=[Related(file.path, number, "the import")],
                )
                return


def _import_too_deep(context: Context, file: ContextFile) -> Iterator[Finding]:
    for agent in context.agents:
        profile = context.profiles[agent]
        depths = [mount.depth for mount in file.mounts if mount.family == names.FAMILIES[agent]]
        if depths and 0 < profile.import_hops < min(depths) and not _reads(agent, file):
            yield Finding(
                path=file.path,
                message=f"{profile.title} follows {profile.import_hops} imports in a row, "
                "and this file is further",
                help="import it from a file nearer the start",
            )


def _passed_over(context: Context) -> Iterator[Finding]:
    """The files that an agent skips in favour of others, outer folders first."""
    for folder, mounted in sorted(context.mounts_by_folder.items()):
        for file, mount in mounted:
            name = mount.path[len(folder) :].lstrip("/")
            for agent in context.agents:
                profile = context.profiles[agent]
                is_meant = name == SHARED_FILE or name in profile.own_files
                if not is_meant or mount.depth or _reads(agent, file):
                    continue
                beside = [f for f, m in mounted if agent in m.readers and m.always]
                reason = profile.why_skipped(name, folder)
                if reason and not _is_covered(context, agent, file, mount, beside):
                    bridge = None
                    if name == SHARED_FILE:
                        bridge = bridges.bridge_to_shared_file(context, agent, folder, beside)
                    remedy, fix = bridge or (f"merge `{file.path}` into that", None)
                    identity = f"{agent} {file.path}"
                    yield Finding(
                        path=file.path, message=reason, help=remedy, fix=fix, identity=identity
                    )


def _is_covered(
    context: Context, agent: str, file: ContextFile, mount: Mount, beside: list[ContextFile]
) -> bool:
    """Whether the files that the agent does read there lead to this one, or say the same."""
    own = f"{mount.folder}/{context.profiles[agent].own_files[0]}".lstrip("/")
    if own not in context.snapshot.files and context.snapshot.is_ignored(own):
        return True  # a script writes it
    name = paths.name(mount.path)
    for other in beside:
        is_flattened_link = other.text.strip() == name
        is_in_open_fence = any(_import_in_open_fence(context, other))
        is_mere_pointer = paths.name(other.path) in file.text and file.tokens < other.tokens
        is_named = any(paths.name(found.target) == name for found in other.references)
        if is_named or is_mere_pointer or is_flattened_link or is_in_open_fence:
            return True
    return copied_share(file.text, *(other.text for other in beside)) >= MOSTLY


def _unrouted_context_files(context: Context) -> Iterator[Finding]:
    layers, name = context.of_kind("layer"), names.CONTEXT_NAME
    if not context.agents or any(name in f.text for f in layers if paths.name(f.path) != name):
        return
    hosts = _hosts(context, list(context.agents), "")
    for file in layers:
        is_unread = all(m.family == "context" and not m.readers for m in file.mounts)
        if is_unread and paths.name(file.path) == name:
            yield Finding(
                path=file.path,
                message="no agent opens CONTEXT.md unprompted, and no layer points to one",
                help="say in AGENTS.md that each folder's CONTEXT.md must be read",
                fix=bridges.bridge_to_context_files(context, hosts[0][0]) if hosts else None,
            )


def _unread_index(context: Context, index: ContextFile) -> Iterator[Finding]:
    if "/agent-memory" in index.path or index.is_private:
        return  # a subagent's own memory
    # An index in an agent's own folder is for that agent.
    owners = [agent for agent in context.agents if f"/.{agent}/" in f"/{index.path}"]
    agents = owners or list(context.agents)
    home = index.mounts[0].folder
    lacking = [a for a in agents if all(f is not index for f in load(context, a, home).files)]
    if len(lacking) < len(agents) and not context.settings.agents:
        # Most agents read AGENTS.md, so that file alone does not show that Codex is in use.
        lacking = [
            a for a in lacking if names.FAMILIES[a] != "agents" or context.profiles[a].is_set_up
        ]
    for host, readers in _hosts(context, lacking, home):
        titles = " and ".join(context.profiles[agent].title for agent in readers)
        yield Finding(
            path=index.path,
            message=f"nothing leads {titles} to this index",
            help=f"import it in `{host.path}`",
            fix=bridges.bridge_to_index(context, host, index),
            identity=f"{index.path} {host.path}",
        )


def _hosts(context: Context, agents: list[str], folder: str) -> list[tuple[ContextFile, list[str]]]:
    """The fewest layers that between them reach these agents in a folder, with whom each serves."""
    read = {agent: load(context, agent, folder).unprompted for agent in agents}
    hosts: list[tuple[ContextFile, list[str]]] = []
    while True:
        served: dict[str, list[str]] = {}
        for agent, files in read.items():
            for file in files:
                is_opened = any(not m.depth and m.always for m in file.mounts)
                if file.kind == "layer" and is_opened and not file.is_private:
                    served.setdefault(file.path, []).append(agent)
        if not served:
            return hosts
        best = max(served, key=lambda path: _preference(context.files[path], served[path]))
        hosts.append((context.files[best], served[best]))
        read = {agent: files for agent, files in read.items() if agent not in served[best]}


def _preference(file: ContextFile, agents: list[str]) -> tuple[int, int, bool]:
    return len(file.folder), len(agents), paths.name(file.path) == SHARED_FILE


def _reads(agent: str, file: ContextFile) -> bool:
    return any(agent in mount.readers for mount in file.mounts)
