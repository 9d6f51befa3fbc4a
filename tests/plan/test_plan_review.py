"""`icm lint --base --online` against the plan that was posted on the change's issue."""

import json

import pytest

from icm.plan.posting import plan_comment
from tests.support.github import GitHubStandIn
from tests.support.lint import report, run

ONLINE = ("--base", "main", "--online")
PLAN = "## Affected files\r\n\r\n- `db/view.sql`: the column\r\n- `db/load.sql`: its load\r\n"


@pytest.fixture
def hub(monkeypatch):
    with GitHubStandIn() as hub:
        hub.add_issue("Add a column", number=5)
        for name, value in hub.env().items():
            monkeypatch.setenv(name, value)
        yield hub


@pytest.fixture
def branch(repo):
    repo.commit(dict.fromkeys(["AGENTS.md", "db/view.sql", "db/load.sql", "web/a.js"], "1\n"))
    repo.git("switch", "-qc", "work")
    return repo.write({"db/view.sql": "2\n", "web/a.js": "2\n"})


def test_the_newest_plan_of_the_issue_that_a_commit_names(hub, branch):
    hub.add_comment(5, plan_comment("## Files\n\n- `web/a.js`: a first idea"), author="maintainer")
    hub.add_comment(5, plan_comment(PLAN), author="maintainer")
    branch.commit(message="Add the column\n\nFixes #5")
    expected = {"issue": "#5", "unchanged": ["db/load.sql"], "unplanned": ["web/a.js"]}
    assert report(branch, *ONLINE)["plans"] == [expected]
    done = run(branch, *ONLINE, "--format", "markdown")
    assert done.status == 0
    assert "| `db/load.sql` | planned, and not changed |" in done.out


def test_the_issue_that_the_pull_request_closes(hub, branch, tmp_path, monkeypatch):
    hub.add_comment(
        5, plan_comment("## Files\n\n- `db/`: both\n- `web/*.js`: a"), author="maintainer"
    )
    event = tmp_path / "event.json"
    event.write_text(json.dumps({"pull_request": {"number": 9, "body": "Closes #5"}}))
    monkeypatch.setenv("GITHUB_EVENT_PATH", str(event))
    assert "and no others" in run(branch, *ONLINE, "--format", "markdown").out


def test_no_plan_and_no_issue_fail_nothing(hub, branch):
    branch.commit(message="Add the column (#5)")
    branch.commit(message="Fixes #77")
    done = run(branch, *ONLINE)
    assert done.status == 0
    assert "no plan could be read from #77" in done.err
    assert "#5" not in done.err
