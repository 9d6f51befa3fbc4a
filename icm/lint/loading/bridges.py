"""The edits that lead an agent to a file that it would not read: an import or a setting."""

import json
import re

from icm.agents.json_settings import with_item
from icm.agents.profile import Setting
from icm.context.citing import language_of
from icm.context.copies import MOSTLY
from icm.context.loading import load
from icm.context.model import Context, ContextFile, Mount
from icm.context.names import import_base
from icm.lint.finding import Edit
from icm.repository import paths
from icm.text.backticks import CODE_SPAN
from icm.text.language import Language

_FEWEST_NAMES = 5
_INDEX_LINE: dict[Language, str] = {
    "en": "Past investigations: {}",
    "pt": "Investigações anteriores: {}",
}
POINTER_LINE: dict[Language, str] = {
    "en": "Before you work in a folder, read its `{}` and those above it.",
    "pt": "Antes de trabalhar em uma pasta, leia o `{}` dela e os das pastas acima.",
}


def bridge_to_layer(
    context: Context, agent: str, file: ContextFile, mount: Mount, beside: list[ContextFile]
) -> tuple[str, Edit | None]:
    """How to lead an agent to a layer, and the edit. `beside` is what it reads in that folder."""
    profile, name = context.profiles[agent], mount.name
    if setting := profile.setting_to_read(name):
        remedy = f"add `{name}` to `{'.'.join(setting.keys)}` in `{setting.path}`"
        return remedy, _with_setting(context, setting)
    if not profile.import_hops:
        return f"point to `{file.path}` from a file that {profile.title} reads", None
    own_files = [f"{mount.folder}/{own}".lstrip("/") for own in profile.own_files]
    opened = map(context.snapshot.resolve, own_files)
    host = next((f for path in opened for f in beside if f.path == path and not f.is_private), None)
    if host is None:
        is_possible = not mount.folder and _is_free(context, own_files[0])
        edit = Edit(own_files[0], 0, 1, "", f"@{name}") if is_possible else None
        return f"add `{own_files[0]}` with the one line `@{name}`", edit
    home = mount.folder if profile.imports_from_symlink else paths.parent(host.path)
    line = f"@{paths.relative(mount.path, home)}".replace(" ", "\\ ")
    if _would_crowd(context, agent, file, mount, beside):
        return f"keep what both files say in `{file.path}` only, and import it with `{line}`", None
    # A file that is opened under several names would carry the import to them all.
    is_plain = len({each.path for each in host.mounts}) == 1 and not mount.folder
    return f"add the line `{line}` to `{host.path}`", _opening(host, line) if is_plain else None


def _would_crowd(
    context: Context, agent: str, file: ContextFile, mount: Mount, beside: list[ContextFile]
) -> bool:
    """Whether the import would say things twice, or take the agent past its budget there."""
    if load(context, agent, mount.folder).tokens + file.tokens > context.chain_budget(mount.folder):
        return True
    rules = {rule.text for other in beside for rule in other.rules}
    # Two accounts of one project differ in their words, but name the same commands and paths.
    named = {span.strip("`") for span in re.findall(CODE_SPAN, file.text)}
    also_named = [name for name in named if any(name in other.text for other in beside)]
    is_retelling = len(also_named) >= max(MOSTLY * len(named), _FEWEST_NAMES)
    return is_retelling or any(rule.text in rules for rule in file.rules)


def bridge_to_index(context: Context, host: ContextFile, index: ContextFile) -> Edit | None:
    """Add a line that imports an index, and that agents without imports read as a pointer."""
    path = paths.relative(index.path, import_base(host.path))
    is_plain = path[0].isascii() and (path[0].isalpha() or path[0] == ".")
    target = f"@{path}" if is_plain else f"@./{path}"
    is_at_home = import_base(host.path) == host.folder
    readers = {agent for agent in context.agents if host.is_read_by(agent)}
    if " " in path or not (is_at_home or context.importers(host)):
        target = f"`{index.path}`"
    elif not is_at_home and readers != context.importers(host):
        target = f"{target} (`{index.path}`)"  # the others are not told where the file lies
    return _opening(host, _INDEX_LINE[language_of(host.document, context)].format(target))


def bridge_to_nested_files(context: Context, host: ContextFile, name: str) -> Edit | None:
    return _opening(host, POINTER_LINE[language_of(host.document, context)].format(name))


def can_hold_a_bridge(file: ContextFile) -> bool:
    document = file.document
    top = document.blocks[0].line if document.blocks else 1
    return not (document.problem or file.is_private or document.read_only_at(top))


def _opening(file: ContextFile, line: str) -> Edit | None:
    """Add a paragraph at the top, below any title, where no list, fence or marked block is open."""
    document = file.document
    if not can_hold_a_bridge(file):
        return None
    if not document.blocks:
        return Edit(file.path, 0, 1, "", line)
    first = document.blocks[0]
    if first.kind != "heading" or first.level > 1:
        return Edit(file.path, first.line, 1, "", f"{line}\n\n")
    last, below = document.lines[first.end_line - 1], document.lines[first.end_line :]
    gap = "\n" if below and below[0].strip() else ""
    return Edit(file.path, first.end_line, len(last) + 1, "", f"\n\n{line}{gap}")


def _is_free(context: Context, path: str) -> bool:
    """Whether a path can be created: no broken symlink or name in another case is there."""
    return not context.snapshot.other_cases(path) and context.snapshot.follow(path) == path


def _with_setting(context: Context, setting: Setting) -> Edit | None:
    path = context.snapshot.follow(setting.path)
    if path is None or (path not in context.snapshot.files and context.snapshot.is_ignored(path)):
        return None
    old = context.snapshot.text(path)
    if path.endswith(".toml"):
        # Above any table, where a key belongs to the file itself.
        entry = f"{setting.keys[0]} = {json.dumps([setting.value])}"
        if setting.keys[0] in old:
            return None
        return Edit(path, 1, 1, "", f"{entry}\n") if old else Edit(path, 0, 1, "", entry)
    try:
        new = with_item(old, setting.keys, setting.value)
    except ValueError:
        return None
    if not old.strip():
        return Edit(path, 0, 1, "", new.rstrip())
    start = _same_start(old, new)
    kept = _same_start(old[start:][::-1], new[start:][::-1])
    line, column = old.count("\n", 0, start) + 1, start - old.rfind("\n", 0, start)
    return Edit(path, line, column, old[start : len(old) - kept], new[start : len(new) - kept])


def _same_start(shorter: str, longer: str) -> int:
    return next((at for at, mark in enumerate(shorter) if mark != longer[at]), len(shorter))
