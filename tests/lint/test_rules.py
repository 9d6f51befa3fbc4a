"""Each rule but the dead references: what it reports, and the near miss that it leaves alone."""

import re

import pytest

from tests.support.lint import filler, findings, places

TEXT = "Plain words.\n"
TOKEN = "ghp_" + "k3Jd9Xq2LmP7vT4bN8cR1sW6yZ0aE5fHgU2i"
SKILL = "---\nname: {}\ndescription: Cuts a release.\n---\n"
ENTRY = "- [Queue](queue.md) — why jobs stall\n"
FACT = {"memory/queue.md": "# Queue\n\nJobs stall.\n"}
CENTS = "- Always keep prices in whole cents. (#1)\n"
CENTAVOS = "- Sempre guarde os preços em centavos. (#1)\n"
CLAUDE_RULE, CURSOR_RULE = ".claude/rules/a.md", ".cursor/rules/a.mdc"
COPILOT_RULE = ".github/instructions/a.instructions.md"
STAGE = "stages/02-draft/CONTEXT.md"
WORKSPACE = {
    "CLAUDE.md": "Each stage has a CONTEXT.md.\n",
    "shared/voice.md": "## Tone\n\nWarm.\n",
    "stages/01-read/output/.gitkeep": "",
    "stages/03-send/output/.gitkeep": "",
}


def front(fields):
    return f"---\n{fields}\n---\n{TEXT}"


def index(text):
    return {"memory/MEMORY.md": text, **FACT}


def long_index(lines):
    return "".join(f"Line {number}\n" for number in range(lines))


def nested_layers(count):
    """10,000 bytes each, in lines of 100."""
    return {"a/" * depth + "AGENTS.md": ("x" * 99 + "\n") * 100 for depth in range(count)}


def import_chain(hops):
    steps = {f"{number}.md": f"@{number + 1}.md\n" for number in range(1, hops)}
    return {"CLAUDE.md": "@1.md\n", **steps, f"{hops}.md": TEXT}


def stage(location="../01-read/output/", scope="Full file", parts="Inputs Process Outputs"):
    first, *others = parts.split()
    table = "| Source | File/Location | Section/Scope | Why |\n|---|---|---|---|\n"
    text = f"## {first}\n\n{table}| a | `{location}` | {scope} | b |\n"
    return {**WORKSPACE, STAGE: text + "".join(f"\n## {part}\n\n1. Draft.\n" for part in others)}


# rule, the files, the place, words of the message
REPORTED = [
    ("over-budget", {"AGENTS.md": filler(4100)}, "AGENTS.md:1", "budget of 4,000"),
    ("over-budget", {"a/AGENTS.md": filler(2600)}, "a/AGENTS.md:1", "budget of 2,500"),
    ("over-budget", {"s/SKILL.md": filler(5100)}, "s/SKILL.md:1", "budget of 5,000"),
    (
        "over-budget",
        {"AGENTS.md": "<!-- icm: budget 20 -->\n" + filler(30)},
        "AGENTS.md:1",
        "of 20",
    ),
    (
        "over-budget",
        {"AGENTS.md": filler(30), "icm.toml": "budgets.root = 20"},
        "AGENTS.md:1",
        "of 20",
    ),
    (
        "over-budget",
        {"AGENTS.md": filler(3900)} | {"a/" * n + "AGENTS.md": filler(2400) for n in (1, 2, 3)},
        "a/a/a/AGENTS.md:1",
        "budget of 10,000",
    ),
    ("truncated", nested_layers(4), "a/a/a/AGENTS.md:28", "Codex stops reading at line 28"),
    ("truncated", {"MEMORY.md": long_index(201)}, "MEMORY.md:201", "stops reading at line 201"),
    ("truncated", {"MEMORY.md": ("é" * 999 + "\n") * 26}, "MEMORY.md:26", "25,000"),
    ("truncated", {".windsurfrules": ("x" * 99 + "\n") * 121}, ".windsurfrules:121", "Windsurf"),
    ("missing-incident", {"AGENTS.md": "- Never log a card.\n"}, "AGENTS.md:1", "no incident"),
    ("missing-incident", {"AGENTS.md": "- Nunca apague a fila.\n"}, "AGENTS.md:1", "no incident"),
    ("broken-incident", {"AGENTS.md": "- Never log. (incident: TODO)"}, "AGENTS.md:1", "`TODO`"),
    ("broken-incident", {"AGENTS.md": "- Nunca. (incidente: d/a.md)"}, "AGENTS.md:1", "not exist"),
    ("memory-orphan", index("# Memory\n"), "memory/queue.md:1", "not in `memory/MEMORY.md`"),
    ("memory-entry", index(ENTRY * 2), "memory/MEMORY.md:2", "repeats"),
    ("memory-entry", index("- [Queue](queue.md)\n"), "memory/MEMORY.md:1", "no summary line"),
    ("memory-entry", index("- [Fila](queue.md) —\n"), "memory/MEMORY.md:1", "no summary line"),
    ("memory-entry", index(ENTRY + "  " + filler(60)), "memory/MEMORY.md:1", "characters"),
    ("not-loaded", {"agents.md": TEXT}, "agents.md:1", "this name"),
    ("not-loaded", {".cursor/rules/a.md": TEXT}, ".cursor/rules/a.md:1", "this name"),
    ("not-loaded", {"AGENTS.md": TEXT, "CLAUDE.md": "AGENTS.md"}, "CLAUDE.md:1", "symlink"),
    ("not-loaded", {"CLAUDE.md": TEXT, "a/AGENTS.md": TEXT}, "a/AGENTS.md:1", "Claude Code"),
    ("not-loaded", {"AGENTS.md": TEXT, "AGENTS.override.md": ""}, "AGENTS.md:1", "override"),
    ("not-loaded", {"AGENTS.md": TEXT, "a/CONTEXT.md": TEXT}, "a/CONTEXT.md:1", "points"),
    ("not-loaded", import_chain(5), "5.md:1", "4 imports"),
    ("unmatched-scope", {CLAUDE_RULE: front("paths: [lib/**]")}, f"{CLAUDE_RULE}:2", "`lib/**`"),
    ("unmatched-scope", {CURSOR_RULE: front("globs: **/*.go")}, f"{CURSOR_RULE}:2", "`**/*.go`"),
    ("bad-frontmatter", {CLAUDE_RULE: front("globs: src/**")}, f"{CLAUDE_RULE}:2", "`globs`"),
    ("bad-frontmatter", {CLAUDE_RULE: front("paths:\n- *.ts")}, f"{CLAUDE_RULE}:1", "every file"),
    ("bad-frontmatter", {COPILOT_RULE: front("applyTo: [src/**]")}, f"{COPILOT_RULE}:2", "list"),
    ("bad-frontmatter", {"cut/SKILL.md": SKILL.format("release")}, "cut/SKILL.md:2", "folder"),
    ("bad-frontmatter", {"cut/SKILL.md": front("name: cut")}, "cut/SKILL.md:1", "description"),
    ("import-cycle", {"CLAUDE.md": "@a.md\n", "a.md": "@CLAUDE.md\n"}, "a.md:1", "circle"),
    ("import-cycle", {"CLAUDE.md": "@CLAUDE.md\n"}, "CLAUDE.md:1", "circle"),
    ("stage-contract", stage(parts="Inputs Process"), f"{STAGE}:1", "no Outputs"),
    ("stage-contract", stage("../03-send/output/"), f"{STAGE}:5", "later stage"),
    ("stage-contract", stage("../../shared/voice.md", '"Style"'), f"{STAGE}:5", '"Style"'),
    ("duplicate-rule", {"AGENTS.md": CENTS, "a/AGENTS.md": CENTS}, "a/AGENTS.md:1", "AGENTS.md:1"),
    ("duplicate-rule", {"CLAUDE.md": "@a.md\n\n" + CENTS, "a.md": CENTS}, "a.md:1", "CLAUDE.md:3"),
    ("duplicate-rule", {"AGENTS.md": CENTAVOS + CENTAVOS.replace("ç", "c")}, "AGENTS.md:2", ":1"),
    ("secret", {"AGENTS.md": f"# A\n\n```\nGH={TOKEN}\n```\n"}, "AGENTS.md:4", "credential"),
    ("secret", index(ENTRY) | {"memory/queue.md": TOKEN}, "memory/queue.md:1", "credential"),
    ("hidden-text", {"AGENTS.md": "Plain\u200bwords.\n"}, "AGENTS.md:1", "U+200B"),
    ("hidden-text", {"AGENTS.md": "# A\n<!-- \u202e -->\n"}, "AGENTS.md:2", "U+202E"),
    ("unreadable", {"AGENTS.md": "Ação".encode("cp1252")}, "AGENTS.md:1", "UTF-8"),
    ("unreadable", {"AGENTS.md": "Words".encode("utf-16")}, "AGENTS.md:1", "UTF-8"),
]
NEAR_MISSES = [
    ("over-budget", {"AGENTS.md": filler(3900), "a/AGENTS.md": filler(2400)}),
    ("over-budget", {"AGENTS.md": "<!-- icm: budget 5000 -->\n" + filler(4500)}),
    ("over-budget", dict.fromkeys(["AGENTS.md", "CLAUDE.md", "GEMINI.md"], filler(3900))),
    ("truncated", nested_layers(3)),
    ("truncated", nested_layers(4) | {".codex/config.toml": "project_doc_max_bytes = 65536\n"}),
    ("truncated", nested_layers(4) | {"icm.toml": 'agents = ["claude"]\n'}),
    ("truncated", {"MEMORY.md": "---\na: b\n---\n<!-- note -->\n" + long_index(200)}),
    ("missing-incident", {"AGENTS.md": CENTS + CENTAVOS, "s/SKILL.md": "- Never log a card.\n"}),
    ("missing-incident", index(ENTRY) | {"AGENTS.md": "- Never purge ([why](memory/queue.md))."}),
    ("broken-incident", {"AGENTS.md": "- Never log. (incident: 3f2a9c1)\n"}),
    ("broken-incident", {"a/AGENTS.md": "- Nunca. (incidente: d/ação.md#causa)", "d/ação.md": ""}),
    ("broken-incident", {"AGENTS.md": "A citation reads `(incident: REF)`.\n"}),
    ("memory", index("# Memória\n\n- [Fila](./queue.md) —\n  por que a fila trava\n")),
    ("memory", {"MEMORY.md": "# Memory\n", "README.md": TEXT, "docs/guide.md": TEXT}),
    ("not-loaded", {"docs/agents.md": "# Sales agents\n", "AGENTS.md": TEXT}),
    ("not-loaded", {"CLAUDE.md": TEXT, "a/AGENTS.md": TEXT, "a/CLAUDE.md": "@AGENTS.md\n"}),
    ("not-loaded", {"AGENTS.md": TEXT, "a/AGENTS.md": TEXT}),
    ("not-loaded", {"CLAUDE.md": TEXT, "a/AGENTS.md": TEXT, "icm.toml": 'agents = ["codex"]'}),
    ("not-loaded", {".cursor/rules/a.md": TEXT, "icm.toml": 'agents = ["claude"]'}),
    ("not-loaded", import_chain(4)),
    ("unmatched-scope", {CLAUDE_RULE: front('paths: "lib/**, src/*.{ts,tsx}"')}),
    ("unmatched-scope", {CLAUDE_RULE: front('paths: "*.ts"')}),
    ("unmatched-scope", {CLAUDE_RULE: front("paths: [ac\u0327a\u0303o/**]"), "ação/a.py": ""}),
    ("", {"icm.toml": 'exclude = ["ac\u0327a\u0303o/"]', "ação/AGENTS.md": "[a](gone.md)"}),
    ("", {CURSOR_RULE: front("globs: **/*.ts\nalwaysApply: false")}),
    ("", {CURSOR_RULE: "\ufeff" + front("globs: **/*.ts").replace("\n", "\r\n")}),
    ("", {CLAUDE_RULE: "\ufeff" + front("paths:\n  - src/**").replace("\n", "\r\n")}),
    ("", {COPILOT_RULE: front('applyTo: "**/*.ts,**/*.tsx"')}),
    ("", {"cut/SKILL.md": SKILL.format("cut"), ".claude/skills/b/SKILL.md": TEXT}),
    ("", {"emissão/SKILL.md": SKILL.format("emissão")}),
    ("", {"emissa\u0303o/SKILL.md": SKILL.format("emissa\u0303o")}),
    ("import-cycle", {"CLAUDE.md": "@a.md\n@b.md\n", "a.md": "@b.md\n", "b.md": TEXT}),
    ("stage-contract", stage("../../shared/voice.md", '"Tone" section')),
    ("stage-contract", stage(parts="Entradas Processo Saídas")),
    ("duplicate-rule", {"a/AGENTS.md": CENTS, "b/AGENTS.md": CENTS}),
    ("duplicate-rule", dict.fromkeys(["AGENTS.md", "CLAUDE.md", ".cursorrules"], CENTS)),
    ("secret", {"AGENTS.md": "`API_KEY=your_api_key_here`, `SENHA=sua_senha_aqui`, `T=${TOKEN}`"}),
    ("hidden-text", {"AGENTS.md": "\ufeffThe team 👩\u200d💻 ❤\ufe0f 10\u00a0km.\n"}),
]
ERRORS = {"truncated", "broken-incident", "secret", "hidden-text", "unreadable"}
# The words of the findings above that prove no fault.
LIKELY = {
    "truncated": ("stops reading at line 201", "25,000"),
    "memory-entry": ("no summary line", "characters"),
    "not-loaded": ("Claude Code", "override", "points"),
    "unmatched-scope": ("`lib/**`", "`**/*.go`"),
    "bad-frontmatter": ("folder", "description"),
    "stage-contract": ("no Outputs",),
    "duplicate-rule": ("AGENTS.md:1", "CLAUDE.md:3", ":1"),
}


def named(cases):
    return [
        pytest.param(*case, id=f"{case[0] or 'any'}-{number}") for number, case in enumerate(cases)
    ]


@pytest.mark.parametrize(("rule", "files", "place", "words"), named(REPORTED))
def test_reported(repo, rule, files, place, words):
    [found] = findings(repo.write({"src/a.ts": "", **files}), rule=rule)
    assert f"{found['path']}:{found['line']}" == place
    related = [f"{other['path']}:{other['line']}" for other in found["related"]]
    assert words in " ".join([found["message"], *related])
    proved = "error" if rule in ERRORS else "warning"
    assert found["severity"] == ("hint" if words in LIKELY.get(rule, ()) else proved)
    assert found["help"]


@pytest.mark.parametrize(("rule", "files"), named(NEAR_MISSES))
def test_near_miss(repo, rule, files):
    assert places(repo.write({"src/a.ts": "", **files}), rule=rule) == []


@pytest.mark.parametrize(
    ("rule", "files", "level"),
    [
        ("not-loaded", {"AGENTS.md": TEXT, "icm.toml": 'agents = ["gemini"]'}, "warning"),
        ("bad-frontmatter", {".agents/skills/cut/SKILL.md": front("name: cut")}, "warning"),
    ],
)
def test_an_agent_that_is_surely_in_use_proves_a_fault(repo, rule, files, level):
    assert [found["severity"] for found in findings(repo.write(files), rule=rule)] == [level]


def test_a_scope_that_once_matched_is_proved_dead(repo):
    repo.commit({CLAUDE_RULE: front("paths: [lib/**]"), "lib/a.ts": ""})
    repo.move("lib", "src").stage()
    assert places(repo) == places(repo, "--staged") == [f"unmatched-scope {CLAUDE_RULE}:2"]


def test_the_copy_to_remove_is_never_one_that_another_agent_needs(repo):
    scoped = f'---\napplyTo: "**/*.ts"\n---\n{CENTS}'
    repo.write({"AGENTS.md": CENTS, COPILOT_RULE: scoped, "src/a.ts": ""})
    assert places(repo, rule="duplicate") == [f"duplicate-rule {COPILOT_RULE}:4"]
    repo.write({"AGENTS.md": None, "src/AGENTS.md": CENTS})
    assert places(repo, rule="duplicate") == []


def test_one_unreadable_file_leaves_the_others_checked(repo):
    repo.write({"AGENTS.md": b"\xe7\xe3o", "a/AGENTS.md": "See [this](gone.md).\n"})
    assert places(repo) == ["unreadable AGENTS.md:1", "dead-link a/AGENTS.md:1"]


def test_a_missing_cited_file_is_reported_once(repo):
    repo.write({"docs/a.md": "", "AGENTS.md": "- Never log. (incident: [why](docs/b.md))\n"})
    assert len(places(repo)) == 1


def test_a_file_over_its_budget_is_told_its_largest_sections(repo):
    sizes = {"## Setup": 20, "## Modules": 5, "### Web": 300, "### Jobs": 500, "## Style": 100}
    layer = "".join(f"{heading}\n\n{filler(size)}\n" for heading, size in sizes.items())
    repo.commit({"icm.toml": "budgets.root = 500", "AGENTS.md": f"# Shop\n\n{layer}"})
    [found] = findings(repo, rule="over-budget")
    named = re.findall(r'"(\w+)" \(line \d+, about (\d+) tokens', found["help"])
    assert [(title, round(int(n), -2)) for title, n in named] == [
        ("Jobs", 500),
        ("Web", 300),
        ("Style", 100),
    ]
