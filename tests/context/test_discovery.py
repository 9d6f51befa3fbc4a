"""Which files are context, and where each applies."""

import pytest

from icm.context.loading import load
from tests.support.lint import compiled, link, places

TEXT = "Plain words.\n"
DEAD = "- Never skip the [guide](docs/gone.md).\n"
LAYERS = [
    "AGENTS.md",
    "CLAUDE.md",
    "GEMINI.md",
    "api/CONTEXT.md",
    "api/AGENTS.override.md",
    "web/.claude/CLAUDE.md",
    ".claude/rules/deep/a.md",
    ".cursor/rules/a.mdc",
    ".cursorrules",
    ".github/copilot-instructions.md",
    ".github/instructions/a.instructions.md",
    ".windsurf/rules/a.md",
    ".windsurfrules",
    ".clinerules/a.md",
    ".junie/guidelines.md",
    ".kiro/steering/a.md",
]


def test_every_kind_of_context_file_is_found(repo):
    others = {
        "memory/MEMORY.md": "index",
        "memory/fact.md": "memory",
        ".claude/skills/a/SKILL.md": "skill",
    }
    repo.write(dict.fromkeys([*LAYERS, *others, "docs/page.md", "README.md"], TEXT))
    kinds = {path: file.kind for path, file in compiled(repo).files.items()}
    assert kinds == dict.fromkeys(LAYERS, "layer") | others


@pytest.mark.parametrize(
    "files",
    [
        {".gitignore": ".worktrees/\n", ".worktrees/copy/AGENTS.md": DEAD},
        {".git/info/exclude": "scratch/\n", "scratch/AGENTS.md": DEAD},
        {"icm.toml": 'exclude = ["samples/"]\n', "samples/a/AGENTS.md": DEAD},
        {"icm.toml": 'exclude = ["samples"]\n', "samples/a/AGENTS.md": DEAD},
        {"node_modules/lib/AGENTS.md": DEAD, "vendor/lib/CLAUDE.md": DEAD},
        {"README.md": DEAD, "api/README.md": "# API\n\nSee the [guide](gone.md).\n"},
    ],
    ids=["ignored", "info-exclude", "excluded/", "excluded", "vendored", "readme"],
)
def test_what_lies_outside_the_scan_feeds_no_rule(repo, files):
    repo.stage({"AGENTS.md": TEXT, **files})
    assert list(compiled(repo).files) == ["AGENTS.md"]
    assert places(repo) == []


def test_include_brings_a_vendored_folder_back(repo):
    repo.write({"icm.toml": 'include = ["app/vendor/"]\n', "app/vendor/AGENTS.md": DEAD})
    assert places(repo, rule="dead") == ["dead-link app/vendor/AGENTS.md:1"]


def test_a_symlinked_file_is_one_document_at_its_real_path(repo):
    link(repo.write({"AGENTS.md": DEAD}), "CLAUDE.md", "AGENTS.md")
    assert list(compiled(repo).files) == ["AGENTS.md"]
    assert places(repo) == ["missing-incident AGENTS.md:1", "dead-link AGENTS.md:1"]
    assert places(repo, "CLAUDE.md") == places(repo)


def test_a_symlink_out_of_the_repository_is_not_read(repo, tmp_path):
    (tmp_path / "outside.md").write_text(DEAD)
    link(repo, "AGENTS.md", tmp_path / "outside.md")
    assert compiled(repo).files == {}


@pytest.mark.parametrize("heading", ["Rules", "Armadilhas"])
def test_a_readme_counts_by_its_rules_sections_until_a_layer_links_to_it(repo, heading):
    readme = f"# API\n\nSee [this](gone.md).\n\n## {heading}\n\n- Never cache a price.\n"
    repo.write({"AGENTS.md": TEXT, "api/README.md": readme})
    assert places(repo) == ["missing-incident api/README.md:7"]
    repo.write({"AGENTS.md": "The [API](api/README.md) has its own page.\n"})
    assert places(repo) == ["dead-link api/README.md:3", "missing-incident api/README.md:7"]


def test_layers_apply_by_folder_import_and_glob(repo):
    repo.write(dict.fromkeys(["docs/style.md", "api/CLAUDE.md", "api/v1/CLAUDE.md"], TEXT))
    scoped = '---\npaths: ["**/*.sql"]\n---\n'
    context = compiled(repo.write({"CLAUDE.md": "@docs/style.md\n", ".claude/rules/s.md": scoped}))

    def applying(path):
        return [file.path for file in load(context, "claude", path).files]

    root = ["CLAUDE.md", "docs/style.md"]
    assert applying("api-docs/a.py") == root
    assert applying("api/v1/a.py") == [*root, "api/CLAUDE.md", "api/v1/CLAUDE.md"]
    assert applying("db/a.sql") == [*root, ".claude/rules/s.md"]
    assert list(context.imports["CLAUDE.md"]) == ["docs/style.md"]


def test_a_stages_steps_are_no_rules(repo):
    context = compiled(repo.load("stages"))
    assert [stage.number for stage in context.stages] == [1, 2, 3]
    assert context.files["stages/02-draft/CONTEXT.md"].rules == []
    assert context.files["shared/voice.md"].kind == "reference"


@pytest.mark.parametrize("fixture", ["legado", "monorepo", "stages"])
def test_the_healthy_fixtures_are_clean(repo, fixture):
    assert places(repo.load(fixture)) == []


def test_a_file_that_a_private_layer_also_imports_is_still_shared(repo):
    imports = {"CLAUDE.md": "@docs/a.md\n", "CLAUDE.local.md": "@docs/a.md\n@docs/mine.md\n"}
    files = compiled(repo.write({**imports, "docs/a.md": "A.\n", "docs/mine.md": "B.\n"})).files
    assert (files["docs/a.md"].is_private, files["docs/mine.md"].is_private) == (False, True)


def test_a_readme_behind_a_symlinked_rules_folder_is_read_once(repo):
    repo.write({"docs/README.md": "## Rules\n\n- Never guess.\n"})
    link(repo, ".cursor/rules", "../docs")
    assert list(compiled(repo).files) == ["docs/README.md"]
