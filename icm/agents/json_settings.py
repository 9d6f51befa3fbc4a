"""Reading and adding to agents' JSON settings, which may hold comments and trailing commas."""

import json
import re
from typing import Any

# The closing quote is optional, or each quote in an unclosed string would start a new search.
STRING = r'"(?>(?:[^"\\\n]|\\.)*)"?'

_COMMENT = re.compile(rf"({STRING})|//[^\n]*|/\*(?s:.*?)(?:\*/|\Z)")
_TRAILING_COMMA = re.compile(rf"({STRING})|,(?=\s*[\]}}])")
_MEMBER = re.compile(rf"[\s,]*({STRING})\s*:\s*")
_DECODER = json.JSONDecoder()


def without_comments(text: str) -> str:
    """The text with spaces for its comments, so that all else keeps its offset."""
    return _COMMENT.sub(lambda found: found[1] or re.sub(r"[^\r\n]", " ", found[0]), text)


def parse_settings(text: str) -> Any:
    """The parsed settings. Raises ValueError if the text is not JSON."""
    try:
        return json.loads(_strict(text))
    except RecursionError:
        raise ValueError("it is nested too deeply") from None


def strings_at(text: str, *keys: str) -> list[str]:
    """The string or strings under those keys; none if the settings are missing or broken."""
    try:
        value = parse_settings(text)
        for key in keys:
            value = value[key]
    except (ValueError, KeyError, TypeError):
        return []
    values = value if isinstance(value, list) else [value]
    return [item for item in values if item and isinstance(item, str)]


def with_item(text: str, keys: tuple[str, ...], item: object) -> str:
    """The settings with an item added to the list under those keys, and nothing else restyled.

    A lone string there becomes a list. Raises ValueError if something else is in the way.
    """
    text = text if text.strip() else "{}\n"
    value, plain = parse_settings(text), _strict(text)
    start = len(plain) - len(plain.lstrip())
    for depth, key in enumerate(keys):
        if not isinstance(value, dict):
            raise ValueError(f"`{'.'.join(keys[:depth]) or 'the file'}` is not an object")
        if key not in value:
            missing: object = [item]
            for inner in reversed(keys[depth + 1 :]):
                missing = {inner: missing}
            return _appended(text, start, f"{json.dumps(key)}: ", missing)
        value, start = value[key], _start_of_value(plain, start, key)
    if isinstance(value, str):
        end = _DECODER.raw_decode(plain, start)[1]
        return f"{text[:start]}[{text[start:end]}, {json.dumps(item)}]{text[end:]}"
    if not isinstance(value, list):
        raise ValueError(f"`{'.'.join(keys)}` is not a list")
    return _appended(text, start, "", item)


def with_value(text: str, keys: tuple[str | int, ...], value: object) -> str:
    """The settings with the value under those keys and list positions replaced."""
    plain = _strict(text)
    start = len(plain) - len(plain.lstrip())
    for key in keys:
        if isinstance(key, str):
            start = _start_of_value(plain, start, key)
        else:
            start = _start_of_item(plain, start, key)
    return text[:start] + json.dumps(value) + text[_DECODER.raw_decode(plain, start)[1] :]


def _strict(text: str) -> str:
    return _TRAILING_COMMA.sub(lambda found: found[1] or " ", without_comments(text))


def _start_of_value(plain: str, start: int, key: str) -> int:
    """The offset of a key's value in the object at `start`. Of equal keys, the last counts."""
    at, found = start + 1, start
    while member := _MEMBER.match(plain, at):
        if json.loads(member[1]) == key:
            found = member.end()
        at = _DECODER.raw_decode(plain, member.end())[1]
    return found


def _start_of_item(plain: str, start: int, position: int) -> int:
    """The offset of an item in the list at `start`."""
    end = start + 1
    for _ in range(position + 1):
        start = len(plain) - len(plain[end:].lstrip(", \t\r\n"))
        end = _DECODER.raw_decode(plain, start)[1]
    return start


def _appended(text: str, start: int, label: str, value: object) -> str:
    """The text with one more entry in the object or list at `start`, laid out like the others."""
    plain = _strict(text)
    entries, end = _DECODER.raw_decode(plain, start)
    close = end - 1
    after_entries, after_comments = len(plain[:close].rstrip()), len(text[:close].rstrip())
    has_comma = "," in without_comments(text)[after_entries:close]
    comma = "," if entries and not has_comma else ""
    if entries and "\n" not in text[start:close]:
        added, closing = f" {label}{json.dumps(value)}", text[after_comments:close]
    else:
        outer = _indent_at(text, start)
        indented = re.search(r'\n([ \t]+)"', text)
        step = indented[1] if indented else "  "
        inner = _indent_at(text, after_entries - 1) if entries else outer
        inner = inner if len(inner) > len(outer) else outer + step
        added = f"\n{label}{json.dumps(value, indent=step)}".replace("\n", f"\n{inner}")
        closing = text[after_comments:close] if "\n" in text[start:close] else f"\n{outer}"
    comments = text[after_entries:after_comments]
    return text[:after_entries] + comma + comments + added + closing + text[close:]


def _indent_at(text: str, position: int) -> str:
    line = text[text.rfind("\n", 0, position) + 1 :]
    return line[: len(line) - len(line.lstrip(" \t"))]
