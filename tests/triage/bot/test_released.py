"""Comments and a workflow that release 0.1.0 wrote still work."""

import json
from datetime import timedelta

import pytest

from tests.support.actions import Runner
from tests.support.repos import PROJECT
from tests.support.workflow import CANCEL, READY, RESOLVE

RELEASED = PROJECT / "fixtures/bot/0.1.0"
ISSUES = json.loads((RELEASED / "issues.json").read_text(encoding="utf-8"))
PATCH = "diff --git a/a b/a\nnew file mode 100644\n--- /dev/null\n+++ b/a\n@@ -0,0 +1 @@\n+a\n"


def restore(flow, name):
    """The issue as it was, a moment ago."""
    issue = ISSUES[name]
    flow.hub.add_issue(issue["title"], issue["body"], labels=issue["labels"])
    for saved in issue["comments"]:
        flow.hub.add_comment(1, saved["body"], author=saved["author"])
    return len(flow.posts)


@pytest.mark.parametrize("name", ["ready", "answered", "consolidated", "failed"])
def test_a_verdict_still_starts_a_task_with_no_new_triage(flow, name):
    posted = restore(flow, name)
    flow.schedule().handle()
    run = flow.comment(RESOLVE).handle()
    assert run.starts_work and flow.kinds[posted:] == ["task"]
    assert ("half to even?" in run.bundle.read_text()) == (name == "answered")


def test_blocked_is_still_the_bots_own_verdict(flow):
    restore(flow, "blocked")
    assert not flow.comment(RESOLVE).handle().starts_work
    flow.comment("It is only the total.", "reporter").handle()
    assert flow.states == ["ready"]


@pytest.mark.parametrize("name", ["running", "running after answer"])
@pytest.mark.parametrize("end", ["publish", "cancel", "timeout"])
def test_a_running_task_holds_the_issue_and_ends(flow, remote, name, end):
    restore(flow, name)
    issue, command = flow.hub.issues[1], flow.hub.comments[1][-2]
    run_id = flow.texts[-1].rpartition("/")[2]
    run = flow.fire("issue_comment", "maintainer", issue=issue, comment=command)
    run.env["GITHUB_RUN_ID"] = run_id
    assert not flow.comment(RESOLVE).handle().starts_work
    if end == "publish":
        run.patch.parent.mkdir()
        run.patch.write_text(PATCH)
        assert run.job("publish").returncode == 0 and len(flow.hub.pulls) == 1
    elif end == "cancel":
        flow.comment(CANCEL).handle()
    else:
        flow.age(timedelta(hours=3))
        flow.schedule().handle()
    assert flow.states == ([] if end == "publish" else ["ready"])


def test_an_unconfirmed_task_is_sent_again_under_its_key(flow, service):
    posted = restore(flow, "unconfirmed")
    flow.comment(RESOLVE).handle()
    assert flow.states == ["running"] and flow.kinds[posted:] == ["task"]
    assert [task["commit"] for task in service.tasks.values()] == [ISSUES["unconfirmed"]["commit"]]


def test_a_dropped_pull_request_is_told_to_the_next_attempt(flow):
    restore(flow, "handed over")
    flow.open_pull()
    flow.hub.add_comment(2, "Use Decimal.", author="maintainer")
    flow.close_pull().handle()
    assert "Use Decimal." in flow.comment(RESOLVE).handle().bundle.read_text()


def test_the_released_workflow_still_ends_in_a_pull_request(flow, remote, coder):
    path = ".github/workflows/icm-triage.yml"
    flow.repo.write({path: (RELEASED / "icm-triage.yml").read_bytes()})
    coder("Path('notes').write_text('x')")
    Runner(flow.open(*READY), path).play()
    runner = Runner(flow.comment(RESOLVE), path).play()
    assert [job["result"] for job in runner.jobs.values()] == ["success"] * 3, runner.logs
    assert not flow.hub.pulls[2]["draft"] and flow.states == []
