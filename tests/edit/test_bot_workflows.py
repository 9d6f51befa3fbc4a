import os
import re
import shutil

import pytest
import yaml

from icm.edit.bot import bot_workflows
from icm.errors import IcmError
from tests.support.repos import SCRIPTS

INSTALL = 'icm-toolkit @ git+https://example.com/a "b": #c.git@0123abc'
FILES = bot_workflows(INSTALL)
TRIAGE = yaml.safe_load(FILES[".github/workflows/icm-triage.yml"])
GUARD = yaml.safe_load(FILES[".github/workflows/icm-guard.yml"])


@pytest.mark.parametrize("command", [["actionlint"], ["zizmor", "--offline", "."]])
def test_the_workflows_pass_the_linters(repo, command):
    if not shutil.which(command[0], path=f"{SCRIPTS}{os.pathsep}{os.environ['PATH']}"):
        pytest.skip(f"{command[0]} is not installed")
    done = repo.write(FILES).run(*command)
    assert done.returncode == 0, done.stdout + done.stderr


def test_no_expression_reaches_a_shell_line_and_no_token_stays_on_disk():
    for workflow in (TRIAGE, GUARD):
        assert workflow["env"]["ICM_INSTALL"] == INSTALL and workflow["permissions"] == {}
        for step in (step for job in workflow["jobs"].values() for step in job["steps"]):
            assert "${{" not in step.get("run", "")
            if "checkout" in step.get("uses", ""):
                assert step["with"]["persist-credentials"] is False
    with pytest.raises(IcmError):
        bot_workflows("${{ secrets.A }}")


def test_the_agent_can_write_nothing_and_only_the_event_waits_in_the_queue():
    jobs = TRIAGE["jobs"]
    assert jobs["work"]["permissions"] == {"contents": "read"}
    assert "github.token" not in str(jobs["work"]) and "secrets." not in str(jobs["publish"])
    assert [name for name, job in jobs.items() if "concurrency" in job] == ["event"]
    assert jobs["event"]["concurrency"]["queue"] == "max"
    assert sum(job["timeout-minutes"] for job in jobs.values()) <= 120


def test_the_pull_request_that_adds_the_workflow_installs_and_runs_nothing():
    steps = {step.get("id"): step for step in TRIAGE["jobs"]["event"]["steps"]}
    [path] = re.findall(r"hashFiles\('(.+)'\)", steps["install"]["if"])
    assert path in FILES and "steps.install.outcome" in steps["event"]["if"]


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
@pytest.mark.parametrize("job", ["event", "work"])
def test_vertex_credentials_go_where_google_looks_and_outside_the_checkout(repo, tmp_path, job):
    [step] = [step for step in TRIAGE["jobs"][job]["steps"] if "Vertex" in step.get("name", "")]
    key = '{"private_key": "a\\nb $HOME"}'
    env = {"HOME": str(tmp_path), "CREDENTIALS": key}
    assert repo.run("bash", "-e", "-c", step["run"], env=env).returncode == 0
    saved = tmp_path / ".config/gcloud/application_default_credentials.json"
    assert saved.read_text().strip() == key and repo.git("status", "--porcelain") == ""
