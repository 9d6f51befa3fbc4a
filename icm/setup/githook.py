"""Running icm before each commit, through whichever tool manages the repository's git hooks."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from icm.edit.draft import Draft
from icm.edit.editing import is_taken
from icm.edit.yaml_files import add_to_yaml, load_yaml
from icm.repository.git import Git
from icm.repository.snapshot import Snapshot
from icm.setup import precommit
from icm.setup.install import Source

COMMAND = "icm lint --staged --hide-hints"
HUSKY = ".husky/pre-commit"

# A teammate who has no icm can still commit.
_SCRIPT = (
    f"if command -v icm >/dev/null; then {COMMAND}; else echo icm is not installed, skipping; fi"
)
_LEFTHOOK = [
    f"{stem}.{ending}"
    for ending in ("yml", "yaml", "toml", "json", "jsonc")
    for stem in ("lefthook", ".lefthook", ".config/lefthook")
]


def hook_file(snapshot: Snapshot) -> str | None:
    """The shared file that lists the commit's checks; None if icm cannot write the one in use."""
    if is_taken(snapshot, ".husky"):
        return HUSKY
    if lefthook := next((name for name in _LEFTHOOK if is_taken(snapshot, name)), None):
        return lefthook if lefthook.endswith("ml") and not lefthook.endswith(".toml") else None
    if is_taken(snapshot, precommit.CONFIG) or not (snapshot.git and _is_managed(snapshot.git)):
        return precommit.CONFIG
    return None


def add_hook(path: str, draft: Draft, source: Source) -> bool:
    """Add icm to a file of commit hooks. False if the file runs icm already."""
    if path == precommit.CONFIG:
        return precommit.add_hook(draft, source, _SCRIPT)
    if any("icm lint" in line.partition("#")[0] for line in draft.lines):
        return False
    if path == HUSKY:
        # Before the team's commands, since the last of those may `exec` or `exit`.
        opening = [line.startswith(("#!", ". ")) for line in draft.lines]
        draft.insert([*opening, False].index(False), [f"{_SCRIPT} || exit"])
        return True
    config = load_yaml(path, draft)
    stage = config.get("pre-commit") if isinstance(config, dict) else None
    if isinstance(stage, dict) and "jobs" in stage:
        add_to_yaml(path, draft, ["pre-commit", "jobs"], [{"name": "icm", "run": _SCRIPT}])
    else:
        add_to_yaml(path, draft, ["pre-commit", "commands"], {"icm": {"run": _SCRIPT}})
    return True


def install_hook(git: Git, path: str | None) -> str:
    """Make this clone run the hook that `path` lists. Says what was done or is left to do."""
    if path == HUSKY:
        Path(git.folder, path).chmod(0o755)  # husky 8 and earlier run the file itself
        return "husky runs icm before each commit."
    if path in _LEFTHOOK:
        return "lefthook runs icm before each commit, once `lefthook install` has been run."
    if _runs_icm(git):
        return "The commit hook is in place."
    if path is None or _is_managed(git):
        return f"Another tool manages the git hooks here: have it run `{COMMAND}`."
    if pre_commit := shutil.which("pre-commit"):
        done = subprocess.run([pre_commit, "install"], cwd=git.folder, capture_output=True)
        if done.returncode:
            return "`pre-commit install` failed; run it to see why."
        return "Installed the commit hook with `pre-commit install`."
    hook, script = _hook(git), _SCRIPT
    if not shutil.which("icm") and Path(sys.argv[0]).stem in ("icm", "icm-toolkit"):
        folder = shlex.quote(Path(os.path.abspath(sys.argv[0])).parent.as_posix())
        script = f'PATH="$PATH":{folder}\n{script}'
    hook.parent.mkdir(exist_ok=True)
    hook.write_bytes(os.fsencode(f"#!/bin/sh\n{script}\n"))
    hook.chmod(0o755)
    return "Installed the commit hook as a plain git hook, since pre-commit is not on PATH."


def _hook(git: Git) -> Path:
    folder = os.fsdecode(git.run("rev-parse", "--git-path", "hooks").strip())
    return Path(git.folder, folder, "pre-commit")


def _runs_icm(git: Git) -> bool:
    """Whether the clone's commit hook runs icm, directly or through pre-commit."""
    hook = _hook(git)
    script = hook.read_bytes() if hook.is_file() else b""
    return b"pre-commit.com" in script or b"lint --staged" in script


def _is_managed(git: Git) -> bool:
    """Whether a tool that icm does not know manages the clone's git hooks."""
    has_hooks = os.path.lexists(_hook(git)) or git.ask("config", "core.hooksPath")
    return bool(has_hooks) and not _runs_icm(git)
