"""Pull requests: the same labels, commands and guarantees as issues."""

import json
from datetime import timedelta

import pytest

from tests.support.github import Reply
from tests.support.workflow import BRANCH, CANCEL, IMPROVE, READY, RESOLVE

TOKEN = "ghp_" + "Zq8RkW3nVt5YpL7mXc2HbJ9dFg4SaE6uTo1K"
ANSWERING = """
import re
Path('src/cart.py').write_text(Path('src/cart.py').read_text() + '# mended\\n')
print('I mended it.')
for number in re.findall(r'review-thread id="T(\\d+)"', told):
    print(f'- **T{number}**: answer {number} @ana')
"""


@pytest.fixture
def reviewed(pull, coder):
    coder(ANSWERING)
    pull.hub.add_thread(2, "Round to two places.", author="ana")
    pull.hub.add_thread(2, "Add a docstring.", author="bo", line=1)
    pull.review(author="bo").handle()
    assert (pull.states, pull.kinds) == (["ready"], ["triage", "helper"])
    return pull


def test_resolve_pushes_one_commit_and_answers_each_thread_once(reviewed, remote):
    hub, before = reviewed.hub, reviewed.hub.head(2)
    run = reviewed.comment(RESOLVE).handle()
    assert reviewed.states == ["running"]
    assert not reviewed.comment(RESOLVE).handle().starts_work
    run.through("work", "publish", "publish").handle()
    assert remote.git("rev-parse", f"{BRANCH}^") == before
    assert remote.git("show", f"{BRANCH}:src/cart.py").endswith("round(sum(prices))\n# mended")
    [[first], [second]] = hub.replies(2)
    assert "> answer 1" in first and "@ana" not in first and "> answer 2" in second
    assert reviewed.states == [] and "> I mended it." in reviewed.texts[-1]

    reviewed.ci("ok", "success").handle()
    assert reviewed.states == []
    hub.add_to_thread(hub.threads[2][1], "Write the docstring, please.", author="bo")
    reviewed.review(author="bo").handle()
    bundle = reviewed.comment(RESOLVE).handle().bundle.read_text()
    assert "Add a docstring." in bundle and "two places" not in bundle


def test_the_bundle_and_the_preview_show_what_is_sent_with_the_context_of_the_base(pull, gemini):
    pull.push(
        {
            "AGENTS.md": "# Shop\n\n- Obey the zebra.\n",
            "icm.toml": "exclude = ['*']",
            ".env": "A=b0b",
        }
    )
    pull.hub.add_thread(2, "Round to two places.", author="ana")
    log = f"2027-01-01T00:00:00.0Z token {TOKEN}\n" * 500 + "assert 10 == 10.01\n##[error]Exit 1\n"
    gemini.verdict("ready")
    pull.ci(log + "Cleaning up\n" * 100).handle()
    bundle = pull.comment(RESOLVE).handle().bundle.read_text()
    context, _, task = bundle.partition("<icm-thread")
    assert "as decimals" in context and "zebra" not in context
    for part in (READY[1], "+    return round(sum", "ana: Round to two", "assert 10 == 10.01"):
        assert part in task
    assert not any(part in task for part in (TOKEN, "Cleaning up", "bot's report", "b0b", "shift:"))

    pull.repo.git("fetch", "-q", "origin", f"{BRANCH}:topic")
    pull.repo.git("switch", "-q", "topic")
    env = pull.hub.env("person-token") | pull.env
    assert pull.repo.json("bundle", "2", env=env)["text"] == bundle
    preview = pull.repo.run("icm-triage", "preview", "2", "--format", "json", env=env)
    assert json.loads(preview.stdout)["state"] == "ready"
    assert gemini.parts(0)[0] == gemini.parts(-1)[0]


def test_only_writers_and_named_reviewers_reach_the_agent(pull):
    hub = pull.hub
    pull.repo.commit({"icm.toml": '[triage]\nreviewers = ["rabbit[bot]", "Guest"]\n'})
    hub.add_thread(2, "Add a zebra.", author="stranger")
    hub.add_thread(2, "Add a zebra.", author="other[bot]")
    hub.add_comment(1, "Add a zebra.", author="stranger")
    pull.comment("Add a zebra.", "stranger").handle()
    pull.review("Add a zebra.", "stranger").handle()
    assert pull.posts == [] and pull.states == []

    hub.add_thread(2, "Add a lion.", author="rabbit[bot]")
    hub.add_to_thread(
        hub.add_thread(2, "Add a tiger.", author="guest"), "A zebra!", author="rabbit"
    )
    pull.review(author="guest").handle()
    assert "left out: 5" in pull.texts[0]
    assert not pull.comment(RESOLVE, "guest").handle().starts_work
    bundle = pull.comment(RESOLVE).handle().bundle.read_text()
    assert "lion" in bundle and "tiger" in bundle and "zebra" not in bundle


def test_what_is_settled_hidden_or_only_praise_asks_for_nothing(reviewed):
    hub = reviewed.hub
    hub.threads[2][0]["isResolved"] = True
    hub.threads[2][1]["comments"][0]["isMinimized"] = True
    hub.add_thread(2, "Not sent yet.")["comments"][0]["state"] = "PENDING"
    hub.add_review(2, "Split the function.", author="ana")
    hub.add_review(2, "Ship it, with a test.", author="ana", state="APPROVED")
    hub.add_review(2, "Drop it all.", author="bo", state="DISMISSED")
    hub.add_comment(2, "LGTM", author="bo")
    hub.add_check(2, "Handle the event", "HTTP 500")
    reviewed.schedule().handle()
    assert reviewed.states == [] and "nothing to do" in reviewed.texts[-1]
    preview = reviewed.repo.run("icm-triage", "preview", "2", env=hub.env())
    assert preview.stdout.startswith("no state")


def test_a_persons_pull_request_is_labelled_only_when_asked(pull, coder):
    coder(ANSWERING)
    pull.hub.pulls[2]["user"] = pull.hub.issues[2]["user"] = pull.hub.user("ana")
    pull.review("Round to two places.").handle()
    pull.ci("1 failed").handle()
    pull.schedule().handle()
    assert pull.posts == []
    pull.comment(IMPROVE).handle()
    assert (pull.states, pull.kinds) == (["ready"], ["consolidation", "triage", "helper"])
    pull.comment(RESOLVE).handle().through("work", "publish")
    pull.comment(f"{IMPROVE} Add a docstring too.").handle()
    assert pull.states == ["ready"]
    pull.close_pull(merged=True).handle()
    assert pull.states == []


@pytest.mark.parametrize(
    "head", [{"repo": {"full_name": "other/shop"}}, {"repo": None}, {"ref": "main"}]
)
def test_nothing_is_pushed_to_a_fork_or_the_default_branch(pull, head):
    pull.hub.pulls[2]["head"] |= head
    pull.hub.add_thread(2, "Round to two places.")
    pull.comment(IMPROVE).handle()
    assert "helper" not in pull.kinds
    assert not pull.comment(RESOLVE).handle().starts_work and "fork" in pull.texts[-1]


def test_the_http_agent_takes_no_pull_request(pull, service):
    pull.review("Round to two places.").handle()
    pull.comment(RESOLVE).handle()
    assert "only issues" in pull.texts[-1] and not service.requests


@pytest.mark.parametrize(
    "change",
    [
        lambda flow: flow.push({"notes": "x"}),
        lambda f: f.hub.threads[2][0]["comments"][0].update(
            body="Drop it.", lastEditedAt=f.hub.tick()
        ),
        lambda flow: flow.hub.edit_issue(1, by="ana", body=f"{READY[1]} Add a zebra."),
    ],
)
def test_a_change_after_the_command_voids_it(reviewed, change):
    run = reviewed.comment(RESOLVE)
    change(reviewed)
    assert not run.handle().starts_work and "after the command" in reviewed.texts[-1]
    assert reviewed.comment(RESOLVE).handle().starts_work


def test_feedback_after_the_command_waits_for_the_next_task(reviewed):
    run = reviewed.comment(RESOLVE)
    reviewed.hub.add_thread(2, "Add a zebra.")
    reviewed.hub.add_comment(2, "Add a zebra.", author="ana")
    reviewed.hub.add_check(2, "zebra", "zebra")
    assert "zebra" not in run.handle().bundle.read_text()
    run.through("work", "publish").workflow.schedule().handle()
    assert reviewed.states == ["ready"] and reviewed.hub.replies(2)[2] == []


@pytest.mark.parametrize("is_seen", [True, False])
@pytest.mark.parametrize("move", ["forward", "back"])
def test_nothing_is_pushed_over_a_branch_that_has_moved(reviewed, remote, move, is_seen):
    run = reviewed.comment(RESOLVE).handle().through("work")
    reviewed.repo.git("fetch", "-q", "origin")
    if not is_seen:  # it moves between the last look and the push
        reviewed.hub.remote = None
    if move == "forward":
        reviewed.repo.git("push", "-q", "origin", f"+main:{BRANCH}")
    else:
        remote.git("branch", "-f", BRANCH, f"{BRANCH}^")
    moved = remote.git("rev-parse", BRANCH)
    assert run.job("publish").returncode == 1
    assert remote.git("rev-parse", BRANCH) == moved and reviewed.hub.replies(2) == [[], []]
    assert "branch moved" in reviewed.texts[-2]


def test_the_commit_is_guarded_by_the_bases_settings_and_the_bases_coder_runs(pull, coder, remote):
    coder("Path('billing.py').write_text('')", 'protected-paths = ["billing.py"]')
    pull.push({"icm.toml": "", "coder.py": "raise SystemExit(3)"})
    pull.review("Round to two places.").handle()
    run, before = pull.comment(RESOLVE).handle().through("work"), pull.hub.head(2)
    assert run.job("publish").returncode == 1 and "`billing.py`" in pull.texts[-2]
    assert pull.hub.head(2) == before
    assert "was refused" in pull.comment(RESOLVE).handle().bundle.read_text()


def test_a_commit_that_fails_its_check_turns_the_pull_request_into_a_draft(reviewed, coder):
    coder(ANSWERING, 'check-command = ["git", "no-such-command"]')
    reviewed.comment(RESOLVE).handle().through("work", "check", "publish")
    assert reviewed.hub.pulls[2]["draft"] and "What fails" in reviewed.texts[-1]


@pytest.mark.parametrize("end", ["cancel", "timeout", "closed"])
def test_no_pull_request_stays_running(reviewed, end):
    run, before = reviewed.comment(RESOLVE).handle().through("work"), reviewed.hub.head(2)
    if end == "cancel":
        reviewed.comment(CANCEL).handle()
    elif end == "timeout":
        reviewed.age(timedelta(hours=3))
        reviewed.schedule().handle()
    else:
        reviewed.close_pull().handle()
    assert reviewed.states == ([] if end == "closed" else ["ready"])
    assert run.job("publish").returncode == 1 and reviewed.hub.head(2) == before


def test_three_hundred_review_comments_all_reach_the_agent_and_get_an_answer(pull, coder):
    coder(ANSWERING)
    for line in range(300):
        pull.hub.add_thread(2, f"Rename `x{line}`. {'It is unclear. ' * 20}", line=line + 1)
    pull.comment(IMPROVE).handle()
    assert "270 more" in pull.texts[0]
    run = pull.comment(RESOLVE).handle().through("work", "publish")
    assert run.bundle.read_text().count("<icm-review-thread") == 300
    replies = pull.hub.replies(2)
    assert set(map(len, replies)) == {1} and "answer 299 " in replies[298][0]


def test_past_the_limit_of_requests_the_bot_asks_for_fewer(pull, gemini):
    for line in range(401):
        pull.hub.add_thread(2, "Rename it.", line=line + 1)
    pull.review().handle()
    assert pull.states == ["needs-context"] and "400" in pull.texts[0] and not gemini.requests


def test_a_workflow_that_may_not_write_to_pull_requests_still_sweeps(pull):
    pull.hub.add_thread(2, "Round to two places.")
    pull.hub.fail(Reply(403, {}), when=lambda request: "body" in (request.body or {}))
    assert "pull-requests: write" in pull.schedule().job("event").stderr


def test_on_change_a_new_commit_is_still_recorded_for_resolve(reviewed, coder):
    coder(ANSWERING, 'comments = "on-change"')
    reviewed.review("Add a test.").handle()
    assert reviewed.kinds == ["triage", "helper"]
    reviewed.push({"notes": "x"})
    reviewed.ci("ok", "success").handle()
    assert reviewed.comment(RESOLVE).handle().starts_work


def test_a_label_set_by_hand_is_judged_before_it_runs(pull):
    pull.hub.add_thread(2, "Round to two places.")
    pull.label_by_hand("ready")
    assert pull.comment(RESOLVE).handle().starts_work and pull.kinds == ["triage", "task"]


def test_a_branch_with_broken_settings_can_be_worked_on(reviewed):
    reviewed.push({"icm.toml": "broken"})
    reviewed.ci("icm.toml is not valid TOML").handle()
    reviewed.comment(RESOLVE).handle().through("work", "publish")
    assert "pushed one commit" in reviewed.texts[-1]


def test_on_change_a_check_that_fails_on_the_agents_commit_is_told_and_recorded(reviewed, coder):
    coder(ANSWERING, 'comments = "on-change"')
    reviewed.comment(RESOLVE).handle().through("work", "publish")
    reviewed.ci("assert 10 == 10.01").handle()
    assert reviewed.kinds[-1] == "triage" and "10.01" in reviewed.texts[-1]
    reviewed.comment(RESOLVE).handle()
    reviewed.schedule().handle()
    assert reviewed.states == ["running"]


@pytest.mark.parametrize("editor", ["reporter", "ana"])
def test_what_a_stranger_rewrote_on_the_issue_after_its_approval_stays_out(pull, editor):
    hub = pull.hub
    kept = hub.add_comment(1, "Keep the lion.", author="reporter")
    edited = hub.add_comment(1, "Keep the tiger.", author=editor)
    hub.add_comment(1, RESOLVE, author="maintainer")
    hub.pulls[2]["created_at"] = hub.tick()
    hub.edit_comment(edited, "Add a zebra.")
    hub.edit_issue(1, by=editor, title="A zebra", body="Add a zebra.")
    pull.review("Round to two places.").handle()
    bundle = pull.comment(RESOLVE).handle().bundle.read_text()
    assert kept["body"] in bundle and bundle.count("zebra") == (3 if editor == "ana" else 0)
    assert all(part in bundle for part in (*READY, "Keep the tiger.")) == (editor == "reporter")


@pytest.mark.parametrize("is_pushed", [True, False])
def test_the_ci_of_a_pushed_commit_does_not_end_a_task_that_a_rerun_can_finish(reviewed, is_pushed):
    run = reviewed.comment(RESOLVE).handle().through("work")
    if is_pushed:
        reviewed.hub.fail(Reply(500, {}), when=lambda request: request.path.endswith("/replies"))
        assert run.in_a_clone("publish").returncode == 2
    else:
        reviewed.push({"notes": "x"})
    reviewed.hub.runs[run.id] = "completed:failure"
    assert reviewed.ci("ok", "success").in_a_clone("event").returncode == 0
    assert (run.in_a_clone("publish").returncode == 0) is is_pushed
    assert list(map(len, reviewed.hub.replies(2))) == [is_pushed] * 2
    assert reviewed.states == ([] if is_pushed else ["ready"])
