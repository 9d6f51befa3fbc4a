"""A needs B and B needs C, in each command that speaks of couplings."""

import pytest

from icm.api import Workspace


def rule(directive):
    return f"- Keep step {len(directive)}. (incident: #1) <!-- icm: {directive} -->\n"


@pytest.fixture
def chained(repo):
    rules = [
        "when `view.sql` also `etl/load.py`",
        "when `etl` also `report.js`",
        "together `report.js` `legend.js`",
        "when `legend.js` also `view.sql`",
        "when added `etl/*.py` also `registry.py`",
    ]
    files = ("view.sql", "etl/load.py", "report.js", "legend.js", "registry.py", "other.py")
    repo.commit(
        {"AGENTS.md": "## Rules\n\n" + "".join(map(rule, rules))} | dict.fromkeys(files, "1")
    )
    return repo


def test_a_bundle_follows_a_chain_round_a_circle_and_not_into_a_rule_for_new_files(chained):
    reasons = chained.json("bundle", "--path", "view.sql")["scope_reasons"]
    assert [(entry["path"], entry["reason"].split()[-1]) for entry in reasons] == [
        ("view.sql", "--path"),
        ("etl/load.py", "scope"),
        ("report.js", "etl/load.py"),
        ("legend.js", "report.js"),
    ]


def test_rule_list_gives_the_rules_further_down_the_chain(chained):
    listed = chained.json("rule", "list", "view.sql")["rules"]
    assert sorted(entry["line"] for entry in listed) == [3, 4, 5, 6]
    assert listed[0]["couplings"][0]["in_turn"] == ["report.js", "legend.js"]
    assert "and in turn to `report.js`" in chained.icm("rule", "list", "view.sql").stdout
    assert chained.json("rule", "list", "other.py")["rules"] == []


def test_a_plan_is_told_the_whole_chain_at_once(chained):
    [problem] = Workspace(chained.root).check_plan("## Affected files\n\n- `view.sql`: a column\n")
    assert all(path in problem.message for path in ("etl/load.py", "report.js", "legend.js"))


def test_the_map_draws_it(chained):
    assert "    in turn: legend.js" in chained.icm("map", "view.sql").stdout
    drawn = chained.icm("map", "--format", "mermaid").stdout
    assert 'coupled0[/"view.sql"/]' in drawn
    assert drawn.count("== needs ==>") == 4


def test_without_a_chain_networkx_is_not_imported(repo):
    repo.commit({"AGENTS.md": rule("when `a.py` also `b.py`"), "a.py": "1", "b.py": "1"})
    done = repo.icm("bundle", "--path", "a.py", env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert "b.py (coupled)" in done.stdout
    assert "icm.rules.chains" in done.stderr
    assert "networkx" not in done.stderr
