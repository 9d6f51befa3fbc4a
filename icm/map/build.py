"""From the compiled context to its map."""

from collections.abc import Iterator

from icm.agents.profile import Trigger
from icm.context.loading import load
from icm.context.model import Context, ContextFile
from icm.map.model import (
    Chain,
    ContextMap,
    CoupledSet,
    Link,
    LinkForm,
    Load,
    Loading,
    MappedFile,
    Place,
)
from icm.repository import paths
from icm.rules.chains import Chains
from icm.rules.read import enforced_rules


def build_map(context: Context, path: str | None = None, agent: str | None = None) -> ContextMap:
    """`path` and `agent` each narrow the map to what applies to them."""
    mapper = _Mapper(context, agent)
    coupled = enforced_rules(context).couplings
    chains = Chains(coupled)
    if path is None:
        files = [file for file in context.files.values() if mapper.is_read(file)]
        folders = {"", *(m.folder for file in files for m in file.mounts)}
        places = [mapper.place(folder) for folder in sorted(folders, key=_tree_order)]
    else:
        places = [mapper.place(path)]
        files = mapper.files_at(places[0])
        here = [path, *context.snapshot.under(path)]
        coupled = [(rule, found) for rule, found in coupled if any(map(found.applies_to, here))]
    return ContextMap(
        name=context.snapshot.root.name,
        path=path,
        chain_budget=context.chain_budget(path or ""),
        files=[mapper.describe(file) for file in files],
        places=places,
        links=list(mapper.links(files)),
        coupled=[CoupledSet(c.also, rule.path, rule.line) for rule, c in coupled if c.is_set],
        chains=[
            Chain(c.when, c.also, chains.further_partners(c), c.added, rule.path, rule.line)
            for rule, c in coupled
            if not c.is_set
        ],
    )


def _tree_order(folder: str) -> list[str]:
    return folder.split("/")


class _Mapper:
    def __init__(self, context: Context, agent: str | None) -> None:
        self.context = context
        self.agent = agent
        self.agents = (agent,) if agent else context.agents or ("codex",)
        self.reaches: dict[Trigger, set[str]] = {}
        self.importers: dict[str, list[str]] = {}
        for importer, imports in context.imports.items():
            for imported in imports:
                self.importers.setdefault(imported, []).append(importer)
        self.index_of = {fact.path: fact.index for fact in context.facts}

    def is_read(self, file: ContextFile) -> bool:
        if self.agent is None or file.kind != "layer":
            return file.kind not in ("guide", "hooks")
        return any(
            self.agent in m.readers or m.family in ("context", "readme") for m in file.mounts
        )

    def place(self, path: str) -> Place:
        loads = [self._load(agent, path) for agent in self.agents]
        return Place(path, loads, self.context.chain_budget(path))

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
            decided=sum(bool(rule.decisions) and not rule.cited for rule in file.rules),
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
        for file in files:
            forms: dict[str | None, LinkForm] = {}
            for reference in file.references:
                if reference.form in ("link", "code", "word"):
                    target = self.context.locator.find(file, reference)
                    if target != file.path:
                        forms[target] = "input" if (file.path, target) in inputs else "mention"
            forms.update(dict.fromkeys(self.context.imports.get(file.path, ()), "import"))
            yield from (Link(file.path, to, form) for to, form in forms.items() if to in shown)

    def _load(self, agent: str, path: str) -> Load:
        loaded = load(self.context, agent, path)
        files = [file.path for file in loaded.files]
        conditional = {
            file.path
            for folder in paths.ancestors(path)
            for file, mount in self.context.mounts_by_folder.get(folder, ())
            if mount.family == "readme"
            or (agent in mount.readers and mount.trigger and path in self._reach(mount.trigger))
        }
        return Load(agent, loaded.tokens, files, sorted(conditional - {*files}))

    def _reach(self, trigger: Trigger) -> set[str]:
        """Every folder with a match somewhere below it."""
        if trigger not in self.reaches:
            parents = set(map(paths.parent, trigger.files(self.context.snapshot)))
            self.reaches[trigger] = {above for one in parents for above in paths.ancestors(one)}
        return self.reaches[trigger]

    def _folder(self, file: ContextFile) -> str:
        if file.kind == "memory":
            return self.context.files[self.index_of[file.path]].folder
        return file.folder


def _loading(file: ContextFile) -> Loading:
    if file.kind == "reference":
        return "with a stage"
    if file.kind in ("command", "subagent"):
        return "on request"
    if not file.mounts:
        return "by subject"
    if any(mount.always for mount in file.mounts):
        return "always"
    return "by glob" if any(mount.globs for mount in file.mounts) else "on request"
