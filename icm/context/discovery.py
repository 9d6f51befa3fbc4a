"""Finding the paths that could be context, under every name that an agent sees them by."""

from collections.abc import Callable, Iterator

from icm.context import names
from icm.context.candidates import is_candidate
from icm.repository import paths
from icm.repository.snapshot import Snapshot
from icm.settings import Settings

_STRAY_NAMES = ("agents.md", "claude.md", "gemini.md", "agent.md")
_SOUGHT_NAMES = tuple(
    name.lower()
    for name in (*names.LAYER_NAMES, names.INDEX_NAME, names.SKILL_NAME, "README.md", "AGENT.md")
)


def exclusion(settings: Settings) -> Callable[[str], bool]:
    """A test for paths out of the scan: vendored or excluded, and not included by name."""
    if not (settings.exclude or settings.include):
        return is_another_projects
    from icm.repository.ignores import pattern_spec

    exclude, include = pattern_spec(settings.exclude), pattern_spec(settings.include)
    return lambda path: (
        (is_another_projects(path) or exclude.match_file(path)) and not include.match_file(path)
    )


def is_listed(patterns: tuple[str, ...], path: str) -> bool:
    """Whether a path matches the `exclude` or `include` patterns of the settings."""
    if not patterns:
        return False
    from icm.repository.ignores import pattern_spec

    return pattern_spec(patterns).match_file(path)


def is_another_projects(path: str) -> bool:
    """Whether a path lies in a vendored project. A file directly in `vendor/` does not."""
    return names.is_vendored(paths.parent(path))


def visible_paths(snapshot: Snapshot) -> Iterator[str]:
    """Candidates by their own names, and again by their names inside symlinked folders."""
    yield from snapshot.matching(is_candidate, _SOUGHT_NAMES, names.HIDDEN_STARTS)
    # Only a link into an agent's own folder changes what a file is.
    for link in sorted(link for link in snapshot.links if "/." in f"/{link}"):
        real = snapshot.resolve(link)
        if real and real in snapshot.folders:
            for path in snapshot.under(real):
                alias = link + path[len(real) :]
                is_sought = is_candidate(alias, _SOUGHT_NAMES, names.HIDDEN_STARTS)
                if is_sought and path in snapshot.files:
                    yield alias


def is_part_of_a_skill(snapshot: Snapshot, path: str) -> bool:
    """Whether a path lies in an installed skill, whose AGENTS.md is no layer of this project."""
    return "/." in f"/{path}" and any(
        folder and snapshot.resolve(f"{folder}/{names.SKILL_NAME}")
        for folder in paths.ancestors(paths.parent(path))
    )


def proper_name(path: str) -> tuple[str, str] | None:
    """The family and right name of a file that is named or placed almost like a context file."""
    name = paths.name(path)
    if name.lower() in _STRAY_NAMES:
        # docs/agents.md is a page about agents, so elsewhere only capitals give one away.
        if "/" in path and not (name.split(".")[0].isupper() and name != "AGENT.md"):
            return None
        proper = "AGENTS.md" if name.lower() == "agent.md" else f"{name[:-3].upper()}.md"
        return names.LAYER_NAMES[proper], proper
    if name.lower() == "skill.md":
        return ("", names.SKILL_NAME) if "/." in f"/{path}" and "/skills/" in path else None
    if name.lower() == "readme.md":
        return None
    for agent, folder in names.FOLDERS:
        if folder.kind == "rules" and f"/{path}/".endswith(f"/{folder.start}"):
            return agent, f"{name}/main{folder.endings[0]}"  # a file in place of the folder
    found = names.agent_folder(path)
    if found and found[1].kind == "rules" and name.endswith((".md", ".mdc")):
        return found[0], name.partition(".")[0] + found[1].endings[0]
    return None
