"""The repository's own actions that its workflows run. They are as powerful as the workflows."""

import re
from collections.abc import Iterator

import yaml

from icm.repository import paths
from icm.repository.snapshot import Snapshot

_WORKFLOW_FOLDERS = (".github/workflows", ".gitea/workflows", ".forgejo/workflows")
_MANIFESTS = ("action.yml", "action.yaml")
_PROGRAM_KEYS = ("main", "pre", "post", "image", "entrypoint", "pre-entrypoint", "post-entrypoint")
_OWN_SCRIPT = re.compile(r"(?:github\.action_path\s*\}\}|GITHUB_ACTION_PATH\}?)\"?/([\w./-]+)")


def local_actions(snapshot: Snapshot) -> set[str]:
    """The folder of each such action, and the files that it runs. Actions may use other actions.

    An action at the root is only its files, or it would cover the whole repository.
    """
    found: set[str] = set()
    pending = [
        path
        for folder in filter(None, map(snapshot.resolve, _WORKFLOW_FOLDERS))
        for path in snapshot.under(folder)
        if path.endswith((".yml", ".yaml"))
    ]
    while pending:
        manifest = pending.pop()
        for key, value in _settings(snapshot.text(manifest)):
            if key == "uses" and value.startswith(("./", "$/")):
                folder = _action_folder(snapshot, value[2:])
                unread = set(_manifests(snapshot, folder)) - found
                found |= {folder, *unread}
                pending += unread
            elif paths.name(manifest) in _MANIFESTS:
                programs = [value] if key in _PROGRAM_KEYS else _OWN_SCRIPT.findall(value)
                found.update(paths.join(paths.parent(manifest), each) or "" for each in programs)
    return found - {""}


def _action_folder(snapshot: Snapshot, written: str) -> str:
    """The folder that `uses` means. A job may have checked the repository out into a subfolder."""
    parts = (paths.join("", written) or "").split("/")
    folders = ["/".join(parts[start:]) for start in range(len(parts))]
    return next((folder for folder in folders if _manifests(snapshot, folder)), folders[0])


def _manifests(snapshot: Snapshot, folder: str) -> list[str]:
    candidates = (paths.join(folder, name) or name for name in _MANIFESTS)
    return [path for path in candidates if snapshot.resolve(path)]


def _settings(text: str) -> Iterator[tuple[str, str]]:
    """Each key with a plain value, at any depth. A file that is not YAML runs nothing."""
    try:
        pending = list(yaml.compose_all(text))
    except yaml.YAMLError:
        return
    seen = set()  # an alias repeats a node, and may hold itself
    while pending:
        node = pending.pop()
        if node in seen or isinstance(node, yaml.ScalarNode):
            continue
        seen.add(node)
        if isinstance(node, yaml.SequenceNode):
            pending += node.value
            continue
        for key, value in node.value:
            pending.append(value)
            if isinstance(value, yaml.ScalarNode):
                yield str(key.value), value.value.strip()
