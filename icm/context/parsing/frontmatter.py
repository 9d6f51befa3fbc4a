"""The YAML block at the top of rule files, skills and facts."""

import re
from unicodedata import normalize

from icm.context.document import Frontmatter

_MOST_LINES = 1000
_MOST_BRACKETS = 500
_KEY = re.compile(r"([A-Za-z_][\w-]*)[ \t]*:(.*)")
# Values that YAML reads as they are typed: most frontmatter never needs the library loaded.
_PLAIN_LINE = re.compile(r"[A-Za-z_][\w-]*:(?: [^\W_](?:[^:#\t]|:(?=\S))*)?")


def parse_frontmatter(lines: list[str]) -> Frontmatter | None:
    if lines[0].rstrip() != "---":
        return None
    ends = (n for n, line in enumerate(lines[:_MOST_LINES]) if n and line.rstrip() == "---")
    end = next(ends, 0)
    if not end:
        unclosed = len(lines) > 1 and _KEY.fullmatch(lines[1])
        return Frontmatter(error="it has no closing `---`") if unclosed else None
    inside = [normalize("NFC", line) for line in lines[1:end]]
    keys = {m[1]: n for n, line in enumerate(inside, 2) if (m := _KEY.fullmatch(line))}
    if not keys and "".join(inside).strip():
        return None  # two horizontal rules with text between them
    if all(_PLAIN_LINE.fullmatch(line) for line in inside):
        return Frontmatter(_line_by_line(inside), keys, end + 1)
    try:
        return Frontmatter(_as_yaml("\n".join(inside)), keys, end + 1)
    except ValueError as error:
        fault = str(error)
    try:
        return Frontmatter(_as_yaml("\n".join(map(_quoted, inside))), keys, end + 1, fault, True)
    except ValueError:
        return Frontmatter(_line_by_line(inside), keys, end + 1, fault)


def _quoted(line: str) -> str:
    """A top-level value, in quotes if YAML could misread it."""
    found = _KEY.fullmatch(line)
    value = found[2].strip() if found else ""
    if found and _unquoted(value) == value and re.search(r"^[*&!%@`{]|: ", value):
        escaped = value.replace("'", "''")
        return f"{found[1]}: '{escaped}'"
    return line


def _as_yaml(text: str) -> dict[str, str | list[str]]:
    import yaml

    if text.count("[") + text.count("{") + text.count("- -") > _MOST_BRACKETS:
        raise ValueError("it is nested too deeply")
    try:
        # The base loader builds only strings, lists and tables.
        table = yaml.load(text, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        raise ValueError(getattr(error, "problem", None) or "it cannot be read") from None
    if not isinstance(table, dict):
        raise ValueError("it is not a list of `key: value` lines")
    for name, nested in list(table.items()):
        if isinstance(nested, dict):
            table |= {f"{name}.{key}": value for key, value in nested.items()}
    return {key: _flat(value) for key, value in table.items()}


def _flat(value: object) -> str | list[str]:
    if isinstance(value, list):
        return [item for item in value if isinstance(item, str)]
    return value.strip() if isinstance(value, str) else ""


def _line_by_line(lines: list[str]) -> dict[str, str | list[str]]:
    fields: dict[str, str | list[str]] = {}
    key = ""
    for line in lines:
        if found := _KEY.fullmatch(line):
            key = found[1]
            fields[key] = _unquoted(found[2])
        elif key and line.lstrip().startswith("- "):
            earlier = fields[key]
            fields[key] = [
                *(earlier if isinstance(earlier, list) else []),
                _unquoted(line.lstrip()[2:]),
            ]
    return fields


def _unquoted(value: str) -> str:
    value = value.strip()
    quoted = len(value) > 1 and value[0] in "'\"" and value.find(value[0], 1) == len(value) - 1
    return value[1:-1] if quoted else value
