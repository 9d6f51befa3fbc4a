"""Which layers apply where: to one agent, or to a reader who could be any agent."""

import re

from msgspec import Struct

from icm.agents.registry import check_agent
from icm.context.model import Context, ContextFile, Mount
from icm.context.names import FAMILIES, INDEX_NAME, is_private
from icm.repository import paths

Mounted = tuple[ContextFile, Mount]

_PREFERRED_FAMILIES = frozenset(("agents", "claude", "context"))
_NEUTRAL_FAMILIES = ("context", "readme")


class Load(Struct):
    """What one agent has read by the time that it works on a file or in a folder."""

    agent: str
    path: str
    files: list[ContextFile]
    """The memory indexes, then the layers, widest first."""
    unprompted: list[ContextFile]
    """The files that the agent's program sends by itself. A layer points to the others."""

    @property
    def tokens(self) -> int:
        return sum(file.tokens for file in self.files)


def load(context: Context, agent: str, path: str) -> Load:
    """What an agent has loaded for a path, which need not exist.

    A rule file with globs counts for a file, and never for a folder.
    """
    is_file = path not in context.snapshot.folders

    def is_sent(mount: Mount) -> bool:
        if agent not in mount.readers or mount.on_request:
            return False
        if mount.trigger:
            return is_file and mount.trigger.matches(path)
        return paths.is_within(path, mount.folder)

    layers: dict[str, ContextFile] = {}
    sent: set[str] = set()
    for folder in reversed(list(paths.ancestors(path))):
        for file, mount in context.mounts_by_folder.get(folder, ()):
            if is_sent(mount):
                sent.add(file.path)
            if file.path in sent or mount.family == "context":
                layers.setdefault(file.path, file)
    indexes = []
    for index in context.indexes:
        if any(map(is_sent, index.mounts)):
            sent.add(index.path)
        if index.path in sent or (
            paths.is_within(path, index.folder)
            and any(points_to_index(layer, index) for layer in layers.values())
        ):
            indexes.append(index)
    files = [*indexes, *layers.values()]
    return Load(agent, path, files, [file for file in files if file.path in sent])


def loads(context: Context) -> list[Load]:
    """The load of each agent in use, in each folder that has layers, outer folders first."""
    folders, agents = sorted(context.mounts_by_folder), context.agents or ("codex",)
    found = (load(context, agent, folder) for folder in folders for agent in agents)
    return [each for each in found if each.files]


def usable_mounts(context: Context, agent: str | None) -> list[Mounted]:
    """The team's layers for one agent, or for any agent if none is named or it has no files."""
    check_agent(agent)
    mounted = _shared([(file, m) for file in context.of_kind("layer") for m in file.mounts])
    # What a layer imports goes with it, even to an agent that would not follow the import.
    opened = {mount.path for _, mount in mounted if agent in mount.readers}
    own = [(file, m) for file, m in mounted if m.path in opened or m.family in _NEUTRAL_FAMILIES]
    has_own = any(mount.family not in _NEUTRAL_FAMILIES for _, mount in own)
    return own if has_own else _of_one_vendor(mounted)


def _shared(mounted: list[Mounted]) -> list[Mounted]:
    """Leave out each developer's local files."""
    return [(file, m) for file, m in mounted if not (file.is_private or is_private(m.path))]


def _of_one_vendor(mounted: list[Mounted]) -> list[Mounted]:
    """Of each folder's always-on layers, keep one vendor's: many teams tell each the same."""
    present: dict[str, set[str]] = {}
    for _, mount in mounted:
        if mount.always:
            present.setdefault(mount.folder, set()).add(mount.family)
    chosen: dict[str, set[str]] = {}
    for folder, families in present.items():
        vendors = [vendor for vendor in FAMILIES.values() if vendor in families]
        chosen[folder] = {*(families & _PREFERRED_FAMILIES or vendors[:1]), *_NEUTRAL_FAMILIES}
    return [(file, m) for file, m in mounted if not m.always or m.family in chosen[m.folder]]


def points_to_index(layer: ContextFile, index: ContextFile) -> bool:
    """Whether the text names the index or its folder, by the whole path or an end of it."""
    home = paths.parent(index.path)
    ends = [INDEX_NAME] if home == index.folder else [INDEX_NAME, f"{paths.name(home)}/"]
    for end in (end for end in ends if end in layer.text):
        for written in re.findall(rf"(?<![\w./-])[\w./-]*{re.escape(end)}(?!\w)", layer.text):
            if "/" + re.sub(r"^(?:\.{0,2}/)+", "", written) in f"/{index.path}":
                return True
    return False
