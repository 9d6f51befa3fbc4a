"""What a file is for, as its name or its first lines say.

The commit hook imports this, so patterns are compiled only when they are first used.
"""

import re
from functools import lru_cache

from icm.repository import extensions, paths

TEST_MARK = r"^test[_-]|[._-](?:tests?|spec|e2e)$|(?<=[a-z0-9])(?:Tests?|Spec|IT)$"
"""The part of a file's stem that makes it a test."""
_TEST_FOLDER = (
    r"^testing/|(?:^|/)(?:[Tt]ests?|[^/]+(?:[._-]tests|Tests?)|spec|e2e|test[_-]?data|fixtures"
    r"|__(?:tests|fixtures|snapshots|mocks)__)/"
)
_EXAMPLE_FOLDER = r"(?:^|/)(?:docs?|examples?|samples?|bench(?:es|marks?)?|demos?)/"
_LOCK = r"[.-]lock(?:b|file)?\b|^(?:go(?:\.work)?\.sum|Package\.resolved|npm-shrinkwrap)"
_CHANGE_LOG = r"(?i)(?:^|/)\.?(?:change-?(?:log|sets?|s)|release[-_]?notes|news)(?![a-z])"
_BARE_DOCUMENTS = """AUTHORS CHANGELOG CHANGES CONTRIBUTING CONTRIBUTORS COPYING ChangeLog HISTORY
    INSTALL LICENCE LICENSE NEWS NOTICE README TODO""".split()
_MANIFESTS = """package.json composer.json pyproject.toml Cargo.toml go.mod Gemfile mise.toml
    .mise.toml .tool-versions""".split()
_GENERATED_NAME = r"(?i)(?<![a-z])(?:generated|vendor/|min\.(?:js|css)$)|[._](?:gen|pb2?)\."
_GENERATED_MARK = (
    rb"(?i)do not (?:manually )?(?:edit|modify) (?:this|manually|by hand|direct)|(?-i:DO NOT EDIT)"
    rb"|@generated|auto(?:matically)?[- ]?generated|(?:is|was|code|file) generated"
    rb"|\W generated (?:by|from)"
)
_HEADER_BYTES = 600


def matches_regex(path: str, pattern: str) -> bool:
    """A test for `Snapshot.matching`."""
    return re.search(pattern, path) is not None


def is_test(path: str) -> bool:
    """Whether a file is a test, or data that tests read."""
    folder, _, name = path.rpartition("/")
    if _holds_tests(folder) or name.endswith((".snap", ".ambr")):
        return True
    stem = paths.without_extension(name)
    return stem in ("conftest", "tests") or re.search(TEST_MARK, stem) is not None


@lru_cache(maxsize=1000)  # a search asks of each file in a folder
def _holds_tests(folder: str) -> bool:
    return re.search(_TEST_FOLDER, f"{folder}/") is not None


def is_example(path: str) -> bool:
    """Whether a file lies among documentation, samples or benchmarks."""
    # Java's packages are folders, and `com.example` is a common one.
    return re.search(_EXAMPLE_FOLDER, path.partition("/main/")[0]) is not None


def is_manifest(path: str) -> bool:
    name = paths.name(path)
    return name in _MANIFESTS or (name.startswith("requirements") and name.endswith(".txt"))


def is_lock_file(path: str) -> bool:
    return re.search(_LOCK, paths.name(path)) is not None


def is_change_log(path: str) -> bool:
    return re.search(_CHANGE_LOG, path) is not None


def is_binary(path: str) -> bool:
    return paths.extension(path) in extensions.BINARY


def is_prose(path: str) -> bool:
    name = paths.name(path)
    if paths.extension(name) in extensions.PROSE:
        return not name.startswith(("requirements", "constraints", "CMakeLists"))
    is_for_an_agent = name.startswith(".") and re.fullmatch(r"\.\w+rules", name)
    return name in _BARE_DOCUMENTS or bool(is_for_an_agent)


def is_generated(path: str, content: bytes) -> bool:
    """Whether a tool wrote the file, or it was copied in from another project."""
    header = content[:_HEADER_BYTES]
    return bool(re.search(_GENERATED_NAME, path) or re.search(_GENERATED_MARK, header))
