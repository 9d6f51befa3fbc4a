"""The edits that lead an agent to a file that it would not read: an import or a setting."""

from urllib.parse import quote

from icm.agents.json_settings import with_item
from icm.agents.profile import SHARED_FILE, Setting
from icm.context.citing import language_of
from icm.context.model import Context, ContextFile
from icm.lint.finding import Edit
from icm.repository import paths
from icm.text.language import Language

_INDEX_LINE: dict[Language, str] = {
    "en": "Past investigations: {}",
    "pt": "Investigações anteriores: {}",
}
_CONTEXT_LINE: dict[Language, str] = {
    "en": "Before you work in a folder, read its `CONTEXT.md` and those above it.",
    "pt": "Antes de trabalhar em uma pasta, leia o `CONTEXT.md` dela e os das pastas acima.",
}


def bridge_to_shared_file(
    context: Context, agent: str, folder: str, beside: list[ContextFile]
) -> tuple[str, Edit | None] | None:
    """What to do, and the edit that does it. `beside` is what the agent does read in the folder."""
    profile = context.profiles[agent]
    if setting := profile.setting_to_read(SHARED_FILE):
        remedy = f"add `{setting.value}` to `{'.'.join(setting.keys)}` in `{setting.path}`"
        return remedy, _with_setting(context, setting)
    if not profile.import_hops:
        return None
    shared, own = (f"{folder}/{name}".lstrip("/") for name in (SHARED_FILE, profile.own_files[0]))
    opened = (context.snapshot.resolve(f"{folder}/{n}".lstrip("/")) for n in profile.own_files)
    host = next((f for path in opened for f in beside if f.path == path and not f.is_private), None)
    if host is None:
        edit = Edit(own, 0, 1, "", f"@{SHARED_FILE}") if _is_free(context, own) else None
        return f"add `{own}` with the one line `@{SHARED_FILE}`", edit
    home = folder if profile.imports_from_symlink else paths.parent(host.path)
    line = f"@{paths.relative(shared, home)}".replace(" ", "\\ ")
    # A file that serves several folders or agents would carry the import to them all.
    is_plain = len({mount.path for mount in host.mounts}) == 1
    return f"add the line `{line}` to `{host.path}`", _opening(host, line) if is_plain else None


def bridge_to_index(context: Context, host: ContextFile, index: ContextFile) -> Edit | None:
    """One line, which is an import to the agents that have imports and a pointer to the others."""
    path = paths.relative(index.path, paths.parent(host.path))
    if " " in path:
        target = f"[{path}]({quote(path)})"
    else:
        is_plain = path[0].isascii() and (path[0].isalpha() or path[0] == ".")
        target = f"@{path}" if is_plain else f"@./{path}"
    return _opening(host, _INDEX_LINE[language_of(host.document, context)].format(target))


def bridge_to_context_files(context: Context, host: ContextFile) -> Edit | None:
    return _opening(host, _CONTEXT_LINE[language_of(host.document, context)])


def _opening(file: ContextFile, line: str) -> Edit | None:
    """Add a paragraph at the top, below any title, where no list, fence or marked block is open."""
    document = file.document
    if document.problem:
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
    """Not a broken symlink, nor the same name in another case."""
    return not context.snapshot.other_cases(path) and context.snapshot.follow(path) == path


def _with_setting(context: Context, setting: Setting) -> Edit | None:
    path = context.snapshot.follow(setting.path)
    if path is None or (path not in context.snapshot.files and context.snapshot.is_ignored(path)):
        return None
    old = context.snapshot.text(path)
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
