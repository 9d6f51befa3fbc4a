"""The settings that `icm init --bot` adds."""

import json
import re
from collections.abc import Callable

from icm.errors import IcmError
from icm.settings import load_settings
from icm.settings.triage import Coder

Read = Callable[[str], bytes | None]


def bot_settings(read: Read, coder: Coder | None) -> dict[str, bytes]:
    """The settings file with `comments` and `coder`, by its path. Existing keys stay."""
    path = "icm.toml" if read("icm.toml") is not None else "pyproject.toml"
    changed = {}
    current = read(path) or b""
    for key, value in {"comments": "on-change", "coder": coder}.items():
        if value:
            draft = _with_key(current, path, key, value)
            if _is_valid(path, draft):
                current = changed[path] = draft
    if coder and load_settings({path: current}.get).triage.coder != coder:
        raise IcmError(f"{path} has another `coder`", f'set `coder = "{coder}"` there')
    return changed


def _with_key(content: bytes, path: str, key: str, value: str) -> bytes:
    text, table = content.decode(), "triage" if path == "icm.toml" else "tool.icm.triage"
    line_end = "\r\n" if "\r\n" in text else "\n"
    line = f"{line_end}{key} = {json.dumps(value)}"
    if header := re.search(rf"(?m)^[\ufeff \t]*\[\s*{re.escape(table)}\s*\][^\r\n]*", text):
        return (text[: header.end()] + line + text[header.end() :]).encode()
    return f"{text.rstrip()}{line_end * 2}[{table}]{line}{line_end}".lstrip().encode()


def _is_valid(path: str, content: bytes) -> bool:
    """TOML refuses a key that is given twice, and a second form of one table."""
    try:
        load_settings({path: content}.get)
    except IcmError:
        return False
    return True
