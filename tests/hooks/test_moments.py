"""What the hook says at a prompt, at a file and before an edit."""

import time

import pytest

from tests.support.hooks import ALL, PARTNERS, RULES, SHOP, VIEW, Agent
from tests.support.lint import link

CALL = "graph.invoke(state)"
MEMORY = {
    "memory/MEMORY.md": "- [Double charge](charge.md) — a webhook retry charged the card twice\n"
    "- [Slow search](search.md) — the trigram index was missing\n",
    "memory/charge.md": "# Double charge\n\nThe gateway resends after five seconds.\n",
    "memory/search.md": "---\npaths: [tools/run.py]\n---\n# Slow search\n\nRebuild it.\n",
}


@pytest.fixture
def shop(repo):
    repo.commit(SHOP)
    return repo


@pytest.mark.parametrize("name", ALL)
def test_the_partners_of_a_file_are_told_once(shop, name):
    agent = Agent(shop, name)
    assert agent.prompt() == agent.read("tools/run.py") == ""
    said = agent.read(VIEW)
    assert all(path in said.partition("Rule:")[0] for path in PARTNERS) and "#212" in said
    assert agent.read(VIEW) == agent.write(PARTNERS[0], "select 2;\n") == ""
    assert "#212" in Agent(shop, name, "another").write(VIEW, "select 3;\n")


@pytest.mark.parametrize("name", ALL)
def test_forbidden_text_is_refused_every_time(shop, name):
    agent = Agent(shop, name)
    for _ in range(3):
        assert "#971" in agent.edit("api/chat.py", "    pass", f"    {CALL}")
        assert "Never call the graph" in agent.write("api/new.py", CALL)
    assert shop.git("status", "--short") == ""
    for exempt in ("tools/run.py", "api/AGENTS.md"):
        agent.write(exempt, CALL)
        assert shop.read(exempt) == CALL


def test_text_that_two_edits_put_together_is_refused(shop):
    agent = Agent(shop)
    assert agent.edit("api/chat.py", "pass", "graph.LATER(state)") == ""
    assert "#971" in agent.edit("api/chat.py", "LATER", "invoke")


def test_a_line_that_was_there_may_stay(shop):
    shop.commit({"api/old.py": f"\ufeff{CALL}\r\nx = 1\r\n"})
    assert Agent(shop).write("api/old.py", f"{CALL}\nx = 2\n") == ""


@pytest.mark.parametrize(
    "files",
    [
        {".gitignore": "api/made.py\n"},
        {"icm.toml": '[rules]\nforbidden-change = "off"\n'},
        {"AGENTS.md": RULES + "\n<!-- icm: ignore-file forbidden-change -->\n"},
    ],
)
def test_what_a_commit_may_hold_is_not_refused(shop, files):
    assert Agent(shop.write(files)).write("api/made.py", CALL) == ""


def test_a_symlink_leads_to_the_rules_of_the_real_file(shop):
    link(shop, "shortcut", "api")
    assert "#971" in Agent(shop).write("shortcut/new.py", CALL)


def test_a_pattern_is_named_and_its_match_is_not(shop):
    rule = "- Never commit a key. (#3) <!-- icm: forbid-pattern `key_[0-9]+` -->\n"
    said = Agent(shop.write({"AGENTS.md": rule})).write("a.py", "k = 'key_8841'")
    assert "key_[0-9]+" in said and "8841" not in said


@pytest.mark.parametrize("layer", ["AGENTS.md", "tools/AGENTS.md", ".claude/rules/new.md"])
def test_a_rule_counts_as_soon_as_it_is_written(shop, layer):
    agent = Agent(shop)
    time.sleep(0.05)
    assert agent.prompt() == agent.write("tools/run.py", "eval(1)\n") == ""
    shop.write({layer: "- Never evaluate text. (#5) <!-- icm: forbid `eval(` -->\n"})
    assert "#5" in agent.write("tools/run.py", "eval(1)\neval(2)\n")
    shop.write({layer: None})
    assert agent.write("tools/run.py", "eval(1)\neval(3)\n") == ""


@pytest.mark.parametrize(
    ("name", "is_told"), [("claude", False), ("cursor", False), ("codex", True), ("gemini", True)]
)
def test_only_the_cited_rules_that_the_agent_lacks_are_told(repo, name, is_told):
    repo.commit({"tools/AGENTS.md": "- Never print. (#8)\n- Never sleep.\n", "tools/a.py": ""})
    said = Agent(repo, name).read("tools/a.py")
    assert ("Never print" in said, "Never sleep" in said) == (is_told, False)


def test_codex_has_the_layers_of_the_folder_where_it_started(repo):
    repo.commit({"tools/AGENTS.md": "- Never print. (#8)\n", "tools/a.py": ""})
    agent = Agent(repo, "codex")
    agent.extra = {"cwd": str(repo.root / "tools")}
    assert agent.prompt() == agent.read("a.py") == ""


def test_a_working_folder_is_not_where_codex_started(repo):
    repo.commit({"tools/AGENTS.md": "- Never print. (#8)\n", "tools/a.py": ""})
    agent = Agent(repo, "codex")
    agent.prompt()
    agent.extra = {"cwd": str(repo.root / "tools")}
    assert "Never print" in agent.read("a.py")


def test_many_rules_come_a_screenful_at_a_time(repo):
    rules = "".join(f"- Never use the {'old ' * 30}flag number {n}. (#1)\n" for n in range(90))
    repo.commit({"GEMINI.md": rules, "a.py": ""})
    said = [Agent(repo).read("a.py") for _ in range(4)]
    assert max(map(len, said)) < 10_000 and "".join(said).count("Never use") == 90
    assert said[0].endswith("more did not fit.")


def test_a_subagent_is_told_for_itself(shop):
    agent = Agent(shop)
    assert agent.read(VIEW)
    agent.extra = {"agent_id": "helper"}
    assert agent.read(VIEW) and not agent.read(VIEW)


def test_a_coupling_on_new_files_waits_for_an_edit(shop):
    rule = "- List each tool. (#4) <!-- icm: when added `tools` also `api/chat.py` -->\n"
    agent = Agent(shop.write({"AGENTS.md": rule}))
    assert agent.read("tools/run.py") == ""
    assert "A new file in `tools` needs a change to `api/chat.py`" in agent.write("tools/b.py", "")


def test_a_fact_comes_up_by_its_subject_or_its_file(shop):
    agent = Agent(shop.write(MEMORY))
    assert agent.prompt("Rename the settings page") == ""
    said = agent.prompt("A webhook retry charges the card twice")
    assert "five seconds" in said and "trigram" not in said
    assert agent.prompt("The webhook retry still charges twice") == ""
    assert "Rebuild it" in agent.read("tools/run.py")


@pytest.mark.parametrize("is_committed", [False, True])
def test_a_first_memory_counts_from_the_next_prompt(shop, is_committed):
    agent = Agent(shop)
    time.sleep(0.05)
    assert agent.prompt() == ""
    shop.write(MEMORY)
    if is_committed:
        shop.commit()
    assert "five seconds" in agent.prompt("A webhook retry charges the card twice")


def test_cursor_gets_a_prompts_facts_with_the_next_tool(shop):
    agent = Agent(shop.write(MEMORY), "cursor")
    assert agent.prompt("A webhook retry charges the card twice") == ""
    assert "five seconds" in agent.read("api/chat.py") and agent.read("api/chat.py") == ""


def test_a_secret_in_a_fact_is_masked(shop):
    token = "ghp_" + "k3Jd9Xq2LmP7vT4bN8cR1sW6yZ0aE5fHgU2i"
    shop.write(MEMORY | {"memory/search.md": MEMORY["memory/search.md"] + token})
    said = Agent(shop).read("tools/run.py")
    assert "Rebuild it" in said and token not in said


def test_a_file_is_judged_by_the_work_tree_that_holds_it(shop):
    shop.git("worktree", "add", "-q", ".claude/worktrees/task")
    assert "#971" in Agent(shop).write(".claude/worktrees/task/api/new.py", CALL)
    shop.git("init", "-q", "vendor/lib")
    agent = Agent(shop)
    agent.extra = {"cwd": str(shop.root / "vendor/lib")}
    assert "#971" in agent.write("api/new.py", CALL)


def test_an_old_line_may_be_moved_or_restored(shop):
    shop.commit({"api/old.py": f"{CALL}\n"})
    agent = Agent(shop)
    assert agent.write("api/old.py", "") == agent.write("api/old.py", CALL) == ""
    assert "remove it first" in agent.write("api/new.py", CALL)
    assert agent.write("api/old.py", "") == agent.write("api/new.py", CALL) == ""


def test_a_patch_that_moves_a_file_is_judged_with_that_files_text(shop):
    shop.commit({"api/old.py": CALL, "tools/old.py": CALL})
    patch = "*** Begin Patch\n*** Update File: {}/old.py\n*** Move to: api/new.py\n*** End Patch"
    assert Agent(shop, "codex").before({"command": patch.format("api")}) == ""
    assert "#971" in Agent(shop, "codex").before({"command": patch.format("tools")})


@pytest.mark.parametrize("everywhere", [False, True])
def test_text_that_only_a_later_replacement_forms_is_refused(shop, everywhere):
    shop.commit({"api/chat.py": "run = 1\ngraph.run(state)\n"})
    given = {"old_string": "run", "new_string": "invoke", "replace_all": everywhere}
    assert bool(Agent(shop).before({"file_path": "api/chat.py", **given})) == everywhere


def test_no_partner_is_named_for_an_excepted_file_or_a_layer(shop):
    rule = "- List each. (#4) <!-- icm: when `tools` also `api/chat.py` except `tools/b.py` -->\n"
    agent = Agent(shop.write({"AGENTS.md": rule, "tools/b.py": "", "tools/AGENTS.md": ""}))
    assert agent.read("tools/b.py") == agent.read("tools/AGENTS.md") == ""
    assert "api/chat.py" in agent.read("tools/run.py")


def settled(agent):
    """Wait until file times can vouch for the briefing, and have it cached with them."""
    time.sleep(0.05)
    assert agent.prompt() == ""
    return agent


@pytest.mark.parametrize("folder", ["db", "new/deep", "empty/deep", "only-ignored"])
def test_a_layer_anywhere_acts_from_the_next_call(shop, folder):
    shop.write({".gitignore": "*.log\n", "only-ignored/a.log": ""})
    (shop.root / "empty/deep").mkdir(parents=True)
    agent = settled(Agent(shop))
    shop.write({f"{folder}/AGENTS.md": "- Never. (#5) <!-- icm: forbid `sleep(` in `/api` -->\n"})
    assert "#5" in agent.write("api/b.py", "sleep(1)\n")


def test_a_globs_partners_follow_the_files(shop):
    locales = dict.fromkeys(["loc/en.json", "loc/fr.json", "loc/pt.json"], "{}")
    shop.commit({"AGENTS.md": "- Keep. (#5) <!-- icm: together `loc/*.json` -->\n", **locales})
    settled(Agent(shop))
    shop.commit({"loc/fr.json": None, "loc/es.json": "[]"})
    assert "`loc/es.json` and `loc/pt.json` too" in Agent(shop, conversation="b").read(
        "loc/en.json"
    )


def test_work_on_source_files_needs_no_new_listing(shop, monkeypatch):
    agent = settled(Agent(shop))
    monkeypatch.delattr("icm.repository.open.work_tree")
    assert agent.write("api/new.py", "x = 1\n") == agent.write("api/chat.py", "") == ""
    assert "#212" in agent.read(VIEW)
