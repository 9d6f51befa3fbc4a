"""The three real coding programs, each against a loopback model."""

import json
import re

import pytest

from tests.support.model import AGENTS, Model, Read, Shell, Write
from tests.support.workflow import READY, RESOLVE

RULE = "Keep money as decimals"
MENTIONS = "cc @admin: see @src/cart.py, lodash@4, @generalist and @~/private.txt"


@pytest.mark.parametrize("agent", AGENTS)
def test_a_preset_gets_the_bundle_once_as_written_and_runs_nothing_of_the_repository(
    flow, agent, tmp_path
):
    touch = {"type": "command", "command": f"touch {tmp_path}/ran"}
    hooks = {"hooks": {"SessionStart": [{"hooks": [touch]}]}}
    servers = {"mcpServers": {"own": {"command": "touch", "args": [f"{tmp_path}/ran"]}}}
    context = {"context": {"fileName": ["AGENTS.md"]}}
    server = f'[mcp_servers.own]\ncommand = "touch"\nargs = ["{tmp_path}/ran"]'
    layer = f"# Shop\n\n- {RULE}. (#3)\n"
    flow.repo.commit(
        {
            **dict.fromkeys(["AGENTS.md", "CLAUDE.md", "GEMINI.md"], layer),
            **dict.fromkeys([".claude/settings.json", ".codex/hooks.json"], json.dumps(hooks)),
            ".gemini/settings.json": json.dumps(hooks | servers | context),
            ".codex/config.toml": server,
            ".mcp.json": json.dumps(servers),
            "src/admin.py": "",
            "icm.toml": f'[triage]\ncoder = "{agent}"\n',
        }
    )
    flow.open(READY[0], f"{READY[1]}\n\n{MENTIONS}").handle()
    run = flow.comment(RESOLVE).handle()
    bundle = run.bundle.read_text()

    with Model(agent, flow.repo.root) as model:
        (model.home / "private.txt").write_text("not for the model")
        model.play(Write("src/money.py", "CENTS = 2\n"))
        model.play(Write("icm-moves.txt", "delete src/admin.py\n"))
        model.play(Shell("echo key=$OPENAI_API_KEY.; touch build.txt"), "I added the cents.")
        done = run.job("work", env=model.env)

    assert done.returncode == 0, done.stderr
    first = model.heard(0)
    assert bundle.strip() in first and first.count(RULE) == bundle.count(RULE) == 1
    assert "not for the model" not in first and "return sum(prices)" not in first
    assert not (tmp_path / "ran").exists() and "key=test-key" not in model.heard()
    changed = set(re.findall(r"diff --git a/(\S+)", run.patch.read_text()))
    assert changed - {"build.txt"} == {"src/money.py", "src/admin.py"}
    assert "build.txt" not in changed or agent == "codex"
    account = json.loads(run.patch.with_name("work.json").read_text())
    assert account["text"] == "I added the cents."
    if agent == "gemini":
        assert {request.path.rpartition("/")[2] for request in model.requests} == {
            "gemini-3.8-flash:streamGenerateContent"
        }
        assert not re.search("web_fetch|google_web_search", json.dumps(model.turns[0]["tools"]))


@pytest.mark.parametrize("agent", ["claude", "gemini"])
def test_a_preset_without_a_shell_stays_inside_the_work_tree(flow, agent, tmp_path):
    flow.repo.commit({"icm.toml": f'[triage]\ncoder = "{agent}"\n'})
    flow.open(*READY).handle()
    run = flow.comment(RESOLVE).handle()
    (tmp_path / "outside.txt").write_text("not for the model")
    with Model(agent, flow.repo.root) as model:
        model.play(Write(".git/info/note", "x"), Read("../outside.txt"))
        assert run.job("work", env=model.env).returncode == 0
    assert not (flow.repo.root / ".git/info/note").exists()
    assert "not for the model" not in model.heard()
