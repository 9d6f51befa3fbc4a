"""Cursor's documented payloads, bad input, and what the hook keeps."""

import json
import os
import sys
import time
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from icm.cli.hook import answer
from icm.hooks import conversation
from icm.hooks.adapters import codex
from tests.support.hooks import SHOP, VIEW, Agent

CALL = "graph.invoke(state)\n"


@pytest.fixture
def shop(repo):
    repo.commit(SHOP)
    return repo


def before_write(shop, path, **fields):
    given = {"file_path": path, "content": CALL}
    event = {"hook_event_name": "PreToolUse", "session_id": "a", "cwd": str(shop.root)}
    return json.dumps(event | {"tool_name": "Write", "tool_input": given} | fields)


@pytest.mark.parametrize("hook", ["cursor", "claude"])
def test_cursor_is_answered_in_its_own_terms(shop, hook):
    agent = Agent(shop, "cursor", hook=hook)
    agent.write("api/new.py", CALL)
    assert agent.reply["permission"] == "deny" and "#971" in agent.reply["agent_message"]
    agent.write(VIEW, "select 2;\n")
    assert list(agent.reply) == ["additional_context"]
    agent.stop()
    assert list(agent.reply) == ["followup_message"]


def test_cursor_with_a_hook_of_its_own_is_not_answered_twice(shop):
    shop.write({".cursor/hooks.json": '{"hooks": {"stop": [{"command": "icm hook cursor"}]}}'})
    assert Agent(shop, "cursor", hook="claude").read(VIEW) == ""


@pytest.mark.parametrize("marks", [1, 2, 3])
def test_an_event_may_start_with_byte_order_marks(shop, marks):
    payload = "\ufeff" * marks + before_write(shop, "api/new.py")
    assert answer("cursor", payload.encode())["permission"] == "deny"


REPLACEMENT = {"filePath": "api/chat.py", "oldString": "pass", "newString": CALL}
PATCH = f"*** Begin Patch\n*** Add File: api/a.py\n+{CALL}*** End Patch"


@pytest.mark.parametrize("hook", ["copilot", "claude"])
@pytest.mark.parametrize(
    "given",
    [
        {"path": "api/a.py", "file_text": CALL},
        {"path": "api/chat.py", "old_str": "pass", "new_str": CALL},
        {"filePath": "api/a.py", "content": CALL},
        {"filePath": "api/chat.py", "code": f"# ...existing code...\n{CALL}"},
        REPLACEMENT,
        {"replacements": [REPLACEMENT | {"filePath": VIEW}, REPLACEMENT]},
        {"input": PATCH},
        PATCH,
    ],
)
def test_each_of_copilots_edit_tools_is_refused(shop, hook, given):
    event = {"hookEventName": "PreToolUse", "sessionId": "a", "timestamp": "2026-03-02T10:00:00Z"}
    reply = answer(hook, json.dumps(event | {"cwd": str(shop.root), "tool_input": given}).encode())
    assert (
        reply["permissionDecision"] == reply["hookSpecificOutput"]["permissionDecision"] == "deny"
    )


def test_copilot_is_answered_where_each_of_its_programs_looks(shop):
    agent = Agent(shop, "copilot", hook="claude")
    assert agent.write(VIEW, "select 2;\n") == agent.reply["additionalContext"] != ""
    assert agent.stop() == agent.reply["reason"] != ""
    assert agent.reply["decision"] == agent.reply["hookSpecificOutput"]["decision"] == "block"
    shop.write({".github/hooks/icm.json": '"icm-toolkit hook copilot; exit 0"'})
    assert Agent(shop, "copilot", "two", hook="claude").read(VIEW) == ""


def test_a_persons_own_entry_answers_only_where_the_repositorys_is_missed(shop, monkeypatch):
    def is_refused(start):
        monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(shop.root / start))
        return bool(answer("claude", before_write(shop, "api/a.py").encode(), for_user=True))

    assert not is_refused("api")
    shop.write({".claude/settings.json": '"icm-toolkit hook claude; exit 0"'})
    assert is_refused("api") and not is_refused(".")


@pytest.mark.parametrize(("status", "is_sent_back"), [("completed", True), ("aborted", False)])
def test_cursors_after_file_edit_is_noted_without_an_answer(shop, status, is_sent_back):
    common = {"conversation_id": "c", "generation_id": "g", "workspace_roots": [str(shop.root)]}
    edit = {"file_path": str(shop.root / VIEW), "edits": [{"old_string": "1", "new_string": "2"}]}
    shop.write({VIEW: "select 2;\n"})
    after = {**common, "hook_event_name": "afterFileEdit", **edit}
    assert answer("cursor", json.dumps(after).encode()) is None
    stop = {**common, "hook_event_name": "stop", "status": status, "loop_count": 0}
    assert bool(answer("cursor", json.dumps(stop).encode())) == is_sent_back


def test_the_command_prints_the_reply_and_takes_a_relative_path(shop):
    done = shop.icm("hook", "claude", stdin="\ufeff" + before_write(shop, "api/ação.py"))
    reply = json.loads(done.stdout)["hookSpecificOutput"]
    assert reply["permissionDecision"] == "deny" and "ação" in reply["permissionDecisionReason"]


@pytest.mark.parametrize(
    "stdin", ["", "{", "[]", "null", "[" * 5000, '{"hook_event_name": "Stop", "cwd": 3}']
)
def test_a_malformed_event_lets_the_agent_go_on(shop, stdin):
    done = shop.icm("hook", "codex", stdin=stdin)
    assert (done.returncode, done.stdout) == (0, "") and "Traceback" not in done.stderr


@pytest.mark.parametrize(
    ("path", "files", "says"),
    [
        ("../api/new.py", {}, ""),
        ("api/a\0.py", {}, "passed over"),
        ("api/new.py", {"icm.toml": "agents = ["}, "icm.toml is not valid TOML"),
        ("api/new.py", {"AGENTS.md": "- Never. (#1) <!-- icm: forbid-pattern `(?=a` -->\n"}, ""),
        ("api/new.py", {"AGENTS.md": b"\xe7\xe3o"}, ""),
    ],
)
def test_bad_paths_settings_and_patterns_block_nothing(shop, path, files, says):
    done = shop.write(files).icm("hook", "claude", stdin=before_write(shop, path))
    assert (done.returncode, done.stdout) == (0, "") and says in done.stderr


def test_a_bad_pattern_leaves_the_other_rules_working(shop):
    shop.write({"api/AGENTS.md": "- Never. (#1) <!-- icm: forbid-pattern `(?=a` -->\n"})
    assert "#971" in Agent(shop).write("api/new.py", CALL)


def test_a_wrong_agent_name_blocks_nothing(shop):
    done = shop.icm("hook", "clod", stdin=before_write(shop, "api/new.py"))
    assert (done.returncode, done.stdout) == (0, "") and "claude|codex" in done.stderr


def test_a_cache_that_cannot_be_written_still_refuses(shop, monkeypatch):
    monkeypatch.setenv("ICM_CACHE_DIR", str(shop.root / "AGENTS.md" / "cache"))
    agent = Agent(shop)
    assert agent.prompt() == agent.stop() == "" and "#971" in agent.write("api/new.py", CALL)


def test_what_it_remembers_is_outside_the_work_tree_and_bounded(shop, monkeypatch):
    monkeypatch.setattr(conversation, "MOST_FILES", 6)
    for number in range(12):
        Agent(shop, conversation=f"../../{number}").read(VIEW)
    kept = list(Path(os.environ["ICM_CACHE_DIR"], "conversations").iterdir())
    assert len(kept) <= 8 and shop.git("status", "--short", "--ignored") == ""


def test_a_silent_call_imports_no_library(shop):
    time.sleep(0.05)  # a folder that was written a moment ago cannot be stamped
    Agent(shop, conversation="a").prompt()
    script = (
        "import sys; from icm.cli.hook import command; command(['claude']); "
        "print(*{'msgspec', 'subprocess', 'typer', 'typing', 'icm.context'} & sys.modules.keys())"
    )
    done = shop.run(sys.executable, "-c", script, stdin=before_write(shop, "tools/run.py"))
    assert (done.stdout, done.stderr) == ("\n", "")


PATCH_LINES = ["*** Add File: a", "*** Update File: b", "*** Move to: c", "+x", "-y", "@@", " z"]


@given(st.lists(st.sampled_from(PATCH_LINES) | st.text(max_size=9)))
def test_any_patch_can_be_read(lines):
    command = "\n".join(["*** Begin Patch", *lines])
    event = codex.read({"hook_event_name": "PreToolUse", "tool_input": {"command": command}})
    assert {file.path for file in event.edits} >= {x[-1] for x in lines if x in PATCH_LINES[:2]}
