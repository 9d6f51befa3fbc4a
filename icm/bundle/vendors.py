"""Which vendors' layers a bundle draws on. Many repositories say the same thing to each."""

from collections import defaultdict

from icm.agents.registry import check_agent
from icm.context.model import Context, ContextFile, Mount
from icm.context.names import FAMILIES, is_private

_PREFERRED = frozenset(("agents", "claude", "context"))
_NEUTRAL = ("context", "readme")


def usable_mounts(context: Context, agent: str | None) -> list[tuple[ContextFile, Mount]]:
    """The ways in which layers may enter a bundle for this agent, or for any agent."""
    check_agent(agent)
    mounted = [
        (file, mount)
        for file in context.of_kind("layer")
        for mount in file.mounts
        if not (file.is_private or is_private(mount.path))
    ]
    # What a layer imports goes with it, even to an agent that would not follow the import.
    opened = {mount.path for _, mount in mounted if agent in mount.readers}
    own = [(file, m) for file, m in mounted if m.path in opened or m.family in _NEUTRAL]
    if any(mount.family not in _NEUTRAL for _, mount in own):
        return own
    present: dict[str, set[str]] = defaultdict(set)
    for _, mount in mounted:
        if mount.always:
            present[mount.folder].add(mount.family)
    return [
        (file, mount)
        for file, mount in mounted
        if not mount.always or mount.family in _one_vendor(present[mount.folder])
    ]


def _one_vendor(families: set[str]) -> set[str]:
    """Of one folder's always-on files: the preferred family, or else the first vendor with any."""
    others = [vendor for vendor in FAMILIES.values() if vendor in families]
    return {*(families & _PREFERRED or others[:1]), *_NEUTRAL}
