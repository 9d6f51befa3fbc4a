"""The files in the agents' rule folders."""

from collections.abc import Iterator

from icm.context import names
from icm.context.model import Context, ContextFile, Mount


def rule_files(context: Context) -> Iterator[tuple[ContextFile, Mount]]:
    for file in (file for file in context.of_kind("layer") if file.is_live):
        for mount in file.mounts:
            role = names.role_of(mount.path)
            if role and role.kind == "rules" and not mount.depth and mount.family in context.agents:
                yield file, mount
