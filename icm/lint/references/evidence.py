"""The questions that can be asked about a path that is not there."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property
from typing import Literal

from msgspec import Struct

from icm.context.document import Claim, Reference
from icm.context.model import Context, ContextFile
from icm.context.names import LAYER_NAMES
from icm.lint.references import shapes
from icm.lint.references.neighbours import Neighbours
from icm.repository import paths
from icm.repository.code import is_code
from icm.repository.history.removals import Fate

_LARGE_FOLDER = 300
_BESIDE = 15


class Death(Struct, frozen=True):
    """Why a reference is dead."""

    proof: Literal["case", "history", "absence"]
    path: str
    """What the reference is taken to mean."""
    fate: Fate | None = None
    spelled: str = ""
    """The existing path that differs only by letter case."""

    @property
    def replacement(self) -> str | None:
        """Where it certainly is now."""
        return self.spelled or (self.fate.moved_to if self.fate and self.fate.certain else None)


class Evidence:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.snapshot = context.snapshot
        self.locator = context.locator
        self.history = context.snapshot.history
        self._neighbours: dict[str, Neighbours] = {}
        self._holds_only_pages: dict[str, bool] = {}

    def claim(self, file: ContextFile, reference: Reference) -> Claim:
        """Asked last: few references get this far, and reading the sentence costs the most."""
        from icm.lint.references.claims import claim_of

        is_recollection = file.kind == "memory" and reference.form != "link"
        most = min(reference.claim, Claim.WEAK if is_recollection else Claim.PLAIN)
        return min(most, claim_of(file.document, reference))

    def is_example(self, file: ContextFile, reference: Reference) -> bool:
        from icm.lint.references.claims import is_example

        return is_example(file.document, reference)

    def is_meant(self, file: ContextFile, reference: Reference, name: str) -> bool:
        """For a script, heading or symbol, of which history is not asked."""
        if shapes.is_stand_in(name) or name in ("target", "script", "command", "recipe"):
            return False
        return self.claim(file, reference) != Claim.NONE and not self.is_example(file, reference)

    def neighbours(self, file: ContextFile) -> Neighbours:
        if file.path not in self._neighbours:
            self._neighbours[file.path] = Neighbours(self.locator, file)
        return self._neighbours[file.path]

    def speaks_of(self, file: ContextFile, folder: str) -> bool:
        """Whether a path that the file writes from there is surely this repository's.

        Skills are shared between projects, and facts record the past.
        """
        if file.kind == "memory" or self.is_copied_page(file):
            return False
        return file.kind != "skill" or paths.is_within(folder, paths.parent(file.path))

    def is_copied_page(self, file: ContextFile) -> bool:
        """Deep in a large folder of pages lie other projects' context files, without their code."""
        top = file.path.partition("/")[0]
        if file.path.count("/") < 3 or top.startswith("."):
            return False
        if top not in self._holds_only_pages:
            inside = self.locator.below(top)
            is_large = len(inside) > _LARGE_FOLDER
            self._holds_only_pages[top] = is_large and sum(map(is_code, inside)) < len(inside) / 100
        return self._holds_only_pages[top] and not self.context.stages

    def is_stage_output(self, path: str) -> bool:
        return any(path.startswith(f"{stage.folder}/output/") for stage in self.context.stages)

    def children(self, folder: str) -> list[str]:
        return self._children.get(folder, [])

    def is_out_of_sight(self, path: str) -> bool:
        """Ignored, in a submodule or behind a symlink that leaves: it may well be there."""
        real = self.snapshot.follow(path)
        if real is None or not self.snapshot.submodules.isdisjoint(paths.ancestors(real)):
            return True
        sample = real.replace("**/", "").replace("*", "x")
        is_file = bool(paths.extension(sample))
        return self.snapshot.is_ignored(sample) or (
            not is_file and self.snapshot.is_ignored(f"{sample}/x")
        )

    def missing_part(self, path: str) -> str:
        """What is left of a path below the deepest folder that exists."""
        folder = next(f for f in paths.ancestors(path) if self.snapshot.resolve(f) is not None)
        return path[len(folder) :].lstrip("/")

    def other_case(self, path: str) -> str | None:
        matches = self._by_lower_case.get(path.lower(), ())
        return matches[0] if len(matches) == 1 else None

    def once_held(self, path: str) -> str | None:
        real = self.snapshot.follow(path)
        return real if real and self.history.once_held(real) else None

    def once_ended_in(self, tail: str, folder: str) -> list[str]:
        """The removed paths below a folder that end with these segments, latest first."""
        named = self._removed_by_name.get(paths.name(tail), ())
        return [p for p in named if f"/{p}".endswith(f"/{tail}") and paths.is_within(p, folder)]

    def was_true_when_written(self, file: ContextFile, reference: Reference, path: str) -> bool:
        """Whether the file already said this before the path went. If so, it meant that path.

        The words beside it count too: if they changed since, they may tell of the removal.
        """
        line, start = file.document.lines[reference.line - 1], reference.column - 1
        said = line[max(start - _BESIDE, 0) : start + len(reference.text) + _BESIDE]
        said = reference.text if reference.form == "tree" else said.lstrip(" -*+>0123456789.")
        names = [file.path]
        if paths.name(file.path) in LAYER_NAMES:  # teams move their text from one to the other
            folder = file.path.removesuffix(paths.name(file.path))
            names += [f"{folder}AGENTS.md", f"{folder}CLAUDE.md"]
        commit = self.history.removal(path)
        return any(self.history.mentioned_before(commit, n, said) for n in dict.fromkeys(names))

    def has_stem(self, tail: str) -> bool:
        """Whether this is a module's path: a file without its extension, or with a member after."""
        folder, name = paths.parent(tail.strip("/")), paths.name(tail.strip("/"))
        compiled = name.removesuffix(".js") if name.endswith(".js") else name
        stems = {name, compiled, f"_{name}"}
        if paths.extension(name) not in self.extensions:
            stems.add(name.partition(".")[0] or name)
        folder = re.sub(r"^(?:\.\.?(?:/|$))+", "", folder)
        homes = (home for stem in stems for home in self._folders_of_stem(stem))
        return any(not folder or f"/{home}".endswith(f"/{folder}") for home in homes)

    def _folders_of_stem(self, stem: str) -> Iterator[str]:
        names = self._names
        for name in (stem, *names[bisect_left(names, f"{stem}.") : bisect_left(names, f"{stem}/")]):
            yield from map(paths.parent, self.locator.by_name.get(name, ()))

    @cached_property
    def extensions(self) -> set[str]:
        """Those of real files, which tell `mail.ts` from `mail.send`."""
        return {*map(paths.extension, self.locator.by_name), *shapes.SOURCE_EXTENSIONS} - {""}

    @cached_property
    def _children(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for path in self.locator.sorted_paths:
            found.setdefault(paths.parent(path), []).append(paths.name(path))
        return found

    @cached_property
    def _names(self) -> list[str]:
        return sorted(self.locator.by_name)

    @cached_property
    def _by_lower_case(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for path in self.locator.sorted_paths:
            found.setdefault(path.lower(), []).append(path)
        return found

    @cached_property
    def _removed_by_name(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for path in (*self.history.removed, *self.history.removed_folders):
            found.setdefault(path.rpartition("/")[2], []).append(path)
        return found
