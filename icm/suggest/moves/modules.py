"""Which module a section is about, if it is about only one."""

import re

from icm.context.model import Context, ContextFile
from icm.context.outline import Section
from icm.edit.placement import Placement, place_rule
from icm.errors import IcmError
from icm.lint.checks.misplaced_rule import folder_of, is_a_small_part
from icm.repository import paths, roles
from icm.repository.code import is_code
from icm.suggest.moves.removals import readers_of
from icm.text.language import folded_words

_SHARE_OF_PATHS_IN_A_NAMED_MODULE = 0.7
_FEWEST_PATHS_IN_AN_UNNAMED_MODULE = 4


def module_layer(context: Context, file: ContextFile, section: Section) -> Placement | None:
    """That module's layer, old or new, if each agent that reads the section would find it."""
    if not all(mount.always for mount in file.mounts):
        return None
    if not (module := _module(context, file, section)):
        return None
    try:
        place = place_rule(context, [module])
    except IcmError:
        return None
    existing = context.files.get(place.path)
    folder = existing.folder if existing else paths.parent(place.path)
    if folder == file.folder or not paths.is_within(folder, file.folder):
        return None
    if existing:
        is_writable = not (
            existing.excerpts or existing.document.problem or existing.document.read_only
        )
        return (
            place
            if is_writable and readers_of(context, file) <= readers_of(context, existing)
            else None
        )
    is_ignored = any(map(context.snapshot.is_ignored, [place.path, *place.companions]))
    is_usual = any(mount.family in ("agents", "claude", "gemini") for mount in file.mounts)
    return (
        place
        if is_usual and not (is_ignored or _is_named_elsewhere(context, file, section, folder))
        else None
    )


def _is_named_elsewhere(context: Context, file: ContextFile, section: Section, folder: str) -> bool:
    """A new layer would leave those other rules on the module looking misplaced."""
    for other in (layer for layer in context.of_kind("layer") if layer.is_root):
        for rule in other.rules:
            if other is not file or not section.line <= rule.line <= section.end_line:
                named = list(context.named_paths(other, rule))
                if named and all(paths.is_within(path, folder) for path in named):
                    return True
    return False


def _module(context: Context, file: ContextFile, section: Section) -> str | None:
    """The folder that the heading names and most paths lie in, or that many paths all lie in."""
    named = {
        path
        for found in file.document.references
        if section.headings[-1].line <= found.line <= section.end_line
        and found.form in ("code", "word", "link")
        and "/" in found.text
        and (path := context.locator.exact(file, found))
    }
    folders = {above for path in named for above in paths.ancestors(folder_of(context, path))}
    # A heading that names a file is about using that file, from anywhere.
    title = set(_words(re.sub(r"\S+\.\w+\b", "", section.title)))
    folders |= {f"{file.folder}/{word}".lstrip("/") for word in title}
    for folder in sorted(folders, key=lambda folder: (-len(folder), folder)):
        inside = sum(paths.is_within(path, folder) for path in named)
        if title.issuperset(_words(paths.name(folder))):
            is_about_it = inside >= len(named) * _SHARE_OF_PATHS_IN_A_NAMED_MODULE
        else:
            is_about_it = inside == len(named) >= _FEWEST_PATHS_IN_AN_UNNAMED_MODULE
        if is_about_it and _is_a_module(context, file, folder):
            return folder
    return None


def _is_a_module(context: Context, file: ContextFile, folder: str) -> bool:
    """Not tests or documentation: what is said of those holds for work everywhere else."""
    if folder == file.folder or folder not in context.snapshot.folders or roles.is_test(folder):
        return False
    files = [path for path in context.snapshot.under(folder) if path in context.snapshot.files]
    has_code = sum(map(is_code, files)) > sum(map(roles.is_prose, files))
    return has_code and is_a_small_part(context, folder)


def _words(text: str) -> list[str]:
    return folded_words(text.replace("_", " "))
