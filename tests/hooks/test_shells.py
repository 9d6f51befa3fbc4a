"""The registered line, and icm's other names, under real shells."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from icm.api import Workspace
from tests.support.hooks import SHOP
from tests.support.repos import SCRIPTS

SHELLS = {"sh": ["-c"], "pwsh": ["-NoProfile", "-NonInteractive", "-Command"]}


@pytest.fixture(params=SHELLS)
def run(request, repo, tmp_path):
    if not (program := shutil.which(request.param)):
        pytest.skip(f"{request.param} is not installed")
    repo.commit(SHOP | {"icm.toml": 'agents = ["copilot"]\n'})
    Workspace(repo.root).init(agent_hooks=True)
    quiet = {"POWERSHELL_TELEMETRY_OPTOUT": "1", "POWERSHELL_UPDATECHECK": "Off"}

    def run(line, stdin="", path=f"{SCRIPTS}{os.pathsep}{os.environ['PATH']}"):
        return subprocess.run(
            [program, *SHELLS[request.param], line],
            cwd=repo.root,
            env=os.environ | quiet | {"PATH": path, "HOME": str(tmp_path)},
            input=stdin,
            capture_output=True,
            encoding="utf-8",
        )

    return run


def test_the_line_refuses_and_fails_open(repo, run, tmp_path):
    line = json.loads(repo.read(".github/hooks/icm.json"))["hooks"]["PreToolUse"][0]["command"]
    given = {"path": "api/ação.py", "file_text": "graph.invoke(state)"}
    event = json.dumps({"hook_event_name": "PreToolUse", "tool_input": given}, ensure_ascii=False)
    done = run(line, event)
    assert done.returncode == 0 and "ação" in json.loads(done.stdout)["permissionDecisionReason"]
    missing = run(line, event, path=f"{tmp_path}{os.pathsep}{os.defpath}")
    (tmp_path / "icm-toolkit").write_text("#!/bin/sh\nexit 2\n")
    (tmp_path / "icm-toolkit").chmod(0o755)
    broken = run(line, event, path=f"{tmp_path}{os.pathsep}{os.defpath}")
    assert (missing.returncode, missing.stdout) == (broken.returncode, broken.stdout) == (0, "")


@pytest.mark.parametrize("name", ["icm-toolkit", f"{sys.executable} -m icm"])
def test_the_other_names_run_the_commands(repo, run, name):
    repo.stage({"api/new.py": "graph.invoke(state)\n"})
    done = run(f"{name} lint --staged --strict")
    assert done.returncode == 1 and "forbidden-change" in done.stdout
