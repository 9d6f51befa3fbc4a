"""Who and what may change an issue's state, and how much the bot says about it."""

from datetime import timedelta

import pytest

from tests.support.github import NOT_FOUND
from tests.support.workflow import CANCEL, IMPROVE, READY, RESOLVE, VAGUE, WIDER
from triage.catalogue import Label


def configure(flow, settings):
    flow.repo.commit({"icm.toml": f"[triage]\n{settings}\n"})


def test_an_issue_has_no_state_beside_its_pull_request_or_after_the_merge(ready, task):
    widened = ready.comment("Thanks.").handle()
    assert ready.states == ["ready"]
    ready.open_pull().handle()
    posted = ready.texts
    ready.comment("Also for refunds?").handle()
    widened.handle()
    ready.schedule().handle()
    assert (ready.states, ready.texts) == ([], posted)
    ready.comment(IMPROVE).handle()
    assert "already linked" in ready.texts[-1]


def test_a_persons_pull_request_takes_ready_away_and_gives_it_back(ready):
    ready.open_pull()  # from a fork or with conflicts, so only the sweep sees it
    ready.schedule().handle()
    ready.schedule().handle()
    assert ready.states == []
    ready.close_pull().handle()
    assert ready.states == ["ready"]
    ready.edit("closed", state="closed").handle()
    assert ready.states == []


@pytest.mark.parametrize("has_history", [True, False])
def test_a_hold_by_hand_yields_only_to_a_writers_improve_context(ready, has_history):
    if not has_history:
        ready.hub.fail(*[NOT_FOUND] * 99, when=lambda request: request.path.endswith("/events"))
    ready.label_by_hand("ready", "blocked")
    for text, author in (
        ("+1", "stranger"),
        ("That is a pity.", "reporter"),
        ("Legal first.", "maintainer"),
    ):
        ready.comment(text, author).handle()
    assert (ready.states, ready.kinds) == (["blocked"], ["triage", "helper"])
    ready.comment(IMPROVE, "reporter").handle()
    assert ready.states == ["blocked"] and "by hand" in ready.texts[-1]
    ready.comment(f"{IMPROVE} Legal agrees, so go ahead.").handle()
    assert ready.states == ["ready"]


def test_an_app_that_edits_its_own_issue_is_judged_once(flow):
    flow.open(*VAGUE, author="renovate[bot]").handle()
    for day in range(3):
        flow.edit(sender="renovate[bot]", body=f"Updates: {day}").handle()
    assert flow.kinds == ["triage"]


def test_a_locked_issue_loses_running_and_fails_no_sweep(ready, task):
    ready.hub.issues[1]["locked"] = True
    ready.age(timedelta(hours=3))
    ready.schedule().handle()
    ready.schedule().handle()
    assert ready.states == ["ready"]
    run = ready.comment(RESOLVE)
    assert run.job("event").returncode == 2 and not run.starts_work


def test_a_transfer_revives_no_ended_task(ready, task):
    ready.comment(CANCEL).handle()
    moved = ready.hub.add_issue(*READY, number=9)
    ready.hub.comments[9], ready.number = ready.hub.comments[1], 9
    ready.fire("issues", "maintainer", action="opened", issue=moved).handle()
    assert ready.kinds[-2:] == ["triage", "helper"] and "still open" not in ready.texts[-2]
    assert ready.comment(RESOLVE).handle().starts_work


def test_a_deleted_resolve_starts_nothing(ready):
    run = ready.comment(RESOLVE)
    ready.hub.comments[1].pop()
    assert not run.handle().starts_work


def test_resolve_is_refused_when_the_workflow_says_that_the_key_is_missing(ready):
    ready.env["ICM_MISSING_SECRET"] = "GEMINI_API_KEY"
    assert not ready.comment(RESOLVE).handle().starts_work
    assert "`GEMINI_API_KEY`" in ready.texts[-1] and ready.states == ["ready"]
    configure(ready, 'coder-command = ["my-agent"]')
    assert ready.comment(RESOLVE).handle().starts_work


def test_a_writer_cancels_the_open_task_and_no_later_one(ready, task):
    ready.comment(CANCEL, "reporter").handle()
    assert ready.states == ["running"] and "write permission" in ready.texts[-1]
    cancel = ready.comment(CANCEL).handle()
    assert ready.states == ["ready"] and "cancelled" in ready.texts[-1]
    ready.comment(CANCEL).handle()
    assert "no open task" in ready.texts[-1]
    ready.comment(RESOLVE).handle()
    cancel.handle()
    assert ready.states == ["running"]


def test_a_command_in_backticks_gets_a_hint_and_no_verdict(ready):
    assert not ready.comment(f"`{RESOLVE}`").handle().starts_work
    assert ready.kinds[2:] == ["reply"] and "backticks" in ready.texts[-1]
    ready.comment(RESOLVE).handle()
    assert ready.kinds[3:] == ["task"]


def test_on_change_thirty_chatty_comments_cost_no_comment_and_few_calls(flow, gemini):
    configure(flow, 'comments = "on-change"')
    gemini.verdict("ready")
    flow.open(*READY).handle()
    chat = ["+1", "Any update?", "Me too", "Thanks!", "It also happens with four items."]
    for number in range(30):
        flow.comment(chat[number % 5], f"user{number}").handle()
    assert flow.kinds == ["triage", "helper"] and len(gemini.requests) == 1 + 6
    assert flow.comment(RESOLVE).handle().starts_work and flow.kinds[2:] == ["task"]


def test_on_change_tells_of_a_new_verdict_new_questions_or_a_consolidation(flow, gemini):
    configure(flow, 'comments = "on-change"')
    for question in ("Where?", "Where?", "How?"):
        gemini.verdict("needs-context", questions=[question])
    gemini.verdict("blocked")
    flow.open(*VAGUE).handle()
    for text in ("It is the cart.", "In src/cart.py.", WIDER):
        flow.comment(text, "reporter").handle()
    assert flow.kinds == ["triage"] * 3 and flow.states == ["blocked"]
    flow.comment(IMPROVE).handle()
    assert flow.kinds[3:] == ["consolidation", "triage"]


def test_only_label_and_skip_label_choose_what_is_triaged(flow):
    configure(flow, 'only-label = "Agent"\nskip-label = "epic"')

    def change(action, name):
        if action == "labeled":
            flow.hub.add_label(1, name, "maintainer")
        else:
            flow.hub.issues[1]["labels"].remove(flow.hub.label(name))
        parts = {"issue": flow.hub.edit_issue(1), "label": {"name": name}}
        flow.fire("issues", "maintainer", action=action, **parts).handle()

    flow.open(*READY).handle()
    change("labeled", "epic")
    change("labeled", "agent")
    flow.schedule().handle()
    flow.comment(IMPROVE).handle()
    assert flow.kinds == ["reply"] and "skip-label" in flow.texts[0]
    change("unlabeled", "epic")
    assert Label.READY in flow.hub.label_names(1)


def test_the_sweep_finds_an_issue_whose_only_label_sent_no_event(flow):
    configure(flow, 'only-label = "agent"')
    flow.hub.add_issue(*READY, labels=["agent"])
    flow.schedule().handle()
    assert flow.states == ["ready"]


def test_an_answer_reaches_the_agent_with_its_question_and_without_the_quote(flow, gemini):
    gemini.verdict("needs-context", ["There are two ways."], ["Half up, or half to even?"])
    gemini.verdict("ready")
    flow.open(*READY).handle()
    quote = "> " + flow.posts[0]["body"].replace("\n", "\n> ")
    flow.comment(f"{quote}\n\nThe second one.", "reporter").handle()
    assert flow.states == ["ready"]
    bundle = flow.comment(RESOLVE).handle().bundle.read_text()
    assert bundle.index("half to even?") < bundle.index("The second one.")
    assert "two ways" not in bundle and "shift:" not in bundle


@pytest.mark.parametrize(
    ("words", "named"),
    [
        ("Add `decimal.js` to `web/package.json`.", "`web/yarn.lock`"),
        ("Then regenerate the lock file.", "`web/yarn.lock`"),
        ("The type in `src/cart_pb2.py` changes too.", "`src/cart_pb2.py`"),
        ("", None),
    ],
)
def test_triage_says_what_the_agent_cannot_regenerate(flow, words, named):
    generated = "# Generated by the protocol buffer compiler.  DO NOT EDIT!\n"
    flow.repo.commit({"web/package.json": "{}", "web/yarn.lock": "", "src/cart_pb2.py": generated})
    flow.open(READY[0], f"{READY[1]}\n\n{words}").handle()
    assert f"regenerate {named}" in flow.texts[0] if named else "regenerate" not in flow.texts[0]


def test_without_a_model_a_bare_choice_does_not_earn_ready(flow):
    flow.open("Round the total", "Should it round half up, or half to even?").handle()
    flow.comment("The second one.", "reporter").handle()
    assert flow.states == ["needs-context"]


def test_the_sweep_puts_no_label_back_on_an_issue_that_is_skipped(flow):
    configure(flow, 'skip-label = "epic"')
    flow.open(*VAGUE).handle()
    flow.label_by_hand()
    flow.schedule().handle()
    assert flow.states == ["needs-context"]
    flow.label_by_hand()
    flow.hub.add_label(1, "epic", "maintainer")
    flow.schedule().handle()
    assert flow.states == []
