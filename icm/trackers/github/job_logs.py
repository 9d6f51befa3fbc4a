"""What an agent is shown of a failed check's output: its first failure, and how that ended."""

import re
from collections.abc import Iterable

from icm.trackers.human import plain_text

_LAST_LINES = 60
_LONGEST_LINE = 400
# Around each of the first failures that the last lines do not hold.
_MOST_EARLIER, _LINES_BEFORE, _LINES_FROM = 3, 3, 17
_LINES_OF_LATER_STEP = 15
# Enough to hold a whole private key, which is masked only if its first line is seen.
_MASKED_LINES = 240
_BYTES_AROUND_ERROR = 4_000_000

_RUNNERS_ERROR = "##[error]"
_STEP_START = "##[group]Run "
_STEP_END = f"{_RUNNERS_ERROR}Process completed"
_LATER_STEP = "[… a later step fails too …]"
_TIMESTAMP = re.compile(r"^\ufeff?\d{4}-\d\d-\d\dT[\d:.]+Z ?")
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_FAILURE = re.compile(
    r"""^\W*(?:FAIL(?:ED|URES?)?|ERRORS?|Traceback|panic|not\ ok|assert|Failures?:)(?!\w)
      | ^\W*error(?:\[\w+\])?: | ^E\ {3} | ^\s*[●✕✗×]\s | (?:Error|Exception): | :\ error\b
      | panicked\ at""",
    re.VERBOSE,
)


def around_first_error(chunks: Iterable[bytes]) -> str:
    """A few megabytes of a log of any size: those around its first error, or else its last."""
    kept, error = b"", -1
    for chunk in chunks:
        kept = (kept[-_BYTES_AROUND_ERROR:] if error < 0 else kept) + chunk
        error = kept.find(_RUNNERS_ERROR.encode())
        if 0 <= error < len(kept) - _BYTES_AROUND_ERROR:
            break
    return kept.decode(errors="replace")


def excerpt(log: str) -> str:
    """The first step that failed, masked and cut to its first failures and its last lines.

    The end of the last step that failed follows, since the first may be allowed to fail.
    """
    lines = [_TIMESTAMP.sub("", line) for line in _COLOUR.sub("", log).rstrip().splitlines()]
    errors = [index for index, line in enumerate(lines) if _RUNNERS_ERROR in line]
    start, end = _failed_step(lines, errors) if errors else (0, len(lines))
    tail = max(start, end - _LAST_LINES)
    parts: list[str] = []
    shown_until = start
    for index in range(start, tail):
        if index >= shown_until and len(parts) < _MOST_EARLIER and _is_failure(lines[index]):
            first = max(shown_until, index - _LINES_BEFORE)
            shown_until = min(tail, index + _LINES_FROM)
            parts.append(_masked(lines, first, shown_until))
    text = "\n[…]\n".join([*parts, _masked(lines, tail, end)])
    if errors and errors[-1] >= end:
        last = errors[-1] + 1
        text += f"\n{_LATER_STEP}\n{_masked(lines, max(end, last - _LINES_OF_LATER_STEP), last)}"
    return text.strip("\n")


def telling_line(shown: str) -> str:
    """The line of an excerpt that best says what failed, or "" if it has none."""
    lines = [line for line in shown.partition(_LATER_STEP)[0].splitlines() if line.strip()]
    # The runner's own last line gives only the exit status.
    programs = [line for line in lines if not line.startswith("##[")] or lines
    failures = [line for line in programs if _is_failure(line)]
    return (failures or programs or [""])[-1]


def _failed_step(lines: list[str], errors: list[int]) -> tuple[int, int]:
    """The lines from the start of the first error's step to that step's last error."""
    starts = [index for index, line in enumerate(lines) if line.startswith(_STEP_START)]
    start = max((index for index in starts if index <= errors[0]), default=0)
    following = min((index for index in starts if index > errors[0]), default=len(lines))
    own = [index for index in errors if index < following]
    return start, next((index for index in own if _STEP_END in lines[index]), own[-1]) + 1


def _is_failure(line: str) -> bool:
    return _RUNNERS_ERROR in line or bool(_FAILURE.search(line[:_LONGEST_LINE]))


def _masked(lines: list[str], start: int, end: int) -> str:
    masked = plain_text("\n".join(lines[max(0, start - _MASKED_LINES) : end])).split("\n")
    return "\n".join(line[:_LONGEST_LINE] for line in masked[start - end :])
