"""Paths whose own spelling marks them as templates, stand-ins or output."""

import re

from icm.repository import paths
from icm.repository.roles import is_change_log
from icm.text.words.references import MADE_UP_WORDS, OUTPUT_FOLDERS, STAND_IN_NAMES

_TEMPLATE = re.compile(
    r"[<>$…]|\.\.\.|\{[^,{}]*\}|\[[^\]]*\]|YYYY|AAAA|NNN|XXX|xxx|(?<![A-Za-z])(?:NN|XX|N|X)(?![A-Za-z])"
    r"|[a-z][_-][A-Z]{2,}\b"
)
_RUN_TIME_EXTENSIONS = "log db sock exe lock".split()


def fixed_part(target: str) -> str | None:
    """The folder above the first segment that is a template; None if there is no template."""
    segments = target.split("/")
    for position, segment in enumerate(segments):
        if _TEMPLATE.search(segment):
            return "/".join(segments[:position])
    return None


def may_be_absent(path: str, missing: str) -> bool:
    """Whether a path that was never committed is no surprise. `missing` is its missing end."""
    top, name = path.partition("/")[0], paths.name(path)
    # Each developer writes their own .claude/settings.json or .vscode/launch.json.
    is_tool_setting = top.startswith(".") and top != ".github" and path == f"{top}/{name}"
    if is_tool_setting and paths.extension(name) in ("json", "toml", "yaml", "yml"):
        return True
    is_package = missing.startswith("@")
    return (
        is_package
        or is_change_log(paths.parent(path))
        or is_stand_in(missing)
        or is_made_at_run_time(missing)
    )


def is_stand_in(missing: str) -> bool:
    """Whether the part of a name that does not exist reads as made up."""
    for segment in missing.strip("/").split("/"):
        words = [w.lower() for w in re.findall(r"[A-Z]?[a-z]+|[A-Z]+", segment.split(".")[0])]
        words = [word for word in words if word not in ("test", "use", "spec")]
        if not MADE_UP_WORDS.set.isdisjoint(words):
            return True
        if words and STAND_IN_NAMES.set.issuperset(words):
            return True
    return False


def is_made_at_run_time(missing: str) -> bool:
    name = paths.name(missing.rstrip("/"))
    return (
        not OUTPUT_FOLDERS.set.isdisjoint(missing.split("/"))
        or paths.extension(name) in _RUN_TIME_EXTENSIONS
        or name.startswith(".env")
        or ".local" in name
    )
