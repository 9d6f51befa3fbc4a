"""An agent's last message, split into its account and its answers to the review threads."""

import re

from msgspec import Struct

from icm.trackers.blocks import split_blocks

_ANSWER = re.compile(r"[-*#\s`]{0,6}T(\d{1,4})\b[*`]*(?: \(.{1,200}?\))?[*` ]*(?:[:.–—-][* ]*|$)")


class Message(Struct, frozen=True):
    """`answers` are by the number that the bundle gave each thread."""

    account: str
    answers: dict[int, str]


def split_message(text: str, threads: int) -> Message:
    """An answer runs from its `T1:` to the next one. A code block begins none."""
    parts: dict[int, list[str]] = {0: []}
    current = 0
    for block in split_blocks("\n".join(text.splitlines())):
        for line in block.text.splitlines():
            start = None if block.kind == "fence" else _ANSWER.match(line)
            if start and 0 < int(start[1]) <= threads:
                current, line = int(start[1]), line[start.end() :]
            parts.setdefault(current, []).append(line)
    said = {number: "\n".join(lines).strip() for number, lines in parts.items()}
    return Message(said.pop(0), {number: answer for number, answer in said.items() if answer})
