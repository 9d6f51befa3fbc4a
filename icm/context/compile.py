"""From a snapshot to its compiled context."""

from collections import deque

from msgspec import structs

from icm.context import discovery, names
from icm.context.document import Citation, Reference, Rule
from icm.context.documents import MARKDOWN_EXTENSIONS, Documents
from icm.context.memory import read_facts, served_folder
from icm.context.model import Context, ContextFile, Kind, Mount
from icm.context.readmes import count_excerpts, readme_layers
from icm.context.scopes import rule_scope
from icm.context.stages import read_stage
from icm.repository import paths
from icm.repository.snapshot import Snapshot
from icm.settings import Settings, load_settings

MOST_IMPORT_DEPTH = 5

_IMPORTING_FAMILIES = ("agents", "claude", "gemini", "context", "copilot")


def compile_context(
    snapshot: Snapshot, settings: Settings | None = None, *, beside: Context | None = None
) -> Context:
    """Settings default to the snapshot's own. `beside` lends its parsed documents."""
    settings = settings or load_settings(snapshot.read)
    documents = Documents(snapshot, beside.documents.table if beside else None)
    return _Compiler(Context(snapshot, settings, documents)).run()


class _Compiler:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.snapshot = context.snapshot
        self.files = context.files
        self.is_excluded = discovery.exclusion(context.settings)
        self.readmes: list[str] = []

    def run(self) -> Context:
        context = self.context
        self._add_named_files()
        self._add_imports()
        self._add_readmes()
        self._add_memory()
        self._add_stages()
        context.files = dict(sorted(self.files.items()))
        self._count_tokens()
        self._choose_rules()
        families = {mount.family for file in context.of_kind("layer") for mount in file.mounts}
        context.agents = context.settings.agents or discovery.agents_in_use(self.snapshot, families)
        context.gemini_families = discovery.gemini_families(self.snapshot)
        return context

    def _add(self, real: str, kind: Kind) -> ContextFile:
        if real not in self.files:
            self.files[real] = ContextFile(real, kind, self.context.documents.get(real))
        return self.files[real]

    def _add_named_files(self) -> None:
        found = []
        for path in discovery.visible_paths(self.snapshot, self.context.locator):
            name, layer = paths.name(path), names.layer_of(path)
            is_named = layer or name in (names.INDEX_NAME, names.SKILL_NAME)
            is_readme = name.lower() == "readme.md" and "/" in path
            if not (is_named or is_readme or discovery.is_stray(path)) or self.is_excluded(path):
                continue
            if name != names.SKILL_NAME and discovery.is_part_of_a_skill(self.snapshot, path):
                continue
            real = self.snapshot.resolve(path)
            if not is_named:
                if is_readme and real == path:
                    self.readmes.append(path)
                elif not is_readme:
                    self.context.strays.append(path)
            elif real is None:
                self.context.broken_links.append(path)
            elif real in self.snapshot.files and not self.is_excluded(real):
                found.append((path, real, layer))
        self.context.documents.load(real for _, real, _ in found)
        for path, real, layer in sorted(found, key=lambda row: row[2] is None):
            if layer:
                family, folder, is_rule_file = layer
                file = self._add(real, "layer")
                scope = rule_scope(family, folder, file.document) if is_rule_file else ((), False)
                file.mounts.append(Mount(path, family, folder, *scope))
            elif paths.name(path) == names.SKILL_NAME:
                self._add(real, "skill")
            elif real not in self.files:
                self._add(real, "index").mounts.append(Mount(path, "memory", served_folder(path)))

    def _add_imports(self) -> None:
        """Breadth first, so that each file keeps its shortest way in from each layer."""
        queue = deque((file, mount) for file in self.files.values() for mount in file.mounts)
        seen = {(file.path, _audience(mount)) for file, mount in queue}
        while queue:
            file, mount = queue.popleft()
            if mount.family not in _IMPORTING_FAMILIES or mount.path.endswith(".instructions.md"):
                continue
            self.context.imports[file.path] = imported = self._imports_of(file, mount)
            for real, _ in imported if mount.depth < MOST_IMPORT_DEPTH else ():
                if (key := (real, _audience(mount))) not in seen:
                    seen.add(key)
                    target = self._add(real, "layer")
                    if target.kind == "layer":
                        inherited = structs.replace(
                            mount, imported_by=file.path, depth=mount.depth + 1
                        )
                        target.mounts.append(inherited)
                        queue.append((target, inherited))

    def _imports_of(self, file: ContextFile, mount: Mount) -> list[tuple[str, Reference]]:
        folders = [paths.parent(file.path), *([] if mount.depth else [paths.parent(mount.path)])]
        found = []
        for reference in file.document.references:
            if reference.form != "import" or reference.target.startswith(("/", "~")):
                continue
            # A full stop that ends the sentence is no part of the name.
            joined = (paths.join(folder, reference.target.rstrip(".")) for folder in folders)
            real = next(filter(None, (path and self.snapshot.resolve(path) for path in joined)), "")
            if real in self.snapshot.files and not self.is_excluded(real):
                found.append((real, reference))
        return found

    def _add_readmes(self) -> None:
        unclaimed = [path for path in self.readmes if path not in self.files]
        self.files.update({file.path: file for file in readme_layers(self.context, unclaimed)})

    def _add_memory(self) -> None:
        context = self.context
        for index in context.of_kind("index"):
            facts = read_facts(context, index)
            context.facts += [fact for fact in facts if not self.is_excluded(fact.path)]
        listed = {fact.path for fact in context.facts if fact.entry}
        unique = {(f.path, f.entry and f.index): f for f in context.facts}
        context.facts = [fact for fact in unique.values() if fact.entry or fact.path not in listed]
        context.documents.load(fact.path for fact in context.facts)
        for fact in context.facts:
            self._add(fact.path, "memory")

    def _add_stages(self) -> None:
        for file in sorted(self.context.of_kind("layer"), key=lambda file: file.path):
            if stage := read_stage(file, self.context.locator):
                self.context.stages.append(stage)
                for path in (given.path or "" for given in stage.inputs):
                    is_markdown = paths.extension(path) in MARKDOWN_EXTENSIONS
                    is_artifact = "/output/" in path or self.is_excluded(path)
                    if is_markdown and path in self.snapshot.files and not is_artifact:
                        self._add(path, "reference")

    def _count_tokens(self) -> None:
        self.context.documents.finish()
        for file in self.files.values():
            file.tokens = file.document.tokens
        count_excerpts(self.snapshot, [file for file in self.files.values() if file.excerpts])

    def _choose_rules(self) -> None:
        context = self.context
        facts = {fact.path for fact in context.facts}
        stages = {stage.path: stage.parts for stage in context.stages}
        for file in context.of_kind("layer"):
            steps = list(stages.get(file.path, {}).values())
            # A contract opens with one sentence on what the stage is for.
            opening = [block for block in file.document.blocks[1:2] if block.kind == "paragraph"]
            steps += [(block.line, block.end_line) for block in opening if steps]
            file.rules = [
                self._with_memory_links(file, rule, facts)
                for rule in file.document.rules
                if file.holds(rule.line) and not any(a <= rule.line <= b for a, b in steps)
            ]

    def _with_memory_links(self, file: ContextFile, rule: Rule, facts: set[str]) -> Rule:
        """A link to a fact cites it, and only the whole context knows which files are facts."""
        if rule.cited or not facts or ".md" not in rule.text:
            return rule
        cited = [
            Citation(found.text, "file", found.line, found.column, explicit=False)
            for found in file.document.references_in(rule)
            if found.form == "link" and self.context.locator.exact(file, found) in facts
        ]
        return structs.replace(rule, citations=rule.citations + cited)


def _audience(mount: Mount) -> tuple[object, ...]:
    """Two ways in to a file are the same if the same readers take them for the same work."""
    return mount.family, mount.folder, mount.globs, mount.on_request, names.is_private(mount.path)
