"""The one answer to "what does this agent read here?"."""

import re

from msgspec import Struct

from icm.context.model import Context, ContextFile, Mount
from icm.context.names import INDEX_NAME
from icm.repository import paths


class Load(Struct):
    """What one agent has read by the time that it works on a file or in a folder."""

    agent: str
    path: str
    files: list[ContextFile]
    """The memory indexes, then the layers, widest first."""
    unprompted: list[ContextFile]
    """Those that its program sends by itself. A layer has to tell it to open the others."""

    @property
    def tokens(self) -> int:
        return sum(file.tokens for file in self.files)


def load(context: Context, agent: str, path: str) -> Load:
    """`path` need not exist. A rule file with globs counts for a file, and never for a folder."""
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
    """For each agent in use, in each folder where the context changes, outer folders first."""
    folders, agents = sorted(context.mounts_by_folder), context.agents or ("codex",)
    found = (load(context, agent, folder) for folder in folders for agent in agents)
    return [each for each in found if each.files]


def points_to_index(layer: ContextFile, index: ContextFile) -> bool:
    """Whether the text names the index or its folder, by the whole path or an end of it."""
    home = paths.parent(index.path)
    ends = [INDEX_NAME] if home == index.folder else [INDEX_NAME, f"{paths.name(home)}/"]
    for end in (end for end in ends if end in layer.text):
        for written in re.findall(rf"(?<![\w./-])[\w./-]*{re.escape(end)}(?!\w)", layer.text):
            if "/" + re.sub(r"^(?:\.{0,2}/)+", "", written) in f"/{index.path}":
                return True
    return False
