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
def no_agent_installed(monkeypatch):
    which = shutil.which
    hidden = ("claude", "codex", "gemini", "cursor")
    monkeypatch.setattr(shutil, "which", lambda n, **k: None if n in hidden else which(n, **k))


def init(repo, files):
    return Workspace(repo.write(files).root).init(agent_hooks=True)


def hooked(repo):
    return sorted(repo.git("grep", "--untracked", "-l", "icm hook", "--", "*.json").split())


def is_within(old, new):
    rest = iter(new)
    return all(character in rest for character in old)


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({}, [CLAUDE, ".codex/hooks.json"]),
        ({"GEMINI.md": "Words.\n"}, [GEMINI]),
        ({".cursorrules": "Words.\n"}, [CURSOR]),
        ({".cursorrules": "Words.\n", "CLAUDE.md": "Words.\n"}, [CLAUDE]),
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
    assert settings["hooks"]["stop"] == [{"command": "icm hook cursor || exit 0"}]


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_settings_keep_their_style_and_a_second_run_changes_nothing(repo, ending):
    theirs = "\ufeff" + THEIRS.replace("\n", ending)
    init(repo, {GEMINI: theirs, "GEMINI.md": "Words.\n"})
    merged = repo.read(GEMINI)
    assert is_within(theirs, merged) and f"]}}, // loud{ending}\t\t\t{{{ending}" in merged
    assert merged.count("\n") == merged.count(ending) and merged.count("icm hook gemini") == 4
    init(repo, {})
    assert repo.read(GEMINI) == merged


@pytest.mark.parametrize("broken", ['{"hooks": ', "[]", '{"hooks": {"Stop": "x"}}', b"\xff{}"])
def test_broken_settings_are_left_alone(repo, broken):
    setup = init(repo, {CLAUDE: broken, "GEMINI.md": "Words.\n"})
    before = broken if isinstance(broken, bytes) else broken.encode()
    assert (repo.root / CLAUDE).read_bytes() == before and hooked(repo) == [GEMINI]
    assert any(f"{CLAUDE} was left alone" in note for note in setup.notes)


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
