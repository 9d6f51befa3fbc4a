"""Rules on commands and paths, at each agent's events."""

import pytest

from icm.api import Workspace
from tests.support.hooks import ALL, Agent
from tests.support.repos import Repo

RULES = """\
- Never rewrite shared history. (incident: #1) <!-- icm: forbid-command `git push --force` -->
- A run is costly. (incident: #2) <!-- icm: forbid-command `dbt run` unless `staging` ask -->
- Never commit a received file. (incident: #3) <!-- icm: forbid-path `*.received.txt` -->
- Regenerate the client. (incident: #4) <!-- icm: forbid-edit `client.py` -->
"""


@pytest.fixture
def shop(repo):
    repo.commit({"AGENTS.md": RULES, "client.py": "x = 1\n"})
    return repo


@pytest.mark.parametrize("name", ALL)
def test_a_forbidden_command_is_refused_and_a_mention_is_not(shop, name):
    agent = Agent(shop, name)
    assert "#1" in agent.shell("make && git push origin main --force")
    assert "'deny'" in str(agent.reply)
    assert agent.shell("echo 'git push --force'") == agent.shell("dbt run -t staging") == ""


@pytest.mark.parametrize("name", ALL)
def test_an_agent_that_cannot_ask_is_refused_and_told_to(shop, name):
    agent, can_ask = Agent(shop, name), name in ("claude", "copilot")
    said = agent.shell("uv run dbt run")
    assert "#2" in said and ("'ask'" if can_ask else "'deny'") in str(agent.reply)
    assert ("ask the user to run it" in said) != can_ask
    assert "#1" in agent.shell("dbt run; git push --force") and "'ask'" not in str(agent.reply)


def test_copilots_cloud_agent_has_nobody_to_ask(shop, monkeypatch):
    monkeypatch.setenv("COPILOT_AGENT_PROMPT", "Fix it.")
    assert "ask the user" in Agent(shop, "copilot").shell("dbt run")


def test_a_patch_in_the_shell_is_read_from_the_folder_that_it_changes_to(shop):
    shop.commit({"my web/a.py": ""})
    agent = Agent(shop, "codex")
    patch = "apply_patch <<'E'\n*** Begin Patch\n*** Add File: {}\n+x\n*** End Patch\nE"
    assert agent.shell("cd 'my web' && " + patch.format("client.py")) == ""
    assert "#4" in agent.shell("cd 'my web' && " + patch.format("../client.py"))


def test_a_command_that_runs_elsewhere_is_still_held(shop, tmp_path):
    agent = Agent(shop, "codex")
    agent.prompt()
    agent.extra = {"cwd": str(tmp_path)}
    assert "#1" in agent.shell("git push --force")


@pytest.mark.parametrize("name", ALL)
def test_barred_paths_are_refused_and_only_a_forbidden_one_is_sent_back(shop, name):
    agent = Agent(shop, name)
    agent.prompt()
    assert "#3" in agent.write("t/a.received.txt", "x\n")
    assert "#4" in agent.edit("client.py", "x = 1", "x = 2")
    agent.shell("make", {"client.py": "x = 3\n", "t/b.received.txt": "x\n"})
    said = agent.stop()
    assert "t/b.received.txt" in said and "client.py" not in said


def test_an_edit_in_a_barred_submodule_is_refused(shop):
    for name in ("vendor/lib", "plugin"):
        Repo.create(shop.root / name).commit({"a.py": "a = 1\n"})
    rule = "- Patch it upstream. (incident: #5) <!-- icm: forbid-edit `vendor` -->\n"
    shop.commit({"AGENTS.md": RULES + rule})
    shop.git("worktree", "add", "-q", "vendor/tree")
    agent = Agent(shop)
    assert "#5" in agent.write("vendor/lib/a.py", "a = 2\n")
    assert agent.write("plugin/a.received.txt", "1\n") == agent.write("vendor/tree/a", "1\n") == ""


def test_reading_a_barred_file_is_not_refused(shop):
    agent = Agent(shop, "copilot")  # VS Code sends every tool, whatever the matcher
    agent.extra = {"hook_event_name": "PreToolUse"}
    assert agent.read("client.py") == ""


def test_letter_case_gets_no_new_file_past_a_rule(shop):
    shop.git("config", "core.ignorecase", "true")
    assert "#3" in Agent(shop).write("A.Received.TXT", "x\n")


def test_the_audit_counts_refusals_and_sendings_back(shop):
    agent = Agent(shop)
    agent.prompt()
    for _ in range(2):
        agent.shell("git push --force", {})
        agent.shell("make", {"a.received.txt": "x\n"})
        agent.stop()
    assert [rule.refusals for rule in Workspace(shop.root).audit_rules().rules] == [2, 0, 1, 0]
