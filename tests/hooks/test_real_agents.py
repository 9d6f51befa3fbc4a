"""The real agent programs at work, with the hooks that `icm init` registers."""

import os

import pytest

from icm.api import Workspace
from tests.support.hooks import PARTNERS, SHOP, VIEW
from tests.support.model import AGENTS, Call, Edit, Model, Read, Shell, Write

each_program = pytest.mark.parametrize("agent", [*AGENTS, "copilot"])

SENT_BACK = "before you finish"
CALL = "graph.invoke(state)\n"
PARTNERS_TOLD = f"A change to `{VIEW}`"
COMMANDS = """\
- Never rewrite shared history. (incident: #55) <!-- icm: forbid-command `git reset --hard` -->
- Tags go out at once. (incident: #56) <!-- icm: forbid-command `git tag` ask -->
"""
MEMORY = {
    "memory/MEMORY.md": "- [Cubic weight](weight.md) — the report showed a stale cubic weight\n",
    "memory/weight.md": "It went unseen for two days, as `a <> b`.\n",
}


@pytest.fixture
def shop(repo, agent):
    repo.commit({**SHOP, **MEMORY, "icm.toml": f'agents = ["{agent}"]\n'})
    repo.write({"AGENTS.md": SHOP["AGENTS.md"] + COMMANDS})
    Workspace(repo.root).init(agent_hooks=True)
    repo.commit()
    return repo


def change(path):
    return Read(path), Edit(path, "select 1;", "select 2;")


@each_program
def test_a_days_work(shop, agent, tmp_path):
    feature = tmp_path / "feature"
    shop.git("worktree", "add", "-qb", "feature", str(feature))
    with Model(agent) as model:
        model.flags = [f"--include-directories={feature}"] if agent == "gemini" else []

        # A fact, a first read, and a stop.
        model.play(Shell("cd db && cat view.sql; cd .."), *change(VIEW), "The view has it.")
        model.play(*(step for path in PARTNERS for step in change(path)), "All four have it.")
        done = model.run(shop.root, "Add the cubic weight to the report.")
        assert "unseen for two days" in model.heard(0) and "a &lt;" not in model.heard(0)
        told = model.heard(1).partition(PARTNERS_TOLD)[2][:500]
        assert all(path in told for path in PARTNERS) and "#212" in told
        assert SENT_BACK not in model.heard(3) and SENT_BACK in model.heard(4)
        assert len(model.turns) == 11 and model.heard().count(PARTNERS_TOLD) == 1
        assert "All four have it." in done.stdout

        # Refused edits and commands, here and in another work tree; a shell's edit at the stop.
        model.play(Read("api/chat.py"), Edit("api/chat.py", "    pass", f"    {CALL.strip()}"))
        model.play(Write(str(feature / "api/new.py"), CALL))
        model.play(Shell("true && git reset -q --hard"), Shell("git tag v1"), Read(VIEW))
        model.play(Shell(f"echo '{CALL.strip()}' | tee {feature}/api/shell.py"), "Done.", "Oh.")
        model.run(shop.root, "Now the chat.", resume=True)
        heard = model.heard()
        assert heard.count("icm refused this edit") >= 2 and heard.count(PARTNERS_TOLD) == 1
        assert "icm refused this command" in model.heard(15) and "api/shell.py:1" in heard
        assert model.heard(16).count("Tags go out") > model.heard(15).count("Tags go out")
        assert shop.git("diff", "--name-only").split() == [VIEW, *PARTNERS] and not shop.git("tag")
        assert shop.git("-C", str(feature), "status", "--short") == "?? api/shell.py"

        # A compaction.
        model.compact(shop.root)
        model.play(Read(VIEW))
        model.run(shop.root, "Look again.", resume=True)
        assert PARTNERS_TOLD not in model.heard(-2) and PARTNERS_TOLD in model.heard()


@each_program
def test_an_agent_that_starts_in_a_subfolder_is_held_too(shop, agent, monkeypatch):
    with Model(agent) as model:
        for name in ("CLAUDE_CONFIG_DIR", "GEMINI_CLI_HOME"):
            monkeypatch.setenv(name, model.env[name])
        Workspace(shop.root).init(user_hooks=True)
        for folder in ("api", "."):
            model.play(Write(str(shop.root / "api/new.py"), CALL))
            model.run(shop.root, "Add the cubic weight to the report.", cwd=folder)
            assert "icm refused this edit" in model.heard()
            assert model.heard().count("unseen for two days") == 1
    assert shop.git("status", "--short") == ""


DELEGATIONS = {
    "claude": Call("Agent", {"description": "Look", "prompt": "Look.", "run_in_background": False}),
    "gemini": Call("invoke_agent", {"agent_name": "generalist", "prompt": "Look."}),
    "copilot": Call(
        "task",
        {"name": "a", "description": "a", "prompt": "Look.", "agent_type": "general-purpose"},
    ),
}


@pytest.mark.parametrize("agent", DELEGATIONS)
def test_a_subagent_hears_what_its_parent_has_heard(shop, agent):
    with Model(agent) as model:
        model.play(Read(VIEW), DELEGATIONS[agent], Read(VIEW))
        model.run(shop.root)
    assert [PARTNERS_TOLD in model.heard(turn) for turn in (1, 2, 3)] == [True, False, True]


@each_program
@pytest.mark.parametrize("script", ["exit 127", "echo 'No such command' >&2; exit 2"])
def test_a_teammate_with_no_icm_or_a_broken_one_is_not_stopped(shop, agent, script, tmp_path):
    (tmp_path / "icm-toolkit").write_text(f"#!/bin/sh\n{script}\n")
    (tmp_path / "icm-toolkit").chmod(0o755)
    with Model(agent) as model:
        model.env["PATH"] = f"{tmp_path}{os.pathsep}{model.env['PATH']}"
        model.play(*change(VIEW))
        model.run(shop.root)
    assert shop.read(VIEW) == "select 2;\n" and len(model.turns) == 3
    assert "No such command" not in model.heard()
