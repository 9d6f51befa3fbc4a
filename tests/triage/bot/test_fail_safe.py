"""What the bot does when the model or GitHub fails. Every job is a process of its own."""

import pytest

from tests.support.stand_in import Reply
from tests.support.workflow import IMPROVE, READY, RESOLVE, VAGUE, WIDER

LOCAL_ACTION = {
    ".github/workflows/ci.yml": "jobs: {a: {steps: [{uses: ./tools/setup}]}}\n",
    "tools/setup/action.yml": "runs: {using: node24, main: index.js}\n",
    "tools/setup/index.js": "",
}


@pytest.fixture(autouse=True)
def separate_processes(flow):
    flow.installed = True


@pytest.fixture(params=["every-round", "on-change"])
def either_mode(flow, request):
    flow.repo.commit({"icm.toml": f'[triage]\ncomments = "{request.param}"\n'})


def instructions(gemini):
    return gemini.requests[-1].body["systemInstruction"]["parts"][0]["text"]


def test_only_the_model_lifts_its_blocked(flow, gemini, either_mode):
    gemini.verdict("blocked")
    flow.open(*READY).handle()
    gemini.fail("bad-key")
    for text in (WIDER, "Do not change `.github/workflows/ci.yml`."):
        flow.comment(text, "reporter").handle()
        assert flow.states == ["blocked"]
    flow.label_by_hand("ready")
    assert not flow.comment(RESOLVE).handle().starts_work and flow.states == ["blocked"]
    gemini.verdict("ready")
    flow.comment("It is only the total.", "reporter").handle()
    assert flow.states == ["ready"]


def test_a_failed_second_call_does_not_let_a_stranger_lift_blocked(flow, gemini):
    gemini.verdict("blocked")
    flow.open(*READY).handle()
    gemini.verdict("ready")
    gemini.fail("bad-key")
    flow.comment("Only the total needs to change.", "stranger").handle()
    assert flow.states == ["blocked"]


def test_blocked_outlives_the_loss_of_its_record(flow, gemini):
    gemini.verdict("blocked")
    flow.open(*READY).handle()
    flow.hub.edit_comment(flow.posts[0], "Tidied.")
    gemini.fail("bad-key")
    flow.comment("It happens with four items.", "reporter").handle()
    assert flow.states == ["blocked"]


def test_the_model_s_blocked_holds_on_a_pull_request(pull, gemini):
    gemini.verdict("blocked")
    pull.review("Let interns approve it too.").handle()
    gemini.fail("bad-key")
    pull.review("Round to two places.", "ana").handle()
    assert pull.states == ["blocked"]


@pytest.mark.parametrize("answer", ["blocked", "ready", None])
def test_resolve_asks_the_model_after_the_fallback_s_ready(flow, gemini, either_mode, answer):
    gemini.fail("bad-key")
    flow.open(*READY).handle()
    assert flow.states == ["ready"]
    if answer:
        gemini.verdict(answer)
    run = flow.comment(RESOLVE).handle()
    assert len(gemini.requests) == 2 and run.starts_work == (answer != "blocked")


def test_resolve_asks_the_model_again_on_a_pull_request_too(pull, gemini):
    gemini.fail("bad-key")
    pull.review("Round to two places.").handle()
    gemini.verdict("blocked")
    assert not pull.comment(RESOLVE).handle().starts_work and pull.states == ["blocked"]


def test_needs_context_with_no_question_is_needs_context(flow, gemini):
    gemini.verdict("needs-context", questions=[])
    flow.open(*READY).handle()
    assert flow.states == ["needs-context"]
    schema = gemini.requests[0].body["generationConfig"]["responseJsonSchema"]
    assert all("type" in field for field in schema["properties"].values())


@pytest.mark.parametrize(
    "reply",
    [
        {"data": None, "errors": [{"message": "Something went wrong while executing your query."}]},
        {"errors": [{"message": "Something went wrong while executing your query."}]},
        {"errors": [{"message": "Field 'editor' doesn't exist on type 'Issue'"}]},
        {"data": {"repository": {"issue": None}}},
    ],
)
def test_a_rewrite_that_cannot_be_checked_starts_nothing_until_a_rerun(pull, reply):
    hub = pull.hub
    hub.edit_issue(1, body="Add a zebra.")
    pull.review("Round to two places.").handle()
    tries = 2 if "Something" in str(reply) else 1
    hub.fail(*[Reply(200, reply)] * tries, when=lambda call: "RenamedTitleEvent" in str(call.body))
    run = pull.comment(RESOLVE)
    assert run.job("event").returncode == 2 and not run.starts_work
    assert "zebra" not in run.handle().bundle.read_text()


def test_the_model_s_ready_does_not_stand_for_work_that_the_guard_would_refuse(flow, gemini):
    flow.repo.commit({**LOCAL_ACTION, "src/permissions.py": ""})
    gemini.verdict("ready")
    flow.open("Print the version", "Change `tools/setup/index.js` to print 2.").handle()
    assert flow.states == ["needs-context"] and "guard" in flow.texts[0]
    assert "tools/setup/" in instructions(gemini) and "src/permissions.py" in instructions(gemini)
    flow.comment("Do not change `tools/setup/index.js`.").handle()
    assert flow.states == ["ready"]


def test_the_agent_is_told_the_protected_paths_and_held_to_them(flow, remote, coder):
    flow.repo.commit(LOCAL_ACTION)
    script = "Path('tools/setup/index.js').write_text('x')\nprint(os.environ['ICM_INSTRUCTIONS'])"
    coder(script, 'protected-paths = ["billing/"]')
    flow.open(*READY).handle()
    run = flow.comment(RESOLVE).handle().through("work")
    told = run.patch.with_name("work.json").read_text()
    assert "tools/setup/" in told and "billing/" in told
    run.in_a_clone("publish")
    assert not flow.hub.pulls and "`tools/setup/index.js`" in flow.texts[-2]


def test_a_service_is_told_the_protected_paths(flow, service):
    flow.repo.commit(LOCAL_ACTION)
    flow.open(*READY).handle()
    flow.comment(RESOLVE).handle()
    assert ["tools/setup/" in task["protected"] for task in service.tasks.values()] == [True]


@pytest.mark.parametrize("answer", ["Duplicate of #7.", "Rounding is the caller's job."])
def test_a_maintainer_s_answer_takes_ready_away_until_a_go_ahead(ready, answer):
    ready.comment(answer).handle()
    assert ready.states == ["needs-context"]
    ready.comment("Go ahead.").handle()
    assert ready.states == ["ready"]


def test_a_maintainer_settles_the_question_in_their_own_issue(flow):
    flow.open(READY[0], f"{READY[1]} Is two enough?", "maintainer").handle()
    assert flow.states == ["needs-context"]
    flow.comment("Go ahead.").handle()
    assert flow.states == ["ready"]


def test_a_writer_s_ready_is_believed_where_no_model_has_judged(flow, either_mode):
    flow.open(*VAGUE).handle()
    flow.label_by_hand("ready")
    flow.comment("It is worst on Mondays.", "reporter").handle()
    assert flow.states == ["ready"] and "`maintainer` set this label by hand" in flow.texts[1]
    assert flow.comment(RESOLVE).handle().starts_work


def test_a_writer_s_ready_is_believed_at_resolve(flow, either_mode):
    flow.open(*VAGUE).handle()
    flow.label_by_hand("ready")
    assert flow.comment(RESOLVE).handle().starts_work and "by hand" in flow.texts[1]


@pytest.mark.parametrize("fault", ["no writer", "path", "edit", "refusal", "model"])
def test_a_ready_by_hand_is_not_believed_otherwise(flow, fault, request):
    if fault == "model":
        gemini = request.getfixturevalue("gemini")
        gemini.verdict("needs-context")
        gemini.fail("bad-key")
    flow.open(VAGUE[0], WIDER if fault == "path" else VAGUE[1]).handle()
    flow.label_by_hand("ready", by="triager" if fault == "no writer" else "maintainer")
    if fault == "edit":
        flow.edit(body="Make it a zebra.").handle()
    elif fault == "refusal":
        flow.comment("This is by design.").handle()
    assert not flow.comment(RESOLVE).handle().starts_work and flow.states != ["ready"]


@pytest.mark.parametrize(
    ("text", "state"),
    [("Please fix CI.", "ready"), ("Bump it in `.github/workflows/ci.yml`.", "blocked")],
)
def test_without_a_model_only_a_path_blocks_a_pull_request(pull, text, state):
    pull.review(text).handle()
    assert pull.states == [state]


def test_the_model_can_say_that_a_review_asks_nothing_but_not_of_a_failed_check(pull, gemini):
    gemini.verdict("nothing-asked")
    pull.review("I learned something from the second hunk.").handle()
    assert pull.states == [] and len(gemini.requests) == 1
    pull.ci("assert 10 == 10.01").handle()
    assert pull.states == ["ready"]


@pytest.mark.parametrize(("who", "is_told"), [("maintainer", True), ("stranger", False)])
def test_the_text_after_improve_context_is_the_operator_s_guidance(flow, gemini, who, is_told):
    gemini.verdict("needs-context")
    flow.open(*VAGUE).handle()
    gemini.consolidation("It is slow.")
    gemini.verdict("needs-context")
    flow.comment(f"{IMPROVE} Only the cart page.", who).handle()
    flow.comment("Thanks for looking at it again.", "reporter").handle()
    told = "Guidance from the operator:\nOnly the cart page."
    calls = range(1, len(gemini.requests))
    assert {told in gemini.parts(call) for call in calls} == {is_told}
    assert "compliance" in instructions(gemini) and "technical context" in instructions(gemini)
