"""Whatever state the cache is in, a result is the same as without it."""

import os
import random
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from icm import cache
from icm.api import Workspace
from icm.repository.memo import Memo
from tests.support.lint import run

SOURCES = ["src/app.py", "src/jobs/etl.py", "src/jobs/load.py", "web/main.ts", "db/view.sql"]
NOTES = ["AGENTS.md", "src/AGENTS.md", "docs/guide.md", "memory/MEMORY.md", "memory/fact.md"]
SENTENCES = [
    "- Never edit `src/jobs/etl.py` by hand.",
    "- Keep `src/app.py` small. (incident: #4)",
    "- Call `load_rows()` before `sendReport`.",
    "- Change `db/view.sql` with `src/jobs/load.py`. <!-- icm: together -->",
    "The jobs are in `jobs/` and `src/**/*.py`; see `main.ts`.",
    "Read [the guide](/docs/guide.md#setup), then run `npm run build`.",
    "## Setup",
    "- [Fact](fact.md) — what broke",
    "@docs/guide.md",
    "See [the rules](/AGENTS.md#setup) and [a line](/src/app.py#L3).",
    "- Never assign. (incident: #5) <!-- icm: forbid `x = 1` in `src/` -->",
    "- A new job needs the view. <!-- icm: when added `src/jobs/*.py` also `db/view.sql` -->",
    "Output goes to `web/bundle/app.js`.",
]
CODE = ["def load_rows():\n    pass\n", "function sendReport() {\n}\n", "x = 1\n", "# note\n"]
OTHERS = {
    ".gitignore": ["", "bundle/\n"],
    "package.json": ['{"scripts": {"build": "x"}}', "{}"],
    "icm.toml": ["", "budgets.root = 20\n", 'exclude = ["src/"]\n'],
    "notes.txt": ["a", "b"],
}
MODES = [(), ("--format", "json"), ("--staged",), ("--staged", "--hide-hints"), ("--base", "start")]


def disturb(repo, chance):
    present = [path for path in repo.git("ls-files").split() if (repo.root / path).exists()]
    match chance.choice(
        "note line line code code code other rename delete stage commit commit switch".split()
    ):
        case "line":
            note = chance.choice([path for path in NOTES if path in present] or NOTES[:1])
            text = repo.read(note) if note in present else ""
            repo.write({note: f"{text}\n{chance.choice(SENTENCES)}\n"})
        case "note":
            repo.write({chance.choice(NOTES): "\n\n".join(chance.sample(SENTENCES, 4)) + "\n"})
        case "code":
            repo.write({chance.choice(SOURCES): "".join(chance.sample(CODE, 2))})
        case "other":
            name = chance.choice(list(OTHERS))
            repo.write({name: chance.choice(OTHERS[name])})
        case "rename":
            repo.move(chance.choice(present), f"lib/moved{chance.randrange(10**6)}.py")
        case "delete":
            repo.write({chance.choice(present): None})
        case "stage":
            repo.stage()
        case "commit":
            repo.commit()
        case "switch":
            repo.commit()
            repo.git("checkout", "-q", chance.choice(repo.git("rev-list", "HEAD").split()))
    if chance.random() < 0.5:
        repo.stage()


@pytest.fixture
def project(repo):
    repo.write({path: "".join(CODE[index % 2 :]) for index, path in enumerate(SOURCES)})
    repo.write({path: "\n\n".join(SENTENCES[index::2]) + "\n" for index, path in enumerate(NOTES)})
    repo.commit({name: choices[0] for name, choices in OTHERS.items()})
    repo.git("tag", "start")
    return repo


def entries():
    return sorted(Path(os.environ["ICM_CACHE_DIR"], "entries").iterdir())


@pytest.mark.parametrize("seed", range(int(os.environ.get("TEST_CACHE_SEEDS", 2))))
def test_cached_and_uncached_runs_agree_through_random_work(project, seed):
    chance = random.Random(seed)
    modes = [chance.choice(MODES[:2]), chance.choice(MODES[2:4])]
    for _ in range(15):
        disturb(project, chance)
        for mode in [*modes, chance.choice(MODES)]:
            assert run(project, *mode) == run(project, *mode, "--no-cache")


@pytest.mark.parametrize("damage", ["cut", "flip", "swap"])
def test_a_damaged_cache_changes_nothing(project, damage):
    expected = run(project)
    stored = [path.read_bytes() for path in entries()]
    for index, path in enumerate(entries()):
        data = stored[index]
        middle = len(data) // 2
        flipped = data[:middle] + bytes([data[middle] ^ 1]) + data[middle + 1 :]
        path.write_bytes({"cut": data[:middle], "flip": flipped, "swap": stored[index - 1]}[damage])
    assert run(project) == expected


def test_a_cache_that_cannot_be_written_changes_nothing(project, tmp_path, monkeypatch):
    expected = run(project, "--no-cache")
    (tmp_path / "file").write_text("")
    monkeypatch.setenv("ICM_CACHE_DIR", str(tmp_path / "file"))
    assert run(project) == expected


def test_parallel_runs_share_a_cache(project):
    with ThreadPoolExecutor(4) as pool:
        outputs = set(pool.map(lambda _: project.icm("lint").stdout, range(6)))
    assert outputs == {run(project, "--no-cache").out}


def test_nothing_is_written_to_the_repository_or_without_a_cache(project):
    run(project, "--no-cache")
    assert not os.listdir(os.environ["ICM_CACHE_DIR"])
    run(project)
    status = ["git", "status", "--porcelain", "--ignored"]
    assert subprocess.check_output(status, cwd=project.root) == b""


def test_the_cache_stays_within_its_bound(monkeypatch):
    monkeypatch.setattr(cache, "MOST_BYTES", 100_000)
    store = cache.Cache("repository")
    for number in range(60):
        store.write(str(number), bytes(10_000))
    assert sum(path.stat().st_size for path in entries()) <= 100_000


def test_a_memo_forgets_the_rows_that_have_gone_longest_without_use():
    store = cache.Cache("repository")
    for number in range(200):
        memo = Memo(store, "name", bytes)
        memo.get("0")
        memo.put(str(number), bytes(10_000))
        memo.save()
    memo = Memo(store, "name", bytes)
    assert memo.get("0") and memo.get("199") and not memo.get("1")
    assert sum(path.stat().st_size for path in entries()) < 300_000


def test_unsaved_text_stays_off_the_disk_and_within_its_bound(project, monkeypatch):
    monkeypatch.setattr(cache, "MOST_BYTES_IN_MEMORY", 50_000)
    workspace = Workspace(project.root, watched=True)
    workspace.lint()
    stored = [path.read_bytes() for path in entries()]
    for number in range(20):
        workspace.set_buffer("AGENTS.md", f"See [this](unsaved{number}.md). {'Word. ' * 500}\n")
        assert f"unsaved{number}.md" in [finding.reference for finding in workspace.lint().findings]
    assert [path.read_bytes() for path in entries()] == stored
    assert 0 < sum(map(len, cache._in_memory.values())) <= 50_000
