"""What an agent is sent back for, and whose changes count."""

import pytest

from tests.support.hooks import PARTNERS, SHOP, VIEW, Agent

CALL = "graph.invoke(state)\n"
NEW = "select 2;\n"


@pytest.fixture
def shop(repo):
    repo.commit(SHOP)
    return repo


@pytest.fixture
def agent(shop):
    agent = Agent(shop)
    agent.prompt()
    return agent


@pytest.mark.parametrize("name", ["claude", "codex", "gemini", "cursor"])
def test_half_a_coupling_sends_the_agent_back_once(shop, name):
    agent = Agent(shop, name)
    agent.write(VIEW, NEW)
    agent.write(PARTNERS[0], NEW)
    said = agent.stop()
    assert f"but not `{PARTNERS[1]}` and `{PARTNERS[2]}`" in said and "#212" in said
    assert agent.stop(again=True) == agent.prompt() == agent.stop() == ""


def test_a_whole_set_passes(shop, agent):
    shop.write(dict.fromkeys([VIEW, *PARTNERS], NEW))
    assert agent.stop() == ""


@pytest.mark.parametrize("then", [(), ("add", "-A"), ("commit", "-am", "Add the chat")])
def test_what_a_shell_wrote_is_found(shop, agent, then):
    shop.write({VIEW: NEW, "api/chat.py": f"x = 1\n{CALL}"})
    if then:
        shop.git(*then)
    said = agent.stop()
    assert "#212" in said and "api/chat.py:2" in said and "#971" in said


def test_deleting_the_rule_is_no_way_around_it(shop, agent):
    shop.write({"AGENTS.md": "# Shop\n", "api/new.py": CALL})
    assert "#971" in agent.stop()


def test_a_waiver_in_the_agents_commit_counts(shop, agent):
    shop.commit({VIEW: NEW}, f"Tidy the view\n\nUncoupled: {VIEW} only a comment")
    assert agent.stop() == ""


@pytest.mark.parametrize("path", ["docs/setup.md", "tools/run.py"])
def test_a_reference_that_it_broke_is_found(shop, path):
    guide = "See [the guide](docs/setup.md), run `tools/run.py`, and mind `docs/lost.md`.\n"
    shop.commit({"CLAUDE.md": guide, "docs/setup.md": "Words.\n", "docs/b.md": "", "tools/b": ""})
    for conversation, change in (("calm", {VIEW + ".txt": ""}), ("rough", {path: None})):
        agent = Agent(shop, conversation=conversation)
        agent.prompt()
        shop.write(change)
        said = agent.stop()
        assert (path in said, "lost.md" in said) == (conversation == "rough", False)


def test_a_name_that_it_renamed_and_committed_is_found(shop):
    shop.commit(
        {"CLAUDE.md": "Call `next_due_date` first.\n", "a.py": "def next_due_date(): ...\n"}
    )
    agent = Agent(shop)
    agent.prompt()
    shop.commit({"a.py": "def due(): ...\n"})
    assert "next_due_date" in agent.stop()


def test_what_was_there_before_the_prompt_is_not_its_doing(shop):
    shop.commit({"CLAUDE.md": "Run [it](tools/run.py).\n"})
    shop.write({VIEW: NEW, "api/chat.py": CALL, "api/new.py": CALL, "tools/run.py": None})
    agent = Agent(shop)
    agent.prompt()
    agent.write("api/chat.py", f"{CALL}x = 1\n")
    shop.write({"api/new.py": f"{CALL}y = 1\n", "AGENTS.md": SHOP["AGENTS.md"] + "\nMore.\n"})
    assert agent.stop() == ""
    shop.write({"api/new.py": f"{CALL}y = graph.invoke(1)\n"})
    assert "api/new.py:2" in agent.stop()


def test_what_a_person_changes_between_turns_is_not_its_doing(shop, agent):
    assert agent.stop() == ""
    shop.write({VIEW: NEW})
    agent.prompt()
    agent.write("tools/run.py", "x = 1\n")
    assert agent.stop() == ""


def test_partners_that_were_changed_earlier_count(shop):
    agent = Agent(shop.write(dict.fromkeys(PARTNERS, NEW)))
    agent.write(VIEW, NEW)
    assert agent.stop() == ""


def test_undoing_or_touching_a_file_needs_no_partner(shop):
    agent = Agent(shop.write({VIEW: NEW}))
    agent.prompt()
    shop.write({VIEW: SHOP[VIEW], PARTNERS[0]: SHOP[VIEW]})
    assert agent.stop() == ""


def test_another_conversations_edit_is_not_its_doing(shop, agent):
    other = Agent(shop, "codex", "two")
    other.write(VIEW, NEW)
    assert agent.stop() == "" and "#212" in other.stop()


def test_a_checkout_is_not_its_doing(shop, monkeypatch):
    shop.git("checkout", "-qb", "older")
    monkeypatch.setenv("GIT_COMMITTER_DATE", "2020-01-01T00:00:00")
    shop.commit({VIEW: NEW, "api/chat.py": CALL})
    shop.git("checkout", "-q", "main")
    agent = Agent(shop)
    agent.prompt()
    shop.git("checkout", "-q", "older")
    assert agent.stop() == ""


def test_a_renamed_file_adds_no_text(shop):
    shop.commit({"api/old.py": CALL})
    agent = Agent(shop)
    agent.prompt()
    shop.move("api/old.py", "api/new.py")
    assert agent.stop() == ""


def test_an_edit_of_an_interrupted_turn_is_judged_with_the_next(shop, agent):
    agent.write(VIEW, NEW)
    agent.prompt("No, the other column.")
    assert "#212" in agent.stop()


def test_it_works_before_the_first_commit(repo):
    agent = Agent(repo.write(SHOP))
    agent.prompt()
    repo.write({"api/chat.py": CALL})
    assert "#971" in agent.stop()


def test_a_conversation_that_it_never_saw_may_stop(shop):
    assert Agent(shop.write({VIEW: NEW})).stop() == ""


def test_the_stop_and_the_commit_agree_on_what_only_moved(shop):
    rule = "- Register it. (#3) <!-- icm: when added `db/m/*.sql` also `tools/run.py` -->\n"
    shop.commit({"AGENTS.md": SHOP["AGENTS.md"] + rule, "db/m/1.sql": NEW, "api/old.py": CALL})
    agent = Agent(shop)
    agent.prompt()
    shop.move("db/m/1.sql", "db/m/01.sql").write({"api/old.py": "", "api/chat.py": CALL})
    assert agent.stop() == ""


def test_another_forbidden_line_in_a_later_turn_is_found_too(shop, agent):
    shop.write({"api/chat.py": CALL})
    assert "api/chat.py:1" in agent.stop()
    agent.prompt()
    shop.write({"api/chat.py": f"{CALL}answer = {CALL}"})
    assert "api/chat.py:2" in agent.stop()
