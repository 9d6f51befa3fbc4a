"""Splitting a line of sh or PowerShell into its simple commands. Nothing is expanded or run."""

import re
from typing import NamedTuple

from icm.rules.wrappers import program_of, script_in, wrapper_length

_MOST_NESTED = 12

_GAP = r"[ \t\r]+|\#[^\n]*"
_OPERATOR = (
    r"(?P<redirect>[\d*]?(?:<<<|<<-?|&>>?|[<>]&|>[>|]?|<)(?!\())"
    r"|(?P<end>[<>]?\(|[;&|\n)]|[{}](?![^\s;]))"
)
_SH_TOKEN = re.compile(rf"{_GAP}|\\\r?\n|\w+\+?=\([^()]*\)|\(\([^()]*\)\)|{_OPERATOR}")
_POWERSHELL_TOKEN = re.compile(rf"(?s)<\#.*?(?:\#>|\Z)|{_GAP}|`\r?\n|{_OPERATOR}|@?[{{}}]")
_SH_PIECE = re.compile(
    r"""(?sx) (?P<text> [^\s;&|<>()'"`$\\]+ | \$\(\([^()]*\)\) | \$\{[^{}]*\} | \$(?![('"]) )
    | \\ (?:\r?\n | (?P<escaped>.) | \Z) | \$' (?P<ansi> (?>(?:[^'\\]|\\.)*) ) '?
    | ' (?P<quoted>[^']*) '? | (?P<double> \$?" ) | (?P<nested> \$\( ) | ` (?P<ticked>[^`]*) `?"""
)
_SH_QUOTED = re.compile(
    r"""(?sx) (?P<text> [^"`$\\]+ | \$(?!\() | \\(?![$`"\\]) ) | \\ (?P<escaped>.)
    | (?P<nested> \$\( ) | ` (?P<ticked>[^`]*) `?"""
)
_POWERSHELL_PIECE = re.compile(
    r"""(?sx) @(?P<mark>['"]) \r?\n (?P<here>.*?) (?:\n(?P=mark)@|\Z)
    | (?P<text> [^\s;&|<>(){}'"`$@]+ | \$\{[^{}]*\} | \$(?!\() | @(?![{]) ) | `(?P<escaped>.)?
    | ' (?P<quoted> (?>(?:[^']|'')*) ) '? | (?P<double> " ) | (?P<nested> \$\( )"""
)
_POWERSHELL_QUOTED = re.compile(
    r"""(?sx) (?P<text> [^"`$]+ | \$(?!\() ) | `(?P<escaped>.)? | (?P<nested> \$\( )"""
)


class SimpleCommand(NamedTuple):
    """A program with its arguments, without their quotes."""

    words: list[str]
    redirects: list[str]
    """The files after `<`, `>` and `>>`."""
    wrappers: list[list[str]]
    """What stands before the program, outermost first: `CI=1`, `sudo -u ci`, `uv run`, `sh -c`."""


def simple_commands(line: str, *, powershell: bool = False) -> list[SimpleCommand]:
    """Every command that the line would run, in order. Any text gives an answer."""
    return _unwrapped(line, powershell, [], 0)


def split_commands(line: str, *, powershell: bool = False) -> list[SimpleCommand]:
    """The line's commands as they are written, with their wrappers among their words."""
    reader = _Reader(line, powershell)
    reader.read_commands(0)
    return reader.found


def _unwrapped(line: str, is_pwsh: bool, outer: list[list[str]], depth: int) -> list[SimpleCommand]:
    found = []
    for words, redirects, _ in split_commands(line, powershell=is_pwsh):
        wrappers = outer.copy()
        while len(wrappers) < _MOST_NESTED and (length := wrapper_length(words)):
            wrappers.append(words[:length])
            words = words[length:]
        start = script_in(words) if depth < _MOST_NESTED else 0
        if not start:
            found.append(SimpleCommand(words, redirects, wrappers))
            continue
        is_sh = program_of(words[0]).endswith(("sh", "eval")) and program_of(words[0]) != "pwsh"
        takes_one = is_sh and words[0] != "eval"  # the other words after `sh -c` are arguments
        script = words[start] if takes_one else " ".join(words[start:])
        found += _unwrapped(script, not is_sh, [*wrappers, words[:start]], depth + 1)
    return found


class _Reader:
    """Reads a line once, from left to right."""

    def __init__(self, line: str, is_powershell: bool) -> None:
        self.found: list[SimpleCommand] = []
        self._line, self._at = line, 0
        self._token = _POWERSHELL_TOKEN if is_powershell else _SH_TOKEN
        self._piece = _POWERSHELL_PIECE if is_powershell else _SH_PIECE
        self._quoted = _POWERSHELL_QUOTED if is_powershell else _SH_QUOTED
        self._here_documents: list[str] = []
        """The closing words of the here-documents that start on the next line."""

    def read_commands(self, depth: int) -> None:
        """Read to the end, or to the parenthesis that closes a `$(`."""
        command, redirect, parentheses = SimpleCommand([], [], []), "", 0
        while self._at < len(self._line):
            token = self._token.match(self._line, self._at)
            if token is None:
                self._place(self._read_word(depth), redirect, command)
                redirect = ""
                continue
            self._at = token.end()
            if token["redirect"]:
                redirect = token[0]
            elif token["end"] or token[0] in ("{", "}", "@{"):
                parentheses += token[0].endswith("(") - (token[0] == ")")
                if parentheses < 0 and depth:
                    break
                # Neither a pattern of `case` nor the name of a new function is run.
                if parentheses >= 0 and not self._line.startswith("()", token.start()):
                    self._keep(command)
                command, redirect, parentheses = SimpleCommand([], [], []), "", max(parentheses, 0)
                if token[0] == "\n":
                    self._skip_here_documents()
        self._keep(command)

    def _keep(self, command: SimpleCommand) -> None:
        if command.words:
            self.found.append(command)

    def _place(self, word: str, redirect: str, command: SimpleCommand) -> None:
        if not redirect:
            command.words.append(word)
        elif redirect.lstrip("0123456789") in ("<<", "<<-"):
            self._here_documents.append(word)
        elif not redirect.endswith(("&", "<<<")):
            command.redirects.append(word)

    def _skip_here_documents(self) -> None:
        for closer in self._here_documents:
            last_line = re.compile(rf"(?m)^\t*{re.escape(closer)}(?:\r?$|(?=\)))")
            end = last_line.search(self._line, self._at)
            self._at = end.end() if end else len(self._line)
        self._here_documents.clear()

    def _read_word(self, depth: int) -> str:
        start, word = self._at, self._read_pieces(self._piece, depth)
        self._at += self._at == start  # a space that no shell splits at, such as a no-break one
        return word

    def _read_pieces(self, pattern: re.Pattern[str], depth: int) -> str:
        """The text of a word, or of a part in double quotes. Commands inside it are noted."""
        texts = []
        while piece := pattern.match(self._line, self._at):
            self._at, kind = piece.end(), piece.lastgroup
            if kind == "double":
                texts.append(self._read_pieces(self._quoted, depth))
                self._at += 1
            elif kind == "nested" and depth < _MOST_NESTED:
                self.read_commands(depth + 1)
            elif kind == "ticked":
                self.found += split_commands(piece[kind])
            elif kind:
                texts.append(piece[kind])
        return "".join(texts)
