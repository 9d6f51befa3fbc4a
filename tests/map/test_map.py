import json
import os
import re
import shutil
import subprocess
from html import unescape

import pytest

LAYERS = {
    "AGENTS.md": "- Never round twice. (incident: #1)\n- Always use UTC.\n",
    "CLAUDE.md": "@AGENTS.md\n@memory/MEMORY.md\n",
    "memory/MEMORY.md": "- [Rounding](rounding.md) — totals were a cent off\n",
    "memory/rounding.md": "Totals were a cent off.\n",
    "api/AGENTS.md": "<!-- icm: budget 10 -->\n\n- Never edit `api/gone/old.py` or `api/a.sql`.\n",
    "api/reports/daily/AGENTS.md": (
        "- Change `api/a.sql` and `api/b.sql` together. (incident: #2) <!-- icm: together -->\n"
    ),
    "web/AGENTS.md": "- Never fetch in a component.\n",
    ".cursor/rules/sql.mdc": "---\nglobs: api/*.sql\n---\n- Never select every column.\n",
    ".claude/skills/ship/SKILL.md": "---\nname: ship\ndescription: Ships.\n---\nTag it.\n",
    "api/a.sql": "select 1;\n",
    "api/b.sql": "select 2;\n",
}
HOSTILE = '<!--<script><img src=x onerror=alert(1)>[red]"]) --> x\x1b[2J'


@pytest.fixture
def shop(repo):
    repo.commit(LAYERS)
    return repo


def loads(context_map):
    return {load["agent"]: load for load in context_map["places"][0]["loads"]}


@pytest.mark.parametrize("arguments", ["", "api", "--format mermaid", "api/a.sql --format mermaid"])
def test_drawings(shop, arguments, snapshot):
    assert shop.icm("map", *arguments.split()).stdout == snapshot


def test_tokens_agree_with_lint(shop):
    mapped, linted = (shop.json(command)["files"] for command in ("map", "lint"))
    assert {f["path"]: f["tokens"] for f in mapped} == {f["path"]: f["tokens"] for f in linted}


def test_a_folders_load_is_the_one_that_lint_reports(shop):
    shop.write({"icm.toml": "[budgets]\nchain = 40\n"})
    tokens = loads(shop.json("map"))["claude"]["tokens"]
    assert any(f"claude loads {tokens} " in f["message"] for f in shop.json("lint")["findings"])


def test_a_path_gets_its_own_layers_widest_first(shop):
    found = shop.json("map", "a.sql", cwd="api")
    assert loads(found)["codex"]["files"] == ["AGENTS.md", "api/AGENTS.md"]
    assert ".cursor/rules/sql.mdc" in loads(found)["cursor"]["files"]
    assert "web/AGENTS.md" not in json.dumps(found)
    assert found["coupled"][0]["paths"] == ["api/a.sql", "api/b.sql"]


def test_a_glob_is_conditional_only_in_a_folder_that_it_reaches(shop):
    assert loads(shop.json("map", "api"))["cursor"]["conditional"] == [".cursor/rules/sql.mdc"]
    assert loads(shop.json("map", "web"))["cursor"]["conditional"] == []


def test_one_agents_view(shop):
    layers = [
        f["path"] for f in shop.json("map", "--agent", "codex")["files"] if f["kind"] == "layer"
    ]
    assert {path.rpartition("/")[2] for path in layers} == {"AGENTS.md"}
    assert "did you mean `codex`" in shop.icm("map", "--agent", "codx").stderr


def test_a_stage_shows_its_inputs(repo):
    contract = "# Draft\n\n## Inputs\n\n- `../../shared/voice.md`\n"
    repo.commit({"stages/01-draft/CONTEXT.md": contract, "shared/voice.md": "Be plain.\n"})
    assert "shared/voice.md" in repo.icm("map", "stages/01-draft").stdout
    assert "reads" in repo.icm("map", "--format", "mermaid").stdout


def test_a_path_that_is_missing_or_outside(shop):
    assert "not in the repository" in shop.icm("map", "api/new.py").stderr
    assert shop.icm("map", "..").returncode == 2


@pytest.mark.parametrize("output", ["text", "json", "mermaid", "html"])
def test_a_repository_with_no_context(repo, output):
    done = repo.icm("map", "--format", output)
    assert (done.returncode, done.stderr, bool(done.stdout)) == (0, "", True)


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such file names")
def test_a_folders_name_stays_text(repo):
    repo.commit({f"{HOSTILE}/AGENTS.md": "- Never guess.\n"})
    assert HOSTILE.replace("\x1b", "\\x1b") in repo.icm("map").stdout
    mermaid = repo.icm("map", "--format", "mermaid").stdout
    assert not re.search(r'<(?!br>)|\[red\]|"\]\) -', mermaid)
    assert "<img" not in repo.icm("map", "--format", "html").stdout


@pytest.mark.skipif(not shutil.which("chromium"), reason="Chromium is not installed")
def test_the_page_draws_itself_in_a_browser(shop, tmp_path):
    shop.commit({f"{HOSTILE[:40]}/AGENTS.md": "- See [the guide](missing.md).\n"})
    shop.commit({"old/AGENTS.md": "- Never `<img src=x>` here. <!-- icm: until 2020-01-01 -->\n"})
    page = tmp_path / "map.html"
    page.write_bytes(shop.icm("map", "--format", "html").stdout.encode())
    offline = "background-networking component-update sync quic gpu"
    flags = [f"--disable-{name}" for name in offline.split()]
    flags += ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
    flags += ["--headless", "--no-first-run", f"--user-data-dir={tmp_path / 'profile'}"]
    browser = ["chromium", *flags, "--virtual-time-budget=2000", "--dump-dom", page.as_uri()]
    dom = subprocess.run(browser, capture_output=True, encoding="utf-8", check=True).stdout
    body = dom.partition("<body>")[2].partition("<footer>")[0]
    text = unescape(re.sub(r"<[^<>]*>", "", body))
    assert body.count('class="tile ') == len(shop.json("map")["files"])
    assert all(part in text for part in ("1 over budget", "dead-link", "missing.md", HOSTILE[:40]))
    assert "expired" in text and "its last day was 2020-01-01" in text and "Never <img" in text
    assert "<img" not in re.sub(r'"[^"]*"', "", body)


def test_decisions_are_counted_apart(repo):
    repo.write({"AGENTS.md": "- Never log. (incident: #1)\n- Always use tabs. (decision: #2)\n"})
    [file] = repo.json("map")["files"]
    assert (file["rules"], file["cited"], file["decided"]) == (2, 1, 1)
