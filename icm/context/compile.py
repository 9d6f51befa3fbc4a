"""From a snapshot to its compiled context."""

from typing import NamedTuple

from msgspec import structs

from icm.context import discovery, mounting, names
from icm.context.borrowed import is_borrowed, read_borrowed
from icm.context.document import Citation, Rule
from icm.context.documents import Documents
from icm.context.generators import outputs_among, targeted_agents
from icm.context.guides import guides_of
from icm.context.inert import is_stray_material, mark_inert
from icm.context.memory import read_facts, served_folder
from icm.context.model import Context, ContextFile, Kind, Mount
from icm.context.readmes import count_excerpts, readme_layers
from icm.context.stages import read_stage
from icm.repository import paths
from icm.repository.extensions import MARKDOWN
from icm.repository.replay.questions import holds_text
from icm.repository.snapshot import Snapshot
from icm.settings import Settings, load_settings


def compile_context(
    snapshot: Snapshot, settings: Settings | None = None, *, beside: Context | None = None
) -> Context:
    """Compile a snapshot, by default with its own settings. `beside` lends parsed documents."""
    settings = settings or settings_of(snapshot)
    documents = Documents(snapshot, beside.documents.table if beside else None)
    return _Compiler(Context(snapshot, settings, documents)).run()


def settings_of(snapshot: Snapshot) -> Settings:
    """The settings, read so that an edit to a file that holds none invalidates no cached answer."""
    if "icm.toml" in snapshot.files or snapshot.ask(holds_text, "pyproject.toml", "icm"):
        return load_settings(snapshot.read)
    return Settings()


class _Named(NamedTuple):
    """A file that its name makes context."""

    path: str
    real: str
    role: names.Role | None


class _Compiler:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.snapshot = context.snapshot
        self.files = context.files
        self.is_out_of_scan = discovery.exclusion(context.settings)
        self.aliases: dict[str, list[str]] = {}
        self.readmes: list[str] = []
        self.prompts: dict[str, Kind] = {}

    def run(self) -> Context:
        context = self.context
        self._add_named_files()
        self._add_configured_files()
        mounting.follow_imports(context, self._add_imported)
        self._add_readmes()
        self._add_memory()
        self._add_stages()
        self._add_prompts()
        mark_inert(context, self.aliases)
        self._add_guides()
        self._add_hook_settings()
        context.files = dict(sorted(self.files.items()))
        self._count_tokens()
        self._choose_rules()
        context.agents = context.settings.agents or self._agents_in_use()
        return context

    def is_excluded(self, path: str) -> bool:
        return path in self.context.generated or self.is_out_of_scan(path)

    def _agents_in_use(self) -> tuple[str, ...]:
        layers = [file for file in self.context.of_kind("layer") if file.is_live]
        families = {mount.family for file in layers for mount in file.mounts}
        families |= {role.family for role in map(names.role_of, self.context.generated) if role}
        families |= {names.FAMILIES[agent] for agent in targeted_agents(self.context)}
        return tuple(
            agent
            for agent, profile in self.context.profiles.items()
            if names.FAMILIES[agent] in families or profile.is_set_up
        )

    def _add(self, real: str, kind: Kind) -> ContextFile:
        if real not in self.files:
            document = self.context.documents.get(real, with_rules=kind == "layer")
            self.files[real] = ContextFile(real, kind, document)
        return self.files[real]

    def _add_named_files(self) -> None:
        found = self._sort_candidates()
        self.context.documents.load((named.real for named in found), with_rules=True)
        self.context.generated = outputs_among(self.context, {n.path: n.real for n in found})
        for named in sorted(found, key=lambda named: named.role is None):
            if named.real not in self.context.generated:
                self.aliases.setdefault(named.real, []).append(named.path)
                self._add_named(*named)

    def _sort_candidates(self) -> list[_Named]:
        """The files that their names make context. READMEs, strays and the like are noted."""
        found = []
        for path in discovery.visible_paths(self.snapshot):
            name, role = paths.name(path), names.role_of(path)
            if self.is_excluded(path):
                if role and role.kind == "layer" and discovery.is_another_projects(path):
                    self.context.vendored_layers.append(path)
            elif name != names.SKILL_NAME and discovery.is_part_of_a_skill(self.snapshot, path):
                continue
            elif role or name in (names.INDEX_NAME, names.SKILL_NAME):
                real = self.snapshot.resolve(path)
                if real is None:
                    self.context.broken_links.append(path)
                elif real in self.snapshot.files and not self.is_excluded(real):
                    found.append(_Named(path, real, role))
            elif name.lower() == "readme.md":
                if "/" in path and self.snapshot.follow(path) == path:
                    self.readmes.append(path)
            elif discovery.proper_name(path) and self.snapshot.resolve(path) in self.snapshot.files:
                if not is_stray_material(self.snapshot, path):
                    self.context.strays.append(path)
        return found

    def _add_named(self, path: str, real: str, role: names.Role | None) -> None:
        if role and (role.kind == "command" or role.kind == "subagent"):
            self.prompts[real] = role.kind
        elif role:
            file = self._add(real, "layer")
            file.mounts.append(mounting.mount_of(self.context, path, role, file.document))
        elif paths.name(path) == names.SKILL_NAME:
            self._add(real, "skill")
        elif real not in self.files:
            self._add(real, "index").mounts.append(Mount(path, "memory", served_folder(path)))

    def _add_configured_files(self) -> None:
        for agent, profile in self.context.profiles.items():
            for path, folder in profile.configured_files():
                real = self.snapshot.resolve(path)
                if not real or real not in self.snapshot.files or self.is_excluded(real):
                    continue
                if not discovery.is_part_of_a_skill(self.snapshot, path):
                    mounting.add_reader(self._add(real, "layer"), agent, path, folder)

    def _add_imported(self, real: str) -> ContextFile | None:
        if real in self.files:
            return self.files[real]
        if not is_borrowed(self.snapshot, real):
            return None if self.is_excluded(real) else self._add(real, "layer")
        if discovery.is_listed(self.context.settings.exclude, real):
            return None
        if real not in self.snapshot.files:
            content = read_borrowed(self.snapshot, real)
            if content is None:
                self.context.unread_imports.setdefault(real, {})
                return None
            self.context.documents.borrowed[real] = content
        file = self._add(real, "layer")
        file.is_borrowed = real not in self.snapshot.files or self.is_excluded(real)
        return file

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
                    is_markdown = paths.extension(path) in MARKDOWN
                    is_artifact = "/output/" in path or self.is_excluded(path)
                    if is_markdown and path in self.snapshot.files and not is_artifact:
                        self._add(path, "reference")

    def _add_prompts(self) -> None:
        """Add commands and subagents. This runs late, so that one which is imported is a layer."""
        for real, kind in self.prompts.items():
            self._add(real, kind)

    def _add_guides(self) -> None:
        documents, referrers = self.context.documents, self.context.of_kind("layer", "skill")
        referrers = [file for file in referrers if file.is_live and not file.is_borrowed]
        named = {path for file in referrers for path in guides_of(self.context, file)}
        guides = sorted(path for path in named if not self.is_excluded(path))
        documents.load(guides)
        for path in guides:
            if not documents.peek(path).problem:
                self._add(path, "guide")

    def _add_hook_settings(self) -> None:
        for path in filter(None, (p.hook_settings for p in self.context.profiles.values())):
            real = self.snapshot.resolve(path)
            if real and '"command"' in self.snapshot.text(real) and not self.is_excluded(real):
                from icm.context.hook_scripts import hook_scripts

                if (document := hook_scripts(self.snapshot.text(real))).references:
                    self.files.setdefault(real, ContextFile(real, "hooks", document))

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
                if _counts(file, rule) and not any(a <= rule.line <= b for a, b in steps)
            ]

    def _with_memory_links(self, file: ContextFile, rule: Rule, facts: set[str]) -> Rule:
        """The rule with its links to facts as citations, which a lone document cannot tell."""
        if rule.cited or not facts or ".md" not in rule.text:
            return rule
        cited = [
            Citation(found.text, "file", found.line, found.column, explicit=False)
            for found in file.document.references_in(rule)
            if found.form == "link" and self.context.locator.exact(file, found) in facts
        ]
        return structs.replace(rule, citations=rule.citations + cited)


def _counts(file: ContextFile, rule: Rule) -> bool:
    """Whether a rule is the team's. In a sample, a tool's block or an archive, it must say so."""
    part = file.document.read_only_at(rule.line)
    if file.is_inert or (part and part.kind != "generated file"):
        return bool(rule.incidents or rule.decisions or rule.constraints) and file.holds(rule.line)
    return file.holds(rule.line)
