"""The real Claude Code, Codex and Gemini CLI at work, with the hooks that `icm init` registers."""

import os

import pytest

from icm.api import Workspace
from tests.support.hooks import PARTNERS, SHOP, VIEW
from tests.support.model import AGENTS, Edit, Model, Read, Shell, Write

pytestmark = pytest.mark.parametrize("agent", AGENTS)

SENT_BACK = "before you finish"
CALL = "graph.invoke(state)\n"
MEMORY = {
    "memory/MEMORY.md": "- [Cubic weight](weight.md) — the report showed a stale cubic weight\n",
    "memory/weight.md": "It went unseen for two days.\n",
}


@pytest.fixture
def shop(repo, agent):
    repo.commit({**SHOP, **MEMORY, "icm.toml": f'agents = ["{agent}"]\n'})
    Workspace(repo.root).init(agent_hooks=True)
    repo.commit()
    return repo


def change(path):
    return Read(path), Edit(path, "select 1;", "select 2;")


def test_the_agent_that_forgets_the_other_files_is_sent_back_once(shop, agent):
    with Model(agent) as model:
        model.play(*change(VIEW), "The view has the column.")
        model.play(*(step for path in PARTNERS for step in change(path)), "All four have it.")
        done = model.run(shop.root, "Add the cubic weight to the report.")
    assert "unseen for two days" in model.heard(0)
    told = model.heard(1).partition(f"A change to `{VIEW}`")[2][:500]
    assert all(path in told for path in PARTNERS) and "#212" in told
    assert SENT_BACK not in model.heard(2) and SENT_BACK in model.heard(3)
    assert len(model.turns) == 10 and model.heard().count(f"A change to `{VIEW}`") == 1
    assert "All four have it." in done.stdout
    assert shop.git("diff", "--name-only").split() == [VIEW, *PARTNERS]


def test_forbidden_text_never_reaches_the_disk_but_through_a_shell(shop, agent):
    with Model(agent) as model:
        model.play(Read("api/chat.py"), Edit("api/chat.py", "    pass", f"    {CALL.strip()}"))
        model.play(Write("api/new.py", CALL), Write("api/other.py", CALL))
        model.play(Shell(f"echo '{CALL.strip()}' | tee api/shell.py"), "Done.", "I will ask.")
        model.run(shop.root)
    assert shop.git("status", "--short") == "?? api/shell.py"
    assert model.heard(4).count("icm refused this edit") >= 3 and "#971" in model.heard(2)
    assert "api/shell.py:1" in model.heard() and len(model.turns) == 7


@pytest.mark.parametrize("script", ["exit 127", "echo 'No such command' >&2; exit 2"])
def test_a_teammate_with_no_icm_or_an_older_one_is_not_stopped(shop, agent, script, tmp_path):
    (tmp_path / "icm").write_text(f"#!/bin/sh\n{script}\n")
    (tmp_path / "icm").chmod(0o755)
    with Model(agent) as model:
        model.env["PATH"] = f"{tmp_path}{os.pathsep}{model.env['PATH']}"
        model.play(*change(VIEW))
        model.run(shop.root)
    assert shop.read(VIEW) == "select 2;\n" and len(model.turns) == 3
    assert "No such command" not in model.heard()
