"""Comments and workflows that earlier releases wrote still work."""

import json
from datetime import timedelta

import pytest

from tests.support.actions import Runner
from tests.support.repos import PROJECT
from tests.support.workflow import BOT, CANCEL, READY, RESOLVE

RELEASED = PROJECT / "fixtures/bot/0.1.0"
ISSUES = json.loads((RELEASED / "issues.json").read_text(encoding="utf-8"))
ISSUES_0_2 = json.loads((RELEASED.with_name("0.2.0") / "issues.json").read_text(encoding="utf-8"))
BOTH = pytest.mark.parametrize("issues", [ISSUES, ISSUES_0_2], ids=["0.1.0", "0.2.0"])
PULLS = json.loads((RELEASED.with_name("0.2.0") / "pulls.json").read_text(encoding="utf-8"))
PATCH = "diff --git a/a b/a\nnew file mode 100644\n--- /dev/null\n+++ b/a\n@@ -0,0 +1 @@\n+a\n"


def restore(flow, name, issues=ISSUES):
    """The issue as it was, a moment ago."""
    issue = issues[name]
    flow.hub.add_issue(issue["title"], issue["body"], labels=issue["labels"])
    for saved in issue["comments"]:
        flow.hub.add_comment(1, saved["body"], author=saved["author"])
    return len(flow.posts)


@pytest.mark.parametrize("name", ["ready", "answered", "consolidated", "failed"])
@BOTH
def test_a_verdict_still_starts_a_task_with_no_new_triage(flow, gemini, name, issues):
    posted = restore(flow, name, issues)
    flow.schedule().handle()
    run = flow.comment(RESOLVE).handle()
    assert run.starts_work and "triage" not in flow.kinds[posted:]
    assert ("half to even?" in run.bundle.read_text()) == (name == "answered")


@BOTH
def test_a_stored_blocked_counts_as_a_model_s(flow, gemini, issues):
    restore(flow, "blocked", issues)
    gemini.fail("bad-key")
    flow.comment("It is only the total.", "reporter").handle()
    assert flow.states == ["blocked"]


@BOTH
def test_a_stored_task_holds_its_issue_until_it_is_cancelled(flow, issues):
    restore(flow, "running", issues)
    assert not flow.comment(RESOLVE).handle().starts_work
    flow.comment(CANCEL).handle()
    assert flow.states == ["ready"]


@BOTH
def test_blocked_is_still_the_bots_own_verdict(flow, issues):
    restore(flow, "blocked", issues)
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


def restore_pull(pull, name):
    """Pull request 2 as release 0.2.0 left it. Stored keys depend on the comments' ids."""
    saved, hub = PULLS[name], pull.hub
    for label in saved["labels"]:
        hub.add_label(2, label, BOT)
    for thread in saved["threads"]:
        added = hub.add_thread(2, "", path=thread["path"]) | {"comments": []}
        hub.threads[2][-1] = added
        for each in thread["comments"]:
            made = hub.add_to_thread(added, each["body"], author=each["author"])
            made["fullDatabaseId"] = each["id"]
    for each in saved["comments"]:
        hub.add_comment(2, each["body"], author=each["author"])
    return len(pull.posts)


def test_a_pull_requests_verdict_still_starts_a_task_with_no_new_triage(pull):
    posted = restore_pull(pull, "ready")
    pull.schedule().handle()
    assert pull.comment(RESOLVE).handle().starts_work and pull.kinds[posted:] == ["task"]


def test_a_pull_requests_running_task_is_published_and_knows_its_threads(pull):
    restore_pull(pull, "running")
    issue, command = pull.hub.issues[2], pull.hub.comments[2][-2]
    run = pull.fire("issue_comment", "maintainer", issue=issue, comment=command)
    run.env["GITHUB_RUN_ID"] = pull.texts[-1].rpartition("/")[2]
    run.patch.parent.mkdir()
    run.patch.write_text(PATCH)
    run.patch.with_name("work.json").write_text('{"text": "T1: Done."}')
    run.through("publish")
    bundle = pull.comment(RESOLVE).handle().bundle.read_text()
    assert "docstring" in bundle and "two places" not in bundle


def test_answered_threads_stay_answered_and_keep_the_agents_reply(pull):
    restore_pull(pull, "answered")
    pull.schedule().handle()
    assert pull.states == []
    pull.hub.add_to_thread(pull.hub.threads[2][0], "No, use the other one.", author="ana")
    pull.review(author="ana").handle()
    bundle = pull.comment(RESOLVE).handle().bundle.read_text()
    assert "the agent: I chose floor." in bundle and "docstring" not in bundle


def test_a_stored_blocked_is_lifted_by_the_change_that_it_waited_for(pull):
    restore_pull(pull, "blocked")
    pull.push({".github/workflows/ci.yml": "on: [push]\n"})
    pull.schedule().handle()
    assert pull.states == []


def test_the_workflow_of_0_2_0_carries_what_fix_command_changes(flow, remote, coder):
    path = ".github/workflows/icm-triage.yml"
    flow.repo.write({path: (RELEASED.with_name("0.2.0") / "icm-triage.yml").read_bytes()})
    coder("Path('notes').write_text('x')", 'fix-command = ["git", "mv", "notes", "moved"]')
    Runner(flow.open(*READY), path).play()
    Runner(flow.comment(RESOLVE), path).play()
    assert remote.git("diff", "--name-only", "main", flow.hub.pulls[2]["head"]["ref"]) == "moved"
