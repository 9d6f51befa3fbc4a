"""A repository that release 0.1.0 set up, with `init --bot`, `rule add` and `memory add`.

The fixture is all that those commands wrote, less the copy of icm's wheel.
"""

import pytest
import yaml

from icm.api import Workspace
from tests.support.lint import places, report


@pytest.fixture
def shop(repo):
    return repo.load("set-up-by-0.1.0")


def test_all_that_was_stored_is_read_and_nothing_is_reported(shop):
    workspace = Workspace(shop.root)
    assert report(shop, "--strict")["findings"] == []
    assert [(rule.incidents, rule.governs) for rule in workspace.rules()] == [
        (("#213",), ("db/view.sql", "etl/load.sql")),
        (("#212",), ("pay",)),
    ]
    [fact] = workspace.search_facts("gateway")
    assert (fact.title, fact.hook) == ("Double charge", "a retry charged twice")
    assert "Never retry a declined payment." in workspace.bundle(paths="pay/charge.py").text


def test_its_commit_hook_stops_a_broken_reference(shop, tmp_path):
    def hook():
        return shop.run("pre-commit", "run", env={"PRE_COMMIT_HOME": str(tmp_path / "home")})

    shop.stage({"pay/charge.py": "pass\n"})
    assert hook().returncode == 0
    shop.move("etl/load.sql", "etl/import.sql")
    done = hook()
    assert done.returncode == 1 and "dead-path" in done.stdout


def test_its_workflows_commands_still_judge_a_pull_request(shop):
    shop.git("update-ref", "refs/remotes/origin/main", "HEAD")
    shop.commit({"db/view.sql": "select 2;\n"})
    workflow = yaml.safe_load(shop.read(".github/workflows/icm.yml"))
    script = workflow["jobs"]["context"]["steps"][-1]["run"]
    done = shop.run("sh", "-ec", script, env={"BASE": "origin/main", "GITHUB_STEP_SUMMARY": "s.md"})
    assert done.returncode == 1 and "::warning file=db/view.sql" in done.stdout
    assert "coupled-change" in shop.read("s.md")
    assert shop.run("icm-triage", "guard", "--base", "origin/main").returncode == 0


def test_init_adds_only_the_new_skill(shop):
    setup = Workspace(shop.root).init(bot=True)
    changed = [path for path, outcome in setup.outcomes.items() if outcome != "kept"]
    assert changed == [f"{home}/skills/icm-tend/SKILL.md" for home in (".claude", ".agents")]
    assert not any("No workflow" in note for note in setup.notes)
    assert shop.git("diff") == ""


def test_new_rules_and_facts_join_the_old_ones(shop):
    workspace, old = Workspace(shop.root), shop.read("pay/AGENTS.md")
    workspace.add_rule("Never log a card.", 300, "pay")
    workspace.add_fact("Logged card", "a card reached the logs")
    assert shop.read("pay/AGENTS.md") == f"{old}- Never log a card. (incident: #300)\n"
    assert shop.read("memory/MEMORY.md").count("\n- [") == 2
    assert places(shop, "--base", "HEAD") == []
