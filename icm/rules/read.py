"""Reading a context's rulebook: its rules and facts, with their paths resolved."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from icm.context.discovery import visible_paths
from icm.context.document import Claim, Constraint, Reference, Rule, Word
from icm.context.generators import copies_of_directives
from icm.context.model import Context, ContextFile
from icm.context.names import layer_of, role_of
from icm.repository import paths
from icm.repository.globs import at_any_depth, fixed_folder, is_glob
from icm.repository.members import Members
from icm.repository.roles import is_prose
from icm.rules.commands import COMMAND_FORM, read_command
from icm.rules.matching import compile_pattern
from icm.rules.rulebook import Ban, CommandBan, Coupling, Governing, PathBan, Rulebook

Demand = Coupling | Ban | PathBan | CommandBan

_BARE_NAME = re.compile(r"`(\.[\w.-]+|[A-Z][\w-]*)`")


class ConstraintError(Exception):
    """A directive that can check nothing. Its arguments are the fault and the remedy."""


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
    """Lint's engine cannot apply these ignores, since the findings stand in the code."""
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
            until = _until(constraint) or until
            demands += read_constraint(context, file, rule, constraint)
    specific = _unique(path for each in demands for path in _paths_of(each))
    specific = specific or _named(context, file, rule)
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


def read_constraint(
    context: Context, file: ContextFile, rule: Rule, constraint: Constraint
) -> list[Demand]:
    """What a directive demands. Raises ConstraintError if it can check nothing."""

    def given(*parts: str) -> Members:
        words = (word for part in parts for word in constraint.parts.get(part, ()))
        return _unique(resolve_path(context, file, word.text) for word in words)

    if _until(constraint):
        return []
    if constraint.action == "forbid-command":
        return list(_command_bans(constraint))
    if constraint.action in ("forbid-path", "forbid-edit"):
        return [_path_ban(context, file, constraint)]
    if constraint.action == "together":
        return [_coupled_set(context, given("together") or _named(context, file, rule))]
    if constraint.action == "when":
        when, also = given("when", "added"), _each_file(context, given("also"))
        if not when or not also:
            raise ConstraintError(
                "this coupling needs paths on both sides", "write `icm: when PATH also PATH`"
            )
        globbed = given("also") if also != given("also") else Members()
        is_added = "added" in constraint.parts
        return [Coupling(when, also, is_added, excepted=given("except"), globbed=globbed)]
    where = given("in") or _named(context, file, rule) or Members(file.scope or [file.folder])
    is_pattern = constraint.action == "forbid-pattern"
    texts = _forbidden_texts(constraint.parts.get(constraint.action, []), is_pattern)
    return [Ban(text, is_pattern, where, given("except")) for text in texts]


def resolve_path(context: Context, file: ContextFile, written: str) -> str:
    """A directive's path, from the root. One that names nothing yet is kept as it is written."""
    if written.strip("./") == "":
        return file.folder if written == "." else ""
    if (anywhere := at_any_depth(written)) != written:
        return f"{file.folder}/{anywhere}".lstrip("/")
    found = context.locator.exact(file, Reference("link", written, written, 0, 0, 0, Claim.PLAIN))
    return written.removeprefix("./").strip("/") if found is None else found


def resolve_future_path(context: Context, file: ContextFile, written: str) -> str:
    """A path that need not exist. It is read from the nearest folder that has its first part."""
    if written.strip("./") == "" or at_any_depth(written) != written:
        return resolve_path(context, file, written)
    homes = [""] if written.startswith("/") else [file.folder, *context.locator.homes(file)]
    written = written.strip("/")
    starts = {home: paths.join(home, written.partition("/")[0]) for home in homes}
    known = (home for home, start in starts.items() if start and context.snapshot.resolve(start))
    if (path := paths.join(next(known, homes[0]), written)) is None:
        raise ConstraintError(f"`{written}` is outside the repository", "correct the path")
    return context.snapshot.follow(path) or path


def unknown_paths(context: Context, file: ContextFile, constraint: Constraint) -> list[Word]:
    """A directive's paths that name nothing. One for new files needs only its folder."""
    if constraint.action not in ("together", "when", "forbid", "forbid-pattern"):
        return []
    unknown = []
    for part, words in constraint.parts.items():
        for word in () if part.startswith("forbid") else words:
            path = resolve_path(context, file, word.text)
            needed = fixed_folder(path) if part == "added" and is_glob(path) else path
            if context.locator.existing(needed) is None:
                unknown.append(word)
    return unknown


def _until(constraint: Constraint) -> str:
    """The day or issue of an `until` directive; "" for any other."""
    if constraint.action != "until":
        return ""
    from icm.rules.expiry import UNTIL_FORMS, read_until

    try:
        return read_until(" ".join(word.text for word in constraint.parts.get("until", ())))
    except ValueError as error:
        raise ConstraintError(str(error), UNTIL_FORMS) from None


def _path_ban(context: Context, file: ContextFile, constraint: Constraint) -> PathBan:
    barred, excepted = (
        _unique(resolve_future_path(context, file, word.text) for word in words if word.text)
        for words in (constraint.parts.get(part, ()) for part in (constraint.action, "except"))
    )
    if not barred:
        raise ConstraintError(
            "this directive names no path", f"write `icm: {constraint.action} PATH`"
        )
    return PathBan(barred, excepted, only_tools=constraint.action == "forbid-edit")


def _command_bans(constraint: Constraint) -> Iterator[CommandBan]:
    parts = constraint.parts
    commands, unless = parts.get("forbid-command", []), parts.get("unless")
    if not commands:
        raise ConstraintError("this directive names no command", "put the command in backticks")
    if len(commands) > 1 and not all(word.is_quoted for word in commands):
        raise ConstraintError("it is not clear which command this forbids", "put it in backticks")
    if unless == [] or parts.get("ask"):
        remedy = "write ``icm: forbid-command `COMMAND` unless `WORD` ask``"
        raise ConstraintError("`unless` needs a word after it, and `ask` takes none", remedy)
    for command in commands:
        try:
            yield read_command(command.text, [word.text for word in unless or ()], "ask" in parts)
        except ValueError as error:
            raise ConstraintError(f"this command cannot be used: {error}", COMMAND_FORM) from None


def _coupled_set(context: Context, members: Members) -> Coupling:
    is_one_glob = len(members) == 1 and _is_pattern(context, members[0])
    globbed = members if is_one_glob else Members()
    if is_one_glob:
        members = _each_file(context, members)
    if len(members) < 2:
        raise ConstraintError(
            "this rule couples nothing", "list two existing paths in it, or a glob that matches two"
        )
    return Coupling(members, members, edited=is_one_glob, globbed=globbed)


def _forbidden_texts(words: list[Word], is_pattern: bool) -> list[str]:
    texts = [word.text for word in words]
    if not texts or not all(text.strip() for text in texts):
        raise ConstraintError("this directive forbids no text", "put the text in backticks")
    # Unquoted, `import os` could be one text or two, and `'x'` with its quotes or without.
    if any(not word.is_quoted and (len(words) > 1 or word.text[0] == "'") for word in words):
        raise ConstraintError("it is not clear which text this forbids", "put it in backticks")
    if is_pattern:
        for text in texts:
            try:
                compile_pattern(text)
            except ValueError as error:
                remedy = "patterns are RE2's, with no look-around and no back-references"
                raise ConstraintError(f"this pattern cannot be used: {error}", remedy) from None
    return texts


def _each_file(context: Context, members: Members) -> Members:
    """A glob asks for each of its files; a folder, for any one."""
    files = []
    for member in members:
        files += _meant_by(context, member) if _is_pattern(context, member) else [member]
    return _unique(files)


def _is_pattern(context: Context, member: str) -> bool:
    """A glob, unless it is a real name such as `app/[id]`."""
    return is_glob(member) and context.snapshot.resolve(member) is None


def _meant_by(context: Context, glob: str) -> list[str]:
    """A glob's files, less the layers that merely lie among them, as the rule's own often does."""
    matched = Members([glob]).files(context.snapshot)
    return [path for path in matched if not layer_of(path)] or matched


def _named(context: Context, file: ContextFile, rule: Rule) -> Members:
    """The paths in a rule's own words, less the file that it cites."""
    cited = {(citation.line, citation.column) for citation in rule.citations}
    found = [
        context.locator.find(file, reference)
        for reference in file.document.references_in(rule)
        if reference.form != "command" and (reference.line, reference.column) not in cited
    ]
    return _unique(filter(None, found + bare_files(context, file, rule.text)))


def bare_files(context: Context, file: ContextFile, text: str) -> list[str]:
    """Files such as `.nvmrc` and `VERSION`, which only the repository can tell from words."""
    named = (resolve_path(context, file, name) for name in _BARE_NAME.findall(text))
    return [path for path in named if path in context.snapshot.files]


def read_facts_with_paths(context: Context) -> Iterator[Governing]:
    entries = {fact.path: fact.entry for fact in context.facts if fact.entry}
    for file in context.of_kind("memory"):
        document, entry = file.document, entries.get(file.path)
        # A fact's paths are from the root, wherever its index is.
        root = ContextFile("MEMORY.md", "memory", document)
        governs = _unique(resolve_path(context, root, path) for path in document.values("paths"))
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


def _unique(texts: Iterable[str]) -> Members:
    return Members(dict.fromkeys(texts))
