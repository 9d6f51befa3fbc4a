"""Long pasted logs lose their middle. Prose and source code never do."""

import re
from itertools import groupby

from icm.trackers.blocks import SourceBlock, split_blocks

_HEAD, _TAIL, _ERRORS = 20, 30, 10
_LONG_LOG = 80
_LONG_LINE = 1_000
# A block that names no language and runs this long was pasted, whatever it holds.
_LONG_PASTE = 200

_OUTPUT_LANGUAGES = {"log", "logs", "console", "output", "pytb", "traceback", "stacktrace"}
_NO_LANGUAGE = {"", "text", "txt", "plain", "plaintext", "shell", "sh", "bash"}
_LOG_LINE = re.compile(
    r"""\W{0,8}(?:
        \d{2,4}[-/]\w{2,3}[-/]\d{2,4}[T\ :_]\d\d: | \d\d:\d\d:\d\d | [A-Z][a-z]{2}\ +\d+\ \d\d:\d\d
      | (?:TRACE|DEBUG|INFO|WARN|WARNING|ERROR|FATAL|PASS|PASSED|FAIL|FAILED)\b
      | npm\ (?:ERR|WARN|error|warn) | at\ [\w$.<>/]+\ ?\( | at\ \S+:\d | File\ ".*",\ line\ \d
      | \d+\ \S+\(\d+\): | \S+\.\w+(?::\d+:|::\w) | (?:time|ts|level|timestamp)"?[=:]
      | \d+\.\d+\.\d+\.\d+\ -
    )""",
    re.VERBOSE,
)
_ERROR = re.compile(r"(?i)\b(?:erro|fatal|panic|fail|falh|caused by)|(?:error|exception)\b")


def shorten_logs(markdown: str) -> str:
    """Keep each long log's start, end and first errors, and say how much went."""
    if markdown.count("\n") <= _LONG_LOG and len(markdown) <= _LONG_LINE:
        return markdown
    return "".join(map(_shorten_block, split_blocks(markdown)))


def _shorten_block(block: SourceBlock) -> str:
    lines = block.text.splitlines(keepends=True)
    if block.kind in ("fence", "code_block"):
        is_log = _is_log(lines, block.info.strip().lower())
        return _without_middle(lines) if is_log else block.text
    runs = groupby(zip(lines, _log_flags(lines), strict=True), key=lambda pair: pair[1])
    return "".join(
        (_without_middle if is_log else "".join)([line for line, _ in run]) for is_log, run in runs
    )


def _is_log(lines: list[str], language: str) -> bool:
    if language == "suggestion":
        return False
    if language in _OUTPUT_LANGUAGES or (language in _NO_LANGUAGE and len(lines) > _LONG_PASTE):
        return True
    return 3 * sum(bool(_LOG_LINE.match(line)) for line in lines) >= len(lines)


def _log_flags(lines: list[str]) -> list[bool]:
    """Outside a code block: log lines, and the indented lines that continue them."""
    flags: list[bool] = []
    for line in lines:
        continues = bool(flags) and flags[-1] and line.startswith(("  ", "\t"))
        flags.append(continues or bool(_LOG_LINE.match(line)))
    return flags


def _without_middle(lines: list[str]) -> str:
    if len(lines) > _LONG_LOG:
        middle = lines[_HEAD:-_TAIL]
        errors = list(dict.fromkeys(filter(_ERROR.search, middle)))[:_ERRORS]
        kept = "; its first errors follow" if errors else ""
        note = f"[… {len(middle) - len(errors):,} lines of this log left out{kept} …]\n"
        if errors:
            errors.append("[…]\n")
        lines = [*lines[:_HEAD], note, *errors, *lines[-_TAIL:]]
    return "".join(map(_short_line, lines))


def _short_line(line: str) -> str:
    if len(line) <= _LONG_LINE:
        return line
    edge = _LONG_LINE // 3
    return f"{line[:edge]}[… {len(line) - 2 * edge:,} characters left out …]{line[-edge:]}"
