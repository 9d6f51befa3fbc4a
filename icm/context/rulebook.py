"""Reading a context's rulebook: its rules and facts, with their paths resolved."""

import re
from collections.abc import Iterable, Iterator

from icm.context.document import Claim, Constraint, Reference, Rule, Word
from icm.context.governing import Ban, Coupling, Governing, Rulebook, compile_pattern
from icm.context.model import Context, ContextFile
from icm.context.names import layer_of
from icm.repository import paths
from icm.repository.globs import covers, fixed_folder, is_glob

_BARE_NAME = re.compile(r"`(\.[\w.-]+|[A-Z][\w-]*)`")


class ConstraintError(Exception):
    """A directive that can check nothing. Its arguments are the fault and the remedy."""


def read_rulebook(context: Context) -> Rulebook:
    """Every rule, and each fact whose frontmatter gives `paths`."""
    rules = [read_rule(context, f, rule) for f in context.files.values() for rule in f.rules]
    return Rulebook(rules + list(read_facts_with_paths(context)), frozenset(context.files))


def enforced_rules(context: Context) -> Rulebook:
    """Only the rules with a coupling or forbidden text, which is much quicker than all."""
    files = context.files.values()
    rules = [read_rule(context, f, rule) for f in files for rule in f.rules if rule.constraints]
    return Rulebook(rules, frozenset(context.files))


def read_rule(context: Context, file: ContextFile, rule: Rule) -> Governing:
    couplings, bans, given = list[Coupling](), list[Ban](), list[str]()
    for constraint in rule.constraints:
        try:
            demands = read_constraint(context, file, rule, constraint)
        except ConstraintError:
            continue  # `bad-directive` reports it
        for demand in demands:
            if isinstance(demand, Ban):
                bans.append(demand)
                given += demand.paths
            else:
                couplings.append(demand)
                given += demand.when + demand.also
    specific = _unique(given) or _named(context, file, rule)
    return Governing(
        kind="rule",
        path=file.path,
        line=rule.line,
        end_line=rule.end_line,
        column=rule.column,
        text=rule.text,
        incidents=rule.incidents,
        decisions=rule.decisions,
        governs=specific or layer_paths(file),
        is_specific=bool(specific),
        is_private=file.is_private,
        couplings=tuple(couplings),
        bans=tuple(bans),
    )


def read_constraint(
    context: Context, file: ContextFile, rule: Rule, constraint: Constraint
) -> list[Coupling | Ban]:
    """Raises ConstraintError if the directive can check nothing."""

    def given(*parts: str) -> tuple[str, ...]:
        words = (word for part in parts for word in constraint.parts.get(part, ()))
        return _unique(resolve_path(context, file, word.text) for word in words)

    if constraint.action == "together":
        return [_coupled_set(context, given("together") or _named(context, file, rule))]
    if constraint.action == "when":
        when, also = given("when", "added"), _each_file(context, given("also"))
        if not when or not also:
            raise ConstraintError(
                "this coupling needs paths on both sides", "write `icm: when PATH also PATH`"
            )
        return [Coupling(when, also, "added" in constraint.parts, excepted=given("except"))]
    where = given("in") or _named(context, file, rule) or layer_paths(file) or (file.folder,)
    is_pattern = constraint.action == "forbid-pattern"
    texts = _forbidden_texts(constraint.parts.get(constraint.action, []), is_pattern)
    return [Ban(text, is_pattern, where, given("except")) for text in texts]


def resolve_path(context: Context, file: ContextFile, written: str) -> str:
    """A directive's path, from the root. One that names nothing yet is kept as it is written."""
    if written.strip("./") == "":
        return file.folder if written == "." else ""
    if "*" in written and "/" not in written:
        return f"{file.folder}/**/{written}".lstrip("/")  # `*.py` is any depth, as in .gitignore
    found = context.locator.exact(file, Reference("link", written, written, 0, 0, 0, Claim.PLAIN))
    return written.removeprefix("./").strip("/") if found is None else found


def unknown_paths(context: Context, file: ContextFile, constraint: Constraint) -> list[Word]:
    """A directive's paths that name nothing. One for new files needs only its folder."""
    unknown = []
    for part, words in constraint.parts.items():
        for word in words:
            if not part.startswith("forbid"):
                path = resolve_path(context, file, word.text)
                if (
                    context.locator.existing(
                        fixed_folder(path) if part == "added" and is_glob(path) else path
                    )
                    is None
                ):
                    unknown.append(word)
    return unknown


def files_in(context: Context, member: str) -> list[str]:
    """The existing files that a file, folder or glob stands for."""
    if member in context.snapshot.files:
        return [member]
    return context.snapshot.matching(_is_in, member)


def _is_in(path: str, member: str) -> bool:
    return covers([member], path)


def _coupled_set(context: Context, members: tuple[str, ...]) -> Coupling:
    is_one_glob = len(members) == 1 and is_glob(members[0])
    if is_one_glob:
        members = _each_file(context, members)
    if len(members) < 2:
        raise ConstraintError(
            "this rule couples nothing", "list two existing paths in it, or a glob that matches two"
        )
    return Coupling(members, members, edited=is_one_glob)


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


def _each_file(context: Context, members: tuple[str, ...]) -> tuple[str, ...]:
    """A glob asks for each of its files; a folder, for any one."""
    each = (_meant_by(context, member) if is_glob(member) else [member] for member in members)
    return _unique(path for group in each for path in group)


def _meant_by(context: Context, glob: str) -> list[str]:
    """Not a layer that merely lies among the other files, as the rule's own often does."""
    matched = files_in(context, glob)
    return [path for path in matched if not layer_of(path)] or matched


def _named(context: Context, file: ContextFile, rule: Rule) -> tuple[str, ...]:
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


def layer_paths(file: ContextFile) -> tuple[str, ...]:
    mounts = [mount for mount in file.mounts if mount.family == "topic" or not mount.on_request]
    return _unique(path for mount in mounts for path in mount.globs or [mount.folder])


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
                incidents=_unique(incidents),
                decisions=(),
                governs=governs,
                is_specific=True,
                is_private=file.is_private,
            )


def _unique(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(texts))
