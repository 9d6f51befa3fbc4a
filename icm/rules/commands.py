"""Whether a shell line runs a forbidden command. It reminds an honest agent, and is no sandbox."""

import re
from collections.abc import Collection
from typing import NamedTuple

from icm.rules.rulebook import CommandBan, Governing, Rulebook
from icm.rules.shell import SimpleCommand, simple_commands, split_commands
from icm.rules.wrappers import program_of, unversioned

COMMAND_FORM = "give a program and some of its words, such as `git push --force`"

# Their subcommands nest, so a word elsewhere is another command: `git stash push` is no `git push`.
_WITH_SUBCOMMANDS = "git gh npm pnpm bun pip uv cargo go docker podman kubectl terraform".split()
_SHORT_FLAGS = r"-[A-Za-z]{1,4}"


class ForbiddenCommand(NamedTuple):
    """A rule that a shell line breaks."""

    rule: Governing
    ban: CommandBan


def forbidden_commands(
    rulebook: Rulebook, line: str, *, powershell: bool = False
) -> list[ForbiddenCommand]:
    """The rules that refuse the line, and then those that ask the person."""
    commands = simple_commands(line, powershell=powershell)
    broken = [
        ForbiddenCommand(rule, ban)
        for rule in rulebook.entries
        for ban in rule.commands
        if ban.may_be_in(line) and any(_breaks(ban, command) for command in commands)
    ]
    return sorted(broken, key=lambda each: each.ban.asks)


def read_command(text: str, unless: Collection[str] = (), asks: bool = False) -> CommandBan:
    """A ban on the command as a person wrote it. Raises ValueError unless it is one command."""
    commands = split_commands(text.replace("\xa0", " "), powershell="\\" in text)
    if len(commands) != 1 or commands[0].redirects or "<<" in text:
        raise ValueError("it is not one simple command")
    first, *rest = commands[0].words
    program = program_of(first)
    if not program or program.startswith(("-", "$")) or "=" in first:
        raise ValueError("it does not start with a program")
    words = tuple(_parts(rest))
    if any(word.startswith(("\N{EN DASH}", "\N{EM DASH}")) for word in (*words, *unless)):
        raise ValueError("a flag starts with a long dash in place of hyphens")
    if any(set(_parts(word.split())) <= {program, *words} for word in unless):
        raise ValueError("with that `unless`, it would never match")
    return CommandBan(text, program, words, tuple(unless), asks)


def _breaks(ban: CommandBan, command: SimpleCommand) -> bool:
    """Whether the command, or a wrapper around it, is the ban's program with the ban's words."""
    stages = [*command.wrappers, command.words]
    everything = _parts([word for stage in stages for word in stage])
    if any(all(_has(everything, part) for part in _parts(each.split())) for each in ban.unless):
        return False
    for start, stage in enumerate(stages):
        program = program_of(stage[0])
        if ban.program in (program, unversioned(program)):
            written = [word for later in stages[start:] for word in later][1:]
            if _has_words(ban, written):
                return True
    return False


def _has_words(ban: CommandBan, written: list[str]) -> bool:
    if re.match(r"[A-Z]\w+-[A-Z]", ban.text):  # a PowerShell cmdlet heeds no letter case
        return {word.lower() for word in ban.words} <= {word.lower() for word in written}
    if ban.program in _WITH_SUBCOMMANDS and ban.words and not ban.words[0].startswith("-"):
        if not _is_subcommand(ban.words[0], written):
            return False
    arguments = _parts(written)
    return all(_has(arguments, word) for word in ban.words)


def _is_subcommand(wanted: str, written: list[str]) -> bool:
    """Whether only options stand before the word. Any of them may have a value."""
    for previous, word in zip(["", *written], written, strict=False):
        if word == wanted:
            return True
        may_be_value = previous.startswith("-") and "=" not in previous
        if not (word.startswith(("-", "+")) or may_be_value):
            break
    return False


def _has(arguments: list[str], word: str) -> bool:
    if word in arguments:
        return True
    if re.fullmatch(_SHORT_FLAGS, word):  # `-rf` is also `-fr` and `-r -f`
        return set(word) <= set("".join(a for a in arguments if re.fullmatch(_SHORT_FLAGS, a)))
    is_a_file = re.search(r"\.\w+$", word)  # which may be under any folder
    return bool(is_a_file) and any(a.replace("\\", "/").endswith(f"/{word}") for a in arguments)


def _parts(words: list[str]) -> list[str]:
    """`--target=prod` and `ENV=prod` as two words each, and `./run.py` as `run.py`."""
    parts = []
    for word in words:
        parts += word.split("=", 1) if re.match(r"[\w-]+=", word) else [word]
    return [part.removeprefix("./") or "." for part in parts if part]
