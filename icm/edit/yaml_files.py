"""Adding to a YAML file by inserting lines, since writing it out again would restyle it."""

import json
from collections.abc import Sequence
from typing import Any

import yaml

from icm.edit.draft import Draft
from icm.errors import IcmError

Addition = dict[str, Any] | list[Any]

# YAML counts lines at these too, so its places would not be the draft's.
_OTHER_LINE_BREAKS = "\x85\u2028\u2029"


def load_yaml(name: str, draft: Draft) -> Any:
    try:
        return yaml.safe_load(_text(draft))
    except (yaml.YAMLError, RecursionError, ValueError) as error:
        raise IcmError(f"{name} is not valid YAML: {error}", "mend it and run again") from None


def add_to_yaml(name: str, draft: Draft, keys: Sequence[str], addition: Addition) -> None:
    """Add keys to the table, or items to the list, that `keys` lead to, creating it if need be."""
    before = load_yaml(name, draft)
    wanted = "\n".join(_lines(_nested(keys, addition), 4))
    refusal = IcmError(f"icm cannot add to {name} as it is laid out", f"add this:\n{wanted}")
    if set(_text(draft)) & set(_OTHER_LINE_BREAKS):
        raise refusal
    key, node = None, yaml.compose(_text(draft), yaml.SafeLoader)
    remaining = list(keys)
    while remaining and isinstance(node, yaml.MappingNode):
        pairs = [(found, value) for found, value in node.value if found.value == remaining[0]]
        if not pairs:
            break
        key, node = pairs[-1]
        del remaining[0]
    _insert(draft, key, node, _nested(remaining, addition))
    # Anchors and merge keys can give inserted lines another meaning.
    if not _holds_both(name, draft, before, _nested(keys, addition)):
        raise refusal


def _text(draft: Draft) -> str:
    return "".join(f"{line}\n" for line in draft.lines)


def _insert(draft: Draft, key: yaml.Node | None, node: yaml.Node | None, value: Addition) -> None:
    if node is None or (key is None and node.value == ""):
        draft.insert(len(draft.lines), _lines(value, 0))
        return
    start, end = node.start_mark, node.end_mark
    line = "".join(draft.lines[start.line : start.line + 1])
    if isinstance(node, yaml.ScalarNode) or not node.value:  # `key:`, `key: []`, `{}`
        if end.column > start.column:
            draft.lines[start.line] = line[: start.column].rstrip() + line[end.column :]
        draft.insert(start.line + 1, _lines(value, key.start_mark.column + 2 if key else 0))
    elif isinstance(node, yaml.CollectionNode) and node.flow_style:
        last_value = node.value[-1]
        after = (last_value[1] if isinstance(last_value, tuple) else last_value).end_mark
        line = draft.lines[after.line]
        head, tail = line[: after.column], line[after.column :]
        draft.lines[after.line] = f"{head}, {json.dumps(value)[1:-1]}{tail}"
    else:
        # A block ends where the next thing starts, or in its own last line.
        is_within_a_line = "".join(draft.lines[end.line : end.line + 1])[: end.column].strip()
        last = end.line + bool(is_within_a_line)
        while not draft.lines[last - 1].strip() or draft.lines[last - 1].startswith("#"):
            last -= 1
        draft.insert(last, _lines(value, start.column))


def _holds_both(name: str, draft: Draft, before: Any, addition: Addition) -> bool:
    try:
        return bool(load_yaml(name, draft) == _merged(before, addition))
    except IcmError:
        return False


def _merged(old: Any, new: Any) -> Any:
    if isinstance(old, dict) and isinstance(new, dict):
        return old | {key: _merged(old.get(key), value) for key, value in new.items()}
    if isinstance(old, list) and isinstance(new, list):
        return old + new
    return new if old is None else NotImplemented


def _nested(keys: Sequence[str], value: Addition) -> Addition:
    for key in reversed(keys):
        value = {key: value}
    return value


class _IndentingDumper(yaml.SafeDumper):
    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, indentless=False)


def _lines(value: Addition, indent: int) -> list[str]:
    text = yaml.dump(value, Dumper=_IndentingDumper, sort_keys=False, width=4096)
    return [" " * indent + line for line in text.splitlines()]
