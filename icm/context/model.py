"""The compiled context: what lint, bundle, map and triage all read."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import Literal

from msgspec import Struct

from icm.agents.profile import Profile, Trigger
from icm.agents.registry import PROFILES
from icm.context.document import Document, Entry, Reference, Rule
from icm.context.documents import Documents
from icm.context.locate import Locator
from icm.context.names import is_private
from icm.repository import paths
from icm.repository.snapshot import Snapshot
from icm.settings import Settings

Kind = Literal[
    "layer", "index", "memory", "skill", "reference", "command", "subagent", "guide", "hooks"
]
"""A `reference` is a stage's input, and a `guide` is a page that a layer or a skill names."""


class Mount(Struct, frozen=True):
    """One way in which a layer gets loaded. Symlinks and imports give a file several."""

    path: str
    """The name that the agent opens, which may be a symlink."""
    family: str
    """`agents`, `claude`, `gemini`, `context`, `readme`, or the vendor of a rule file."""
    folder: str
    """The folder that the layer applies to, with all below; "" is the root."""
    globs: tuple[str, ...] = ()
    """The globs that confine the layer, as their writer meant them, from the root."""
    readers: tuple[str, ...] = ()
    """The agents, in use or not, whose programs load the file this way."""
    trigger: Trigger | None = None
    """The globs as the readers really understand them."""
    on_request: bool = False
    """Loaded only when a person or the model asks for it."""
    imported_by: str | None = None
    depth: int = 0
    """How many imports lead here."""

    @property
    def name(self) -> str:
        """`path` from its folder, such as `.claude/CLAUDE.md`."""
        return self.path[len(self.folder) :].lstrip("/")

    @property
    def always(self) -> bool:
        return not (self.globs or self.on_request)

    @property
    def scope(self) -> tuple[str, ...]:
        """The globs, or else the folder, that the layer is meant for."""
        return self.globs or (self.folder,)


class ContextFile(Struct):
    """A file that agents read."""

    path: str
    """The real path: never a symlink."""
    kind: Kind
    document: Document
    mounts: list[Mount] = []
    """The ways in which a layer is loaded. An index has one, for the folder that it serves."""
    rules: list[Rule] = []
    """The rules that need an incident: those of a layer, less a stage's steps."""
    excerpts: list[tuple[int, int]] = []
    """The line ranges that count, when the whole file does not: a README's rules sections."""
    tokens: int = 0
    """The token count of `text`."""
    is_inert: bool = False
    """The file is a fixture, a shipped template or a retired skill, and guides no agent here."""
    is_borrowed: bool = False
    """The file is imported from a submodule or an installed package, so the team cannot edit it."""

    @property
    def is_live(self) -> bool:
        """Whether some agent loads this file or is offered it. A guide is merely named."""
        return self.kind != "guide" and not self.is_inert

    @property
    def text(self) -> str:
        if not self.excerpts:
            return self.document.text
        return "\n".join(self.document.excerpt(*lines) for lines in self.excerpts)

    @property
    def folder(self) -> str:
        """The widest folder that the file applies to."""
        return min((m.folder for m in self.mounts), key=len, default=paths.parent(self.path))

    @property
    def scope(self) -> tuple[str, ...]:
        """The folders and globs that a layer's rules govern, unless they name their own."""
        mounts = [m for m in self.mounts if m.family == "topic" or not m.on_request]
        return tuple(dict.fromkeys(place for mount in mounts for place in mount.scope))

    @property
    def folder_of_subject(self) -> str:
        """The part of the repository that the text is about."""
        if self.mounts:
            return self.folder
        # .claude/skills/x/SKILL.md is about the folder that holds .claude.
        above, hidden, _ = f"/{self.path}".partition("/.")
        return above.lstrip("/") if hidden else paths.parent(self.path)

    @property
    def is_root(self) -> bool:
        return self.kind == "layer" and any(m.always and not m.folder for m in self.mounts)

    @property
    def is_topic(self) -> bool:
        """Whether this is a page that a layer points to, and that is read only on demand."""
        return bool(self.mounts) and all(mount.family == "topic" for mount in self.mounts)

    @property
    def is_private(self) -> bool:
        """Whether only a developer's own local file leads to this one."""
        return is_private(self.path) or (
            bool(self.mounts) and all(is_private(mount.path) for mount in self.mounts)
        )

    @property
    def references(self) -> list[Reference]:
        return [found for found in self.document.references if self.holds(found.line)]

    def is_read_by(self, agent: str) -> bool:
        return any(agent in mount.readers for mount in self.mounts)

    def holds(self, line: int) -> bool:
        return not self.excerpts or any(first <= line <= last for first, last in self.excerpts)


class Fact(Struct):
    """A memory file, with its line in an index."""

    path: str
    index: str
    entry: Entry | None
    """The fact's summary line, or None if the index does not list the fact."""


class StageInput(Struct):
    """One row of a stage contract's Inputs."""

    written: str
    path: str | None
    """The path that the input names, which may not exist and may hold a `[template]`."""
    sections: list[tuple[str, str]]
    """Ranges of headings, first to last; one heading is given twice. Empty: the whole file."""
    line: int
    column: int


class Stage(Struct):
    """An ICM stage contract: the CONTEXT.md of a numbered folder."""

    path: str
    number: int
    parts: dict[str, tuple[int, int]]
    """The lines of `inputs`, `process`, `outputs`, `checkpoints` and `audit`, where present."""
    inputs: list[StageInput]

    @property
    def folder(self) -> str:
        return paths.parent(self.path)


class Context:
    """All the context files of one snapshot."""

    def __init__(self, snapshot: Snapshot, settings: Settings, documents: Documents) -> None:
        self.snapshot = snapshot
        self.settings = settings
        self.documents = documents
        self.locator = Locator(snapshot)
        self.files: dict[str, ContextFile] = {}
        """The context files by real path, sorted."""
        self.facts: list[Fact] = []
        self.stages: list[Stage] = []
        self.imports: dict[str, dict[str, Reference]] = {}
        """For each file, what it imports and where it first says so."""
        self.strays: list[str] = []
        """Files that look meant for an agent, under a name that none loads."""
        self.broken_links: list[str] = []
        """Symlinks with a context file's name that lead nowhere."""
        self.agents: tuple[str, ...] = ()
        """The agents in use: named in the settings, or else shown by files of their own."""
        self.profiles: dict[str, Profile] = {name: of(snapshot) for name, of in PROFILES.items()}
        self.generated: set[str] = set()
        """The files that rulesync or ruler writes. Their sources are the context."""
        self.unread_imports: dict[str, dict[str, Reference]] = {}
        """Borrowed pages that are not on disk, each with the files that import it."""
        self.vendored_layers: list[str] = []
        """Layers that were skipped because they lie in a folder such as `vendor`."""

    def of_kind(self, *kinds: Kind) -> list[ContextFile]:
        return [file for file in self.files.values() if file.kind in kinds]

    def document(self, path: str) -> Document | None:
        """Any file of the snapshot, parsed and counted; None if there is no such file."""
        real = self.snapshot.resolve(path)
        if real is None or real not in self.snapshot.files:
            return None
        document = self.documents.get(real)
        self.documents.finish()
        return document

    def importers(self, file: ContextFile) -> set[str]:
        """The agents in use that expand this file's `@path` words."""
        return {
            agent
            for mount in file.mounts
            for agent in mount.readers
            if agent in self.agents and self.profiles[agent].follows_imports_in(mount.path)
        }

    def budget(self, file: ContextFile) -> int | None:
        """A file's budget in tokens, or None for the kinds that have none."""
        for directive in file.document.directives:
            if directive.action == "budget" and directive.number is not None:
                return directive.number
        budgets = self.settings.budgets
        if file.path in budgets.files:
            return budgets.files[file.path]
        if file.kind == "skill" or file.is_topic:
            return budgets.skill
        if file.kind == "layer":
            return budgets.root if file.is_root else budgets.layer
        return None

    def chain_budget(self, folder: str) -> int:
        """The budget for all that one agent loads in a folder: the nearest that is set."""
        budgets = self.settings.budgets
        own = (budgets.chains.get(above or ".") for above in paths.ancestors(folder))
        return next(filter(None, own), budgets.chain)

    def mentions(self, text: str) -> bool:
        return any(text in file.document.text for file in self.files.values())

    @cached_property
    def indexes(self) -> list[ContextFile]:
        return self.of_kind("index")

    @cached_property
    def mounts_by_folder(self) -> dict[str, list[tuple[ContextFile, Mount]]]:
        found: dict[str, list[tuple[ContextFile, Mount]]] = {}
        mounted = [(file, mount) for file in self.of_kind("layer") for mount in file.mounts]
        for file, mount in sorted(mounted, key=lambda pair: (not pair[1].always, pair[1].depth)):
            found.setdefault(mount.folder, []).append((file, mount))
        return found

    def named_paths(self, file: ContextFile) -> Iterator[str]:
        """The existing files, folders and globs that a file names."""
        for reference in file.references:
            if reference.form != "command" and (path := self.locator.find(file, reference)):
                yield path
