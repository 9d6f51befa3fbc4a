"""What a change may do to the rules themselves, and how the summary shows it."""

import pytest

from tests.support.lint import findings, places, run

BASE = ("--base", "HEAD")


def summary(repo):
    return run(repo, *BASE, "--format", "markdown").out


OLD = "".join(f"- Never touch part {n} of `docs/a.md`.\n" for n in range(12))


@pytest.mark.parametrize("word", ["decision", "decisão"])
def test_a_decision_counts_unless_the_settings_refuse_it(repo, word):
    rule = {"AGENTS.md": f"- Use tabs everywhere. ({word}: #4)\n"}
    repo.commit({"AGENTS.md": "# Shop\n"})
    assert places(repo.write(rule)) == places(repo, *BASE) == []
    assert "`#4` (a decision)" in summary(repo)
    repo.commit({"AGENTS.md": "# Shop\n", "icm.toml": "accept-decisions = false"})
    assert places(repo.write(rule)) == places(repo, *BASE) == ["missing-incident AGENTS.md:1"]


def test_the_summary_says_how_many_old_rules_a_heading_now_covers(repo):
    repo.commit({"AGENTS.md": f"## Rules\n\n{OLD}", "docs/a.md": "A"})
    repo.write({"AGENTS.md": f"## Rules (incident: #7)\n\n{OLD}- Always lock the queue.\n"})
    assert "| `AGENTS.md:1` | `#7` | 12 old rules |" in summary(repo)


def test_the_summary_opens_with_the_rules_and_folds_the_tokens(repo):
    kept = "- Never block the loop. (#2)"
    repo.commit({"AGENTS.md": f"- Never push on Friday. (#1)\n{kept} <!-- icm: forbid sleep -->\n"})
    shown = summary(repo.write({"AGENTS.md": f"{kept}\n- Always lock the queue.\n"}))
    parts = ["Findings", "Rules added", "Rules changed", "`sleep`", "Rules removed", "<details>"]
    assert sorted(parts, key=shown.index) == parts
    assert shown.index("<details>") < shown.index("Tokens by file")


def test_a_change_to_code_alone_shows_what_governs_it(repo):
    repo.commit(
        {
            "AGENTS.md": "- Never retry in `pay/a.py`. (#1)\n- Never cache in `web/b.js`. (#2)\n",
            "pay/AGENTS.md": "- Never round early. (#3)\n- Never log a card.\n",
            "memory/MEMORY.md": "- [Twice](twice.md) — a retry charged twice\n",
            "memory/twice.md": "---\npaths: pay/\nincident: 4\n---\n# Twice\n",
            "pay/a.py": "1",
            "web/b.js": "1",
        }
    )
    shown = summary(repo.write({"pay/a.py": "2"}))
    assert [ref for ref in "1234" if f"`#{ref}`" in shown] == ["1", "3", "4"]
    assert "log a card" not in shown


def test_only_a_clear_instruction_stops_a_merge(repo):
    repo.commit({"AGENTS.md": "## Gotchas\n"})
    repo.write(
        {"AGENTS.md": "## Gotchas\n\n- The queue has no index on status.\n- Never scan it.\n"}
    )
    assert places(repo) == ["missing-incident AGENTS.md:3", "missing-incident AGENTS.md:4"]
    assert places(repo, *BASE) == ["missing-incident AGENTS.md:4"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("- Never use `any`. (#1)", "- Always use `any`. (#1)"),
        ("- Jamais apague a fila. (#1)", "- Apague a fila. (#1)"),
        ("- ❌ Retry a charge. (incident: #1)", "- ✅ Retry a charge. (incident: #1)"),
    ],
)
def test_a_reversed_rule_stops_nobody_and_the_summary_shows_both_wordings(repo, old, new):
    repo.commit({"AGENTS.md": f"{old}\n"})
    assert findings(repo.write({"AGENTS.md": f"{new}\n"}), *BASE) == []
    before, after = (text[2:].partition(" (")[0] for text in (old, new))
    assert f"| {before} | {after} | `#1` |" in summary(repo).partition("Rules changed")[2]


def test_settings_and_ignores_that_name_a_removed_check_still_open(repo):
    layer = "See [this](gone.md). <!-- icm: ignore rule-reversed, dead-link -->\n\n"
    layer += "Shop. <!-- icm: ignore rule-reversed -->\n"
    repo.commit({"icm.toml": 'rules.rule-reversed = "error"', "AGENTS.md": layer})
    assert places(repo) == []
    assert places(repo, rule="unused-ignore") == ["unused-ignore AGENTS.md:3"]


def test_a_rule_that_may_be_older_text_stops_nobody(repo):
    skill = "---\nname: docs\ndescription: Docs.\n---\n"
    moved = "- Never publish a page without its screenshots.\n"
    described = "- Invoices are numbered by the ledger service.\n"
    repo.commit({"AGENTS.md": described, ".agents/skills/docs/SKILL.md": skill + moved})
    reworded = "- Invoices must be numbered by the ledger service.\n"
    new = "- Never round cents early.\n"
    repo.write({"AGENTS.md": reworded + moved + new, ".agents/skills/docs/SKILL.md": skill})
    found = [(each["line"], each["severity"]) for each in repo.json("lint", *BASE)["findings"]]
    assert found == [(1, "hint"), (2, "hint"), (3, "warning")]
