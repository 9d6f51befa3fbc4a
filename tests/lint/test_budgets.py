"""When growth past a budget stops a change, and the budgets that `icm init` grants."""

import tomllib

import pytest

from icm.api import Workspace
from tests.support.lint import filler, findings, places, run

BASE = ("--base", "HEAD")
SMALL = {"icm.toml": "budgets.root = 200\n"}
GUIDE = "docs/" + "a-very-long-folder-name/" * 8 + "guide.md"
OLD = "".join(f"- Never touch part {n} of `docs/a.md`.\n" for n in range(24))
BLOCKS = [
    "<!-- BEGIN:tool -->\n{}<!-- END:tool -->\n",
    "<laravel-boost-guidelines>\n\n{}\n</laravel-boost-guidelines>\n",
]


def levels(repo, files):
    found = findings(repo.write(files), *BASE, rule="over-budget")
    return [(finding["path"], finding["severity"]) for finding in found]


@pytest.mark.parametrize(
    ("before", "after", "level"),
    [(195, 202, "warning"), (300, 308, "hint"), (300, 315, "warning"), (400, 300, None)],
)
def test_crossing_a_budget_fails_and_a_small_correction_does_not(repo, before, after, level):
    repo.commit(SMALL | {"AGENTS.md": filler(before)})
    assert levels(repo, {"AGENTS.md": filler(after)}) == [("AGENTS.md", level)] * bool(level)
    assert run(repo, *BASE).status == (level == "warning")
    assert (f"this change adds {after - before}" in run(repo, *BASE).out) == bool(level)


def test_a_cited_rule_that_takes_a_file_over_its_budget_fails(repo):
    repo.commit(SMALL | {"AGENTS.md": filler(197)})
    grown = filler(197) + "- Never log a card. (incident: acme/shop#1234)\n"
    assert levels(repo, {"AGENTS.md": grown}) == [("AGENTS.md", "warning")]


@pytest.mark.parametrize(
    "text",
    [OLD.replace(".\n", ". (incident: #1)\n"), OLD.replace("docs/a.md", GUIDE), f"{OLD}\n@{GUIDE}"],
    ids=["citations", "mended references", "an import"],
)
def test_what_is_nobodys_growth(repo, text):
    repo.commit(SMALL | {"AGENTS.md": OLD, "docs/a.md": "A", GUIDE: "B"})
    assert levels(repo, {"AGENTS.md": text}) == []


@pytest.mark.parametrize("block", BLOCKS)
def test_a_regenerated_block_is_nobodys_growth_and_excuses_no_other(repo, block):
    repo.commit(SMALL | {"AGENTS.md": f"{filler(100)}\n{block.format(filler(20))}"})
    regenerated = block.format(filler(400, "pear"))
    assert levels(repo, {"AGENTS.md": f"{filler(100)}\n{regenerated}"}) == []
    assert levels(repo, {"AGENTS.md": f"{filler(150)}\n{regenerated}"})[0][1] == "warning"


def test_a_renamed_file_has_not_grown(repo):
    repo.commit(SMALL | {"CLAUDE.md": filler(300)})
    assert levels(repo.move("CLAUDE.md", "AGENTS.md"), {}) == []


@pytest.mark.parametrize("grown", ["AGENTS.md", "a/AGENTS.md", "a/b/AGENTS.md"])
def test_a_chain_is_reported_on_the_file_that_grew(repo, grown):
    sizes = {"AGENTS.md": 50, "a/AGENTS.md": 300, "a/b/AGENTS.md": 20}
    repo.commit({"icm.toml": "budgets.chain = 200"} | {p: filler(n) for p, n in sizes.items()})
    assert levels(repo, {grown: filler(sizes[grown] + 5)}) == [(grown, "hint")]
    assert levels(repo, {grown: filler(sizes[grown] + 30)}) == [(grown, "warning")]


def test_the_summary_lines_that_fix_adds_pass_the_gate(repo):
    facts = {f"memory/f{n}.md": f"# Fact {n}\n\n{filler(20)}" for n in range(5)}
    layer = {"CLAUDE.md": "@memory/MEMORY.md\n", "memory/MEMORY.md": "# Memory\n"}
    repo.commit({"icm.toml": "budgets.chain = 50"} | layer | facts)
    run(repo, "--fix")
    assert repo.read("memory/MEMORY.md").count("- [Fact") == 5
    assert run(repo, *BASE).status == 0


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("icm.toml", None),
        (
            "icm.toml",
            '\ufeff[budgets.files]  # ours\r\n"x.md" = 9\r\n\r\n[budgets]\r\nskill = 7000',
        ),
        ("pyproject.toml", "[tool.icm]\nexclude = []\n\n[tool.ruff]\nfix = true\n"),
    ],
)
def test_init_gives_what_is_over_a_tenth_more_once(repo, name, settings):
    layers = {"AGENTS.md": filler(9000), "ação/AGENTS.md": filler(2000)}
    repo.commit(layers | ({name: settings} if settings else {}))
    Workspace(repo.root).init()
    written = repo.read(name)
    table = tomllib.loads(written.removeprefix("\ufeff"))
    budgets = table.get("tool", {}).get("icm", table)["budgets"]
    assert 9900 <= budgets["files"]["AGENTS.md"] < 9950
    assert list(budgets["chains"]) == ["ação"] and 12100 <= budgets["chains"]["ação"] < 12200
    assert places(repo, rule="over-budget") == []
    repo.stage().git("commit", "-qnm", "Adopt icm")
    assert levels(repo, {"AGENTS.md": filler(9800)}) == []
    assert levels(repo, {"AGENTS.md": filler(9960)}) == [("AGENTS.md", "warning")]
    Workspace(repo.root).init()
    assert repo.read(name) == written


def test_init_leaves_settings_that_it_cannot_add_to(repo):
    settings = "budgets = { layer = 3000 }\n"
    repo.commit({"icm.toml": settings, "AGENTS.md": filler(5000)})
    assert any("No budgets were added" in note for note in Workspace(repo.root).init().notes)
    assert repo.read("icm.toml") == settings


def test_a_readme_that_a_layer_only_links_to_may_grow(repo):
    repo.commit({"AGENTS.md": "See [the site](web/README.md).\n", "web/README.md": filler(2400)})
    assert levels(repo, {"web/README.md": filler(3000)}) == [("web/README.md", "hint")]
