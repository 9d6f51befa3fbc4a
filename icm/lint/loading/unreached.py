"""Well-named files that nothing leads an agent to, each with the bridge that would."""

import re
from collections.abc import Iterator

from icm.agents.profile import SHARED_FILE
from icm.context import names
from icm.context.copies import MOSTLY, copied_share
from icm.context.document import Block
from icm.context.generators import is_main_source
from icm.context.loading import load
from icm.context.model import Context, ContextFile, Mount
from icm.lint.finding import Edit, Finding, Related
from icm.lint.loading import bridges
from icm.repository import paths


def unreached_files(context: Context) -> Iterator[Finding]:
    # Once an agent is led to the root layer, that may lead it on to the rest.
    settled = []
    for agent in context.agents:
        # One setting mends every file of a name.
        findings = {found.help: found for found in reversed([*_passed_over(context, agent)])}
        yield from findings.values()
        if not any(f.bridge and context.files[f.path].is_root for f in findings.values()):
            settled.append(agent)
    yield from _unrouted_context_files(context, settled)
    for index in context.indexes:
        if index.is_live:
            yield from _unread_index(context, index, settled)


def imports_in_open_fences(context: Context, file: ContextFile) -> Iterator[Finding]:
    if "@" not in file.text or "claude" not in context.importers(file):
        return
    for fence in (block for block in file.document.blocks if block.kind == "code" and block.level):
        for number, line in enumerate(_swallowed_lines(file, fence), fence.line + 1):
            word = re.search(r"(?<!\S)@(\S+\.md)\b", line)
            target = word and paths.join(paths.parent(file.path), word[1])
            if word and target and context.snapshot.resolve(target):
                yield Finding(
                    path=file.path,
                    line=fence.line,
                    message=f"this fence is never closed, so `{word[0]}` is code and not an import",
                    help="close the fence",
                    related=[Related(file.path, number, "the import")],
                )
                break


def _swallowed_lines(file: ContextFile, fence: Block) -> list[str]:
    """What an unclosed fence takes in: up to the opening of the next one, or the file's end."""
    inside, lines = fence.text.rstrip().split("\n"), file.document.lines
    mark = re.search(r"`{3,}|~{3,}", lines[fence.line - 1])
    for count, line in enumerate(inside):
        if mark and line.lstrip().startswith(mark[0]):
            return inside[:count]
    is_closed = any(line.strip() for line in lines[fence.line + len(inside) :])
    return [] if is_closed else inside


def _passed_over(context: Context, agent: str) -> Iterator[Finding]:
    """The layers that are meant for an agent and that it skips, outer folders first."""
    for folder, mounted in sorted(context.mounts_by_folder.items()):
        beside = [file for file, mount in mounted if agent in mount.readers and mount.always]
        for file, mount in mounted:
            if mount.depth or file.is_read_by(agent) or file.is_private or file.is_inert:
                continue
            reason = _why_missed(context, agent, mount, beside)
            if reason and not _is_covered(context, agent, file, mount, beside):
                remedy, edit = bridges.bridge_to_layer(context, agent, file, mount, beside)
                if folder and not edit:
                    edit = _pointer(context, [agent], mount.name)
                yield Finding(
                    path=file.path,
                    message=reason,
                    help=remedy,
                    bridge=edit,
                    identity=f"{agent} {file.path}",
                    is_proved=agent in context.settings.agents and not (folder or beside),
                )
                if not (folder or beside):
                    break  # one way in is enough


def _why_missed(context: Context, agent: str, mount: Mount, beside: list[ContextFile]) -> str:
    """Why an agent misses a layer, or "" if the layer is not meant for it."""
    profile, role = context.profiles[agent], names.role_of(mount.path)
    if mount.name == SHARED_FILE or mount.name in profile.own_files:
        is_anothers = (
            paths.name(mount.folder)[1:] in context.profiles and "/." in f"/{mount.folder}"
        )
        return "" if is_anothers else profile.why_skipped(mount.name, mount.folder)
    # Only the settings show that an agent with no file at all is meant to work here.
    is_anothers_root = role and role.kind == "layer" and not (mount.folder or beside)
    if context.settings.agents and is_anothers_root and set(mount.readers) & set(context.agents):
        if not any(file.is_read_by(agent) or _is_shared(file) for file in context.of_kind("layer")):
            return f"{profile.title} does not read this file, and has none of its own"
    return ""


def _is_shared(file: ContextFile) -> bool:
    return any(mount.name == SHARED_FILE for mount in file.mounts)


def _is_covered(
    context: Context, agent: str, file: ContextFile, mount: Mount, beside: list[ContextFile]
) -> bool:
    """Whether the files that the agent does read there lead to this one, or say the same."""
    for name in context.profiles[agent].own_files[:1]:
        own = f"{mount.folder}/{name}".lstrip("/")
        if own not in context.snapshot.files and context.snapshot.is_ignored(own):
            return True  # a script writes it
    above = load(context, agent, mount.folder).files if mount.folder else []
    if any(_points_down(layer, mount) for layer in above if layer.folder != mount.folder):
        return True
    for other in beside:
        # An import in an open fence, and a symlink that became a file, have findings of their own.
        is_fenced = f"@{mount.name}" in other.text and any(imports_in_open_fences(context, other))
        is_broken_import = is_fenced or other.text.strip() == mount.name
        is_named = any(paths.name(found.target) == mount.name for found in other.references)
        is_mere_pointer = paths.name(other.path) in file.text and file.tokens < other.tokens
        if is_named or is_mere_pointer or is_broken_import:
            return True
    return bool(beside) and copied_share(file.text, *(other.text for other in beside)) >= MOSTLY


def _points_down(layer: ContextFile, nested: Mount) -> bool:
    """Whether a layer names a nested one, or files of that name in general."""
    general = (line.format(nested.name) for line in bridges.POINTER_LINE.values())
    return any(text in layer.text for text in (nested.path, f"*/{nested.name}", *general))


def _pointer(context: Context, agents: list[str], name: str) -> Edit | None:
    """The edit that tells agents, in their root layer, to read each folder's file of that name."""
    hosts = _hosts(context, agents, "")
    return bridges.bridge_to_nested_files(context, hosts[0][0], name) if hosts else None


def _unrouted_context_files(context: Context, agents: list[str]) -> Iterator[Finding]:
    layers, name = context.of_kind("layer"), names.CONTEXT_NAME
    if not agents or any(name in file.text for file in layers if paths.name(file.path) != name):
        return
    for file in layers:
        is_unread = all(m.family == "context" and not m.readers for m in file.mounts)
        if is_unread and paths.name(file.path) == name and file.is_live:
            yield Finding(
                path=file.path,
                message="no agent opens CONTEXT.md unprompted, and no layer points to one",
                help="say in AGENTS.md that each folder's CONTEXT.md must be read",
                bridge=_pointer(context, agents, name),
                is_proved=False,
            )


def _unread_index(context: Context, index: ContextFile, agents: list[str]) -> Iterator[Finding]:
    if "/agent-memory" in index.path or index.is_private:
        return  # a subagent's own memory
    if owners := [agent for agent in context.profiles if f"/.{agent}/" in f"/{index.path}"]:
        agents = [agent for agent in agents if agent in owners]
    home = index.mounts[0].folder
    lacking = [a for a in agents if all(f is not index for f in load(context, a, home).files)]
    if len(lacking) < len(agents) and not context.settings.agents:
        # Most agents read AGENTS.md, so that file alone does not show that Codex is in use.
        lacking = [
            a for a in lacking if names.FAMILIES[a] != "agents" or context.profiles[a].is_set_up
        ]
    for host, readers in _hosts(context, lacking, home):
        titles = ", ".join(context.profiles[agent].title for agent in readers)
        yield Finding(
            path=index.path,
            message=f"nothing leads {titles} to this index",
            help=f"import it in `{host.path}`",
            bridge=bridges.bridge_to_index(context, host, index) if host.is_root else None,
            is_proved=False,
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
                is_opened = any(mount.always and not mount.depth for mount in file.mounts)
                if file.kind == "layer" and is_opened and bridges.can_hold_a_bridge(file):
                    served.setdefault(file.path, []).append(agent)
        if not served:
            return hosts
        best = max(served, key=lambda path: _preference(context.files[path], served[path]))
        hosts.append((context.files[best], served[best]))
        read = {agent: files for agent, files in read.items() if agent not in served[best]}


def _preference(file: ContextFile, agents: list[str]) -> tuple[int, bool, int, bool]:
    """The nearest folder's main layer comes first, and a file in a rules folder last."""
    roles = filter(None, (names.role_of(mount.path) for mount in file.mounts if not mount.depth))
    is_main = is_main_source(file) or any(role.kind == "layer" for role in roles)
    return len(file.folder), is_main, len(agents), paths.name(file.path) == SHARED_FILE
