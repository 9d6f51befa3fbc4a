"""Which paths are context files, by their names alone. The agents' profiles say which."""

from typing import Literal, NamedTuple

from icm.agents.profile import SHARED_FILE, Folder
from icm.agents.registry import PROFILES
from icm.repository import paths

INDEX_NAME = "MEMORY.md"
SKILL_NAME = "SKILL.md"
CONTEXT_NAME = "CONTEXT.md"
TOPIC_FOLDERS = (".agents/topics", ".icm/topics")
"""The folders of pages that a layer points to, and that are read on demand."""

EVERYTHING = ("**", "**/*", "*", "**/**", "**/*.*")
"""The globs that do not confine a rule file."""

FAMILIES = {
    agent: "agents" if SHARED_FILE in profile.own_files else agent
    for agent, profile in PROFILES.items()
}
"""The name for each agent's own files. It is `agents` for AGENTS.md, which most agents read."""

_OWN_FILES = {name: FAMILIES[a] for a, profile in PROFILES.items() for name in profile.own_files}
_HIDDEN_FILES = {name: family for name, family in _OWN_FILES.items() if name[0] == "."}

LAYER_NAMES = {
    **{name: family for name, family in _OWN_FILES.items() if name not in _HIDDEN_FILES},
    CONTEXT_NAME: "context",
}
"""File name to family."""

FOLDERS = [(agent, folder) for agent, profile in PROFILES.items() for folder in profile.folders]
HIDDEN_STARTS = (
    *_HIDDEN_FILES,
    *(folder.start.rstrip("/") for _, folder in FOLDERS),
    *TOPIC_FOLDERS,
    ".rulesync/",
    ".ruler/",
)

_VENDORED = frozenset(
    """node_modules vendor vendored third_party third-party thirdparty bower_components .venv venv
    site-packages .yarn Pods .terraform""".split()
)


class Role(NamedTuple):
    """What a file is, as far as its path shows."""

    kind: Literal["layer", "rules", "command", "subagent"]
    family: str
    folder: str
    """The folder that the file serves."""


# The sources from which rulesync and ruler write agents' files. The first match counts.
_SOURCE_FOLDERS: dict[str, Literal["rules", "command", "subagent"] | None] = {
    ".rulesync/rules/": "rules",
    ".rulesync/commands/": "command",
    ".rulesync/subagents/": "subagent",
    ".ruler/skills/": None,
    ".ruler/agents/": "subagent",
    ".ruler/": "rules",
}


def generator_of(path: str) -> str:
    """`rulesync` or `ruler` for one of their sources, and otherwise ""."""
    return next((tool for tool in ("rulesync", "ruler") if f"/.{tool}/" in f"/{path}"), "")


def served_by_source(path: str) -> str:
    """The folder that a generator writes a source's text to."""
    return f"/{path}".partition(f"/.{generator_of(path)}/")[0].lstrip("/")


def import_base(path: str) -> str:
    """The folder that a file's imports start from: its own, or that of its generated copy."""
    return served_by_source(path) if generator_of(path) else paths.parent(path)


def role_of(path: str) -> Role | None:
    slashed, name = f"/{path}", paths.name(path)
    if "/." in slashed:
        if generator_of(path):
            kinds = (kind for start, kind in _SOURCE_FOLDERS.items() if f"/{start}" in slashed)
            kind = next(kinds, None) if name.endswith(".md") else None
            return Role(kind, "agents", served_by_source(path)) if kind else None
        for tail, family in _HIDDEN_FILES.items():
            if slashed.endswith(f"/{tail}"):
                return Role("layer", family, slashed[: -len(tail)].strip("/"))
        for topics in TOPIC_FOLDERS:
            if f"/{topics}/" in slashed and name.endswith(".md"):
                return Role("layer", "topic", slashed[: slashed.index(f"/{topics}/")].strip("/"))
        if (found := agent_folder(path)) and path.endswith(found[1].endings):
            agent, folder = found
            if folder.kind == "rules" or name not in (*LAYER_NAMES, SKILL_NAME, "README.md"):
                served = slashed[: slashed.index(f"/{folder.start}")].strip("/")
                return Role(folder.kind, FAMILIES[agent], served)
    if name in LAYER_NAMES:
        return Role("layer", LAYER_NAMES[name], paths.parent(path))
    return None


def layer_of(path: str) -> Role | None:
    role = role_of(path)
    return role if role and role.kind in ("layer", "rules") else None


def agent_folder(path: str) -> tuple[str, Folder] | None:
    """The agent's own folder that a path lies in, with that agent."""
    return next((pair for pair in FOLDERS if f"/{pair[1].start}" in f"/{path}"), None)


def is_vendored(path: str) -> bool:
    return not _VENDORED.isdisjoint(path.split("/")[:-1])


def is_private(path: str) -> bool:
    """Whether a path is a developer's own context file, ignored by git or not."""
    return ".local." in paths.name(path)
