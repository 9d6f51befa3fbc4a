"""Files with a context file's name that guide no agent here: fixtures, templates, old skills."""

import re

from icm.context import names
from icm.context.discovery import is_listed
from icm.context.loading import points_to_index
from icm.context.model import Context, ContextFile
from icm.repository import paths
from icm.repository.replay.questions import holds_code_directly
from icm.repository.snapshot import Snapshot

# Folders that by convention hold material to be tested, copied elsewhere or forgotten.
_MATERIAL = re.compile(
    r"(?:.*[-_.])?(?:fixtures?|test-?_?data|template)_*|_*(?:templates|snapshots)_*|templates?[-_].*"
    r"|[_.]?(?:golden|scaffolds?|skeleton|stubs|boilerplates?|archived?|attic|deprecated|retired)"
)
_TESTS = re.compile(r"_*(?:tests?|specs?|e2e|evals?)_*")
_TEST_INPUTS = ("cases", "data", "resources", "inputs", "expected", "projects", "mocks")
_SAMPLES = ("examples", "samples", "starters")
_AGENT_FOLDERS = frozenset(
    """.agent .agents .ai .claude .cline .clinerules .codex .cursor .devin .factory .gemini .github
    .icm .junie .kiro .opencode .qwen .roo .ruler .rulesync .windsurf""".split()
)
_PLUGIN_MANIFESTS = (
    ".claude-plugin",
    ".codex-plugin",
    ".cursor-plugin",
    "gemini-extension.json",
    "plugin.json",
)


def mark_inert(context: Context, aliases: dict[str, list[str]]) -> None:
    """Set `is_inert`. `aliases` has the names, symlinks included, by which files were found."""
    snapshot = context.snapshot
    for file in context.of_kind("layer", "command", "subagent", "index"):
        folders = [mount.folder for mount in file.mounts] or map(_served, aliases[file.path])
        file.is_inert = all(_is_material(snapshot, folder) for folder in folders)
    layers = [file for file in context.of_kind("layer") if not file.is_inert]
    named = _named_skills(context, layers)
    for file in context.of_kind("skill"):
        file.is_inert = not any(_is_offered(snapshot, p, named) for p in aliases[file.path])
    for index in context.of_kind("index"):
        if _is_in_a_tools_folder(index.path) or _is_material(snapshot, paths.parent(index.path)):
            index.is_inert = not any(points_to_index(layer, index) for layer in layers)
    for file in context.files.values():
        file.is_inert = file.is_inert and not is_listed(context.settings.include, file.path)
    _pass_on(context)


def _pass_on(context: Context) -> None:
    """A fact is inert if its index is, and a stage's input if its contract is."""
    inert = {file.path for file in context.files.values() if file.is_inert}
    for fact in context.facts:
        if context.files[fact.path].kind == "memory":
            context.files[fact.path].is_inert = fact.index in inert
    for stage in context.stages:
        for given in stage.inputs:
            if given.path in context.files and context.files[given.path].kind == "reference":
                context.files[given.path].is_inert = stage.path in inert


def is_stray_material(snapshot: Snapshot, path: str) -> bool:
    """Whether a misnamed file lies where a well-named one would be inert."""
    return _is_material(snapshot, _served(path))


def _served(path: str) -> str:
    """The folder above the agent's own, for a file such as `api/.claude/commands/x.md`."""
    role = names.role_of(path)
    return role.folder if role else paths.parent(path)


def _is_material(snapshot: Snapshot, folder: str) -> bool:
    segments = folder.lower().split("/")
    if any(map(_MATERIAL.fullmatch, segments)) or any(name in _SAMPLES for name in segments[:-1]):
        return True
    above = filter(None, paths.ancestors(folder))
    if any(f"{each}/{names.SKILL_NAME}" in snapshot.files for each in above):
        return True  # a skill's own material
    start = next((at for at, name in enumerate(segments) if _TESTS.fullmatch(name)), len(segments))
    below_tests = segments[start + 1 :]
    if any(name in _TEST_INPUTS for name in below_tests):
        return True
    # A layer in `tests/` or `tests/e2e/` is about the tests. Deeper, or in assets, code tells.
    is_doubtful = len(below_tests) > 1 or "assets" in segments
    return is_doubtful and not snapshot.ask(holds_code_directly, folder)


def _named_skills(context: Context, layers: list[ContextFile]) -> set[str | None]:
    return {
        context.locator.exact(layer, reference)
        for layer in layers
        if names.SKILL_NAME in layer.text
        for reference in layer.references
        if reference.target.endswith(names.SKILL_NAME)
    }


def _is_offered(snapshot: Snapshot, path: str, named: set[str | None]) -> bool:
    """Whether a skill is where an agent looks, in a published collection, or named by a layer."""
    if _is_material(snapshot, paths.parent(paths.parent(path))):
        return False
    above, in_skills, _ = f"/{path}".replace("/skill/", "/skills/").partition("/skills/")
    if in_skills and _holds_skills(snapshot, above.lstrip("/")):
        return True
    return path in named or path.count("/") < 2  # the repository is one skill, or a list of them


def _holds_skills(snapshot: Snapshot, folder: str) -> bool:
    """Whether a `skills/` in this folder is read: the root's, an agent's or a plug-in's."""
    if not folder or paths.name(folder) in _AGENT_FOLDERS or "plugins" in folder.split("/")[-2:]:
        return True
    return any(snapshot.resolve(f"{folder}/{name}") for name in _PLUGIN_MANIFESTS)


def _is_in_a_tools_folder(path: str) -> bool:
    hidden = [name for name in path.split("/")[:-1] if name.startswith(".")]
    return bool(hidden) and hidden[0] not in _AGENT_FOLDERS and "mem" not in hidden[0]
