from datetime import timedelta

import pytest

from icm.trackers.markers import Command
from tests.support.gemini import FAULTS
from tests.support.github import Reply
from tests.support.workflow import BOT, IMPROVE, READY, RESOLVE, VAGUE, WIDER
from triage.catalogue import Label

LONG = timedelta(hours=2, minutes=1)


def test_triage_keeps_one_state_and_leaves_other_labels_alone(flow):
    run = flow.open(*VAGUE)
    flow.label_by_hand("ready", by="triager")
    flow.hub.issues[1]["labels"].append(flow.hub.label("bug"))
    run.handle()
    assert flow.hub.label_names(1) == ["bug", "shift:lbl:needs-context"]
    assert set(Label) < flow.hub.labels.keys()
    assert flow.hub.labels[Label.RUNNING]["color"] == Label.RUNNING.color


def test_ready_is_not_sticky_and_each_round_adds_a_comment(ready):
    ready.comment("Thanks, this looks right.").handle()
    assert ready.kinds == ["triage", "helper", "triage"]
    ready.comment(WIDER, "reporter").handle()
    assert ready.states == ["blocked"]
    ready.edit_comment(ready.hub.comments[1][-2], "Wrong issue, sorry.", "reporter").handle()
    assert ready.states == ["ready"] and ready.kinds[-2:] == ["triage", "helper"]
    assert not any(request.method in ("PATCH", "PUT") for request in ready.hub.requests)


def test_automation_and_talk_on_a_pull_request_trigger_nothing(ready):
    pull = ready.hub.add_pull("Other work")
    ready.hub.requests.clear()
    ready.comment(RESOLVE, "helper[bot]").handle()
    ready.comment("Coverage fell.", "codecov-commenter").handle()
    ready.comment("Looks odd.", number=pull["number"]).handle()
    ready.comment(ready.posts[1]["body"]).handle()
    ready.edit_comment(ready.posts[1], RESOLVE, "maintainer").handle()
    assert ready.hub.requests == []


def test_an_unknown_command_gets_the_list_and_no_triage(ready):
    ready.comment("@shift:cmd:resolv@everyone<!--", "stranger").handle()
    assert ready.kinds == ["triage", "helper", "reply"]
    assert all(command in ready.texts[-1] for command in Command)
    assert "@everyone" not in ready.texts[-1] and "<!--" not in ready.texts[-1]


def test_improve_context_works_without_a_model_and_again_on_an_edit(flow):
    flow.open(*VAGUE).handle()
    flow.comment(f"{IMPROVE} It is the cart page.", "reporter").handle()
    flow.edit_comment(flow.hub.comments[1][1], f"{IMPROVE}\n{READY[1]}", "reporter").handle()
    assert flow.kinds[1:] == ["consolidation", "triage", "consolidation", "triage", "helper"]
    assert "src/cart.py" in flow.texts[3]


def test_a_stranger_cannot_ask_for_a_consolidation(ready):
    ready.comment(IMPROVE, "stranger").handle()
    assert ready.kinds[2:] == ["reply"] and "author" in ready.texts[-1]


@pytest.mark.parametrize("fault", FAULTS)
def test_a_failing_model_ends_in_the_fallback_which_says_so(flow, gemini, fault):
    flow.repo.commit({"icm.toml": "[triage]\nmodel-timeout = 0.2\n"})
    gemini.fail(fault)
    flow.open(*READY).handle()
    assert gemini.requests and flow.states == ["ready"]
    assert "heuristic" in flow.texts[0]


def test_resolve_must_be_the_whole_comment_and_may_be_mended_by_an_edit(ready):
    assert not ready.comment(f"{RESOLVE} please").handle().starts_work
    assert "exactly" in ready.texts[-1]
    command = ready.hub.comments[1][-2]
    assert ready.edit_comment(command, f"{RESOLVE}\r\n", "maintainer").handle().starts_work


def test_mentioning_resolve_is_only_a_comment(ready):
    assert not ready.comment(f"Later I will write {RESOLVE}.").handle().starts_work
    assert ready.kinds[2] == "triage"


def test_one_agent_even_after_running_is_reclassified_away(ready, task):
    assert not ready.comment(RESOLVE).handle().starts_work
    assert "already running" in ready.texts[-1] and task.url in ready.texts[-1]
    ready.comment("Thanks.").handle()
    assert ready.states == ["ready"] and ready.kinds[-1] == "triage"
    assert not ready.comment(RESOLVE).handle().starts_work

    ready.age(LONG)
    assert ready.comment(RESOLVE).handle().starts_work
    assert "timed out" in ready.texts[-2] and ready.states == ["running"]


def test_closing_clears_running_but_reopening_starts_no_second_agent(ready, task):
    ready.edit("closed", "stale[bot]", state="closed").handle()
    assert ready.states == []
    ready.comment("Still wanted.").handle()
    ready.comment(RESOLVE).handle()
    assert ready.states == [] and "closed" in ready.texts[-1]
    ready.edit("reopened", state="open").handle()
    assert ready.states == ["ready"] and not ready.comment(RESOLVE).handle().starts_work


@pytest.mark.parametrize("author", ["maintainer", "agent[bot]"])
def test_a_pull_request_takes_over_and_gives_back_when_dropped(ready, task, author):
    opened = ready.open_pull("Fixes #1 and closes #99", author).handle()
    assert ready.states == []
    ready.comment(RESOLVE).handle()
    assert "already linked" in ready.texts[-1]

    ready.close_pull().handle()
    assert ready.states == ["ready"] and ready.kinds[-2:] == ["triage", "helper"]
    assert ready.comment(RESOLVE).handle().starts_work
    opened.handle()
    assert ready.states == ["running"]


@pytest.mark.parametrize("pull", [{"author": "stranger"}, {"base": "next"}, {"body": "See #1"}])
def test_other_pull_requests_neither_block_nor_end_a_task(ready, pull):
    opened = ready.open_pull(**pull)
    assert ready.comment(RESOLVE).handle().starts_work
    opened.handle()
    ready.schedule().handle()
    assert ready.states == ["running"]


@pytest.mark.parametrize(
    ("happens", "states", "says"),
    [
        (lambda flow, task: None, ["running"], "has started"),
        (lambda flow, task: flow.age(LONG), ["ready"], "timed out"),
        (lambda flow, task: flow.hub.runs.update({task.id: "completed"}), ["ready"], "run ended"),
        (lambda flow, task: flow.hub.runs.update({task.id: "queued"}), ["running"], "has started"),
        (lambda flow, task: flow.open_pull(), [], "goes on in a pull request"),
        (lambda flow, task: flow.edit(state="closed"), [], "has started"),
    ],
)
def test_the_schedule_catches_up(ready, task, happens, states, says):
    happens(ready, task)
    ready.schedule().handle()
    posted = ready.texts
    ready.schedule().handle()
    assert ready.states == states and ready.texts == posted
    assert says in [t for t, kind in zip(posted, ready.kinds, strict=True) if kind == "task"][-1]


def test_the_schedule_sees_a_pull_request_dropped_without_an_event(ready, task):
    ready.open_pull().handle()
    ready.close_pull()
    ready.schedule().handle().handle()
    assert ready.states == ["ready"] and ready.kinds[-3:] == ["task", "triage", "helper"]


def test_a_merge_ends_only_the_task_that_came_before_it(ready, task):
    ready.open_pull()
    merged = ready.close_pull(merged=True).handle()
    assert ready.states == []
    ready.edit("reopened").handle()
    ready.comment(RESOLVE).handle()
    merged.handle()
    assert ready.states == ["running"]


def test_the_schedule_times_out_a_task_that_lost_its_label(ready, task):
    ready.comment("Thanks.").handle()
    ready.age(LONG)
    ready.schedule().handle()
    assert ready.kinds[-2:] == ["task", "helper"]


def test_the_schedule_frees_running_set_by_hand_and_gets_past_a_failing_issue(ready):
    ready.label_by_hand("running")
    ready.hub.add_issue(*VAGUE, labels=[Label.RUNNING])
    ready.hub.fail(Reply(403, {}), when=lambda request: request.path.endswith("/issues/1"))
    done = ready.schedule().job("event")
    assert done.returncode == 2 and "#1" in done.stderr
    assert ready.hub.label_names(2) == [Label.NEEDS_CONTEXT]
    ready.schedule().handle()
    assert ready.states == ["ready"]


def test_replaying_a_whole_history_changes_nothing(flow):
    runs = [
        flow.open(*READY).handle(),
        flow.comment(IMPROVE).handle(),
        flow.comment("@shift:help").handle(),
        flow.comment(RESOLVE).handle(),
        flow.comment(RESOLVE).handle(),
    ]
    for state in ("running", "ready"):
        posted = flow.texts
        for run in runs:
            run.handle()
            assert (flow.states, flow.texts) == ([state], posted)
        flow.age(LONG)
        flow.schedule().handle()


def test_dry_run_prints_and_writes_nothing(ready):
    run = ready.comment(RESOLVE)
    ready.label_by_hand("ready")
    ready.hub.comments[1][:2] = []
    ready.hub.requests.clear()
    done = run.job("event", "--dry-run")
    assert "[shift-triage]" in done.stdout and "would add shift:lbl:running" in done.stdout
    assert not run.starts_work
    assert all(r.method == "GET" or r.path == "/graphql" for r in ready.hub.requests)


def test_a_token_of_another_account_needs_its_login_set(flow):
    flow.hub.tokens["bot-token"] = "shop-app[bot]"
    run = flow.open(*READY)
    assert 'bot-login = "shop-app[bot]"' in run.job("event").stderr
    flow.repo.commit({"icm.toml": '[triage]\nbot-login = "shop-app[bot]"\n'})
    run.handle()
    assert flow.states == ["ready"] and len(flow.hub.comments[1]) == 2
    assert BOT not in {comment["user"]["login"] for comment in flow.hub.comments[1]}


@pytest.mark.parametrize("event", [b"", b"[]", b'{"issue": {}}', b"\xff\xfe"])
def test_a_broken_event_file_is_one_message(flow, tmp_path, event):
    (tmp_path / "event").write_bytes(event)
    done = flow.schedule().job("event", env={"GITHUB_EVENT_PATH": str(tmp_path / "event")})
    assert done.returncode == 2 and "is not a GitHub event" in done.stderr


def test_a_person_whose_login_ends_in_bot_is_heard(flow):
    flow.open(*VAGUE, author="ana-bot").handle()
    flow.comment(READY[1], "ana-bot").handle()
    assert flow.kinds[:2] == ["triage", "triage"] and "src/cart.py" in flow.texts[1]


@pytest.mark.parametrize("status", [404, 410])
def test_an_issue_deleted_before_its_turn_is_no_error(flow, status):
    runs = [flow.open(*VAGUE), flow.comment("Buy now.")]
    flow.hub.fail(*[Reply(status, {})] * 2, when=lambda r: r.path.endswith("/issues/1"))
    for run in runs:
        run.handle()
    assert flow.posts == []


def test_a_repository_out_of_sight_is_an_error(flow):
    run = flow.open(*VAGUE)
    flow.hub.repository = "acme/other"
    assert run.job("event").returncode == 2


def test_without_graphql_the_open_pull_requests_are_read(flow):
    flow.hub.graphql = lambda query, variables: {"errors": [{"message": "No such field"}]}
    flow.open(*READY).handle()
    for other in ({"author": "stranger"}, {"base": "next"}, {"body": "See #1"}):
        flow.open_pull(**other)
    assert flow.comment(RESOLVE).handle().starts_work
    flow.open_pull()
    flow.comment(RESOLVE).handle()
    assert "already linked" in flow.texts[-1] and flow.states == []


def test_the_answer_to_a_post_need_not_repeat_it(flow):
    def terse(request, perform):
        reply = perform()
        return Reply(201, {"id": reply.body["id"]}) if reply.status == 201 else reply

    flow.hub.intercept = terse
    flow.open(*READY).handle()
    assert (flow.states, flow.kinds) == (["ready"], ["triage", "helper"])
