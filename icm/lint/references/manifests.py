"""The scripts, targets and tasks that each task runner's files define."""

import json
import re
from collections.abc import Callable
from fnmatch import fnmatchcase
from typing import NamedTuple

from msgspec import Struct

from icm.context.names import is_vendored
from icm.repository import paths, roles
from icm.repository.snapshot import Snapshot

_MAKE_RULE = re.compile(r"^(?!\.PHONY)([^\s#:=][^#:=\n]*+)::?(?!=)", re.M)
_MAKE_INCLUDE = re.compile(r"^[ \t]*+[-s]?include[ \t]+(.+)", re.M)
_JUST_NAME = re.compile(r"^(?:(?:alias|mod\??) +([\w-]+)|@?([\w-]+)[^\n:]*+:(?!=))", re.M)
_JUST_IMPORT = re.compile(r"""^import\?? +['"](.+)['"]""", re.M)


class Manifest(Struct):
    """What one file defines, with the files that it includes."""

    scripts: list[str] = []
    """Names, or patterns with `*` for what varies."""
    includes: list[str] = []
    package: str = ""
    programs: str = ""
    """Text in which the name of an installed program would occur."""
    is_open: bool = False
    """Whether the file may define more than can be read from it."""
    path: str = ""

    def defines(self, script: str) -> bool:
        """Whether the script is listed. A rule that catches every target defines none."""
        patterns = (name for name in self.scripts if "*" in name and name != "*")
        return script in self.scripts or any(fnmatchcase(script, name) for name in patterns)


class Runner(NamedTuple):
    """A task runner's files, likeliest first, and their reader."""

    names: str
    read: Callable[[str], Manifest]
    fragments: str = ""
    """Where else the runner may find scripts, as a regular expression for paths."""


def read_manifests(snapshot: Snapshot, runner: str) -> dict[str, Manifest]:
    """A runner's manifests, by the folder that the runner is started in."""
    found: dict[str, Manifest] = {}
    for name in RUNNERS[runner].names.split():
        listed = [p for p in snapshot.named(name) if p in snapshot.files and not is_vendored(p)]
        snapshot.preload(listed)
        for path in listed:
            manifest = _with_includes(snapshot, runner, path)
            first = found.setdefault(path.removesuffix(name).rstrip("/"), manifest)
            if first is not manifest:
                first.scripts += manifest.scripts
    return found


def parse_manifest(runner: str, text: str) -> Manifest:
    try:
        return RUNNERS[runner].read(text)
    except (ValueError, TypeError, AttributeError, RecursionError):
        return Manifest(is_open=True)


def _with_includes(snapshot: Snapshot, runner: str, path: str) -> Manifest:
    manifest = parse_manifest(runner, snapshot.text(path))
    manifest.path, files = path, {path}
    manifest.is_open |= snapshot.read(path) is None
    for written in manifest.includes:
        included = paths.join(paths.parent(path), written)
        if included is None or snapshot.resolve(included) is None:
            manifest.is_open |= ".env" not in written
        elif included not in files:
            files.add(included)
            part = parse_manifest(runner, snapshot.text(included))
            manifest.scripts += part.scripts
            manifest.includes += part.includes
            manifest.is_open |= part.is_open
    if manifest.is_open and (fragments := RUNNERS[runner].fragments):
        for fragment in snapshot.matching(roles.matches_regex, fragments):
            manifest.scripts += parse_manifest(runner, snapshot.text(fragment)).scripts
    return manifest


def _package_json(text: str) -> Manifest:
    data = json.loads(text)
    scripts = dict(data.get("scripts") or {})
    aliases = [a for listed in dict(data.get("scripts-aliases") or {}).values() for a in listed]
    sources = ("dependencies", "devDependencies", "bin", "require", "require-dev")
    programs = [name for key in sources for name in data.get(key) or ()]
    programs += re.findall(r"(?:^|&& )([\w-]+)", "\n".join(map(str, scripts.values())), re.M)
    return Manifest(
        [*scripts, *map(str, aliases)], [], str(data.get("name", "")), " ".join(programs)
    )


def _makefile(text: str) -> Manifest:
    targets = " ".join(_MAKE_RULE.findall(text.replace("\\\n", " ")))
    # A target made from a variable could have any name there.
    scripts = re.sub(r"\$[({][^)}]*[)}]|%", "*", targets).split()
    is_open = "$(eval" in text or ".DEFAULT" in scripts or "*" in scripts
    return Manifest(scripts, " ".join(_MAKE_INCLUDE.findall(text)).split(), is_open=is_open)


def _justfile(text: str) -> Manifest:
    scripts = [named or recipe for named, recipe in _JUST_NAME.findall(text)]
    return Manifest(scripts, _JUST_IMPORT.findall(text))


def _taskfile(text: str) -> Manifest:
    import yaml

    try:
        data = yaml.load(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    except yaml.YAMLError:
        return Manifest(is_open=True)
    tasks, includes = dict(data.get("tasks") or {}), dict(data.get("includes") or {})
    aliases = [
        a for task in tasks.values() if isinstance(task, dict) for a in task.get("aliases", ())
    ]
    return Manifest([*tasks, *map(str, aliases)], is_open=bool(includes))


_NODE = Runner("package.json", _package_json)
RUNNERS = {
    **dict.fromkeys(("npm", "pnpm", "yarn", "bun"), _NODE),
    "composer": Runner("composer.json", _package_json),
    "make": Runner("GNUmakefile makefile Makefile", _makefile, r"\.mk$|Makefile\.\w+$"),
    "just": Runner("justfile Justfile .justfile", _justfile, r"\.just$"),
    "task": Runner(
        "Taskfile.yml Taskfile.yaml taskfile.yml taskfile.yaml Taskfile.dist.yml",
        _taskfile,
        r"(?i)task[^.]*\.ya?ml$",
    ),
}
