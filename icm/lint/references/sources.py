"""Which files are searched for a name. The hook's short way runs these, so it imports little."""

import re

from icm.repository import paths
from icm.repository.code import is_code

_MANIFESTS = frozenset(
    """package.json composer.json pyproject.toml Cargo.toml go.mod Gemfile mise.toml .mise.toml
    .tool-versions""".split()
)
_SETTINGS_ENDINGS = (".yaml", ".yml", ".toml", ".mk", "file", "rc.json")
_TEST = re.compile(r"(?i)(?:^|[/_.-])(?:tests?|specs?|fixtures|e2e)[/_.]")
_MEDIA = re.compile(r"(?i)\.(?:svg|png|jpe?g|gif|webp|ico|pdf|woff2?|ttf|zip|gz|mp[34])$")
_PROSE_OR_OUTPUT = re.compile(r"(?:\.(?:mdx?|mdc|rst|lock|sum|snap|log|jsonl|csv|map)|-lock\.\w+)$")


def is_manifest(path: str) -> bool:
    name = paths.name(path)
    return name in _MANIFESTS or (name.startswith("requirements") and name.endswith(".txt"))


def is_source(path: str) -> bool:
    """Code, or settings of the kinds that people write by hand, which tests' recordings are not."""
    if is_code(path) or is_manifest(path):
        return True
    is_settings = path.endswith(_SETTINGS_ENDINGS) or paths.name(path).startswith(".env")
    return is_settings and "-lock." not in path and not _TEST.search(path)


def is_program_code(path: str) -> bool:
    return is_code(path) and not _TEST.search(path)


def is_program_source(path: str) -> bool:
    return is_source(path) and not _TEST.search(path)


def may_hold_text(path: str) -> bool:
    return not _MEDIA.search(path)


def may_hold_names(path: str) -> bool:
    """Any file but prose, pictures and what tools write."""
    return may_hold_text(path) and not _PROSE_OR_OUTPUT.search(path)
