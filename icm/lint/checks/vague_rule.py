"""Rules that name no action."""

import re
from collections.abc import Iterator

from icm.context.model import Context, ContextFile
from icm.lint.caching.reuse import per_file
from icm.lint.check import check
from icm.lint.finding import Finding
from icm.lint.passages import about_tokens
from icm.text.language import fold
from icm.text.words.hints import PLATITUDE, SPECIFIC

_MOST_WORDS = 12
_MOST_CHARACTERS = 160

# Code, a link, a number or a second clause gives the agent something to act on.
_DETAIL = r"[`\[(;\d]|\w[_/.]\w|\w\w\w[.!] \w| [-–—]+ "


@check("vague-rule", "hint")
def vague_rule(context: Context) -> list[Finding]:
    """A rule that an agent cannot act on, such as "be careful with reports".

    The agent already means to be careful and to write clean code. Say which file, command or
    value is involved and what breaks, or delete the line.
    """
    return per_file(context, context.of_kind("layer"), _in_file)


def _in_file(file: ContextFile) -> Iterator[Finding]:
    for found in file.rules:
        if len(found.text) <= _MOST_CHARACTERS and _is_vague(found.text):
            yield Finding(
                path=file.path,
                message="this rule does not say what to do differently",
                help="name the file, command or value and what breaks, "
                f"or delete it to save {about_tokens(file, [found])}",
                subject=found.text,
            ).on(found)


def _is_vague(text: str) -> bool:
    folded = fold(text).replace("*", "")
    advice = re.sub(r"^[^:]{1,30}:\W*", "", folded)
    if len(advice.split()) > _MOST_WORDS or ":" in advice or re.search(_DETAIL, folded):
        return False
    return bool(PLATITUDE.pattern.search(advice)) and not SPECIFIC.pattern.search(folded)
