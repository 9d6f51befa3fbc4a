"""Paths inside a repository: relative to its root, with `/`, and "" for the root itself."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from posixpath import normpath


def parent(path: str) -> str:
    return path.rpartition("/")[0]


def name(path: str) -> str:
    return path.rpartition("/")[2]


def extension(path: str) -> str:
    stem, _, suffix = name(path).rpartition(".")
    return suffix.lower() if stem else ""


def without_extension(path: str) -> str:
    return path.rpartition(".")[0] if extension(path) else path


def join(folder: str, path: str) -> str | None:
    """`path` as seen from `folder`, or None if that leaves the repository."""
    joined = f"{folder}/{path}" if folder else path
    if "./" in joined or "//" in joined or joined.endswith((".", "/")):
        joined = normpath(joined)
    if joined == ".." or joined.startswith(("../", "/")):
        return None
    return "" if joined == "." else joined


def ancestors(folder: str) -> Iterator[str]:
    """The folder itself, then each one above it, ending with the root."""
    while folder:
        yield folder
        folder = parent(folder)
    yield ""


def folders_of(files: Iterable[str]) -> set[str]:
    """Every folder that holds one of the files, at any depth, and the root."""
    found = {""}
    for folder in {path.rpartition("/")[0] for path in files}:
        while folder not in found:
            found.add(folder)
            folder = parent(folder)
    return found


def is_within(path: str, folder: str) -> bool:
    return not folder or path == folder or path.startswith(f"{folder}/")


def below(folder: str, sorted_paths: list[str]) -> list[str]:
    if not folder:
        return sorted_paths
    # "0" is the character after "/".
    return sorted_paths[
        bisect_left(sorted_paths, f"{folder}/") : bisect_left(sorted_paths, f"{folder}0")
    ]


def relative(path: str, folder: str) -> str:
    """How a file in `folder` writes `path`."""
    for steps, above in enumerate(ancestors(folder)):
        if is_within(path, above):
            return ("../" * steps + path[len(above) :].lstrip("/")).rstrip("/") or "."
    raise AssertionError("the root holds every path")
