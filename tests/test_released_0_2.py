"""A repository that release 0.2.0 set up, with `init --agent-hooks --bot`, rules and a fact.

The fixture is all that those commands wrote, less icm's wheel, plus two removed checks' settings.
"""

import json

import pytest
import yaml

from icm.api import Workspace
from tests.support.lint import report

RETRY = {"pay/charge.py": "retry_card(card)\n"}


@pytest.fixture
def shop(repo):
    return repo.load("set-up-by-0.2.0")


def test_all_that_was_stored_is_read_and_nothing_is_reported(shop):
    assert report(shop, "--strict")["findings"] == []
    entries = Workspace(shop.root).rules()
    assert [(e.kind, e.incidents + e.decisions, len(e.couplings + e.bans)) for e in entries] == [
        ("rule", ("#213",), 1),
        ("rule", ("#40",), 0),
        ("rule", ("#212",), 1),
        ("fact", ("#212",), 0),
    ]


def test_its_commit_hook_stops_a_broken_reference(shop, tmp_path):
    shop.move("etl/load.sql", "etl/import.sql")
    done = shop.run("pre-commit", "run", env={"PRE_COMMIT_HOME": str(tmp_path / "home")})
    assert done.returncode == 1 and "dead-path" in done.stdout


def test_its_agent_hook_refuses_forbidden_text(shop):
    [entry] = json.loads(shop.read(".claude/settings.json"))["hooks"]["PreToolUse"]
    [(path, content)] = RETRY.items()
    event = {
        "hook_event_name": "PreToolUse",
        "session_id": "1",
        "cwd": str(shop.root),
        "tool_name": "Write",
        "tool_input": {"file_path": path, "content": content},
    }
    done = shop.run("sh", "-c", entry["hooks"][0]["command"], stdin=json.dumps(event))
    assert json.loads(done.stdout)["hookSpecificOutput"]["permissionDecision"] == "deny"


def test_its_workflow_s_command_still_judges_a_pull_request(shop):
    shop.git("update-ref", "refs/remotes/origin/main", "HEAD")
    shop.commit(RETRY)
    workflow = yaml.safe_load(shop.read(".github/workflows/icm.yml"))
    script = workflow["jobs"]["context"]["steps"][-1]["run"]
    done = shop.run("sh", "-ec", script, env={"BASE": "origin/main", "GITHUB_STEP_SUMMARY": "s.md"})
    assert done.returncode == 1 and "forbidden-change" in shop.read("s.md")


def test_init_upgrades_the_agent_hook_and_says_that_ci_is_behind(shop):
    done = shop.icm("init")
    assert shop.git("diff", "--name-only") == ".claude/settings.json"
    assert "icm hook claude || exit 0" not in shop.read(".claude/settings.json")
    assert "0.2.0" in done.stdout + done.stderr
