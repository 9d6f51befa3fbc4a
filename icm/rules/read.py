"""Reading a context's rulebook: its rules and facts, with their paths resolved."""

from collections.abc import Iterator
from contextlib import suppress

from icm.context.discovery import visible_paths
from icm.context.document import Rule
from icm.context.generators import copies_of_directives
from icm.context.model import Context, ContextFile
from icm.context.names import role_of
from icm.repository import paths
from icm.repository.members import Members
from icm.repository.roles import is_prose
from icm.rules.directives import (
    ConstraintError,
    Demand,
    named_by,
    read_constraint,
    resolve_path,
    until_of,
)
from icm.rules.rulebook import Ban, CommandBan, Coupling, Governing, PathBan, Rulebook


def read_rulebook(context: Context) -> Rulebook:
    """Every rule, and each fact whose frontmatter gives `paths`."""
    rules = [read_rule(context, f, rule) for f in context.files.values() for rule in f.rules]
    return _rulebook(context, [*rules, *read_facts_with_paths(context)])


def enforced_rules(context: Context) -> Rulebook:
    """Only the rules with a directive, which is much quicker than all."""
    files = context.files.values()
    rules = [read_rule(context, f, rule) for f in files for rule in f.rules if rule.constraints]
    return _rulebook(context, rules)


def heeded_rules(context: Context) -> Rulebook:
    """The enforced rules, less the demands whose check is turned off or ignored on the rule."""
    rulebook, heeded = enforced_rules(context), []
    for rule in rulebook.entries:
        if _is_silenced(context, rule, "coupled-change"):
            rule = rule._replace(couplings=())
        if _is_silenced(context, rule, "forbidden-change"):
            rule = rule._replace(bans=(), barred=tuple(b for b in rule.barred if b.only_tools))
        heeded.append(rule)
    return rulebook._replace(entries=heeded)


def _is_silenced(context: Context, rule: Governing, check: str) -> bool:
    """Whether a check is off for a rule. Lint's engine cannot tell: the findings stand in code."""
    for directive in context.files[rule.path].document.directives:
        is_on_rule = directive.first_line <= rule.line <= directive.last_line
        if directive.action == "ignore-file" or (directive.action == "ignore" and is_on_rule):
            if not directive.arguments or check in directive.arguments:
                return True
    return context.settings.rules.get(check) == "off"


def _rulebook(context: Context, entries: list[Governing]) -> Rulebook:
    own = {file.path for file in context.files.values() if _is_for_agents(file)}
    own |= context.generated | copies_of_directives(context)
    own.update(filter(role_of, visible_paths(context.snapshot)))  # vendored and excluded ones
    pages = {file.path for file in context.files.values() if file.rules and is_prose(file.path)}
    return Rulebook(entries, frozenset(own), frozenset(pages - own))


def _is_for_agents(file: ContextFile) -> bool:
    """Whether a file is context by its own name or place, and not by an import or a mention."""
    if file.kind == "layer":
        return any(not mount.imported_by and role_of(mount.path) for mount in file.mounts)
    return file.kind in ("index", "memory", "skill", "command", "subagent")


def read_rule(context: Context, file: ContextFile, rule: Rule) -> Governing:
    demands, until = list[Demand](), ""
    for constraint in rule.constraints:
        with suppress(ConstraintError):  # `bad-directive` reports it
            until = until_of(constraint) or until
            demands += read_constraint(context, file, rule, constraint)
    specific = Members.unique(path for each in demands for path in _paths_of(each))
    specific = specific or named_by(context, file, rule)
    return Governing(
        kind="rule",
        path=file.path,
        line=rule.line,
        end_line=rule.end_line,
        column=rule.column,
        text=rule.text,
        incidents=rule.incidents,
        decisions=rule.decisions,
        governs=specific or Members(file.scope),
        is_specific=bool(specific),
        is_private=file.is_private,
        couplings=tuple(each for each in demands if isinstance(each, Coupling)),
        bans=tuple(each for each in demands if isinstance(each, Ban)),
        barred=tuple(each for each in demands if isinstance(each, PathBan)),
        commands=tuple(each for each in demands if isinstance(each, CommandBan)),
        until=until,
    )


def _paths_of(demand: Demand) -> tuple[str, ...]:
    if isinstance(demand, Coupling):
        return demand.when + demand.also
    return () if isinstance(demand, CommandBan) else demand.paths


def read_facts_with_paths(context: Context) -> Iterator[Governing]:
    entries = {fact.path: fact.entry for fact in context.facts if fact.entry}
    for file in context.of_kind("memory"):
        document, entry = file.document, entries.get(file.path)
        # A fact's paths are from the root, wherever its index is.
        root = ContextFile("MEMORY.md", "memory", document)
        governs = Members.unique(
            resolve_path(context, root, path) for path in document.values("paths")
        )
        if governs:
            title = document.headings[0].text if document.headings else paths.name(file.path)
            incidents = (f"#{ref}" if ref.isdigit() else ref for ref in document.values("incident"))
            yield Governing(
                kind="fact",
                path=file.path,
                line=1,
                end_line=len(document.lines),
                column=1,
                text=" — ".join(filter(None, (entry.title, entry.hook))) if entry else title,
                incidents=tuple(dict.fromkeys(incidents)),
                decisions=(),
                governs=governs,
                is_specific=True,
                is_private=file.is_private,
            )
