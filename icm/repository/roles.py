"""What a file is for, as its name or its first lines say."""

import re

from icm.repository import paths

_TEST = re.compile(
    r"(?i:(?<![a-z])(?:tests?|testdata|specs?|e2e|fixtures?|snap|snapshots?|conftest)(?![a-z]))"
    r"|[a-z](?:Tests?|Spec)[./]"
)
_LOCK = re.compile(
    r"[.-]lock(?:b|file)?\b|^(?:go(?:\.work)?\.sum|Package\.resolved|npm-shrinkwrap)"
)
_CHANGE_LOG = re.compile(
    r"(?i)(?:^|/)\.?(?:change-?(?:log|sets?|s)|release[-_]?notes|news)(?![a-z])"
)
_PROSE_EXTENSIONS = ("md", "mdx", "mdc", "markdown", "rst", "adoc", "txt")
_GENERATED_NAME = re.compile(
    r"(?i)(?<![a-z])(?:generated|vendor/|min\.(?:js|css)$)|[._](?:gen|pb2?)\."
)
_GENERATED_MARK = re.compile(
    rb"(?i)do not (?:manually )?(?:edit|modify) (?:this|manually|by hand|direct)|(?-i:DO NOT EDIT)"
    rb"|@generated|auto(?:matically)?[- ]?generated|(?:is|was|code|file) generated"
    rb"|\W generated (?:by|from)"
)
_HEADER_BYTES = 600


def is_test(path: str) -> bool:
    """A test, or the data that tests read."""
    return _TEST.search(path) is not None


def is_lock_file(path: str) -> bool:
    return _LOCK.search(paths.name(path)) is not None


def is_change_log(path: str) -> bool:
    return _CHANGE_LOG.search(path) is not None


def is_prose(path: str) -> bool:
    is_list_for_a_tool = re.match(r"requirements|constraints|CMakeLists", paths.name(path))
    is_for_an_agent = re.fullmatch(r"\.\w+rules", paths.name(path)) is not None
    return is_for_an_agent or (
        paths.extension(path) in _PROSE_EXTENSIONS and not is_list_for_a_tool
    )


def is_generated(path: str, content: bytes) -> bool:
    """Written by a tool, or copied in from another project."""
    return bool(_GENERATED_NAME.search(path) or _GENERATED_MARK.search(content[:_HEADER_BYTES]))
