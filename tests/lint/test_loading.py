"""What agents miss or misread, the bridges that `init` writes, and files that copy each other."""

import pytest

from icm.setup.init import Setup, bridge_agents
from tests.support.lint import compiled, filler, findings, link, places, run

TEXT = "Plain words.\n"
OWN = "# Mine\nAnswer briefly.\n"
SHARED = "- Never edit the ledger by hand. (#1)\n"
INDEX = {"memory/MEMORY.md": "# Memory\n"}
GEMINI = ".gemini/settings.json"
STEPS = "".join(
    f"- Always check the {word} before a release. (#1)\n"
    for word in "ledger till stock mail queue cache".split()
)


def front(fields):
    return f"---\n{fields}\n---\n{TEXT}"


def using(*agents):
    return {"icm.toml": f"agents = {list(agents)}\n"}


def bridge(repo):
    while bridge_agents(compiled(repo), Setup()):
        pass


def about_loading(repo):
    return findings(repo, rule="not-loaded") + findings(repo, rule="bad-frontmatter")


# The files, and what init makes of them.
BRIDGES = [
    (
        {"CLAUDE.md": OWN, "AGENTS.md": SHARED},
        {"CLAUDE.md": "# Mine\n\n@AGENTS.md\n\nAnswer briefly.\n"},
    ),
    (
        {"CLAUDE.md": "\ufeffBrief.\r\n", "AGENTS.md": SHARED},
        {"CLAUDE.md": "\ufeff@AGENTS.md\r\n\r\nBrief.\r\n"},
    ),
    ({".claude/CLAUDE.md": "", "AGENTS.md": SHARED}, {".claude/CLAUDE.md": "@../AGENTS.md\n"}),
    (
        {"CLAUDE.md": OWN, "a b/AGENTS.md": SHARED},
        {
            "CLAUDE.md": "# Mine\n\nBefore you work in a folder, read its `AGENTS.md` "
            "and those above it.\n\nAnswer briefly.\n"
        },
    ),
    (
        {"CLAUDE.md": "Brief.\n", ".claude/rules/a.md": TEXT, **INDEX},
        {"CLAUDE.md": "Past investigations: @memory/MEMORY.md\n\nBrief.\n"},
    ),
    ({"CLAUDE.md": "AGENTS.md", "AGENTS.md": SHARED}, {"CLAUDE.md": "@AGENTS.md"}),
    (
        {GEMINI: '{\n  // ours\n  "ui": {}\n}\n', "AGENTS.md": SHARED, "a/AGENTS.md": TEXT},
        {
            GEMINI: '{\n  // ours\n  "ui": {},\n  "context": {\n'
            '    "fileName": [\n      "AGENTS.md"\n    ]\n  }\n}\n'
        },
    ),
    (
        {GEMINI: '{"context": {"fileName": "N.md"}}', "AGENTS.md": SHARED},
        {GEMINI: '{"context": {"fileName": ["N.md", "AGENTS.md"]}}'},
    ),
    (
        {"CLAUDE.md": OWN, ".codex/config.toml": "[tools]\n"} | using("claude", "codex"),
        {".codex/config.toml": 'project_doc_fallback_filenames = ["CLAUDE.md"]\n[tools]\n'},
    ),
    (
        {"CLAUDE.md": "Brief.\n", "AGENTS.md": SHARED, **INDEX},
        {
            "CLAUDE.md": "@AGENTS.md\n\nBrief.\n",
            "AGENTS.md": f"Past investigations: @memory/MEMORY.md\n\n{SHARED}",
        },
    ),
    (
        {"AGENTS.md": "# Regras para o agente, que não são muitas\n", **INDEX},
        {
            "AGENTS.md": "# Regras para o agente, que não são muitas\n\n"
            "Investigações anteriores: @memory/MEMORY.md\n"
        },
    ),
    (
        {".cursor/rules/a.mdc": front("alwaysApply: true"), **INDEX},
        {
            ".cursor/rules/a.mdc": "---\nalwaysApply: true\n---\n"
            f"Past investigations: `memory/MEMORY.md`\n\n{TEXT}"
        },
    ),
]


@pytest.mark.parametrize(("files", "written"), BRIDGES)
def test_init_writes_the_bridge_and_nothing_else(repo, files, written):
    repo.commit(files)
    assert places(repo, rule="not-loaded")
    run(repo, "--fix")
    assert repo.git("status", "--short") == ""
    bridge(repo)
    assert {path: repo.read(path) for path in written} == written
    assert len(repo.git("status", "--short", "-uall").splitlines()) == len(written)
    assert places(repo) == about_loading(repo) == places(repo, "--base", "HEAD") == []


@pytest.mark.parametrize(
    "files",
    [
        {"CLAUDE.md": filler(3900, "pear"), "AGENTS.md": filler(6500)},
        {"CLAUDE.md": filler(40) + SHARED, "AGENTS.md": filler(40, "pear") + SHARED},
        {
            "CLAUDE.md": "Use `ab` `cd` `ef` `gh` `ij`.\n",
            "AGENTS.md": "`ij`, `gh`, `ef`, `cd`, `ab`!",
        },
        {GEMINI: '{"context": 3}', "AGENTS.md": SHARED},
    ],
    ids=["over the budget", "a repeated rule", "a retelling", "broken settings"],
)
def test_a_bridge_that_would_do_harm_is_left_to_a_person(repo, files):
    repo.commit(files)
    bridge(repo)
    assert places(repo, rule="not-loaded") == ["not-loaded AGENTS.md:1"]
    assert repo.git("status", "--short") == ""


@pytest.mark.parametrize(
    "files",
    [
        {"CLAUDE.md": "The rules are in [one file](AGENTS.md).\n", "AGENTS.md": SHARED},
        {"CLAUDE.md": STEPS, "AGENTS.md": "See CLAUDE.md.\n"},
        {"CLAUDE.md": f"# Claude\n\n{STEPS}", "AGENTS.md": f"# Agents\n\n{STEPS}"},
        {"CLAUDE.md": OWN, ".codex/AGENTS.md": SHARED},
        {"CLAUDE.md": "The site has `web/AGENTS.md`.\n", "web/AGENTS.md": SHARED},
        {"a/CLAUDE.md": OWN, "a/b/AGENTS.md": SHARED},
        {".gemini/config.yaml": "", "AGENTS.md": SHARED},
        {"CLAUDE.md": "@AGENTS.md\n@memory/MEMORY.md\n", "AGENTS.md": SHARED, **INDEX},
        {"CLAUDE.md": OWN, ".claude/agent-memory/review/MEMORY.md": "# Memory\n"},
        {"CLAUDE.md": "````md\n@docs/a.md\n```sh\nls\n```\n````\n", "docs/a.md": TEXT},
        {"CLAUDE.md": "```sh\nls\n@docs/a.md\n```\n", "docs/a.md": TEXT},
        {".claude/rules/a.md": front("paths: **/*.md\ndescription: Use for: text")},
        {".cursor/rules/a.mdc": front("alwaysApply: false")},
        {".claude/skills/a/SKILL.md": TEXT, ".claude/skills/a/parts/b/SKILL.md": TEXT},
    ],
)
def test_near_misses(repo, files):
    assert places(repo.write(files)) == about_loading(repo) == []


@pytest.mark.parametrize(
    ("path", "text", "words"),
    [
        ("CLAUDE.md", "~~~\nls\n\nSee @docs/a.md\n", "never closed"),
        ("CLAUDE.md", "```sh\nls\n\n@docs/a.md\n\n```sh\nls\n```\nMore.\n", "never closed"),
        ("web/.cursor/rules", TEXT, "no agent loads"),
        (".cursor/rules/a.mdc", TEXT, "never applies"),
        (".devin/rules/a.md", front("alwaysApply: true"), "needs a `trigger`"),
        (".windsurf/rules/a.md", front("trigger: glob"), "needs `globs`"),
        (".kiro/steering/a.md", front("inclusion: auto\nname: a"), "needs `description`"),
        (".kiro/steering/a.md", front("inclusion: file"), "has no `inclusion: file`"),
        (".claude/rules/a.md", front("paths: [./docs/**]"), "matches no file with `./docs/**`"),
        (".github/agents/a.md", front("description: Use for: audits"), "not valid YAML"),
        (".claude/skills/ops/a/SKILL.md", TEXT, "only directly in"),
    ],
)
def test_reported(repo, path, text, words):
    [found] = about_loading(repo.write({path: text, "docs/a.md": TEXT}))
    assert found["path"] == path and words in found["message"] and found["help"]


def test_a_skill_that_a_symlink_lifts_out_of_its_category_is_found(repo):
    link(repo.write({".claude/skills/ops/a/SKILL.md": TEXT}), ".claude/skills/a", "ops/a")
    assert about_loading(repo) == []


def test_a_file_that_is_mostly_a_copy_gets_one_finding(repo):
    repo.commit({"AGENTS.md": STEPS, "a/AGENTS.md": STEPS + "Its own line.\n"})
    [found] = findings(repo, rule="duplicate")
    assert found["message"].startswith("96% of this file is a copy of `AGENTS.md`")
    repo.stage({"a/AGENTS.md": "".join(STEPS.splitlines(keepends=True)[:2])})
    assert len(places(repo, rule="duplicate")) == 2
    assert places(repo, "--staged", rule="duplicate") == []


@pytest.mark.parametrize(
    ("imports", "closing"),
    [
        ({"CLAUDE": "top", "top": "end mid", "mid": "end", "end": "top"}, ["end.md:1"]),
        ({"CLAUDE": "hub", "hub": "x y", "x": "hub", "y": "hub"}, ["x.md:1", "y.md:1"]),
        ({"CLAUDE": "hub", "hub": "x y", "x": "CLAUDE", "y": "CLAUDE"}, ["x.md:1", "y.md:1"]),
        ({"CLAUDE": "AGENTS", "AGENTS": "CLAUDE"}, ["AGENTS.md:1"]),
        ({"CLAUDE": "x y", "x": "y", "y": "y"}, ["y.md:1"]),
    ],
)
def test_a_circle_is_reported_at_the_imports_that_lead_back(repo, imports, closing):
    repo.commit({f"{n}.md": "".join(f"@{t}.md\n" for t in to.split()) for n, to in imports.items()})
    assert places(repo, rule="import-cycle") == [f"import-cycle {place}" for place in closing]


def test_networkx_is_not_loaded_without_a_circle(repo):
    repo.commit({"CLAUDE.md": "@AGENTS.md\n", "AGENTS.md": "Shop.\n"})
    imported = repo.icm("lint", env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert "graphlib" in imported
    assert "networkx" not in imported


@pytest.mark.parametrize(
    ("one", "other"), [("CLAUDE.md", "AGENTS.md"), ("a/GEMINI.md", "a/.cursorrules")]
)
def test_copies_that_come_apart(repo, one, other):
    repo.commit({one: f"# {one}\n\nFor Claude Code.\n{STEPS}", other: f"For Codex.\r\n{STEPS}"})
    assert places(repo, rule="drifted") == []
    repo.stage({one: repo.read(one) + "- Never release on a Friday. (#2)\n"})
    [found] = findings(repo, "--staged", rule="drifted")
    assert (found["path"], found["severity"], found["related"][0]["line"]) == (other, "hint", 10)
    repo.commit()
    repo.commit({one: repo.read(one).replace("ledger", "books")})
    assert places(repo, rule="drifted") == [f"drifted-copy {other}:1"]
    assert places(repo, "--base", "HEAD~1", rule="drifted") == []


@pytest.mark.parametrize(
    ("first", "then"), [(STEPS + TEXT, STEPS + OWN), (STEPS, "@AGENTS.md\n\nAnswer briefly.\n")]
)
def test_what_never_was_a_copy_or_became_an_import_has_not_drifted(repo, first, then):
    repo.commit({"CLAUDE.md": first, "AGENTS.md": STEPS})
    assert places(repo.write({"CLAUDE.md": then}), rule="drifted") == []
