"""What a file is to a task, by its path: something to change, or something that goes along."""

import re
from functools import lru_cache
from typing import Literal

from icm.context.names import is_vendored
from icm.repository import paths
from icm.repository.roles import is_prose

Kind = Literal["source", "test", "document", "example", "other"]

# Listing what is not a program, and not what is, lets an uncommon language count as source.
_WITHOUT_WORDS = """png jpg jpeg gif webp avif ico svg pdf woff woff2 ttf otf eot mp3 mp4 wav zip gz
    jar wasm bin dll so pyc map snap ambr csv tsv jsonl parquet ipynb min.js min.css"""
_SETTINGS_AND_MARKUP = """cfg conf css env example gradle htm html ini json json5 jsonc less lock
    mod out plist po properties scss stderr sum template toml txt xml yaml yml"""
_WORDLESS_ENDINGS = tuple(f".{extension}" for extension in _WITHOUT_WORDS.split())
_OTHER_EXTENSIONS = frozenset(("", *_SETTINGS_AND_MARKUP.split()))

# Narrower than `roles.is_test`, which takes `src/snapshot.py` and `src/fixtures.py` too.
_TEST_MARK = re.compile(r"^test[_-]|[._-](?:tests?|spec)$|(?<=[a-z0-9])(?:Tests?|Spec|IT)$")
_TEST_FOLDER = re.compile(
    r"(?:^|/)(?:[Tt]ests?|[^/]+(?:[._-]tests|Tests?)|__tests__|spec|testdata|fixtures|e2e)/"
)
_EXAMPLE_FOLDER = re.compile(r"(?:^|/)(?:docs?|examples?|samples?|bench(?:es|marks?)?|demos?)/")
_PACKAGE_ROOTS = ("__init__", "index", "lib", "main", "mod", "test", "tests")


@lru_cache(maxsize=20_000)
def kind_of(path: str) -> Kind:
    """`other` is settings, markup and data; `example` is also code from other projects."""
    stem = _stem(path)
    if _TEST_FOLDER.search(path) or _TEST_MARK.search(stem) or stem in ("conftest", "tests"):
        return "test"
    if is_prose(path):
        return "document"
    # Java's packages are folders, and `com.example` is a common one.
    if is_vendored(path) or _EXAMPLE_FOLDER.search(path.partition("/main/")[0]):
        return "example"
    return "source" if is_program(path) else "other"


def has_words(path: str) -> bool:
    return not path.lower().endswith(_WORDLESS_ENDINGS)


def is_program(path: str) -> bool:
    return has_words(path) and paths.extension(path) not in _OTHER_EXTENSIONS and not is_prose(path)


def module_name(path: str) -> str:
    """`billing`, for each of `billing.py`, `billing/index.ts` and `test_billing.py`."""
    stem = _TEST_MARK.sub("", _stem(path))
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


def _stem(path: str) -> str:
    name = paths.name(path)
    return name.rpartition(".")[0] or name
