"""What one directive on a rule demands, with its paths resolved from the root."""

import re
from collections.abc import Iterator

from icm.context.document import CONSTRAINT_KEYWORDS, Claim, Constraint, Reference, Rule, Word
from icm.context.model import Context, ContextFile
from icm.context.names import layer_of
from icm.repository import paths
from icm.repository.globs import at_any_depth, fixed_folder, is_glob, matches
from icm.repository.members import Members
from icm.rules.rulebook import Ban, CommandBan, Coupling, PathBan

Demand = Coupling | Ban | PathBan | CommandBan

_BARE_NAME = re.compile(r"`(\.[\w.-]+|[A-Z][\w-]*)`")


class ConstraintError(Exception):
    """A directive that can check nothing. Its arguments are the fault and the remedy."""


def read_constraint(
    context: Context, file: ContextFile, rule: Rule, constraint: Constraint
) -> list[Demand]:
    """What a directive demands. Raises ConstraintError if it can check nothing."""

    def given(*parts: str) -> Members:
        words = (word for part in parts for word in constraint.parts.get(part, ()))
        return Members.unique(resolve_path(context, file, word.text) for word in words)

    if until_of(constraint):
        return []
    if constraint.action == "forbid-command":
        return list(_command_bans(constraint))
    if constraint.action in ("forbid-path", "forbid-edit"):
        return [_path_ban(context, file, constraint)]
    if constraint.action == "together":
        return [_coupled_set(context, given("together") or named_by(context, file, rule))]
    if constraint.action == "when":
        when, also = given("when", "added"), _each_file(context, given("also"))
        if not when or not also:
            raise ConstraintError(
                "this coupling needs paths on both sides", "write `icm: when PATH also PATH`"
            )
        globbed = given("also") if also != given("also") else Members()
        is_added = "added" in constraint.parts
        return [Coupling(when, also, is_added, excepted=given("except"), globbed=globbed)]
    where = given("in") or named_by(context, file, rule) or Members(file.scope or [file.folder])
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
    written = written.strip("/").replace("\xa0", " ")  # as pasted from a web page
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


def until_of(constraint: Constraint) -> str:
    """The day or issue of an `until` directive; "" for any other."""
    if constraint.action != "until":
        return ""
    from icm.rules.expiry import UNTIL_FORMS, read_until

    try:
        return read_until(" ".join(word.text for word in constraint.parts.get("until", ())))
    except ValueError as error:
        raise ConstraintError(str(error), UNTIL_FORMS) from None


def _path_ban(context: Context, file: ContextFile, constraint: Constraint) -> PathBan:
    # These paths need not exist, so nothing else would show that a word was misread as one.
    keywords = set(CONSTRAINT_KEYWORDS).union(*CONSTRAINT_KEYWORDS.values())
    for word in (word for words in constraint.parts.values() for word in words):
        is_stray = word.text.lower() in keywords or not re.match(r"[\w./*@{\[]", word.text)
        if (is_stray and not word.is_quoted) or re.search(r"^!|\\[\w*]", word.text):
            remedy = "write each path in backticks with `/`, and leave some out with `except`"
            raise ConstraintError(f"`{word.text}` does not read as a path", remedy)
    barred, excepted = (
        Members.unique(resolve_future_path(context, file, word.text) for word in words if word.text)
        for words in (constraint.parts.get(part, ()) for part in (constraint.action, "except"))
    )
    if not barred:
        raise ConstraintError(
            "this directive names no path", f"write `icm: {constraint.action} PATH`"
        )
    return PathBan(barred, excepted, only_tools=constraint.action == "forbid-edit")


def _command_bans(constraint: Constraint) -> Iterator[CommandBan]:
    from icm.rules.commands import COMMAND_FORM, read_command  # its patterns are slow to compile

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
        from icm.rules.patterns import compile_pattern

        for text in texts:
            try:
                compile_pattern(text)
            except ValueError as error:
                remedy = "patterns are RE2's, with no look-around and no back-references"
                raise ConstraintError(f"this pattern cannot be used: {error}", remedy) from None
    return texts


def _each_file(context: Context, members: Members) -> Members:
    """The members with each glob replaced by its files. Any one file satisfies a folder."""
    files = []
    for member in members:
        files += _meant_by(context, member) if _is_pattern(context, member) else [member]
    return Members.unique(files)


def _is_pattern(context: Context, member: str) -> bool:
    """Whether a member is a glob, and no real name such as `app/[id]`."""
    return is_glob(member) and context.snapshot.resolve(member) is None


def _meant_by(context: Context, glob: str) -> list[str]:
    """A glob's files, less the layers that merely lie among them, as the rule's own often does."""
    matched = context.snapshot.matching(matches, glob)
    return [path for path in matched if not layer_of(path)] or matched


def named_by(context: Context, file: ContextFile, rule: Rule) -> Members:
    """The paths in a rule's own words, less the file that it cites."""
    cited = {(citation.line, citation.column) for citation in rule.citations}
    found = [
        context.locator.find(file, reference)
        for reference in file.document.references_in(rule)
        if reference.form != "command" and (reference.line, reference.column) not in cited
    ]
    return Members.unique(filter(None, found + bare_files(context, file, rule.text)))


def bare_files(context: Context, file: ContextFile, text: str) -> list[str]:
    """Files such as `.nvmrc` and `VERSION`, which only the repository can tell from words."""
    named = (resolve_path(context, file, name) for name in _BARE_NAME.findall(text))
    return [path for path in named if path in context.snapshot.files]
