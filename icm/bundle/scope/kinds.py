"""What a file is to a task, by its path: something to change, or something that goes along."""

import re
from functools import lru_cache
from typing import Literal

from icm.context.names import is_vendored
from icm.repository import extensions, paths
from icm.repository.roles import TEST_MARK, is_example, is_prose, is_test

Kind = Literal["source", "test", "document", "example", "other"]

_WITHOUT_WORDS = (*extensions.BINARY, *extensions.TOOL_OUTPUT, "ipynb", "min.js", "min.css")
_WORDLESS_ENDINGS = tuple(f".{extension}" for extension in _WITHOUT_WORDS)
# Listing what is not a program, and not what is, lets an uncommon language count as source.
_OTHER_EXTENSIONS = frozenset(("", *extensions.SETTINGS_AND_MARKUP))
_PACKAGE_ROOTS = ("__init__", "index", "lib", "main", "mod", "test", "tests")


@lru_cache(maxsize=20_000)
def kind_of(path: str) -> Kind:
    """`other` is settings, markup and data; `example` is also code from other projects."""
    if is_test(path):
        return "test"
    if is_prose(path):
        return "document"
    if is_vendored(path) or is_example(path):
        return "example"
    return "source" if is_program(path) else "other"


def has_words(path: str) -> bool:
    return not path.lower().endswith(_WORDLESS_ENDINGS)


def is_program(path: str) -> bool:
    return has_words(path) and paths.extension(path) not in _OTHER_EXTENSIONS and not is_prose(path)


def module_name(path: str) -> str:
    """`billing`, for each of `billing.py`, `billing/index.ts` and `test_billing.py`."""
    stem = re.sub(TEST_MARK, "", paths.name(paths.without_extension(path)))
    return (stem in _PACKAGE_ROOTS and paths.name(paths.parent(path))) or stem


def nearest(path: str, others: list[str]) -> str | None:
    """The one whose folders are most like those of `path`, unless several tie."""
    folders = set(paths.parent(path).split("/"))

    def likeness(other: str) -> int:
        own = set(paths.parent(other).split("/"))
        return len(own & folders) - len(own - folders)

    ranked = sorted(others, key=likeness, reverse=True)
    if len(ranked) > 1 and likeness(ranked[0]) == likeness(ranked[1]):
        return None
    return next(iter(ranked), None)
