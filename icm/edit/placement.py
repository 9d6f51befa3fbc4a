"""Which layer a new rule belongs in."""

from collections.abc import Sequence
from posixpath import commonpath

from msgspec import Struct

from icm.context.discovery import exclusion
from icm.context.generators import is_main_source
from icm.context.model import Context, ContextFile
from icm.context.names import LAYER_NAMES, generator_of
from icm.edit.editing import is_taken
from icm.errors import IcmError
from icm.repository import paths
from icm.repository.globs import fixed_folder

_PREFERRED_FAMILIES = ("agents", "claude", "context", "gemini", "readme")
VENDOR_NAMES = ("CLAUDE.md", "GEMINI.md")


class Placement(Struct):
    """The layer that takes a new rule."""

    path: str
    companions: dict[str, bytes] = {}
    """For a new layer, the files through which the other agents used here will import it."""


def place_rule(context: Context, covered: Sequence[str]) -> Placement:
    """The nearest layer below the root that covers the paths, or else a new one beside them."""
    folder = commonpath([_folder_of(context, path) for path in covered]) if covered else ""
    is_excluded = exclusion(context.settings)
    # No agent looks for a layer in a tool's own folder, such as .github/.
    folders = [
        above
        for above in paths.ancestors(folder)
        if not (is_excluded(f"{above}/AGENTS.md".lstrip("/")) or "/." in f"/{above}")
        and above not in context.snapshot.submodules
    ]
    for above in [f for f in folders if f] or [""]:
        if layer := _layer_in(context, above):
            return Placement(layer.path)
    if sources := [file for file in context.of_kind("layer") if generator_of(file.path)]:
        # The generator might replace a new layer, so the rule goes in its source for the root.
        root = _layer_in(context, "") or min(sources, key=lambda file: len(file.folder))
        return Placement(root.path)
    return _new_layer(context, folders[0] if folders else "")


def _folder_of(context: Context, path: str) -> str:
    """The narrowest folder that holds a file, a folder or every match of a glob."""
    if path in context.snapshot.folders:
        return path
    return paths.parent(path) if path in context.snapshot.files else fixed_folder(path)


def _layer_in(context: Context, folder: str) -> ContextFile | None:
    """The folder's layer that most agents read. A stage's contract routes, and takes no rule."""
    contracts = {stage.path for stage in context.stages}
    layers: dict[tuple[bool, int, bool, int], ContextFile] = {}
    for file, mount in context.mounts_by_folder.get(folder, ()):
        is_shared = mount.family in _PREFERRED_FAMILIES and mount.always and not file.is_private
        if is_shared and file.path not in contracts and _takes_rules(file):
            family = _PREFERRED_FAMILIES.index(mount.family)
            rank = (not is_main_source(file), -len(file.mounts), not file.rules, family)
            layers.setdefault(rank, file)
    return layers[min(layers)] if layers else None


def _takes_rules(file: ContextFile) -> bool:
    """Whether a file is a layer by name, or a README with rules, and no mere imported page."""
    for mount in file.mounts:
        is_layer = paths.name(mount.path) in LAYER_NAMES or generator_of(mount.path)
        if file.rules if mount.family == "readme" else is_layer and not mount.depth:
            return True
    return False


def _new_layer(context: Context, folder: str) -> Placement:
    used = {paths.name(mount.path) for file in context.of_kind("layer") for mount in file.mounts}
    vendors = [name for name in VENDOR_NAMES if name in used]
    name = vendors[0] if len(vendors) == 1 and "AGENTS.md" not in used else "AGENTS.md"
    path = f"{folder}/{name}".lstrip("/")
    if is_taken(context.snapshot, path):
        raise IcmError(f"{path} is there, but icm does not read it", "choose a layer with --layer")
    companions = [f"{folder}/{vendor}".lstrip("/") for vendor in vendors if vendor != name]
    free = [companion for companion in companions if not is_taken(context.snapshot, companion)]
    return Placement(path, dict.fromkeys(free, f"@{name}\n".encode()))
