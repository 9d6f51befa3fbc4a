"""The scripts, targets and tasks that each task runner's files define.

A cached answer depends on what a manifest defines, and not on its bytes. The commit hook reads an
edited manifest again to compare, so this module imports no library.
"""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterable
from fnmatch import fnmatchcase
from functools import lru_cache

from icm.repository import paths, roles
from icm.repository.snapshot import Snapshot

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_MAKE_RULE = re.compile(r"^(?!\.PHONY)([^\s#:=][^#:=\n]*+)::?(?!=)", re.M)
_MAKE_INCLUDE = re.compile(r"^[ \t]*+[-s]?include[ \t]+(.+)", re.M)
_JUST_NAME = re.compile(r"^(?:(?:alias|mod\??) +([\w-]+)|@?([\w-]+)[^\n:]*+:(?!=))", re.M)
_JUST_IMPORT = re.compile(r"""^import\?? +['"](.+)['"]""", re.M)

# The ways to define a task, for the runners whose tasks cannot be listed. `NAME` is its name.
_DEFINITIONS = (
    r"""\b(?:task|Task\.new)[ (]+:?["']?NAME""",
    r"""(?i:name|signature|alias|command|register|create)(?:<[\w.]+>)?["']? ?[=:(] ?["']NAME""",
    r"\b(?:def |func |Mix\.Tasks\.|add_(?:custom_target|executable|library) ?\(\s*)NAME",
    r"\bval NAME(?:: \w+)? (?:by tasks|= taskKey)",
    r"""^\[(?:[\w.]*(?:tasks|scripts|env)[.:])["']?NAME""",
    r"""(?:^|[\[{,])[ \t]*["']?NAME["']? ?[=:] ["'\[{&]""",
)
_NAME = r"(\w(?:[\w:.-]*\w)?)"
_FILE_AS_A_TASK = r"(?:mise[-/]tasks|management/commands)/(.+?)(?:/_default|\.\w+)?$"


class Manifest:
    """What one file defines, with the files that it includes."""

    def __init__(
        self,
        scripts: Iterable[str] = (),
        includes: Iterable[str] = (),
        package: str = "",
        programs: str = "",
        is_open: bool = False,
        path: str = "",
    ) -> None:
        self.scripts = list(scripts)
        """Names, or patterns with `*` for what varies."""
        self.includes = list(includes)
        self.package = package
        self.programs = programs
        """Text in which the name of an installed program would occur."""
        self.is_open = is_open
        """Whether the file may define more than can be read from it."""
        self.path = path

    def defines(self, script: str) -> bool:
        """Whether the script is listed. A rule that catches every target defines none."""
        patterns = (name for name in self.scripts if "*" in name and name != "*")
        return script in self.scripts or any(fnmatchcase(script, name) for name in patterns)


class Runner:
    """A task runner's files, likeliest first, and their reader."""

    def __init__(self, names: str, read: Callable[[str], Manifest], fragments: str = "") -> None:
        self.names = names
        self.read = read
        self.fragments = fragments
        """Where else the runner may find scripts, as a regular expression for paths."""


def read_manifest(snapshot: Snapshot, runner: str, path: str) -> Manifest:
    return Manifest(**snapshot.ask(_with_includes, runner, path))


def parse_manifest(runner: str, text: str) -> Manifest:
    try:
        return RUNNERS[runner].read(text)
    except (ValueError, TypeError, AttributeError, RecursionError):
        return Manifest(is_open=True)


def read_tasks(snapshot: Snapshot, path: str) -> str:
    return parse_tasks(path, snapshot.text(path))


@lru_cache(maxsize=200)
def parse_tasks(path: str, text: str) -> str:
    """The `task_key` of each name that a file may define as a task, one to a line."""
    patterns = (definition.replace("NAME", _NAME) for definition in _DEFINITIONS)
    names = [name for pattern in patterns for name in re.findall(pattern, text, re.M)]
    if named := re.search(_FILE_AS_A_TASK, path):
        names.append(named[1].replace("/", ":"))
    return "\n".join(sorted(set(map(task_key, names))))


def task_key(name: str) -> str:
    """One spelling for a task and its function or module: `seed_db`, `seed-db` and `SeedDb`."""
    return name.replace("_", "").replace("-", "").lower()


def _with_includes(snapshot: Snapshot, runner: str, path: str) -> dict[str, Any]:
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
    return vars(manifest)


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
