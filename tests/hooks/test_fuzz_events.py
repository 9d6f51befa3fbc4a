"""No event, however malformed, blocks an agent that adds no forbidden text."""

import io
import json
import os

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from icm.cli.hook import command
from tests.support.hooks import SHOP

EXAMPLES = int(os.environ.get("TEST_FUZZ_EXAMPLES", 400))
NAMES = "UserPromptSubmit PreToolUse PostToolUse Stop BeforeTool AfterAgent preToolUse stop"
FIELDS = (
    "session_id cwd prompt tool_input workspace_roots agent_id loop_count timestamp transcript_path"
)
ARGUMENTS = (
    "file_path content old_string new_string edits command replace_all replacements filePath"
)
plain = st.sampled_from(
    [None, 0, True, "", ".", "api", "api/chat.py", "db/view.sql", "a\0b", "\ud800", "x" * 300]
)
values = st.recursive(
    plain,
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(ARGUMENTS.split()), inner)
    ),
    max_leaves=6,
)
events = st.fixed_dictionaries(
    {"hook_event_name": st.sampled_from(NAMES.split()) | values},
    optional=dict.fromkeys(FIELDS.split(), values),
)


def test_any_event_lets_the_agent_go_on(repo, monkeypatch, capsys):
    repo.commit(SHOP)
    monkeypatch.chdir(repo.root)

    @settings(max_examples=EXAMPLES // 2, suppress_health_check=[HealthCheck.too_slow])
    @given(st.sampled_from(["claude", "codex", "gemini", "cursor", "copilot"]), events | values)
    def send(agent, event):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(json.dumps(event).encode())))
        assert command([agent]) == 0
        reply = json.loads(capsys.readouterr().out or "{}")
        assert "deny" not in str(reply) and not {"decision", "followup_message"} & reply.keys()

    send()
    assert repo.git("status", "--porcelain", "--ignored") == ""
