"""Characters that a model reads and a person cannot see."""

import re
import unicodedata

from msgspec import Struct

_INVISIBLE = (
    "[\x00-\x08\x0b\x0e-\x1f\x7f-\x9f\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f"
    "\u200b-\u200f\u202a-\u202e\u2060-\u206f\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff9-\ufffb"
    "\U0001d173-\U0001d17a\U000e0000-\U000e0fff]+"
)
_JOINER, _NON_JOINER, _WORD_BREAK, _BOM = "\u200d", "\u200c", "\u200b", "\ufeff"
_EMOJI_STYLE, _TEXT_STYLE, _BLACK_FLAG = "\ufe0f", "\ufe0e", "\U0001f3f4"
_DIRECTION_MARKS = ("\u200e", "\u200f", "\u061c")
_FLAG_TAGS = tuple(
    "".join(chr(0xE0000 + ord(letter)) for letter in f"{region}\x7f")
    for region in ("gbeng", "gbsct", "gbwls")
)


class Hidden(Struct, frozen=True):
    """A run of invisible characters. `name` is that of the first: `U+200B ZERO WIDTH SPACE`."""

    start: int
    end: int
    name: str


def find_hidden(text: str) -> list[Hidden]:
    """Invisible and direction-changing characters, but not those that emoji and scripts need."""
    return [
        Hidden(*run.span(), _name(run[0][0]))
        for run in re.finditer(_INVISIBLE, text)
        if not _is_needed(text, *run.span())
    ]


def strip_hidden(text: str) -> str:
    """The text without what `find_hidden` reports; a terminal's colour code goes whole."""
    text = re.sub(r"\x1b\[[0-9;?]*+[A-Za-z]", "", text)
    return re.sub(_INVISIBLE, lambda run: run[0] if _is_needed(text, *run.span()) else "", text)


def _name(character: str) -> str:
    return f"U+{ord(character):04X} {unicodedata.name(character, 'control character')}"


def _is_needed(text: str, start: int, end: int) -> bool:
    run, before, after = text[start:end], text[start - 1 : start], text[end : end + 1]
    if run == _BOM:
        return start == 0
    if run in (_EMOJI_STYLE, _TEXT_STYLE):
        # A style selector also outlives its emoji in the anchors that GitHub makes from headings.
        return not (before.isascii() and before.isalpha())
    if run in (_JOINER, _EMOJI_STYLE + _JOINER) and _is_emoji(before) and _is_emoji(after):
        return True
    if run in _FLAG_TAGS:
        return before == _BLACK_FLAG
    if run in (_JOINER, _NON_JOINER):
        return "\u0600" <= before <= "\u0dff"  # Arabic and the scripts of India
    if run == _WORD_BREAK:
        return "\u0e00" <= before <= "\u109f" or "\u1780" <= before <= "\u17ff"  # Thai to Khmer
    if run in _DIRECTION_MARKS:
        nearby = text[max(start - 20, 0) : start] + text[end : end + 20]
        return any(c.isalpha() and unicodedata.bidirectional(c) in ("R", "AL") for c in nearby)
    is_variant = len(run) == 1 and "VARIATION SELECTOR" in unicodedata.name(run, "")
    return is_variant and "\u1800" <= before < "\U00040000" and before.isalpha()


def _is_emoji(character: str) -> bool:
    return "\u2190" <= character <= "\u2bff" or "\U0001f000" <= character <= "\U0001faff"
