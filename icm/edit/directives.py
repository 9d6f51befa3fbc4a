"""What a new rule governs and demands, written as directives."""

import re
from collections.abc import Iterator

from msgspec import Struct, structs

from icm.context.model import Context, ContextFile
from icm.edit.markdown import MOST_LINE_CHARACTERS, checked, one_line
from icm.errors import IcmError
from icm.repository import paths
from icm.repository.globs import at_any_depth, fixed_folder, is_glob
from icm.repository.members import Members
from icm.rules.commands import COMMAND_FORM, read_command
from icm.rules.directives import resolve_future_path, resolve_path
from icm.rules.expiry import UNTIL_FORMS, read_until
from icm.rules.patterns import compile_pattern
from icm.text.backticks import code_span


class Demands(Struct, frozen=True, kw_only=True):
    """The options of `icm rule add`, with paths from the root."""

    paths: list[str] = []
    together: bool = False
    when: list[str] = []
    also: list[str] = []
    added: bool = False
    forbid: list[str] = []
    forbid_patterns: list[str] = []
    forbid_paths: list[str] = []
    forbid_edits: list[str] = []
    forbid_commands: list[str] = []
    unless: list[str] = []
    ask: bool = False
    excepted: list[str] = []
    until: str | None = None

    def checked(self, context: Context, named: list[str]) -> "Demands":
        """The demands with real paths, or an error. `named` are the paths in the rule's text."""
        self._check_options()
        self._check_commands()
        must_exist = self.when or self.forbid or self.forbid_patterns
        return structs.replace(
            self,
            paths=self._real_paths(context, named),
            when=[
                existing_path(context, at_any_depth(path), is_to_come=self.added)
                for path in self.when
            ],
            also=[existing_path(context, path) for path in self.also],
            forbid_paths=list(map(_nameable, map(at_any_depth, self.forbid_paths))),
            forbid_edits=list(map(_nameable, map(at_any_depth, self.forbid_edits))),
            excepted=[
                existing_path(context, path) if must_exist else _nameable(path)
                for path in map(at_any_depth, self.excepted)
            ],
        )

    @property
    def barred(self) -> list[str]:
        return self.forbid_paths + self.forbid_edits

    def _check_commands(self) -> None:
        if (self.unless or self.ask) and not self.forbid_commands:
            raise IcmError("--unless and --ask are about a command", "give --forbid-command too")
        for text in self.forbid_commands + self.unless:
            checked(text, "the command")
            if not text.strip() or re.search("[\r\n]|-->", text):
                raise IcmError(f"a rule cannot name the command {text!r}", COMMAND_FORM)
        for text in self.forbid_commands:
            try:
                read_command(text, self.unless)
            except ValueError as error:
                raise IcmError(f"the command cannot be used: {error}", COMMAND_FORM) from None

    def _check_options(self) -> None:
        if bool(self.when) != bool(self.also) or (self.added and not self.when):
            raise IcmError("a directed coupling has two sides", "give both --when and --also")
        if self.when and set(self.when) == set(self.also):
            raise IcmError("--when and --also are the same", "for a set, use --path and --together")
        if self.excepted and not (self.when or self.forbid or self.forbid_patterns or self.barred):
            raise IcmError("--except has nothing to narrow", "give it with --forbid or --when")
        if "" in self.barred and not self.excepted:  # as an unset shell variable gives
            raise IcmError("this would forbid every file", "name a file, a folder or a glob")
        for text in self.forbid + self.forbid_patterns:
            _check_forbidden(text, is_pattern=text in self.forbid_patterns)

    def _real_paths(self, context: Context, named: list[str]) -> list[str]:
        is_ban = (self.forbid or self.forbid_patterns) and not self.together
        given = [existing_path(context, at_any_depth(p) if is_ban else p) for p in self.paths]
        if self.together:
            given = list(dict.fromkeys(given + named))
            is_one_glob = len(given) == 1 and is_glob(given[0])
            if len(Members(given).files(context.snapshot) if is_one_glob else given) < 2:
                raise IcmError(
                    "a coupled set needs two paths or more",
                    "name each with --path, or give a glob that matches several files",
                )
        return given


def directives(
    context: Context, file: ContextFile, demands: Demands, named: list[str]
) -> list[str]:
    """The comments for a rule in that file, whose text has those `named` paths."""

    def part(keyword: str, members: list[str]) -> list[str]:
        spelled = (code_span(spelling(context, file, member)) for member in members)
        return [keyword, *spelled] if members else []

    found = []
    if demands.together:
        # A name such as `R&D.sql` is not taken for a path in the rule's own words.
        is_in_text = set(demands.paths) <= set(named)
        found.append(["together"] if is_in_text else part("together", demands.paths))
    excepted = part("except", demands.excepted)
    if demands.when:
        when = part("when added" if demands.added else "when", demands.when)
        found.append([*when, *part("also", demands.also), *excepted])
    # `-->` would end the comment, so it is written as a pattern's escape.
    literal = [text for text in demands.forbid if "-->" not in text]
    patterns = demands.forbid_patterns + [re.escape(t) for t in demands.forbid if "-->" in t]
    patterns = [pattern.replace("-->", r"--\x3e") for pattern in patterns]
    # Without `in`, the text would be forbidden only in the paths that the rule mentions.
    whole_layer = list(file.scope or [file.folder]) if named else []
    where = [*part("in", demands.paths or whole_layer), *excepted]
    for action, texts in ("forbid", literal), ("forbid-pattern", patterns):
        if texts:
            found.append([action, *map(code_span, texts), *where])
    found += _path_and_command_bans(context, file, demands)
    if demands.until is not None:
        found.append(["until", _checked_until(demands.until)])
    return [f"<!-- icm: {' '.join(words)} -->" for words in found]


def _path_and_command_bans(
    context: Context, file: ContextFile, demands: Demands
) -> Iterator[list[str]]:
    """The words of the directives on paths and commands."""

    def spelled(members: list[str]) -> Iterator[str]:
        for member in members:
            is_plain = member and resolve_future_path(context, file, member) == member
            # In a nested layer, a folder that is made later could capture a plain path.
            is_plain = is_plain and not (file.folder and context.snapshot.resolve(member) is None)
            yield code_span(member if is_plain else f"/{member}")

    excepted = ["except", *spelled(demands.excepted)] if demands.excepted else []
    if demands.forbid_paths:
        yield ["forbid-path", *spelled(demands.forbid_paths), *excepted]
    if demands.forbid_edits:
        yield ["forbid-edit", *spelled(demands.forbid_edits), *excepted]
    if demands.forbid_commands:
        unless = ["unless", *map(code_span, demands.unless)] if demands.unless else []
        ask = ["ask"] if demands.ask else []
        yield ["forbid-command", *map(code_span, demands.forbid_commands), *unless, *ask]


def _nameable(path: str) -> str:
    if "`" in path or "\n" in path or "-->" in path:
        raise IcmError(f"a rule cannot name {path!r}", "name its folder instead")
    return path


def existing_path(context: Context, path: str, *, is_to_come: bool = False) -> str:
    """A file, folder or glob that a rule can name. A glob for files to come needs only a folder."""
    if (found := context.locator.existing(_nameable(path))) is not None:
        return found
    if is_glob(path):
        if is_to_come and context.snapshot.resolve(fixed_folder(path)) is not None:
            return path
        deeper = f"{paths.parent(path)}/**/{paths.name(path)}".lstrip("/")
        namesakes = [deeper] if context.locator.existing(deeper) else []
    else:
        namesakes = context.snapshot.named(paths.name(path))
    remedy = f"did you mean {' or '.join(namesakes[:3])}?" if namesakes else "check the path"
    raise IcmError(f"{path} is not in the repository, or git ignores it", remedy)


def spelling(context: Context, file: ContextFile, member: str) -> str:
    """A member as a directive in that file must write it: with `/`, if it would be misread."""
    return member if member and resolve_path(context, file, member) == member else f"/{member}"


def _check_forbidden(text: str, *, is_pattern: bool) -> None:
    checked(text, "the forbidden text")
    if not text.strip() or re.search("[\r\n]", text) or len(text) > MOST_LINE_CHARACTERS:
        raise IcmError("the forbidden text must be part of one line", "give a short piece of it")
    if is_pattern:
        try:
            compile_pattern(text)
        except ValueError as error:
            raise IcmError(
                f"the pattern cannot be used: {error}",
                "patterns are RE2's, with no look-around and no back-references",
            ) from None


def _checked_until(typed: str) -> str:
    try:
        return read_until(one_line(typed, "--until"))
    except ValueError as error:
        raise IcmError(str(error), UNTIL_FORMS) from None
