"""A repository's files, searchable by their paths, their texts and the names that they define."""

from collections import Counter
from collections.abc import Container, Iterator

from icm.bundle.scope.definitions import find_definitions
from icm.bundle.scope.kinds import Kind, has_words, is_program, kind_of, module_name, nearest
from icm.bundle.search.index import TermIndex
from icm.bundle.search.terms import count_terms
from icm.repository import paths
from icm.repository.roles import is_lock_file
from icm.repository.snapshot import Snapshot
from icm.text.secret_files import is_secret_file

MOST_FILES_READ = 15_000
_MOST_CODE_BYTES = 300_000
_MOST_OTHER_BYTES = 30_000
_MOST_MISSING = 20
_MOST_NAMESAKES = 200
_EXACT = "="
"""Marks a name in an index: one that a text defines, or the module that a path is named after."""


class FileIndex:
    """Of very many files, those in `active` and then the shallowest have their texts read."""

    def __init__(self, snapshot: Snapshot, active: Container[str]) -> None:
        self._snapshot = snapshot
        self.files = sorted(snapshot.files.keys() - snapshot.links)
        names = {path: path for path in self.files}
        self.by_path = TermIndex(snapshot.cache, "bundle-paths", names, _read_paths, _path_terms)
        readable = list(filter(has_words, self.files))
        if len(readable) > MOST_FILES_READ:
            readable.sort(key=lambda path: (path not in active, path.count("/")))
        versions = {f"{snapshot.content_id(p)} {p}": p for p in readable[:MOST_FILES_READ]}
        self.by_text = TermIndex(snapshot.cache, "bundle-texts", versions, self._read, _text_terms)

    def __contains__(self, path: str) -> bool:
        return path in self.by_path.sizes

    def texts(self, files: list[str]) -> dict[str, bytes]:
        """The part of each file that is searched, in the order given."""
        found = dict(self._snapshot.stream(filter(has_words, files)))
        return {path: _searched(path, found.get(path) or b"") for path in files}

    def definers(self, name: str) -> list[str]:
        """The files, other than tests, that define a name."""
        return sorted(self.by_text.holders(_EXACT + name))

    def namesake(self, path: str, kind: Kind) -> str | None:
        """The test of a source file, or the source file of a test, by their names."""
        alike = sorted(self.by_path.holders(_EXACT + module_name(path).lower()))[:_MOST_NAMESAKES]
        # `.ts` may be tested in `.tsx`, but not in `.py`.
        language = paths.extension(path)[:2]
        same_language = (other for other in alike if paths.extension(other)[:2] == language)
        return nearest(path, [other for other in same_language if kind_of(other) == kind])

    def _read(self, files: list[str]) -> Iterator[tuple[str, bytes]]:
        missing = 0
        for path, content in self._snapshot.stream(files):
            if content is not None:
                yield path, _searched(path, content)
            # A partial clone takes a new git process to say of each file that it lacks it.
            elif (missing := missing + 1) > _MOST_MISSING:
                return


def _text_terms(path: str, text: bytes) -> Counter[str]:
    terms = count_terms(text)
    if is_program(path) and kind_of(path) != "test":
        terms.update({_EXACT + name for _, name in find_definitions(text)})
    return terms


def _read_paths(files: list[str]) -> Iterator[tuple[str, bytes]]:
    return ((path, path.encode(errors="replace")) for path in files)


def _path_terms(path: str, _text: bytes) -> Counter[str]:
    module = module_name(path)
    # The file's own name counts twice.
    terms = count_terms(f"{path.removesuffix(f'.{paths.extension(path)}')} {module}")
    terms[_EXACT + module.lower()] = 1
    return terms


def _searched(path: str, content: bytes) -> bytes:
    if is_lock_file(path) or is_secret_file(path):
        return b""
    most = _MOST_CODE_BYTES if is_program(path) else _MOST_OTHER_BYTES
    start = content[: 2 * most].removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n")[:most]
    return b"" if b"\0" in start else start
