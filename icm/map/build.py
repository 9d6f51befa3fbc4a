"""From the compiled context to its map."""

import re
from collections.abc import Iterator

from icm.context.model import Context, ContextFile
from icm.context.rulebook import enforced_rules
from icm.lint.budgets import load_at
from icm.map.model import ContextMap, Coupling, Link, Load, Loading, MappedFile, Place
from icm.repository import paths
from icm.repository.globs import fixed_folder


def build_map(context: Context, path: str | None = None, agent: str | None = None) -> ContextMap:
    """`path` and `agent` each narrow the map to what applies to them."""
    mapper = _Mapper(context, agent)
    coupled = [pair for pair in enforced_rules(context).couplings if pair[1].is_set]
    if path is None:
        files = [file for file in context.files.values() if mapper.is_read(file)]
        folders = {"", *(m.folder for file in files for m in file.mounts)}
        places = [mapper.place(folder) for folder in sorted(folders, key=_tree_order)]
    else:
        places = [mapper.place(path)]
        files = mapper.files_at(places[0])
        here = [path, *context.locator.below(path)]
        coupled = [(rule, found) for rule, found in coupled if found.triggers(here)]
    return ContextMap(
        name=context.snapshot.root.name,
        path=path,
        chain_budget=context.settings.budgets.chain,
        files=[mapper.describe(file) for file in files],
        places=places,
        links=list(mapper.links(files)),
        coupled=[Coupling(found.also, rule.path, rule.line) for rule, found in coupled],
    )


def _tree_order(folder: str) -> list[str]:
    return folder.split("/")


class _Mapper:
    def __init__(self, context: Context, agent: str | None) -> None:
        self.context = context
        self.agent = agent
        self.agents = (agent,) if agent else context.agents or ("codex",)
        self.reaches: dict[str, set[str]] = {}
        self.importers: dict[str, list[str]] = {}
        for importer, imports in context.imports.items():
            for imported in dict(imports):
                self.importers.setdefault(imported, []).append(importer)
        self.index_of = {fact.path: fact.index for fact in context.facts}

    def is_read(self, file: ContextFile) -> bool:
        if self.agent is None or file.kind != "layer":
            return True
        return any(
            mount.family in (*self.context.families(self.agent, mount.folder), "context", "readme")
            for mount in file.mounts
        )

    def place(self, path: str) -> Place:
        return Place(path, [self._load(agent, path) for agent in self.agents])

    def files_at(self, place: Place) -> list[ContextFile]:
        files = self.context.files
        stages = [s for s in self.context.stages if paths.is_within(place.path, s.folder)]
        inputs = [given.path for stage in stages for given in stage.inputs]
        loaded = [path for load in place.loads for path in (*load.files, *load.conditional)]
        return [files[path] for path in dict.fromkeys([*loaded, *inputs]) if path in files]

    def describe(self, file: ContextFile) -> MappedFile:
        named = (mount.path for mount in file.mounts if not mount.imported_by)
        is_always = any(mount.always for mount in file.mounts)
        return MappedFile(
            path=file.path,
            kind=file.kind,
            tokens=file.tokens,
            budget=self.context.budget(file),
            rules=len(file.rules),
            cited=sum(rule.cited for rule in file.rules),
            folder=self._folder(file),
            loading=_loading(file),
            globs=[] if is_always else sorted({glob for m in file.mounts for glob in m.globs}),
            aliases=sorted(set(named) - {file.path}),
            imported_by=self.importers.get(file.path, []),
            is_excerpt=bool(file.excerpts),
            problem=file.document.problem,
        )

    def links(self, files: list[ContextFile]) -> Iterator[Link]:
        shown = {file.path for file in files}
        inputs = {(s.path, given.path) for s in self.context.stages for given in s.inputs}
        for source, target, edge in self.context.graph.edges(data=True):
            if source in shown and target in shown:
                if (form := edge["form"]) != "import":
                    form = "input" if (source, target) in inputs else "mention"
                yield Link(source, target, form)

    def _load(self, agent: str, path: str) -> Load:
        """What lint holds against the budget, and for a file the rules that its name brings."""
        context, families = self.context, self.context.families(agent, path)
        files = load_at(context, agent, path).files
        if path not in context.snapshot.folders:
            files = files + context.layers_at(path, families)
        loaded = {file.path: file.tokens for file in files}
        conditional = {
            file.path
            for folder in paths.ancestors(path)
            for file, mount in context.mounts_by_folder.get(folder, ())
            if mount.family == "readme"
            or (mount.family in families and any(path in self._reach(g) for g in mount.globs))
        }
        return Load(agent, sum(loaded.values()), list(loaded), sorted(conditional - {*loaded}))

    def _reach(self, glob: str) -> set[str]:
        """Every folder with a match somewhere below it."""
        if glob not in self.reaches:
            # A look at the ending spares most paths the slower match.
            ending = re.split(r"[*?\]}]", glob)[-1].strip("/")
            likely = [p for p in self.context.locator.below(fixed_folder(glob)) if ending in p]
            parents = set(map(paths.parent, filter(self.context.glob(glob).matches, likely)))
            self.reaches[glob] = {above for parent in parents for above in paths.ancestors(parent)}
        return self.reaches[glob]

    def _folder(self, file: ContextFile) -> str:
        if file.kind == "memory":
            return self.context.files[self.index_of[file.path]].folder
        return file.folder


def _loading(file: ContextFile) -> Loading:
    if file.kind == "reference":
        return "with a stage"
    if not file.mounts:
        return "by subject"
    if any(mount.always for mount in file.mounts):
        return "always"
    return "by glob" if any(mount.globs for mount in file.mounts) else "on request"
