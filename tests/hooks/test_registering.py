"""`icm init --agent-hooks`."""

import json
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from icm.agents.json_settings import parse_settings, with_item
from icm.api import Workspace

CLAUDE, CURSOR, GEMINI = ".claude/settings.json", ".cursor/hooks.json", ".gemini/settings.json"
THEIRS = """\
{
\t// ours
\t"permissions": {"allow": ["Bash(make:*)", "Read(açaí)"]},
\t"hooks": {
\t\t"AfterAgent": [
\t\t\t{"hooks": [{"type": "command", "command": "say done"}]} // loud
\t\t]
\t}
}
"""


@pytest.fixture(autouse=True)
def no_agent_installed(monkeypatch, tmp_path):
    which = shutil.which
    hidden = ("claude", "codex", "gemini", "cursor", "copilot")
    monkeypatch.setattr(shutil, "which", lambda n, **k: None if n in hidden else which(n, **k))
    for variable in ("CLAUDE_CONFIG_DIR", "GEMINI_CLI_HOME"):
        monkeypatch.setenv(variable, str(tmp_path / "own"))


def init(repo, files):
    return Workspace(repo.write(files).root).init(agent_hooks=True)


def hooked(repo):
    return sorted(repo.git("grep", "--untracked", "-l", "icm-toolkit hook", "--", "*.json").split())


def is_within(old, new):
    rest = iter(new)
    return all(character in rest for character in old)


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({}, [CLAUDE, ".codex/hooks.json"]),
        ({"GEMINI.md": "Words.\n"}, [GEMINI]),
        ({".cursorrules": "Words.\n"}, [CURSOR]),
        ({".cursorrules": "Words.\n", "CLAUDE.md": "Words.\n"}, [CLAUDE, CURSOR]),
        ({".github/copilot-instructions.md": "Words.\n"}, [".github/hooks/icm.json"]),
        ({"CLAUDE.md": "Words.\n", "icm.toml": 'agents = ["cursor"]\n'}, [CURSOR]),
    ],
)
def test_each_agent_in_use_gets_one_hook(repo, files, expected):
    init(repo, files)
    assert hooked(repo) == expected


def test_cursors_file_has_its_own_shape(repo):
    init(repo, {".cursorrules": "Words.\n"})
    settings = json.loads(repo.read(CURSOR))
    assert settings["version"] == 1
    assert settings["hooks"]["stop"] == [{"command": "icm-toolkit hook cursor; exit 0"}]


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_settings_keep_their_style_and_a_second_run_changes_nothing(repo, ending):
    theirs = "\ufeff" + THEIRS.replace("\n", ending)
    init(repo, {GEMINI: theirs, "GEMINI.md": "Words.\n"})
    merged = repo.read(GEMINI)
    assert is_within(theirs, merged) and f"]}}, // loud{ending}\t\t\t{{{ending}" in merged
    assert (
        merged.count("\n") == merged.count(ending) and merged.count("icm-toolkit hook gemini") == 5
    )
    init(repo, {})
    assert repo.read(GEMINI) == merged


@pytest.mark.parametrize("broken", ['{"hooks": ', "[]", '{"hooks": {"Stop": "x"}}', b"\xff{}"])
def test_broken_settings_are_left_alone(repo, broken):
    setup = init(repo, {CLAUDE: broken, "GEMINI.md": "Words.\n"})
    before = broken if isinstance(broken, bytes) else broken.encode()
    assert (repo.root / CLAUDE).read_bytes() == before and hooked(repo) == [GEMINI]
    assert any(f"{CLAUDE} was left alone" in note for note in setup.notes)


def released(line, *others):
    """The settings that 0.2.0 wrote for Claude Code."""
    hooks = [{"type": "command", "command": command} for command in (line, *others)]
    edits = "Edit|MultiEdit|NotebookEdit|Write"
    events = {"UserPromptSubmit": [{"hooks": hooks}], "Stop": [{"hooks": hooks}]}
    events["PreToolUse"] = [{"matcher": "Glob", "hooks": []}, {"matcher": edits, "hooks": hooks}]
    events["PostToolUse"] = [{"matcher": edits.replace("|W", "|Read|W"), "hooks": hooks}]
    return json.dumps({"hooks": events}, indent=2)


def tools_of(repo, event, command):
    entries = json.loads(repo.read(CLAUDE))["hooks"][event]
    matchers = [entry.get("matcher", "") for entry in entries if command in str(entry)]
    return sorted(tool for matcher in matchers for tool in matcher.split("|"))


@pytest.mark.parametrize("others", [(), ("prettier",)])
def test_a_plain_init_upgrades_the_entries_of_an_earlier_release(repo, others):
    repo.write({CLAUDE: released("icm hook claude || exit 0", *others)})
    assert Workspace(repo.root).init().outcomes[CLAUDE] == "updated"
    line = "icm-toolkit hook claude; exit 0"
    assert "icm hook" not in repo.read(CLAUDE) and tools_of(repo, "PreCompact", line) == [""]
    tools = tools_of(repo, "PreToolUse", line)
    assert tools == ["Bash", "Edit", "MultiEdit", "NotebookEdit", "PowerShell", "Write"]
    assert "Bash" not in tools_of(repo, "PreToolUse", "prettier") and hooked(repo) == [CLAUDE]
    assert Workspace(repo.root).init().outcomes[CLAUDE] == "kept"


def test_a_line_that_the_team_changed_is_kept_and_used(repo):
    line = "uv run icm hook claude || true"
    init(repo, {CLAUDE: released(line)})
    assert "icm-toolkit" not in repo.read(CLAUDE) and tools_of(repo, "PreCompact", line) == [""]


def test_a_persons_own_settings_are_written_only_when_asked(repo, tmp_path):
    own = tmp_path / "own/settings.json"
    own.parent.mkdir()
    own.write_text('{"model": "opus"}')
    assert "--user-hooks" in " ".join(init(repo, {}).notes) and "hook" not in own.read_text()
    Workspace(repo.root).init(user_hooks=True)
    assert json.loads(own.read_text())["model"] == "opus" and "claude --user" in own.read_text()
    assert "--user-hooks" not in " ".join(init(repo, {}).notes)


@pytest.mark.parametrize(
    ("step", "is_older"),
    [
        ("run: pipx install ./.github/icm/icm_toolkit-0.1.0-py3-none-any.whl", True),
        ("run: pipx install ./.github/icm/icm_toolkit-10.0.0-py3-none-any.whl", False),
        (f"run: pipx install 'icm-toolkit @ git+https://example.com/icm@{'a1' * 20}'", True),
        ("uses: example/tools@v0.1.0", True),
        ("uses: example/tools@main", False),
        (f"uses: actions/checkout@{'a1' * 20}", False),
    ],
)
def test_a_workflow_that_installs_an_older_icm_is_named(repo, step, is_older):
    setup = init(repo, {".github/workflows/icm.yml": f"steps:\n  - {step}\n"})
    assert any("icm.yml installs" in note for note in setup.notes) == is_older


WORDS = st.sampled_from(["a", "b", "//", '"', "}", ",]", "é\n"])
VALUES = st.recursive(
    WORDS | st.integers() | st.none(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=8,
)


@given(st.dictionaries(WORDS, VALUES), st.sampled_from([None, 0, 2, "\t"]), st.booleans())
def test_adding_an_item_only_adds(settings, indent, has_comments):
    settings["list"] = {"a": [1]} if indent else {}
    text = json.dumps(settings, indent=indent)
    if has_comments:
        text = text.replace("\n", ' // "note", }\n').replace("[1]", "[1, /* ] */]")
    new = with_item(text, ("list", "a"), {"x": 1})
    settings["list"].setdefault("a", []).append({"x": 1})
    assert parse_settings(new) == settings and is_within(text, new)
