"""Where a written path points."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING

from icm.context.document import Reference
from icm.repository import paths
from icm.repository.globs import expand_braces, fixed_folder, is_glob
from icm.repository.snapshot import Snapshot

if TYPE_CHECKING:
    from icm.context.model import ContextFile

_ALIASES = ("@/", "~/", "#/")
_MOST_NEARBY = 12


class Locator:
    """Finds what the paths written in one snapshot name."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._homes: dict[str, list[str]] = {}
        self._folders_named: dict[str, dict[int, list[str]]] = {}

    def find(self, file: ContextFile, reference: Reference) -> str | None:
        """The real path (or matching glob) that a reference names, if it surely names one."""
        if (found := self.exact(file, reference)) is not None:
            return found
        matches = self.ending_in(plain_target(reference))
        within = [path for path in matches if paths.is_within(path, file.folder)] or matches
        return self._snapshot.resolve(within[0]) if len(within) == 1 else None

    def exact(self, file: ContextFile, reference: Reference) -> str | None:
        """The real path or glob that a reference names, but not by the tail of a longer path."""
        for candidate in self.candidates(file, reference):
            if (found := self.existing(candidate)) is not None:
                return found
        return None

    def existing(self, path: str) -> str | None:
        if (real := self._snapshot.resolve(path)) is not None:
            return real
        if not is_glob(path):
            return None
        # Plain names in braces, as in `{a,b}.py`, must all be there.
        choices = expand_braces(path) or [path]
        if len(choices) > 1 and not any(map(is_glob, choices)):
            return path if all(map(self.existing, choices)) else None
        return path if self._glob_matches(path) else None

    def candidates(self, file: ContextFile, reference: Reference) -> Iterator[str]:
        """What the reference could mean, likeliest first."""
        target, seen = plain_target(reference), set()
        for base in self.bases(file, reference):
            path = paths.join(base, target)
            if path is not None and path not in seen:
                seen.add(path)
                yield path

    def bases(self, file: ContextFile, reference: Reference) -> Iterator[str]:
        """The folders that a reference could be relative to, likeliest first."""
        if reference.form == "link" and reference.target.startswith("../"):
            # A link that starts with `../` is relative to the file, never to a folder above.
            yield from (paths.parent(file.path), *(paths.parent(m.path) for m in file.mounts))
            return
        if reference.workdir:
            yield from self.workdirs(file, reference)
        if reference.target.startswith("/") or reference.text.startswith("mdc:"):
            yield ""
        yield from self.homes(file)
        if reference.form not in ("link", "import"):
            yield from self.nearby(file, reference)

    def homes(self, file: ContextFile) -> list[str]:
        """The file's own folder, the folders that it applies to, and those above them."""
        if file.path not in self._homes:
            folders = [paths.parent(file.path)]
            for mount in file.mounts:
                folders += [mount.folder, paths.parent(mount.path), *map(fixed_folder, mount.globs)]
            above = (folder for start in folders for folder in paths.ancestors(start))
            self._homes[file.path] = list(dict.fromkeys([folders[0], *above]))
        return self._homes[file.path]

    def workdirs(self, file: ContextFile, reference: Reference) -> list[str]:
        """Where a snippet's `cd` lines lead. Each may start afresh, as in a list of commands."""
        current: list[str] = []
        for step in reference.workdir.split("\n"):
            joined = (paths.join(base, step) for base in (*current, *self.homes(file)))
            found = [self._snapshot.resolve(path) for path in joined if path is not None]
            current = [
                path for path in found if path is not None and path in self._snapshot.folders
            ][:1]
            if not current and step.strip("./") and not step.startswith(("/", "..")):
                current = [p for p in self.ending_in(step) if p in self._snapshot.folders][:3]
        return current

    def nearby(self, file: ContextFile, reference: Reference) -> Iterator[str]:
        """Folders named in the same block, the items above it, its lead-in or its heading."""
        blocks, named = file.document.blocks, self._named_folders(file)
        index, block = reference.block, blocks[reference.block]
        around = [index]
        while (index := blocks[index].parent) >= 0:
            around.append(index)
        around += [around[-1] - 1, blocks[around[-1]].lead_in, block.section]
        for index in around:
            yield from named.get(index, ())

    def ending_in(self, tail: str) -> list[str]:
        """Every file and folder whose path ends with these whole segments."""
        tail = tail.strip("/")
        while tail.startswith(("./", "../")):
            tail = tail.partition("/")[2]
        return [p for p in self._snapshot.named(paths.name(tail)) if f"/{p}".endswith(f"/{tail}")]

    def _glob_matches(self, glob: str) -> bool:
        folder = fixed_folder(glob)
        real = self._snapshot.resolve(folder)
        if real is None:
            return False
        pattern = f"{real}/{glob[len(folder) :].lstrip('/')}"
        return self._snapshot.first_match(pattern) is not None

    def _named_folders(self, file: ContextFile) -> dict[int, list[str]]:
        if file.path not in self._folders_named:
            named: dict[int, list[str]] = defaultdict(list)
            for reference in file.document.references:
                here = named[reference.block]
                if "/" not in reference.target or len(here) >= _MOST_NEARBY:
                    continue
                joined = (paths.join(home, plain_target(reference)) for home in self.homes(file))
                real = next(filter(None, (p and self._snapshot.resolve(p) for p in joined)), None)
                if real and reference.form != "tree":
                    here.append(real if real in self._snapshot.folders else paths.parent(real))
            self._folders_named[file.path] = named
        return self._folders_named[file.path]


def plain_target(reference: Reference) -> str:
    """A reference's target, without the marks of a root, an alias or an import."""
    target = reference.target
    if target.startswith(_ALIASES):
        return target[2:]
    if reference.form == "import":
        target = target.rstrip(".,:;)!?") or target
    return target.removeprefix("@").lstrip("/")
