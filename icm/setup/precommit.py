"""icm's entry in a pre-commit configuration."""

from typing import Any

from icm.edit.draft import Draft
from icm.edit.yaml_files import add_to_yaml, load_yaml
from icm.errors import IcmError
from icm.setup.install import Source

CONFIG = ".pre-commit-config.yaml"

_HOOK_ID = "icm-changes"


def add_hook(config: Draft, source: Source, script: str) -> bool:
    """Add icm to pre-commit's configuration. False if it has the hook already.

    The hook comes from icm's repository if anyone can clone that, and otherwise runs `script`.
    """
    for hook in _hooks(load_yaml(CONFIG, config)):
        if hook.get("id") in (_HOOK_ID, "icm-commit") or "icm lint --staged" in str(
            hook.get("entry")
        ):
            return False
    entry: dict[str, Any]
    if source.repository and source.is_public:
        entry = {"repo": source.repository, "rev": source.commit, "hooks": [{"id": _HOOK_ID}]}
    else:
        local = {
            "id": _HOOK_ID,
            "name": "icm",
            "entry": f"sh -c '{script}'",
            "language": "system",
            "pass_filenames": False,
            "always_run": True,
            "verbose": True,
            "stages": ["pre-commit", "pre-merge-commit", "pre-push", "manual"],
        }
        entry = {"repo": "local", "hooks": [local]}
    add_to_yaml(CONFIG, config, ["repos"], [entry])
    return True


def _hooks(document: object) -> list[dict[str, Any]]:
    return [hook for repo in _tables(document, "repos") for hook in _tables(repo, "hooks")]


def _tables(table: object, key: str) -> list[dict[str, Any]]:
    found = table.get(key) if isinstance(table, dict) else table
    is_listed = isinstance(found, list) and all(isinstance(item, dict) for item in found)
    if found is not None and not (is_listed and isinstance(table, dict)):
        raise IcmError(
            f"{CONFIG} does not list repositories and their hooks under `repos`",
            "run `pre-commit validate-config`",
        )
    return found if isinstance(found, list) else []
