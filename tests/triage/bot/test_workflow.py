"""From an issue to an answered review, in separate processes, by the workflow that init writes."""

import sys

import pytest

from tests.support.actions import Runner
from tests.support.workflow import IMPROVE, READY, RESOLVE

TRIAGE = ".github/workflows/icm-triage.yml"
SOURCE = "https://example.com/icm_toolkit-1-py3-none-any.whl"
CODER = """
import re, sys
from pathlib import Path
told = sys.stdin.read()
cart = Path("src/cart.py")
if "<icm-review-thread" in told:
    assert "assert 0 == 0.0" in told
    cart.write_text(cart.read_text() + "# reviewed\\n")
    for number in re.findall(r'id="T(\\d+)"', told):
        print(f"T{number}: done {number}")
elif "<icm-repair>" in told:
    failures = told.partition("<icm-repair>")[2]
    assert "SyntaxError" in failures and "src/order.py" in failures
    cart.write_text("def total(prices):\\n    return round(sum(prices), 2)\\n")
    Path("src/order.py").write_text("PLACES = 2\\n")
    print("Two places.")
else:
    cart.write_text("def total(prices:\\n")
"""
ENGLISH = {
    "issue": READY,
    "ana": "Return a `Decimal`. We never use floats for money.",
    "bo": "Add a docstring.",
    "says": ("passes", "Consolidated context", "The agent pushed"),
}
PORTUGUESE = {
    "issue": (
        "Arredondar o total do pedido",
        "`total()` em `src/cart.py` devolve 10.004999 para três itens de 3.335.\n\n"
        "Critérios de aceite:\n- `total()` deve devolver um valor com duas casas.\n\n"
        "Validar com um caso novo em `tests/test_cart.py`.",
    ),
    "ana": "Devolva um `Decimal`. Nunca usamos float para dinheiro.",
    "bo": "Acrescente uma docstring.",
    "says": ("passa", "Contexto consolidado", "O agente enviou"),
}


@pytest.fixture
def play(flow, remote, coder):
    """Sets the repository up with `icm init --bot`, and plays events through its workflow."""
    check = [sys.executable, "-m", "py_compile", "src/cart.py"]
    coder("", f"check-command = {check!r}")
    repo = flow.repo.write({"coder.py": CODER, "src/order.py": ""})
    rule = ("Change the cart and the order together.", "--incident", "3", "--together")
    assert repo.icm("rule", "add", *rule, "--path", "src/cart.py", "src/order.py").returncode == 0
    assert repo.icm("init", "--bot", "--source", SOURCE).returncode == 0
    repo.stage().git("commit", "-qnm", "Add the bot")
    repo.git("push", "-q", "--no-verify", "origin", "main")
    secrets = {"ICM_AGENT_TOKEN": "a-secret"}
    return lambda run, **options: Runner(run, TRIAGE, secrets).play(**options)


@pytest.mark.parametrize("words", [ENGLISH, PORTUGUESE], ids=["en", "pt"])
def test_an_issue_is_worked_on_repaired_reviewed_and_worked_on_again(flow, remote, play, words):
    flow.installed, hub = True, flow.hub
    hub.permissions |= {"ana": "write", "bo": "write"}
    play(flow.open(*words["issue"]))
    runner = play(flow.comment(RESOLVE))
    assert runner.ran == ["event", "work", "check", "repair", "recheck", "publish"], runner.logs
    assert runner.variables["check"] == runner.variables["recheck"] == {}
    pull = hub.pulls[2]
    branch, first = pull["head"]["ref"], hub.head(2)
    assert not pull["draft"] and words["says"][0] in pull["body"] and "`#3`" in pull["body"]
    assert remote.git("diff", "--name-only", "main", branch) == "src/cart.py\nsrc/order.py"
    assert flow.states == []

    flow.number = 2
    for line, reviewer in enumerate(("ana", "bo"), 1):
        hub.add_thread(2, words[reviewer], author=reviewer, line=line)
        play(flow.review(author=reviewer))
    play(flow.ci("assert 0 == 0.0\n##[error]Process completed with exit code 1."))
    assert (flow.states, flow.kinds) == (["ready"], ["triage"])
    play(flow.comment(IMPROVE))
    for part in (words["says"][1], words["bo"], "assert 0 == 0.0", "icm rule add"):
        assert part in flow.texts[1]

    runner = play(flow.comment(RESOLVE))
    assert runner.ran == ["event", "work", "check", "publish"], runner.logs
    assert remote.git("rev-parse", f"{branch}^") == first and flow.states == []
    for number, [reply] in enumerate(hub.replies(2), 1):
        assert words["says"][2] in reply and f"> done {number}" in reply


def test_a_cancelled_run_ends_its_task_and_publishes_nothing(flow, play):
    play(flow.open(*READY))
    runner = play(flow.comment(RESOLVE), until="check")
    runner.is_cancelled = True
    assert runner.play().ran == ["event", "work", "cancelled"]
    assert flow.states == ["ready"] and not flow.hub.pulls and "cancelled" in flow.texts[-2]


def test_events_that_could_change_nothing_start_no_job(flow, play):
    flow.hub.add_issue(*READY)
    flow.open_pull("Other work.")
    label = {"issue": flow.hub.issues[1], "label": {"name": "bug"}}
    runs = [flow.edit(sender="renovate[bot]", body="x"), flow.comment("Up.", "helper[bot]")]
    runs.append(flow.fire("issues", "maintainer", action="labeled", **label))
    flow.number = 2
    runs += [flow.comment("Looks odd."), flow.review("Rename it.")]
    assert [play(run).ran for run in runs] == [[]] * 5
