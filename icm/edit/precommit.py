"""Adds icm's hook to a pre-commit configuration, leaving the rest of the file as it was."""

import io
import json
import re
import textwrap
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from icm.edit.draft import Draft
from icm.edit.install import Source
from icm.errors import IcmError

CONFIG = ".pre-commit-config.yaml"
HOOK_ID = "icm-changes"

Entry = dict[str, Any]


def hook_entry(source: Source, command: str) -> Entry:
    """A hook from icm's repository where there is one; otherwise one that runs `command`."""
    if source.repository:
        return {"repo": source.repository, "rev": source.commit, "hooks": [{"id": HOOK_ID}]}
    hook = {
        "id": HOOK_ID,
        "name": "icm",
        "entry": command,
        "language": "system",
        "pass_filenames": False,
        "always_run": True,
        "verbose": True,
        "stages": ["pre-commit", "pre-merge-commit", "pre-push", "manual"],
    }
    return {"repo": "local", "hooks": [hook]}


def add_hook(config: Draft, entry: Entry) -> bool:
    """Add `entry` to the repositories. False if the configuration has the hook already.

    Lines are inserted, since dumping the whole document again would restyle it.
    """
    document: Any = _parsed("\n".join(config.lines)) or {}
    repos: Any = document.get("repos") or []
    if any(hook.get("id") == HOOK_ID for repo in repos for hook in repo.get("hooks") or []):
        return False
    lines = config.lines
    if "repos" not in document:
        config.insert(len(lines), ["repos:", *_item(entry, "  ")])
    elif not repos:
        start = document.lc.key("repos")[0]
        lines[start] = re.sub(r":\s*(?:\[\s*\]|~|null)", ":", lines[start], count=1)
        config.insert(start + 1, _item(entry, "  "))
    elif not repos.fa.flow_style():
        start = document.lc.key("repos")[0]
        later_keys = [line for key in document if (line := document.lc.key(key)[0]) > start]
        end = min(later_keys, default=len(lines))
        while not lines[end - 1].strip() or lines[end - 1].startswith(("#", "...")):
            end -= 1
        dash = next(line for line in lines[start + 1 :] if line.lstrip().startswith("-"))
        config.insert(end, _item(entry, dash[: dash.index("-")]))
    else:
        row, column = repos.lc.line, repos.lc.col
        opened = lines[row].index("[", column) + 1
        lines[row] = f"{lines[row][:opened]}{json.dumps(entry)}, {lines[row][opened:]}"
    _parsed("\n".join(lines))
    return True


def _item(entry: Entry, indent: str) -> list[str]:
    text = io.StringIO()
    yaml = YAML()
    yaml.width = 4096
    yaml.indent(mapping=2, sequence=4, offset=2)
    yaml.dump([entry], text)
    return [indent + line for line in textwrap.dedent(text.getvalue()).splitlines()]


def _parsed(config: str) -> Any:
    yaml = YAML()
    yaml.allow_duplicate_keys = True  # as pre-commit does
    try:
        document = yaml.load(config)
    except (YAMLError, RecursionError) as error:
        raise IcmError(f"{CONFIG} is not valid YAML: {error}", "mend it and run again") from None
    if document is not None and not (
        isinstance(document, dict)
        and _is_list_of_tables(document.get("repos"))
        and all(_is_list_of_tables(repo.get("hooks")) for repo in document.get("repos") or [])
    ):
        raise IcmError(
            f"{CONFIG} does not list repositories and their hooks under `repos`",
            "run `pre-commit validate-config`",
        )
    return document


def _is_list_of_tables(value: object) -> bool:
    return value is None or (isinstance(value, list) and all(isinstance(v, dict) for v in value))
