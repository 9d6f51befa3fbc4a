"""Makes a model's or a stranger's words safe to post: they stay text and set nothing off."""

import re
from textwrap import shorten

from icm.text.invisible import strip_hidden
from icm.text.secrets import mask_secrets

# Replaced even inside code spans, because bots read a comment's source and not its rendering.
_LOOK_ALIKES = [
    (re.compile(r"@(?=\w)"), "＠"),
    (re.compile(r"<(?=!--)"), "‹"),
    (re.compile(r"(?<=--)>"), "›"),
    (re.compile(r"\[(shift[\w-]*)\]", re.IGNORECASE), r"(\1)"),
    (re.compile(r"\\*`[\\`]*"), "`"),
]
_MARKUP = re.compile(
    r"""(?P<code>`[^`]+`)
      | (?P<link>(?:https?://|www\.)[^\s`]*[^\s`.,;)]|(?:\b[\w.-]+/[\w.-]+)?\#\d+|\bGH-\d+)
      | <(?=\S) | &(?=\#|\w+;) | (?<=\])[(\[:] | `""",
    re.VERBOSE | re.IGNORECASE,
)
_HARMLESS = {"<": "‹", "&": "＆", "(": " (", "[": " [", ":": " :", "`": "'"}
_BLOCK_MARKS = "#>/\\*+-=~_| "


def inert(text: str, limit: int = 600) -> str:
    """A text as one line with no live mention, reference, link, HTML, command, marker or secret."""
    words = mask_secrets(strip_hidden(text)).split()
    line = shorten(" ".join(word[: limit // 2] for word in words[:limit]), limit, placeholder=" …")
    for pattern, look_alike in _LOOK_ALIKES:
        line = pattern.sub(look_alike, line)
    line = _MARKUP.sub(_defused, line.lstrip(_BLOCK_MARKS))
    return line.replace("\\`", "`").replace("``", "` `")


def _defused(markup: re.Match[str]) -> str:
    if markup["link"]:
        return f"`{markup['link']}`"
    return markup["code"] or _HARMLESS[markup[0]]
