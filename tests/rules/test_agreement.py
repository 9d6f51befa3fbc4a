"""For a random rulebook and random work, the agent hook says what `icm lint --staged` says."""

import os
import random
import re

import pytest

from tests.support.hooks import Agent
from tests.support.lint import findings

SEEDS = range(int(os.environ.get("AGREEMENT_SEEDS", "25")))
OLD_FILES = ["api/a.py", "api/b.py", "db/v1.sql", "db/v2.sql", "web/x.js", "docs/api.md"]
NEW_FILES = ["api/new.py", "db/v3.sql", "web/AGENTS.md", "memory/fact.md", "drafts/d.sql"]
MEMBERS = ["api", "api/a.py", "db", "db/v?.sql", "db/{v1,v2}.sql", "*.py", "web", "docs", "/"]
LINES = ["eval(a)", "  eval(a)", "b = eval(b) + eval(c)", "DROP t1", "DROP t2", "x = 1", "y = 2"]


def directive(chance):
    one, two, three = (f"`{member}`" for member in chance.sample(MEMBERS, 3))
    excepted = chance.choice(["", "", f" except {three}"])
    return chance.choice(
        [
            f"forbid `eval(` in {one} {two}{excepted}",
            rf"forbid-pattern `^DROP t\d` in {one}{excepted}",
            f"when {one} also {two}{excepted}",
            f"when added {one} also {two}",
            f"together {one} {two}",
            "together `db/*.sql`",
        ]
    )


def text(chance):
    return "".join(f"{line}\n" for line in chance.choices(LINES, k=chance.randint(1, 3)))


def project(repo, chance):
    rules = [f"- Keep rule R{n}. (#1) <!-- icm: {directive(chance)} -->\n" for n in range(4)]
    intro = "See @api/b.py, `docs/api.md` and @memory/MEMORY.md.\n\n"
    files = {"CLAUDE.md": intro + "".join(rules), "memory/MEMORY.md": "# Memory\n"}
    repo.commit(files | {path: text(chance) for path in OLD_FILES})


def linted(repo, check):
    found = findings(repo.stage(), "--staged", rule=check)
    repo.git("reset", "-q")
    return found


@pytest.mark.parametrize("seed", SEEDS)
def test_an_edit_is_refused_if_and_only_if_the_commit_would_be(repo, seed):
    chance = random.Random(seed)
    project(repo, chance)
    agent = Agent(repo, chance.choice(["claude", "codex"]))
    agent.prompt()
    for _ in range(4):
        path, new = chance.choice(OLD_FILES + NEW_FILES), text(chance)
        old = repo.read(path) if (repo.root / path).exists() else None
        if old and chance.random() < 0.5:
            replaced, line = chance.choice(old.splitlines()), chance.choice(LINES)
            said, new = agent.edit(path, replaced, line), old.replace(replaced, line, 1)
        else:
            said = agent.write(path, new)
        is_refused = said.startswith("icm refused")
        assert bool(linted(repo.write({path: new}), "forbidden-change")) == is_refused
        if is_refused:
            repo.write({path: old})


@pytest.mark.parametrize("seed", SEEDS)
def test_the_stop_finds_what_the_commit_would(repo, seed):
    chance = random.Random(seed)
    project(repo, chance)
    agent = Agent(repo)
    agent.prompt()
    for old, new in zip(chance.sample(OLD_FILES, 3), chance.sample(NEW_FILES, 3), strict=True):
        moved = {old: None, new: repo.read(old)}
        repo.write(chance.choice([{old: text(chance)}, {new: text(chance)}, {old: None}, moved]))
    said = agent.stop()
    places = {f"{found['path']}:{found['line']}" for found in linted(repo, "forbidden-change")}
    assert set(re.findall(r"(\S+): you added", said)) == places
    messages = " ".join(found["message"] for found in linted(repo, "coupled-change"))
    assert left_out(said) == left_out(messages)


def left_out(said):
    return set(re.findall(r"`([^`]*)`", " ".join(re.findall(r"but not (.*?`)[.:] ", said))))
