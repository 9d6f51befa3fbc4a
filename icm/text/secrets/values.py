"""What a value looks like: a placeholder, a piece of code, a password or a generated token."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from icm.text.language import fold
from icm.text.words.secrets import NOT_A_VALUE, PLACEHOLDER, STAND_IN_PASSWORD

COUNTING = r"(?i)abcdef|123456|abc123|a1b2c3"
# How the fixed keys of Azure's local emulators begin.
_PUBLISHED = ("Eby8vdM02xNOcqFl", "C2y6yDjf5/R+ob0N")
_BLANKED = r"xxxx|\*\*\*|\.\.\.|…|•|(.)\1{7}"
_VARIABLE = (
    r"\$[{(]|\$(?:[A-Z_][A-Z0-9_]*|[a-z_][A-Za-z_]*|\d)(?![^\W_])|%(?:\w+%|[s(v])|[#@!]?\{|[<\[(]"
    r"|[:@][a-z_]+$|!\w+$|\w+://|~?\.{0,2}/[\w.-]+/[.a-z]|arn:|--?[a-z-]+$"
    r"|.{0,99}(?:\$\(|\$\{|\]\()|[a-z]+\|[a-z]{3}|:[a-z]+ "
)
_EXPRESSION = (
    r"[A-Za-z_][\w.:>-]*(?:[(<\[](?:$|[\"'$a-zA-Z_]|\d+[),\]]|[)\]]))"
    r"|[A-Za-z_]\w*(?:(?:\??\.|::|->)[A-Za-z_]\w*)+!?$|[A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+$"
)
_TECHNICAL = (
    r"(?:(?:argon|pbkdf|sha|md|aes|rsa|base|ed|[hrep]s|oauth|utf|uuidv?|x|u?int|[uiv]|rfc|s|auth)"
    r"-?\d{1,5}(?:id|i|d|mb4)?|[bs]crypt|\d+(?:[-.]\d+)?\+?-?[a-z]{1,10})(?:[-_/+]\w+)*"
)


class Secret(NamedTuple):
    """`text[start:end]` is a credential. The value is left out so that it cannot be printed."""

    start: int
    end: int
    kind: str
    is_certain: bool = False


def offsets(text: str, word: str) -> Iterator[int]:
    """Each offset of a word. This is far quicker than trying a pattern at every character."""
    at = text.find(word)
    while at >= 0:
        yield at
        at = text.find(word, at + len(word))


def is_placeholder(value: str) -> bool:
    return bool(re.search(_BLANKED, value) or re.search(PLACEHOLDER.regex, fold(value)))


def is_token(value: str) -> bool:
    """Whether a value in a token's shape could be a real one."""
    if is_placeholder(value) or re.search(COUNTING, value):
        return False
    return len(set(value)) >= 5 and not any(known in value for known in _PUBLISHED)


def is_random(value: str) -> bool:
    """Generated values switch between letters and digits far more often than names do."""
    return _switches(value) >= max(4, min(len(value) // 12, 10)) and is_token(value)


def encodes_words(value: str) -> bool:
    """Whether a value is base64 for mere words, as a made-up test key often is."""
    from binascii import a2b_base64

    start = re.match(r"(?:[A-Za-z0-9+/]{4})*", value)
    words = rb"(?:(?:[A-Za-z]+|\d+)[ _-]){2,}\w*"
    return bool(start and re.fullmatch(words, a2b_base64(start[0])))


def looks_generated(value: str) -> bool:
    """Looser than `is_random`: anything but words and numbers, as in `text-gray-500`."""
    humps = len(re.findall(r"[a-z][A-Z]", value))
    is_mixed = _switches(value) >= 3 or (humps >= 4 and humps * 5 > len(value))
    return len(value) >= 8 and is_mixed and is_literal(value)


def is_literal(value: str) -> bool:
    """Whether the text is a value, and not a variable, a type, a placeholder or an algorithm."""
    word = fold(value)
    if len(value) < 4 or re.match(_VARIABLE, value) or word in NOT_A_VALUE.set:
        return False
    if _switches(value) >= 4:
        return not re.search(_BLANKED, value)  # it may spell "my" or "seu" by chance
    return not is_placeholder(value) and not (len(word) < 24 and re.fullmatch(_TECHNICAL, word))


def is_password(value: str) -> bool:
    """`my_password` is a stand-in; `Password2024` is somebody's."""
    is_stand_in = re.search(STAND_IN_PASSWORD.regex, fold(value))
    return is_literal(value) and (any(map(str.isdigit, value)) or not is_stand_in)


def is_unlike_a_word(value: str) -> bool:
    """What tells a password in prose or in code: letters with digits or symbols among them."""
    is_mixed = re.search(r"[^\W\d_][\d@#$%&*!+]+[^\W\d_]|[^\W\d_][@#$%&*!_.]?\d|\d[^\W\d_]", value)
    return len(value) >= 6 and bool(is_mixed) and not is_expression(value)


def is_expression(value: str) -> bool:
    return bool(re.match(_EXPRESSION, value)) and _switches(value) < 5


def _switches(value: str) -> int:
    return len(re.findall(r"[A-Za-z](?=\d)|\d(?=[A-Za-z])", value))
