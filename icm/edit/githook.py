"""Making this clone run icm before each commit."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from icm.repository.git import Git

_ARGUMENTS = "lint --staged --hide-hints"


def portable_command() -> str:
    """The hook's command for a shared file: `icm` by name, unless PATH would not find it."""
    return f"icm {_ARGUMENTS}" if shutil.which("icm") else _local_command()


def install_hook(git: Git) -> str:
    """Install through pre-commit, or else as a plain hook. Says what was done or is left to do."""
    folder = os.fsdecode(git.run("rev-parse", "--git-path", "hooks").strip())
    hook = Path(git.folder, folder, "pre-commit")
    script = hook.read_bytes() if hook.is_file() else b""
    if b"pre-commit.com" in script or b"lint --staged" in script:
        return "The git hook is in place."
    if os.path.lexists(hook) or git.ask("config", "core.hooksPath"):
        return f"Another tool manages the git hooks here: have it run `icm {_ARGUMENTS}`."
    if pre_commit := shutil.which("pre-commit"):
        done = subprocess.run([pre_commit, "install"], cwd=git.folder, capture_output=True)
        if done.returncode:
            return "`pre-commit install` failed; run it to see why."
        return "Installed the git hook with `pre-commit install`."
    hook.parent.mkdir(exist_ok=True)
    hook.write_bytes(os.fsencode(f"#!/bin/sh\nexec {_local_command()}\n"))
    hook.chmod(0o755)
    return "Installed a plain git hook, since pre-commit is not on PATH."


def _local_command() -> str:
    return f"{shlex.quote(Path(os.path.abspath(sys.argv[0])).as_posix())} {_ARGUMENTS}"
