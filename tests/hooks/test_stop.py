"""What an agent is sent back for, and whose changes count."""

import pytest

from tests.support.hooks import ALL, PARTNERS, SHOP, VIEW, Agent

CALL = "graph.invoke(state)\n"
NEW = "select 2;\n"
LONG_AGO = {"GIT_COMMITTER_DATE": "2020-01-01T00:00"}


@pytest.fixture
def shop(repo):
    repo.commit(SHOP)
    return repo


@pytest.fixture
def agent(shop):
    agent = Agent(shop)
    agent.prompt()
    return agent


@pytest.mark.parametrize("name", ALL)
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


@pytest.mark.parametrize(
    "notice",
    [
        "<task-notification>\n<status>completed</status>\n</task-notification>\nRead the output.",
        "<system_notification>\nShell command has completed.\n</system_notification>",
    ],
)
def test_a_background_tasks_notice_starts_no_turn(shop, agent, notice):
    shop.write({"api/new.py": CALL})
    agent.prompt(notice)
    assert "api/new.py:1" in agent.stop()


def test_the_reason_for_a_refused_stop_starts_no_turn(shop, agent):
    shop.write({VIEW: NEW})
    reason = agent.stop()
    shop.write({"api/new.py": CALL})
    agent.prompt(reason)
    said = agent.stop(again=True)
    assert "api/new.py:1" in said and "#212" not in said


def test_an_agent_that_keeps_breaking_rules_may_stop_in_the_end(shop, agent):
    sent_back = []
    for number in range(5):
        shop.write({f"api/{number}.py": CALL})
        sent_back.append(bool(agent.stop(again=number > 0)))
    assert sent_back == [True, True, True, False, False]


def test_the_same_breach_in_a_later_turn_is_sent_back_too(shop, agent):
    for number in range(3):
        shop.write({VIEW: f"select {number}0;\n"})
        assert "#212" in agent.stop()
        shop.commit()
        agent.prompt()


def test_two_modules_with_the_same_wording_are_both_named(repo):
    rule = "- Keep the loader in step. (#3) <!-- icm: when `view.sql` also `load.py` -->\n"
    module = {"AGENTS.md": rule, "view.sql": "1\n", "load.py": "1\n"}
    repo.commit({f"{name}/{path}": text for name in "ab" for path, text in module.items()})
    agent = Agent(repo)
    assert "a/load.py" in agent.write("a/view.sql", NEW)
    assert "b/load.py" in agent.write("b/view.sql", NEW)
    said = agent.stop()
    assert "a/load.py" in said and "b/load.py" in said


@pytest.fixture
def forked(shop):
    """Both branches changed the view and the chat; `theirs` also broke each rule, just now."""
    lines = [f"line {number}\n" for number in range(12)]
    body = "".join(lines)
    shop.commit({VIEW: body, "api/chat.py": body, "notes.txt": "1\n"})
    shop.git("checkout", "-qb", "theirs")
    shop.commit({VIEW: body + NEW, "api/chat.py": body + CALL, "notes.txt": "2\n"})
    shop.git("checkout", "-q", "main")
    shop.commit({VIEW: NEW + body, "api/chat.py": f"x = {CALL}{body}", "notes.txt": "3\n"})
    shop.git("reflog", "expire", "--expire=now", "--all")  # as if they had been fetched
    return shop


@pytest.mark.parametrize("is_finished", [False, True])
def test_what_a_merge_brought_is_not_its_doing(forked, is_finished):
    agent = Agent(forked)
    agent.prompt()
    assert forked.run("git", "merge", "theirs").returncode
    agent.write("notes.txt", "4\n")
    if is_finished:
        forked.commit()
    assert agent.stop() == ""
    forked.write({"api/chat.py": f"{forked.read('api/chat.py')}mine = {CALL}"})
    said = agent.stop()
    assert "api/chat.py:15" in said and said.count("you added") == 1


@pytest.mark.parametrize(
    "line",
    [
        "git merge --squash theirs",
        "git merge --squash theirs && git commit -qm Squash",
        "git cherry-pick -n theirs~1",
        "git cherry-pick main..theirs",
        "git checkout theirs -- .",
    ],
)
def test_what_it_copied_from_another_branch_is_not_its_doing(shop, line):
    shop.git("checkout", "-qb", "theirs")
    for files in ({VIEW: NEW, "api/theirs.py": CALL}, {"notes.txt": "2\n"}):
        shop.stage(files).run("git", "commit", "-qm", "Theirs", env=LONG_AGO)
    shop.git("checkout", "-q", "main")
    agent = Agent(shop)
    agent.prompt()
    assert shop.run("sh", "-c", line).returncode == 0
    assert agent.stop() == ""
    shop.write({"api/theirs.py": f"{CALL}mine = {CALL}"})
    said = agent.stop()
    assert "api/theirs.py:2" in said and said.count("you added") == 1


def test_its_own_branch_is_its_doing_when_squashed(shop, agent):
    shop.git("checkout", "-qb", "mine")
    shop.commit({"api/mine.py": CALL})
    shop.git("checkout", "-q", "main")
    shop.git("merge", "--squash", "mine")
    assert "api/mine.py:1" in agent.stop()


def test_a_commit_that_a_teammate_made_meanwhile_is_not_its_doing(shop, agent, tmp_path):
    shop.git("worktree", "add", "-qb", "theirs", str(tmp_path / "theirs"))
    (tmp_path / "theirs" / VIEW).write_text(NEW)
    shop.git("-C", str(tmp_path / "theirs"), "commit", "-qam", "Theirs")
    shop.git("merge", "-q", "theirs")
    assert agent.stop() == ""


def test_a_line_in_a_file_too_large_to_copy_is_not_blamed_on_the_agent(shop):
    mine = CALL + "x = 1\n" * 50_000
    agent = Agent(shop.write({"api/large.py": mine}))
    agent.prompt()
    shop.write({"api/large.py": f"{mine}y = 2\n"})
    assert "api/large.py:1: you or the user added" in agent.stop()
