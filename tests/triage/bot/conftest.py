import sys

import pytest

from tests.support.gemini import Gemini
from tests.support.repos import Repo
from tests.support.workflow import BOT, BRANCH, READY, RESOLVE, AgentService, Hub, Workflow

SHOP = {
    "AGENTS.md": "# Shop\n\n- Keep money in `src/cart.py` as decimals. (#3)\n",
    "src/cart.py": "def total(prices):\n    return sum(prices)\n",
    "tests/test_cart.py": "def test_total():\n    assert True\n",
    ".github/workflows/ci.yml": "on: push\n",
    ".gitignore": "build/\n",
}


@pytest.fixture
def shop(repo, monkeypatch):
    for role in ("AUTHOR", "COMMITTER"):  # so that the commit has the same id in every run
        monkeypatch.setenv(f"GIT_{role}_DATE", "2027-01-01T00:00:00Z")
    repo.commit(SHOP)
    return repo


@pytest.fixture
def flow(shop, tmp_path):
    (tmp_path / "runs").mkdir()
    with Hub() as hub:
        yield Workflow(hub, shop, tmp_path / "runs")


@pytest.fixture
def ready(flow):
    flow.open(*READY).handle()
    assert flow.states == ["ready"]
    return flow


@pytest.fixture
def task(ready):
    """The run of an accepted `resolve`."""
    run = ready.comment(RESOLVE).handle()
    assert run.starts_work
    return run


@pytest.fixture
def gemini(flow):
    with Gemini() as model:
        flow.env |= model.env
        yield model


@pytest.fixture
def service(flow):
    with AgentService() as agent:
        flow.repo.commit({"icm.toml": f'[triage]\nagent = "http"\nagent-url = "{agent.url}/tasks"'})
        yield agent


@pytest.fixture
def remote(flow, shop, tmp_path):
    shop.git("clone", "-q", "--bare", ".", str(tmp_path / "remote.git"))
    shop.git("remote", "add", "origin", str(tmp_path / "remote.git"))
    flow.hub.remote = Repo(tmp_path / "remote.git")
    return flow.hub.remote


@pytest.fixture
def agents_checkout(shop, tmp_path):
    """Makes the `work` job's own clone."""

    def clone():
        shop.git("clone", "-q", ".", str(tmp_path / "work"))
        return Repo(tmp_path / "work")

    return clone


@pytest.fixture
def coder(flow):
    """Makes this Python code the coder. `told` is what it was given."""

    def set_up(code, settings=""):
        script = f"import os, sys\nfrom pathlib import Path\ntold = sys.stdin.read()\n{code}"
        command = [sys.executable, "-X", "utf8", "coder.py"]
        toml = f"[triage]\ncoder-command = {command!r}\n{settings}\n"
        flow.repo.commit({"coder.py": script, "icm.toml": toml})
        if flow.hub.remote:
            flow.repo.git("push", "-q", "origin", "main")

    return set_up


@pytest.fixture
def pull(flow, remote):
    """The flow, turned to the agent's open pull request 2, which closes issue 1."""
    flow.hub.add_issue(*READY)
    flow.push({"src/cart.py": "def total(prices):\n    return round(sum(prices))\n"})
    flow.hub.add_pull(READY[0], "Closes #1\n\nThe bot's report.", head=BRANCH, author=BOT)
    flow.hub.permissions |= {"ana": "write", "bo": "maintain"}
    flow.number = 2
    return flow
