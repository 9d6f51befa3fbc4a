"""The hook holds through compactions, shells, work trees and letter case."""

import json
import os
import time
from pathlib import Path

import pytest

from icm.hooks import conversation
from tests.support.hooks import ALL, PARTNERS, SHOP, VIEW, Agent

CALL = "graph.invoke(state)\n"
NEW = "select 2;\n"
FACT = {
    "memory/MEMORY.md": "- [Double charge](charge.md) — a webhook retry charged the card twice\n",
    "memory/charge.md": "# Double charge\n\nCompare with `a <> b`, in a `List<Row>`.\n",
}
ABOUT_THE_FACT = "A webhook retry charges the card twice"


@pytest.fixture
def shop(repo):
    repo.commit(SHOP | FACT)
    return repo


@pytest.fixture
def feature(shop, tmp_path):
    shop.git("worktree", "add", "-qb", "feature", str(tmp_path / "feature"))
    return tmp_path / "feature"


@pytest.mark.parametrize("name", ALL)
def test_after_a_compaction_all_is_said_again(shop, name):
    agent = Agent(shop, name)
    for _ in range(2):
        said = agent.prompt(ABOUT_THE_FACT) + agent.read(VIEW)
        assert "Double charge" in said and "#212" in said
        assert agent.prompt(ABOUT_THE_FACT) == agent.read(VIEW) == agent.compact() == ""


def test_geminis_transcript_tells_a_real_compaction(shop, tmp_path):
    agent, transcript = Agent(shop, "gemini"), tmp_path / "chat.jsonl"
    transcript.write_text(json.dumps({"content": '"removeIds":["quoted"]'}))
    agent.extra = {"transcript_path": str(transcript), "trigger": "auto"}
    assert agent.read(VIEW)
    assert agent.compact() == agent.read(VIEW) == ""
    transcript.write_text(transcript.read_text() + '\n{"$patch":{"removeIds":["a"]}}')
    assert agent.read(VIEW) and not agent.read(VIEW)


def test_a_notice_brings_up_no_fact(shop):
    assert Agent(shop).prompt(f"<task-notification>{ABOUT_THE_FACT}</task-notification>") == ""


@pytest.mark.parametrize("by_the_clock", [False, True])
def test_a_rule_that_names_a_file_returns_at_a_much_later_edit(repo, monkeypatch, by_the_clock):
    rules = "- Never print in `tools/run.py`. (#8)\n- Never sleep. (#9)\n"
    repo.commit({"AGENTS.md": rules, "tools/run.py": "", "b.py": ""})
    agent = Agent(repo)
    assert agent.prompt() == agent.write("tools/run.py", "1\n") == ""
    if by_the_clock:
        later = time.time() + 3600
        monkeypatch.setattr(time, "time", lambda: later)
    else:
        assert not any(agent.read("b.py") for _ in range(40))
    assert agent.read("tools/run.py") == agent.write("b.py", "1\n") == ""
    said = agent.write("tools/run.py", "2\n")
    assert "Never print" in said and "Never sleep" not in said
    assert agent.write("tools/run.py", "3\n") == ""


@pytest.mark.parametrize("name", ALL)
@pytest.mark.parametrize(
    "line", ["cd db && cat view.sql", "(cd api; ls); head -n3 'db/view.sql' | wc", "cat db/*.sql"]
)
def test_a_read_by_the_shell_counts(shop, name, line):
    assert PARTNERS[0] in Agent(shop, name).shell(line)


def test_a_shells_working_folder_counts(shop):
    assert "#212" in Agent(shop, "gemini", "a").shell("cat view.sql", dir_path="db")
    assert "#212" in Agent(shop, "cursor", "b").shell("cat view.sql", working_directory="db")
    moved = Agent(shop)
    moved.extra = {"cwd": str(shop.root / "db")}  # where the line ended
    assert "#212" in moved.shell("cd db && cat view.sql")
    assert Agent(shop, "codex", "c").shell(f"git commit -m 'Tidy {VIEW} a bit'; ls db") == ""


def test_a_shell_read_brings_the_layer_that_only_a_tool_would_load(repo):
    repo.commit({"tools/CLAUDE.md": "- Never print. (#8)\n", "tools/a.py": ""})
    assert Agent(repo).read("tools/a.py") == ""
    assert "Never print" in Agent(repo).shell("cat tools/a.py")


def test_a_file_attached_to_the_prompt_counts_as_read(shop):
    assert Agent(shop).prompt(f"Write to ana@{VIEW} and @nobody") == ""
    assert PARTNERS[0] in Agent(shop).prompt(f"Add a column to @{VIEW}.")


@pytest.mark.parametrize("name", ["claude", "gemini", "copilot"])
def test_an_edit_in_another_work_tree_is_judged(shop, feature, name):
    agent = Agent(shop, name)
    (feature / "api/old.py").write_text(CALL)
    agent.prompt()
    assert "#971" in agent.write(str(feature / "api/new.py"), CALL)
    assert "#212" in agent.write(str(feature / VIEW), NEW)
    said = agent.stop()
    assert "#212" in said and feature.name in said and "old.py" not in said


def test_what_a_shell_wrote_in_another_work_tree_is_found(shop, feature):
    agent = Agent(shop)
    agent.prompt()
    agent.shell(f"cd {feature} && make", {str(feature / "api/new.py"): CALL})
    assert "api/new.py:1" in agent.stop()
    agent.prompt()
    (feature / "api/theirs.py").write_text(CALL)
    assert agent.stop() == ""


def test_both_work_trees_are_judged_when_the_agent_has_moved(shop, feature):
    agent = Agent(shop)
    agent.prompt()
    time.sleep(0.02)  # files are stamped by a coarser clock
    shop.write({VIEW: NEW, str(feature / "api/new.py"): CALL})
    agent.extra = {"cwd": str(feature)}
    said = agent.stop()
    assert "#212" in said and "api/new.py:1" in said


def test_another_repository_is_left_alone(shop, tmp_path):
    shop.git("clone", "-q", ".", str(tmp_path / "other"))
    assert Agent(shop).write(str(tmp_path / "other/api/new.py"), CALL) == ""


def test_letter_case_gets_no_edit_past_a_rule_where_the_disk_ignores_it(shop):
    assert Agent(shop).write("API/other.py", CALL) == ""
    shop.write({"API/other.py": None})
    if (shop.root / "API").exists():
        (shop.root / "API").rmdir()
    shop.git("config", "core.ignorecase", "true")
    assert "api/chat.py" in Agent(shop).write("API/Chat.py", CALL)
    assert "#971" in Agent(shop).write(str(shop.root / "api/new.py").upper(), CALL)
    assert "#212" in Agent(shop).read(VIEW.upper())


def test_no_secret_file_is_copied_to_the_cache(shop):
    value = "Zp4mK8wQ1xR7vT2n"
    shop.commit({".env": "MODE=dev\n"})
    shop.write(dict.fromkeys([".env", "deploy/key.pem", "secrets/db.yaml"], f"A={value}\n"))
    shop.write({".mcp.json": f'{{"env": {{"API_KEY": "{value}"}}}}'})
    shop.write({"config/database.yml": f"password: {value}\n"})
    Agent(shop).prompt()
    stored = [path for path in Path(os.environ["ICM_CACHE_DIR"]).rglob("*") if path.is_file()]
    assert stored and not any(value.encode() in path.read_bytes() for path in stored)


def test_a_secret_in_a_ban_is_masked_in_the_refusal_and_at_the_stop(repo):
    token = "ghp_" + "k3Jd9Xq2LmP7vT4bN8cR1sW6yZ0aE5fHgU2i"
    repo.commit({"AGENTS.md": f"- Never use the old token. (#3) <!-- icm: forbid `{token}` -->\n"})
    agent = Agent(repo)
    refusal = agent.write("a.py", token)
    repo.write({"a.py": token})
    assert all("#3" in said and token not in said for said in (refusal, agent.stop()))


def test_a_secret_is_masked_where_a_long_rule_is_cut(repo):
    password = "s3cr3tPw9xQ"
    rule = f"Never call {'again ' * 244}mysql://admin:{password}@db.prod.acme.io/shop."
    repo.commit({"AGENTS.md": f"- {rule} (#3) <!-- icm: forbid `call(` -->\n"})
    refusal = Agent(repo).write("a.py", "call()")
    assert "#3" in refusal and "mysql://admin:" in refusal and password not in refusal


def test_gemini_gets_angle_brackets_that_it_does_not_escape(shop):
    said = Agent(shop, "gemini").prompt(ABOUT_THE_FACT)
    assert "List＜Row＞" in said and "stand for" in said and "<" not in said


def test_a_long_conversations_log_is_cut_and_its_turn_goes_on(shop, monkeypatch):
    monkeypatch.setattr(conversation, "_MOST_LOG_BYTES", 3000)
    agent, helper = Agent(shop), Agent(shop)
    agent.prompt()
    assert agent.write(VIEW, NEW)
    for number in range(40):
        helper.extra = {"agent_id": f"helper {number}"}
        assert helper.read(VIEW)
    [log] = Path(os.environ["ICM_CACHE_DIR"]).glob("conversations/*.log")
    assert log.stat().st_size < 3500 and not agent.read(VIEW) and "#212" in agent.stop()
    log.write_bytes(b'["cut\n' + log.read_bytes())
    assert agent.read(VIEW) and not agent.read(VIEW)
