"""The steps of action.yml, run by bash on a checkout like the one that a pull request gets."""

import json
import os
import subprocess

import pytest
import yaml

from tests.support.repos import PROJECT, SCRIPTS, Repo

STEPS = yaml.safe_load((PROJECT / "action.yml").read_text("utf-8"))["runs"]["steps"]


@pytest.fixture
def origin(repo):
    repo.commit({"AGENTS.md": "The job is `jobs/etl.py`.\n", "jobs/etl.py": "run()\n"})
    repo.git("switch", "-qc", "change")
    return repo


def run_action(origin, tmp_path, base, **pull):
    origin.git("clone", "-q", "--depth=1", origin.root.as_uri(), tmp_path / "checkout")
    checkout = Repo(tmp_path / "checkout")
    (tmp_path / "icm").mkdir()
    (tmp_path / "icm" / "bin").symlink_to(SCRIPTS)  # in place of the install step
    (tmp_path / "event.json").write_text(json.dumps({"pull_request": {"number": 7, "body": ""}}))
    env = os.environ | {
        "RUNNER_TEMP": str(tmp_path),
        "GITHUB_EVENT_PATH": str(tmp_path / "event.json"),
        "GITHUB_STEP_SUMMARY": str(tmp_path / "summary.md"),
        "GITHUB_SERVER_URL": "https://github.example",
        "BASE": base,
        "TOKEN": "token",
        **pull,
        "SARIF": str(tmp_path / "icm.sarif"),
    }
    for step in STEPS[1:]:
        command = ["bash", "-eo", "pipefail", "-c", step["run"]]
        done = subprocess.run(command, cwd=checkout.root, env=env, capture_output=True, text=True)
        if done.returncode:
            break
    return done


@pytest.mark.parametrize("by", ["commit", "branch"])
def test_it_fetches_the_history_and_judges_by_the_bases_settings(origin, tmp_path, by):
    origin.move("jobs/etl.py", "jobs/load.py").write({"icm.toml": 'rules.dead-path = "off"\n'})
    origin.commit({"jobs/AGENTS.md": "- Never run the load twice.\n"})
    done = run_action(
        origin, tmp_path, origin.git("rev-parse", "main") if by == "commit" else "main"
    )
    assert done.returncode == 1
    assert "::error file=AGENTS.md,line=1" in done.stdout
    assert "moved to `jobs/load.py`" in done.stdout
    assert "(incident: #7)" in (tmp_path / "summary.md").read_text("utf-8")
    assert len(json.loads((tmp_path / "icm.sarif").read_text("utf-8"))["runs"][0]["results"]) == 2


@pytest.mark.parametrize("base", ["main", ""])
def test_a_sound_change_passes(origin, tmp_path, base):
    origin.commit({"jobs/etl.py": "run(1)\n"})
    assert run_action(origin, tmp_path, base).returncode == 0


def test_what_the_base_branch_gained_is_not_the_pull_requests(origin, tmp_path):
    stale = origin.git("rev-parse", "main")
    head = origin.commit({"jobs/etl.py": "run(1)\n"})
    origin.git("switch", "-q", "main")
    origin.commit({"jobs/AGENTS.md": "- Never run the load twice.\n"})
    origin.git("switch", "-qc", "merge")
    origin.git("merge", "--no-ff", "-m", "Merge", "change")
    assert run_action(origin, tmp_path, stale, PULL_BASE=stale, PULL_HEAD=head).returncode == 0


def test_a_branch_that_ends_in_a_merge_is_checked_whole(origin, tmp_path):
    origin.commit({"jobs/AGENTS.md": "- Never run the load twice.\n"})
    origin.git("switch", "-qc", "other", "main")
    origin.commit({"notes.txt": "x"})
    origin.git("switch", "-q", "change")
    origin.git("merge", "--no-ff", "-m", "Merge", "other")
    base, head = origin.git("rev-parse", "main", "HEAD").split()
    assert run_action(origin, tmp_path, base, PULL_BASE=base, PULL_HEAD=head).returncode == 1


def test_no_expression_stands_in_a_shell_line():
    assert not [step["name"] for step in STEPS if "${{" in step["run"]]
