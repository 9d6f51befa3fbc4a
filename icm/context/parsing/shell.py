"""The commands and paths in shell snippets. Nothing here runs anything."""

import re
from collections.abc import Iterator
from itertools import takewhile

from icm.context.document import Claim, Reference, Symbol
from icm.context.parsing.pathlike import split_path

SHELL_LANGUAGES = ("bash", "sh", "shell", "zsh", "console", "terminal", "powershell", "fish", "")
RUNNERS = "make npm pnpm yarn bun just composer task".split()
"""The task runners whose manifests list every script."""
_OPEN_RUNNERS = {
    "artisan console": r"(?:Commands?|Console)/.*\.php$|(?:Command|routes/console)\.php$",
    "bazel bazelisk": r"(?:^|/)BUILD(?:\.bazel)?$|\.bzl$",
    "cmake ninja": r"CMakeLists\.txt$|\.cmake$|CMakePresets\.json$",
    "deno": r"(?:deno\.jsonc?|package\.json)$",
    "gradle gradlew": r"\.gradle(?:\.kts)?$|(?:buildSrc|build-logic)/.*\.(?:kt|java|groovy)$",
    "inv invoke": r"(?:^|/)tasks(?:/.*)?\.py$",
    "mage": r"(?i)magefiles?(?:/.*)?\.go$",
    "manage.py": r"management/commands/",
    "mise": r"mise(?:/config)?\.toml$|mise[-/]tasks/",
    "mix": r"mix\.exs$|mix/tasks/",
    "nox": r"noxfile\.py$",
    "rake rails": r"Rakefile$|\.rake$",
    "sbt": r"\.sbt$",
    "tox": r"(?:tox\.ini|tox\.toml|pyproject\.toml)$",
    "uv poetry pdm hatch": r"(?:pyproject|hatch)\.toml$",
}
OPEN_RUNNERS = {name: files for names, files in _OPEN_RUNNERS.items() for name in names.split()}
"""The runners that also take tasks from code or plug-ins, with the paths that may define one."""

_WORD = re.compile(
    r"""(?>(?:"[^"]*+"|'[^']*+'|<[\w./ -]++>|[^\s;&|<>()])+)|&&|\|\||[;|&()]|>>?|<<?"""
)
_SUBCOMMAND = re.compile(r"[a-z][a-z0-9-]*[a-z0-9]")
_HEREDOC = re.compile(r"<<-?\s*['\"]?(\w+)")
_SEPARATORS = ("&&", "||", ";", "|", "&", "(", ")")
_WRAPPERS = ("$", "%", ">", "sudo", "time", "env", "exec", "corepack", "then", "do")
_INTERPRETERS = (
    "python",
    "python3",
    "node",
    "bash",
    "sh",
    "source",
    ".",
    "ruby",
    "php",
    "tsx",
    "perl",
)
_MAKERS = ("mkdir", "touch", "tee", "rm", "rmdir", "ln", "clone", "init", "new", "create", "wget")
_OUTPUT_OPTIONS = (">", ">>", "-o", "-O", "--out", "--output", "--outdir", "--output-dir")
_ELSEWHERE = ("docker", "ssh", "kubectl", "curl", "scp", "echo", "printf", "gh")
_LAUNCHER = re.compile(r"(?:(?:uv|poetry|pdm|hatch) run|(?:bundle|pnpm) exec|npx|bunx|uvx) ")
_FLAG = re.compile(r"--[a-z][a-z0-9-]*[a-z0-9](?![\w*-])")
_VARIABLE = re.compile(r"(?<![\w<])[A-Z][A-Z0-9]*+(?>(?:_[A-Z0-9]++)+)(?![\w*])")
_MOST_STEPS = 8
_MOST_LINE_CHARACTERS = 2000

Word = tuple[str, int]


def shell_references(lines: list[str], first_line: int, block: int) -> Iterator[Reference]:
    workdir, is_near, heredoc, continued = "", False, "", False
    prompted = any(line.lstrip().startswith("$ ") for line in lines)
    for number, line in enumerate(lines, first_line):
        was_continued, continued = continued, line.rstrip().endswith("\\")
        if heredoc:
            heredoc = "" if line.strip() == heredoc else heredoc
            continue
        is_output = prompted and not line.lstrip().startswith("$ ")
        if was_continued or is_output or len(line) > _MOST_LINE_CHARACTERS:
            continue
        if opened := _HEREDOC.search(line):
            heredoc = opened[1]
        # "cd web && npm test" in a list of commands says nothing about the next line.
        is_near = is_near and bool(line.strip()) and "&&" not in lines[number - first_line - 1]
        for words in _commands(line):
            program = words[0][0]
            if runner := _runner(line, words):
                column = runner[1]
                text = line[column - 1 : words[-1][1] - 1 + len(words[-1][0])]
                yield Reference(
                    "command", text, text, number, column, block, Claim.PLAIN, "", workdir, is_near
                )
            for (text, column), claim in _path_arguments(words):
                if path := split_path(text):
                    yield Reference(
                        "shell", text, path[0], number, column, block, claim, path[1], workdir
                    )
            if program in ("cd", "pushd") and len(words) > 1:
                workdir = "\n".join([*workdir.splitlines()[-_MOST_STEPS:], _unquoted(words[1])[0]])
                is_near = True


def shell_symbols(lines: list[str], first_line: int, block: int) -> Iterator[Symbol]:
    """Environment variables, programs, and each program's flags and likely subcommands."""
    for number, line in enumerate(lines, first_line):
        if len(line) > _MOST_LINE_CHARACTERS:
            continue
        for found in _VARIABLE.finditer(line):
            yield Symbol(found[0], found[0], number, found.start() + 1, block)
        for words in _commands(line):
            launched = _launched(line, words)
            name, column = launched[0]
            program = name.rpartition("/")[2]
            if len(launched) > 1 and re.fullmatch(r"/?[a-z0-9]+(?:-[a-z0-9]+)+|/[a-z:]+", name):
                yield Symbol(name, name, number, column, block, "word")
            for text, column in takewhile(lambda w: _SUBCOMMAND.fullmatch(w[0]), launched[1:3]):
                if program not in RUNNERS and program not in OPEN_RUNNERS:
                    yield Symbol(text, program, number, column, block, "subcommand")
            for text, column in launched:
                if flag := _FLAG.match(text):
                    yield Symbol(flag[0], program, number, column, block, "flag")


def _runner(line: str, words: list[Word]) -> Word | None:
    """The task runner that a command starts, as in `uv run tox` or `php artisan`."""
    launched = _launched(line, words)
    listed = [word for word in (launched[0], words[0]) if word[0] in RUNNERS]
    open_runners = [w for w in (*launched, words[0]) if w[0].rpartition("/")[2] in OPEN_RUNNERS]
    return next(iter(listed + open_runners), None)


def _launched(line: str, words: list[Word]) -> list[Word]:
    """A command without the `uv run` or `npx` in front."""
    launcher = _LAUNCHER.match(line, words[0][1] - 1)
    return words[launcher[0].count(" ") :] or words if launcher else words


def _commands(line: str) -> Iterator[list[Word]]:
    words: list[Word] = []
    for found in _WORD.finditer(line):
        if found[0].startswith("#"):
            break
        if found[0] in _SEPARATORS:
            if words:
                yield words
            words = []
        elif words or not (found[0] in _WRAPPERS or re.match(r"\w+=", found[0])):
            words.append((found[0], found.start() + 1))
    if words:
        yield words


def _path_arguments(words: list[Word]) -> Iterator[tuple[Word, Claim]]:
    """A command's arguments with their claims: only what is run or entered must exist."""
    names = [text for text, _ in words]
    makes = not set(names[:3]).isdisjoint(_MAKERS)
    for position, word in enumerate(words):
        text, previous = word[0], names[position - 1] if position else ""
        if text.startswith("-") or (not position and "/" not in text):
            continue
        is_copy = names[0] in ("cp", "mv") and position == len(words) - 1
        if makes or is_copy or previous in _OUTPUT_OPTIONS:
            yield _unquoted(word), Claim.NONE
        elif names[0] in _ELSEWHERE:
            yield _unquoted(word), Claim.WEAK
        elif not position or previous in _INTERPRETERS or previous in ("cd", "cp"):
            yield _unquoted(word), Claim.PLAIN
        else:
            yield _unquoted(word), Claim.WEAK


def _unquoted(word: Word) -> Word:
    text, column = word
    return (text[1:-1], column + 1) if len(text) > 1 and text[0] == text[-1] in "'\"" else word
