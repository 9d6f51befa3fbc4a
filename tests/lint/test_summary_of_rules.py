"""What the pull request's summary shows of new and reorganised rules."""

import pytest

from tests.support.lint import run

RULE = "- Never use floats for money. (incident: #2)\n"
BAN = RULE.replace("\n", " <!-- icm: forbid `float(` -->\n")
CODE = {"billing/a.py": "a = 1\n", "web/a.py": "a = 1\n"}
REACH, UNLOADED = "Rules whose reach changed", "Rules that no agent loads any more"


def sections(repo, change):
    summary = run(repo.stage(change), "--base", "HEAD", "--format", "markdown").out
    return dict(part.partition("\n")[::2] for part in summary.split("### ")[1:])


@pytest.mark.parametrize(
    ("before", "change", "title", "after"),
    [
        ({"AGENTS.md": BAN}, {"billing/AGENTS.md": BAN}, REACH, "`float(` in `billing`"),
        ({"AGENTS.md": RULE}, {"billing/AGENTS.md": RULE}, REACH, "codex in `billing`"),
        ({"AGENTS.md": RULE, "web/AGENTS.md": RULE}, {}, REACH, "codex in `web`"),
        ({"AGENTS.md": RULE}, {".agents/topics/money.md": RULE}, UNLOADED, "opens the file"),
        ({"AGENTS.md": RULE}, {".agents/skills/pay/SKILL.md": RULE}, UNLOADED, "opens the file"),
        ({"CLAUDE.md": "@docs/a.md\n", "docs/a.md": RULE}, {"CLAUDE.md": "#\n"}, UNLOADED, "opens"),
    ],
)
def test_a_rule_that_is_narrowed_or_unloaded_is_shown(repo, before, change, title, after):
    repo.commit(CODE | before)
    found = sections(repo, {"AGENTS.md": "# Shop\n"} | change)
    (row,) = [line for line in found[title].splitlines() if "Never use floats" in line]
    assert "the whole repository" in row.split(" | ")[2] and after in row.split(" | ")[3]
    assert "Rules removed" not in found


def test_an_agent_that_loses_an_import_is_shown(repo):
    repo.commit({"AGENTS.md": RULE, "CLAUDE.md": "@AGENTS.md\n"})
    before, after = sections(repo, {"CLAUDE.md": "# Shop\n"})[REACH].split(" | ")[-2:]
    assert "claude" in before and "claude" not in after


@pytest.mark.parametrize(
    "change",
    [
        {"web/AGENTS.md": "# Web\n"},
        {"GEMINI.md": "@AGENTS.md\n"},
        {"AGENTS.md": f"# Shop\n\n## Money\n\n{RULE}"},
    ],
)
def test_a_change_that_keeps_the_reach_shows_none(repo, change):
    repo.commit(CODE | {"AGENTS.md": RULE, "web/AGENTS.md": RULE})
    assert not sections(repo, change).keys() & {REACH, UNLOADED}


@pytest.mark.parametrize(
    ("before", "title"), [("# Shop\n", "Rules added"), (RULE, "Rules changed")]
)
def test_a_new_rule_or_a_new_directive_is_tried(repo, before, title):
    repo.commit(CODE | {"AGENTS.md": before})
    repo.commit({"web/a.py": "a = float(1)\n"}, "Round it for @everyone")
    shown = sections(repo, {"AGENTS.md": BAN})[title]
    assert shown.count("Never use floats") == 1 and "Trial on 2 commits" in shown
    assert "1 line breaks it today: `web/a.py:1`" in shown and "stopped 1 of the 1" in shown
    assert "Round it for `@everyone`" in shown


def test_an_old_sentence_that_becomes_a_rule_by_its_citation_is_not_added(repo):
    repo.commit({"AGENTS.md": "# Shop\n\nMoney is in cents.\n"})
    found = sections(repo, {"AGENTS.md": "# Shop\n\nMoney is in cents. (incident: #2)\n"})
    assert "Rules added" not in found and "`#2`, was **none**" in found["Rules changed"]


def test_a_guide_that_is_no_longer_named_has_lost_no_tokens(repo):
    repo.commit({"AGENTS.md": "Read [the guide](docs/guide.md).\n", "docs/guide.md": "# Guide\n"})
    assert "guide.md" not in sections(repo, {"AGENTS.md": "# Shop\n"})["Tokens by file"]


@pytest.mark.parametrize("page", ["docs/parsing.md", ".agents/topics/parsing.md"])
def test_a_gotcha_that_moves_to_another_page_is_not_called_removed(repo, page):
    gotcha = "- Descriptions wrap across lines, so reading only the first truncates them.\n"
    repo.commit({"AGENTS.md": f"## Gotchas\n\n{gotcha}{RULE}"})
    shown = sections(repo, {"AGENTS.md": f"Read `{page}`.\n", page: f"# Parsing\n\n{gotcha}{RULE}"})
    assert f"{page}:3" in shown[UNLOADED] and "Rules removed" not in shown
