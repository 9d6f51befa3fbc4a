"""The files and folders that a path or a module, as people write it in a thread, can mean."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from icm.context.names import is_vendored
from icm.repository import paths
from icm.repository.snapshot import Snapshot

_MOST_NAMESAKES = 5
_PATH = re.compile(r"[`\"]([^`\"\n]{1,300})[`\"]|((?:[\w@.~/\\\[\]$%+-]|::(?=\w)){2,500})")
_BLOB_LINK = re.compile(r"/(?:blob|tree|blame|raw)/[^/]+/(.+)")
_MODULE_ENDINGS = (".py", ".java", ".kt", ".rs")


class PathFinder:
    """Looks written paths up in a snapshot."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._known: dict[tuple[str, bool, bool], list[str]] = {}

    def paths_in(self, text: str, *, modules: bool = True) -> Iterator[dict[str, float]]:
        """For each mention, the paths that it could mean, and how surely."""
        for quoted, bare in _PATH.findall(text):
            written = (quoted or bare, bool(quoted), modules)
            if written not in self._known:
                self._known[written] = self._locate(*written)
            if found := self._known[written]:
                # `client` may be a folder, but is as often a variable.
                is_word = quoted.isidentifier() and found[0] in self._snapshot.folders
                yield dict.fromkeys(found, (0.5 if is_word else 1) / len(found))
            elif quoted:
                yield from self.paths_in(quoted, modules=modules)

    def _locate(self, written: str, is_quoted: bool, modules: bool) -> list[str]:
        if modules and re.fullmatch(r"\w+(?:::\w+)+", written):
            return self._module(written.replace("::", "."))
        path = unquote(written).replace("\\", "/").partition("::")[0].rstrip(".")
        if path.startswith("//"):
            link = _BLOB_LINK.search(path)
            return self._linked(link[1].rstrip("/")) if link else []
        is_path = "/" in path
        if re.fullmatch(r"/\w+", path):  # a route
            return []
        path = re.sub(r"^(?:\./|/|@|\[)|\]$|/\*+$|/$", "", path)
        if not path.strip("./") or not (is_path or is_quoted or "." in path):
            return []
        if real := self._snapshot.resolve(path):
            return [real]
        found = self._by_ending(path) if is_path or "." in path else []
        # `/app/server.js` is a file at the root, as a container or a server sees it.
        is_at_root = written.startswith("/") and paths.name(path) in self._snapshot.files
        if is_at_root and not found and not is_vendored(path):
            return [paths.name(path)]
        return found or (self._module(path) if modules else []) or self._to_create(path)

    def _linked(self, path: str) -> list[str]:
        """A branch's name may hold slashes too."""
        segments = path.split("/")
        endings = ("/".join(segments[start:]) for start in range(min(len(segments), 4)))
        return list(filter(None, map(self._snapshot.resolve, endings)))[:1]

    def _by_ending(self, path: str) -> list[str]:
        """A path may lack its first folders, or have those of the machine that it ran on."""
        *folders, name = path.split("/")
        found = self._snapshot.named(name)
        for depth in range(1, len(folders) + 1):
            ending = "/".join([*folders[-depth:], name])
            if not (closer := [each for each in found if f"/{each}".endswith(f"/{ending}")]):
                is_whole = [each for each in found if f"/{path}".endswith(f"/{each}")]
                is_foreign = "node_modules" in folders or depth == 1
                found = [] if is_foreign else is_whole or found
                break
            found = closer
        return sorted(found) if len(found) <= _MOST_NAMESAKES else []

    def _module(self, name: str) -> list[str]:
        """`shop.payments.charge`, perhaps followed by a class and a method."""
        if not re.fullmatch(r"\w+(?:\.\w+){1,12}", name):
            return []
        parts = name.split(".")
        for length in range(len(parts), max(len(parts) - 3, 1), -1):
            for ending in _MODULE_ENDINGS:
                if found := self._by_ending("/".join(parts[:length]) + ending):
                    return found
        return []

    def _to_create(self, path: str) -> list[str]:
        folder = paths.parent(path)
        is_file = re.fullmatch(r"[\w.-]+\.[a-z]\w{0,5}", paths.name(path))
        is_new = is_file and folder and folder in self._snapshot.folders
        return [path] if is_new and not self._snapshot.is_ignored(path) else []
