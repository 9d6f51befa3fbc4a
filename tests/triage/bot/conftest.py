import pytest

from tests.support.gemini import Gemini
from tests.support.repos import Repo
from tests.support.workflow import READY, RESOLVE, AgentService, Hub, Workflow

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
def remote(shop, tmp_path):
    shop.git("clone", "-q", "--bare", ".", str(tmp_path / "remote.git"))
    shop.git("remote", "add", "origin", str(tmp_path / "remote.git"))
    return Repo(tmp_path / "remote.git")


@pytest.fixture
def agents_checkout(shop, tmp_path):
    """Makes the `work` job's own clone."""

    def clone():
        shop.git("clone", "-q", ".", str(tmp_path / "work"))
        return Repo(tmp_path / "work")

    return clone
