"""Context that an agent used here will never read."""

from collections.abc import Iterator

from icm.context import discovery, names
from icm.context.model import Context, ContextFile
from icm.lint.check import check
from icm.lint.finding import Edit, Finding
from icm.lint.loading.unreached import imports_in_open_fences, unreached_files
from icm.repository import paths

_MOST_PATH_CHARACTERS = 300


@check("not-loaded", "warning")
def not_loaded(context: Context) -> Iterator[Finding]:
    """A file is written for an agent that this repository uses, and that agent never reads it.

    A file that is broken gets a warning: a wrong name, a symlink that became a plain file, or an
    import that is too deep or inside an unclosed fence. What may be a choice gets a hint: an
    AGENTS.md that one agent passes over, a skill in a subfolder, and a MEMORY.md or CONTEXT.md that
    nothing points to. The `agents` setting says which agents count, and one that it names gets a
    warning if it reads nothing at the root.

    `icm init` writes the import, setting or pointer that leads an agent there, in the root layer.
    """
    yield from _strays(context)
    yield from _skills_too_deep(context)
    for file in (file for file in context.of_kind("layer") if file.is_live):
        yield from _flattened_symlink(context, file)
        yield from imports_in_open_fences(context, file)
        yield from _import_too_deep(context, file)
    yield from unreached_files(context)


def _strays(context: Context) -> Iterator[Finding]:
    for path in context.strays:
        name, meant = paths.name(path), discovery.proper_name(path)
        assert meant
        family, proper = meant
        is_named = context.mentions(name if "." in name[1:] else path)
        if is_named or context.snapshot.resolve(path) in context.files:
            continue
        is_misspelled = proper in (*names.LAYER_NAMES, names.SKILL_NAME)
        if is_misspelled and context.snapshot.resolve(path.removesuffix(name) + proper):
            continue
        if not context.settings.agents or family in (*context.agents, "agents", ""):
            message = "no agent loads a file of this name"
            advice = f"rename it `{proper}`"
            yield Finding(path=path, message=message, help=advice, is_proved=_is_broken(path))


def _is_broken(stray: str) -> bool:
    """Whether a stray lies among an agent's own files, or is a root layer in the wrong case."""
    is_miscased = stray.lower() in map(str.lower, names.LAYER_NAMES)
    return "/." in f"/{stray}" or is_miscased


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
                    is_proved=False,  # a subfolder is also how skills are retired
                )


def _flattened_symlink(context: Context, file: ContextFile) -> Iterator[Finding]:
    text = file.document.text.strip()
    if not text or len(text) > _MOST_PATH_CHARACTERS or "\n" in text:
        return
    target = paths.join(paths.parent(file.path), text)
    if target and target != file.path and context.snapshot.read(target) is not None:
        can_import = context.importers(file) and " " not in text
        yield Finding(
            path=file.path,
            message=f"this file holds only the name `{text}`: "
            "it is a symlink that became a plain file",
            help=f"write `@{text}` to import it, or restore the symlink",
            bridge=Edit(file.path, 1, 1, text, f"@{text}") if can_import else None,
        )


def _import_too_deep(context: Context, file: ContextFile) -> Iterator[Finding]:
    for agent in context.agents:
        profile = context.profiles[agent]
        depths = [mount.depth for mount in file.mounts if mount.family == names.FAMILIES[agent]]
        if depths and 0 < profile.import_hops < min(depths) and not file.is_read_by(agent):
            yield Finding(
                path=file.path,
                message=f"{profile.title} follows {profile.import_hops} imports in a row, "
                "and this file is further",
                help="import it from a file nearer the start",
            )
