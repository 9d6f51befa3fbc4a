"""The agents that no test can run, by their documentation; and the other kinds of file."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from icm.agents.json_settings import parse_settings, strings_at
from icm.agents.registry import PROFILES
from icm.context.hook_scripts import hook_scripts
from icm.context.loading import load
from icm.modules import agent_names
from tests.support.lint import compiled, findings, link, places

TEXT = "Plain words.\n"
BOTH = dict.fromkeys(["AGENTS.md", "CLAUDE.md", "a/AGENTS.md", "a/b/CLAUDE.md"], TEXT)
SKILL = "---\nname: ship\ndescription: Ships.\n---\n"


def front(fields):
    return f"---\n{fields}\n---\n{TEXT}"


# The agent, the files, and those that it loads for a/b/x.py.
LOADS = [
    ("cursor", BOTH, "AGENTS.md CLAUDE.md a/AGENTS.md"),
    ("copilot", BOTH, "AGENTS.md CLAUDE.md a/AGENTS.md"),
    ("opencode", BOTH, "AGENTS.md a/AGENTS.md a/b/CLAUDE.md"),
    (
        "opencode",
        {"opencode.jsonc": '{"instructions": ["./d/*.md", "https://x.example/a.md", "../b"],}'}
        | {"d/one.md": "@two.txt\n", "d/two.txt": TEXT},
        "d/one.md",
    ),
    ("roo", BOTH | {".roorules": TEXT}, ".roorules AGENTS.md"),
    (
        "roo",
        dict.fromkeys([".roorules", ".roo/rules/a.txt", ".roo/rules-code/a.md", "AGENT.md"], TEXT),
        ".roo/rules/a.txt AGENT.md",
    ),
    (
        "cursor",
        {
            ".cursor/rules/always.mdc": front("alwaysApply: true\nglobs: zz/**"),
            ".cursor/rules/glob.mdc": front("globs: *.{go,{py,pyi}}, zz/**"),
            ".cursor/rules/asked.mdc": front("description: On money"),
        },
        ".cursor/rules/always.mdc .cursor/rules/glob.mdc",
    ),
    (
        "copilot",
        {".github/instructions/a.instructions.md": front('applyTo: "b/**"')},
        ".github/instructions/a.instructions.md",
    ),
    (
        "windsurf",
        {f".windsurf/rules/{n}.md": front(f"trigger: {n}") for n in ("always_on", "manual")},
        ".windsurf/rules/always_on.md",
    ),
    (
        "cline",
        {".clinerules/root.md": front("paths: ['*.py']"), ".clinerules/off.md": front("paths: []")}
        | {".clinerules/workflows/w.md": TEXT, ".clinerules/a.md": front("paths: [a]")},
        ".clinerules/a.md",
    ),
    (
        "kiro",
        {".kiro/steering/a.md": TEXT, ".kiro/steering/b.md": front("inclusion: manual")},
        ".kiro/steering/a.md",
    ),
]


@pytest.mark.parametrize(("agent", "files", "expected"), LOADS)
def test_what_an_agent_loads(repo, agent, files, expected):
    context = compiled(repo.write({**files, "a/b/x.py": ""}))
    assert sorted(file.path for file in load(context, agent, "a/b/x.py").files) == expected.split()


def test_every_profile_is_an_agent_of_the_settings(repo):
    context = compiled(repo.write({"icm.toml": f"agents = {json.dumps(agent_names())}\n"}))
    assert set(context.agents) == set(PROFILES) >= {"opencode", "roo"}


@pytest.mark.parametrize("junk", ["{", "[1]", '{"context": 3, "instructions": [4, ""]}', "= ["])
def test_broken_agent_settings_mean_the_defaults(repo, junk):
    settings = [".gemini/settings.json", ".claude/settings.json", "opencode.json"]
    repo.write(dict.fromkeys(settings, junk) | {".codex/config.toml": f"project_doc {junk}"})
    context = compiled(repo.write({"AGENTS.md": TEXT}))
    assert [bool(load(context, a, "").files) for a in context.agents] == [True, True, False, True]


def test_an_index_counts_where_a_layer_leads_to_it(repo):
    repo.write({"CLAUDE.md": "@memory/MEMORY.md\n", "memory/MEMORY.md": TEXT})
    context = compiled(
        repo.write({"AGENTS.md": "See `memory/`.\n", "GEMINI.md": "In src/memory/."})
    )
    index = context.files["memory/MEMORY.md"]
    loads = [load(context, agent, "") for agent in ("claude", "codex", "gemini")]
    assert [index in each.files for each in loads] == [True, True, False]
    assert [index in each.unprompted for each in loads] == [True, False, False]


def test_commands_subagents_and_guides_are_found(repo):
    pages = ["docs/testing.md", "docs/adr/0001-x.md", "CHANGELOG.md", "docs/outage.md"]
    named = "Read `docs/testing.md`, [why](docs/adr/0001-x.md) and CHANGELOG.md.\n\n"
    others = {
        ".claude/commands/ops/audit.md": "command",
        ".github/prompts/a.prompt.md": "command",
        ".claude/agents/review.md": "subagent",
        ".agents/skills/ship/references/steps.md": "guide",
    }
    repo.write(dict.fromkeys([*pages, *others, ".claude/agents/README.md", "docs/x.md"], TEXT))
    skill = SKILL + "See [the steps](references/steps.md) and `docs/x.md`.\n"
    repo.write({".agents/skills/ship/SKILL.md": skill})
    context = compiled(repo.write({"AGENTS.md": named + "- Never. (incident: docs/outage.md)\n"}))
    kinds = {path: f.kind for path, f in context.files.items() if f.kind not in ("layer", "skill")}
    assert kinds == others | {"docs/testing.md": "guide"}


@pytest.mark.parametrize(
    "command",
    [
        '"$CLAUDE_PROJECT_DIR"/tools/gone.sh --fast',
        'python3 "${CLAUDE_PROJECT_DIR}/tools/gone.sh"',
        'bash "$(git rev-parse --show-toplevel)/tools/gone.sh"',
        "jq -r .x | ./tools/gone.sh > /tmp/log.txt",
    ],
)
def test_a_script_that_a_hook_runs_must_exist(repo, command):
    hooks = {"hooks": {"Stop": [{"hooks": [{"type": "command", "command": command}]}]}}
    repo.commit({".claude/settings.json": json.dumps(hooks, indent=2), "tools/gone.sh": "true\n"})
    assert places(repo) == []
    [found] = findings(repo.write({"tools/gone.sh": None, "tools/other.sh": ""}))
    line = repo.read(found["path"]).split("\n")[found["line"] - 1]
    assert line[found["column"] - 1 :].startswith(found["reference"]) and "gone" in line


def test_a_skills_material_is_no_layer_through_a_linked_folder(repo):
    repo.write({".agents/skills/ship/SKILL.md": SKILL, ".agents/skills/ship/x/AGENTS.md": TEXT})
    link(repo, ".claude/skills", "../.agents/skills")
    assert list(compiled(repo).files) == [".agents/skills/ship/SKILL.md"]


def test_an_override_is_counted_in_place_of_its_sibling(repo):
    context = compiled(repo.write({"AGENTS.md": TEXT * 9, "AGENTS.override.md": TEXT}))
    assert load(context, "codex", "").tokens == context.files["AGENTS.override.md"].tokens


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_a_readme_with_rules_in_another_encoding_is_named(repo, encoding):
    readme = "# Módulo\n\n## Restrições e regras\n\n## Regras\n\n- Nunca apague a conexão.\n"
    repo.write({"a/README.md": readme.encode(encoding), "b/README.md": "# Ação".encode(encoding)})
    assert places(repo) == ["unreadable a/README.md:1"]


def test_a_module_named_vendor_has_its_layer_and_a_vendored_project_is_named(repo):
    repo.commit(dict.fromkeys(["app/vendor/AGENTS.md", "app/vendor/lib/AGENTS.md"], TEXT))
    assert list(compiled(repo).files) == ["app/vendor/AGENTS.md"]
    done = repo.icm("bundle", "--path", "app/vendor/lib")
    assert "app/vendor/lib/AGENTS.md is left out" in done.stderr


PIECES = ['"command"', ":", '"', '\\"', "//", "/*", "*/", "\n", "{", "]", ",", "a/b.sh", " ", "\\"]


@given(st.lists(st.sampled_from([*PIECES, '"command": "', "$CLAUDE_PROJECT_DIR/"])).map("".join))
def test_any_settings_can_be_read_and_places_stay_true(text):
    assert strings_at(text, "command") == [] or parse_settings(text)
    lines = text.split("\n")
    for found in hook_scripts(text).references:
        assert lines[found.line - 1].startswith(found.text[:1], found.column - 1)
