"""Which files are searched for a name. The commit hook runs these tests, so it imports little."""

from icm.repository import extensions, paths
from icm.repository.code import is_code
from icm.repository.roles import is_binary, is_lock_file, is_manifest, is_prose, is_test

_SETTINGS_ENDINGS = (".yaml", ".yml", ".toml", ".mk", "file", "rc.json")


def is_source(path: str) -> bool:
    """Whether a file is code, or settings that people write by hand, unlike tests' recordings."""
    if is_code(path) or is_manifest(path):
        return True
    is_settings = path.endswith(_SETTINGS_ENDINGS) or paths.name(path).startswith(".env")
    return is_settings and not is_lock_file(path) and not is_test(path)


def is_program_code(path: str) -> bool:
    return is_code(path) and not is_test(path)


def may_make_paths(path: str) -> bool:
    """Whether a file is the program's code, or the settings of a compiler or a packager."""
    is_tool_setting = paths.name(path).startswith(("tsconfig", "jsconfig")) or is_manifest(path)
    return (is_code(path) or is_tool_setting) and not is_test(path)


def is_program_source(path: str) -> bool:
    return is_source(path) and not is_test(path)


def may_hold_names(path: str) -> bool:
    """Whether a file that is not source is anything but prose, a binary or a tool's output."""
    if is_source(path):
        return False
    is_output = is_lock_file(path) or paths.extension(path) in extensions.TOOL_OUTPUT
    return not (is_output or is_binary(path) or is_prose(path))
