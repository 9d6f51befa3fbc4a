"""Markdown's code spans: which run of backticks closes which, and how to write one."""

import re
from bisect import bisect_left
from collections import defaultdict

CODE_SPAN = r"(?:``[^\n]{1,500}?``|`[^`\n]{1,500}`)"
"""A code span on one line, with its backticks. `Backticks` is exact, for parsers."""


class Backticks:
    """The runs of backticks in a text, indexed so that unclosed ones cost no search."""

    def __init__(self, text: str) -> None:
        self._starts: dict[int, list[int]] = defaultdict(list)
        for run in re.finditer("`+", text):
            self._starts[len(run[0])].append(run.start())

    def closer(self, start: int, end: int) -> int | None:
        """Where the run starts that closes the one at `start:end`."""
        starts = self._starts[end - start]
        at = bisect_left(starts, end)
        return starts[at] if at < len(starts) else None


def code_span(text: str) -> str:
    """A code span that reads back as exactly `text`, which holds no line break."""
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    is_padded = "`" in text or (text[:1] == " " == text[-1:] and text.strip())
    return f"{fence} {text} {fence}" if is_padded else f"{fence}{text or ' '}{fence}"


def span_text(content: str) -> str:
    """The text of a code span, given the content between its backticks."""
    content = re.sub(r"\n[ \t]*", " ", content)
    return content[1:-1] if content[:1] == " " == content[-1:] and content.strip() else content
