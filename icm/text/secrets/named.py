"""Credentials known by the name that they are given: `DB_PASS=…`, `"token": "…"`, `--password …`.

The less the form looks like configuration, the more the value must look like a secret.
"""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import cache

from icm.text.secrets import values
from icm.text.secrets.values import Secret, looks_generated, offsets
from icm.text.words.secrets import (
    ABOUT_A_SECRET,
    IS,
    MAYBE_TOKEN_NAME,
    NOT_SECRET,
    PASSWORD_NAME,
    SECRET_KEYWORDS,
    TOKEN_NAME,
)

_LONGEST_NAME = 60
_SHORTEST_CERTAIN = 28
_JUDGED_LENGTH = 200  # of a value with no quotes; the rest is read only if it is a secret
_STOP = r"[;&,](?:\s|$|[\w .-]{1,30}[=:])|\\{1,4}[nr\"]|</|%26"
_BARE = rf"(?>(?:(?!{_STOP})[^\s\"'`])+)"
_QUOTE = r"(?:\\{0,7}[\"']|&quot;|[“”‘’])"
_BLANK = r"[ \t\xa0]"
# Publishable keys and addresses on a blockchain are made to be shown.
_PUBLIC = ("pk_", "phc_", "0x")


class _Holds(Enum):
    PASSWORD = auto()  # a person chose it, so it may be any text
    TOKEN = auto()
    MAYBE = auto()  # `key`, `sig` or `session`, which often name other things


def named_secrets(text: str, lowered: str) -> Iterator[Secret]:
    starts = {at for word in SECRET_KEYWORDS.set for at in offsets(lowered, word)}
    end = 0
    for start in sorted(starts):
        found = _assignment().match(text, start) if start >= end else None
        if not found:
            continue
        before = text[max(start - _LONGEST_NAME, 0) : start].rpartition("\\n")[2]
        head = re.split(r"[^\w.-]", before)[-1]
        name, before = head + found["name"], before.removesuffix(head)
        group = found.lastgroup or ""
        value = found[group]
        if group == "bare" and not value.endswith("..."):
            value = value.rstrip(".,:;)]}>*") or value
        holds = _holds(name)
        if holds is _Holds.MAYBE and before.endswith(" "):  # "API key"
            holds = _holds(f"{before.split()[-1] if before.strip() else ''} {name}") or holds
        if holds and _is_secret(value, holds, name, before, found):
            end = found.start(group) + len(value)
            if len(found[group]) == _JUDGED_LENGTH:
                rest = re.compile(_BARE).match(text, end)
                end = rest.end() if rest else end
            yield Secret(found.start(group), end, "credential", _is_certain(value, holds, found))


def _holds(name: str) -> _Holds | None:
    words = [word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", name)]
    if not words or words[-1] in ABOUT_A_SECRET.set:
        return None
    if not NOT_SECRET.set.isdisjoint(words):
        return None
    joined = " ".join(words)
    for holds, names in (
        (_Holds.PASSWORD, PASSWORD_NAME),
        (_Holds.TOKEN, TOKEN_NAME),
        (_Holds.MAYBE, MAYBE_TOKEN_NAME),
    ):
        if re.search(rf"\b{names.regex}\b", joined):
            return holds
    return None


def _is_secret(value: str, holds: _Holds, name: str, before: str, found: re.Match[str]) -> bool:
    is_quoted = found.lastgroup != "bare"
    is_variable = name.isupper() and len(name) > len("PASS")
    is_in_env_file = is_variable and found["sign"] == "=" and value.istitle()
    if not (is_quoted or is_in_env_file) and values.is_expression(value):
        return False
    is_parameter = found["sign"] == "=" and (before[-1:] in ("?", "&", ";") or name[0] == "-")
    if holds is _Holds.MAYBE:
        return _is_generated_key(value, name, is_quoted, is_variable or is_parameter)
    if found["loose"] is not None:
        return _is_loose_secret(value, holds, name, found["loose"])
    if holds is _Holds.TOKEN:
        return _is_typed_token(value)
    is_property = found["sign"] == "=" and "." in name and not before.rpartition("\n")[2]
    is_setting = is_quoted or is_parameter or is_property or (is_variable and _ends_setting(found))
    return _is_typed_password(value, name, before, found, is_setting)


def _is_typed_password(
    value: str, name: str, before: str, found: re.Match[str], is_setting: bool
) -> bool:
    is_sentence = value.count(" ") > 1 and value[0].isupper()
    if is_sentence or not values.is_password(value):
        return False
    if is_setting:
        return True
    is_another_sense = name.lower() == "pass" and re.fullmatch(r"[^:=]*\w ", before)  # "first pass"
    if is_another_sense:
        return looks_generated(value)
    return values.is_unlike_a_word(value) or _is_whole_line(value, before, found)


def _is_generated_key(value: str, name: str, is_quoted: bool, is_setting: bool) -> bool:
    """Under a name that often means something else, only a long generated value is a secret."""
    is_session = is_quoted and "sess" in name.lower() and not name.lower().endswith("id")
    return (is_setting or is_session) and len(value) >= 16 and looks_generated(value)


def _is_loose_secret(value: str, holds: _Holds, name: str, gap: str) -> bool:
    """Judge a value that has no `=` or `:` before it, as in prose, a call or a command."""
    if " " in value or re.match(r"[\w-]+=\w", value):
        return False
    is_in_a_list = "," in gap and not name.isupper()
    if holds is _Holds.TOKEN or is_in_a_list or name.lower() == "pass":
        return len(value) >= 16 and looks_generated(value) and "/" not in value[:12]
    return values.is_password(value) and (values.is_unlike_a_word(value) or looks_generated(value))


def _is_typed_token(value: str) -> bool:
    parts = re.findall(r"[^\W_]+", value)
    is_worded = all(part.isalpha() or part.isdigit() or len(part) < 4 for part in parts)
    is_odd = not is_worded and values.is_unlike_a_word(value) and values.is_literal(value)
    return " " not in value and (is_odd or looks_generated(value))


def _ends_setting(found: re.Match[str]) -> bool:
    """`DB_PASS=word` is a setting wherever it stands; `DB_PASS: the word that` is a sentence."""
    return found["sign"] == "=" or found.string[found.end() : found.end() + 1] in "\r\n"


def _is_whole_line(value: str, before: str, found: re.Match[str]) -> bool:
    """Whether the setting fills its line, as in YAML or INI, where a password needs no quotes."""
    is_alone = not before.rpartition("\n")[2].strip() and _ends_setting(found)
    is_plain = re.fullmatch(r"[a-z]{8,}|\d{6,}", value) and value == found["bare"]
    return is_alone and bool(is_plain)


def _is_certain(value: str, holds: _Holds, found: re.Match[str]) -> bool:
    if holds is _Holds.MAYBE or found["loose"] is not None or value.startswith(_PUBLIC):
        return False
    value = value.removeprefix("base64:")
    is_one_piece = re.fullmatch(rf"(?a)[\w+/=-]{{{_SHORTEST_CERTAIN},}}", value)
    return bool(is_one_piece) and values.is_random(value) and not values.encodes_words(value)


@cache
def _assignment() -> re.Pattern[str]:
    """Matches from a keyword inside a name to the end of its value, which is the last group."""
    closing = rf"{_QUOTE}?[\]`*]{{0,3}}"
    gap = rf"{_BLANK}{{0,40}}"
    opening = rf"(?:\[(?={_QUOTE})|[|>]-?\r?\n{_BLANK}{{1,40}})?"  # a list, or a block of YAML
    sign = rf"{closing}(?P<sign>{gap}(?:=>|:=|[:=](?![:=])|%3[DA])[*]{{0,2}}{gap}){opening}"
    pair = rf"{_QUOTE}?,?\s{{0,40}}{_QUOTE}?(?i:value){_QUOTE}? ?[:=] ?"
    login = rf" ?=? ?\({_QUOTE}[\w.@-]{{1,60}}{_QUOTE}, ?(?={_QUOTE})"  # `auth=("ana", "…")`
    loose = rf"(?P<loose>{closing}(?: {IS.regex}:?|,| \|)?{_BLANK}{gap}|\((?={_QUOTE}))"
    tag_end = r"(?:[\"']?(?: [^<>\n]{1,200})?>|&gt;|</\w{1,9}>\s{0,40}<value>)(?:<!\[CDATA\[)?"
    element = rf"{tag_end}(?P<element>[^<>\n]{{1,1000}}?)(?:\]\]>)?(?:<|&lt;)/"
    inside = r"(?!\s)(?:[^\n\\“”‘’]|\\[^nr\n]){1,500}?"
    quoted = rf"[bu]?(?P<quote>{_QUOTE})(?P<quoted>{inside})(?:(?P=quote)|[”’])"
    bare = (
        rf"(?:{_QUOTE}|[`*]{{1,2}})?+(?P<bare>(?>(?:(?!{_STOP})[^\s\"'`]){{1,{_JUDGED_LENGTH}}}))"
    )
    name = rf"(?P<name>[\w.-]{{1,{_LONGEST_NAME}}}+)"
    return re.compile(rf"{name}(?:{element}|(?:{login}|{sign}|{pair}|{loose})(?:{quoted}|{bare}))")
