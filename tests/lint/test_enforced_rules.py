"""Couplings and forbidden text, in a commit and on a pull request."""

import pytest

from tests.support.lint import findings, places, run

BASE = ("--base", "main")
FORBID = "- Never block the loop. (incident: #971) <!-- icm: forbid `.invoke(` in `api` -->\n"
WHEN = "- Register a migration. (#2) <!-- icm: when added `db/m/*.sql` also `db/all.py` -->\n"
SET = "- Translate in all of `l/*.json`. (#3) <!-- icm: together -->\n"
CODE = {
    "api/old.py": "def old():\n    g.invoke(1)\n",
    "api/a.py": "x = 1\n",
    "cli/b.py": "y = 1\n",
    "db/m/1.sql": "one\n",
    "db/all.py": "[1]\n",
    "l/en.json": '{"a": "A"}\n',
    "l/pt.json": '{"a": "Á"}\n',
}
CALL = {"api/a.py": "x = 1\nré = g.invoke(x)\n"}


@pytest.fixture
def branch(repo):
    repo.commit({"AGENTS.md": FORBID + WHEN + SET, **CODE})
    repo.git("switch", "-qc", "work")
    return repo


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (CALL, ["forbidden-change api/a.py:2"]),
        ({"api/new.py": "\ufeffg.invoke(2)\r\n"}, ["forbidden-change api/new.py:1"]),
        ({"api/a.py": CODE["api/old.py"]}, ["forbidden-change api/a.py:2"]),
        ({"cli/b.py": "g.invoke(1)\n"}, []),
        ({"api/old.py": "def old():\n  if x:\n        g.invoke(1)\n"}, []),
        ({"api/old.py": None, "api/moved.py": "# moved\n" + CODE["api/old.py"]}, []),
        ({"api/AGENTS.md": "The old way was g.invoke(x).\n"}, []),
        ({"api/a.bin": b"\0g.invoke("}, []),
        ({"db/m/2.sql": "two\n"}, ["coupled-change db/m/2.sql:1"]),
        ({"db/m/2.sql": "two\n", "db/all.py": "[1, 2]\n"}, []),
        ({"db/m/1.sql": "edited\n"}, []),
        ({"db/all.py": "[]\n"}, []),
        ({"db/m/1.sql": None, "db/m/01.sql": "one\n"}, []),
        ({"l/en.json": '{"a": "A"}\n{"b": "B"}\n'}, ["coupled-change l/en.json:2"]),
        ({"l/es.json": "{}\n"}, []),
        ({"l/es.json": "{}\n", "l/pt.json": None}, []),
    ],
)
def test_what_breaks_a_rule(branch, files, expected):
    assert places(branch, "--staged") == []  # leaves a cached answer behind
    assert places(branch.stage({"notes.txt": "x"}), "--staged") == []
    assert places(branch.write(files), *BASE) == expected
    assert places(branch.stage(), "--staged") == expected


def test_a_finding_stands_on_the_text_quotes_the_rule_and_links_the_incident(branch):
    branch.git("remote", "add", "origin", "git@github.com:acme/shop.git")
    [found] = findings(branch.write(CALL), *BASE)
    assert (found["line"], found["column"], found["end_column"]) == (2, 7, 15)
    assert "“Never block the loop.”" in found["message"]
    assert "https://github.com/acme/shop/issues/971" in found["message"]
    assert found["related"] == [{"path": "AGENTS.md", "line": 1, "message": "the rule"}]
    assert "::warning file=api/a.py,line=2" in run(branch, *BASE, "--format", "github").out


@pytest.mark.parametrize(
    "layer",
    [
        "# Nothing\n",
        FORBID.replace("in `api`", "in `cli`"),
        FORBID.replace("\n", " <!-- icm: ignore -->\n"),
    ],
    ids=["deleted", "narrowed", "ignored"],
)
def test_a_change_cannot_lift_the_rule_that_it_breaks(branch, layer):
    branch.write({"AGENTS.md": layer, **CALL})
    assert places(branch, *BASE) == ["forbidden-change api/a.py:2"]


def test_an_ignore_on_the_rule_silences_its_findings_in_the_code(repo):
    repo.commit({"AGENTS.md": SET.replace("\n", " <!-- icm: ignore coupled-change -->\n"), **CODE})
    assert places(repo.stage({"l/en.json": "{}"}), "--staged") == []


@pytest.mark.parametrize(
    ("trailer", "is_waived"),
    [
        ("Allowed: api/a.py it runs in a thread", True),
        ("allowed: `api/` roda em outra thread", True),
        ("Allowed: api/a.py", False),
        ("Allowed: api/old.py another file", False),
        ("Uncoupled: api/a.py the wrong trailer", False),
    ],
)
def test_a_trailer_waives_at_the_commit_and_on_the_pull_request(
    branch, tmp_path, trailer, is_waived
):
    message = f"Call it\r\n\r\n{trailer}\r\n"
    (tmp_path / "message").write_bytes(message.encode())
    hook = ("--staged", "--strict", "--message", str(tmp_path / "message"))
    assert run(branch.stage(CALL), "--staged").status == 0  # with no message yet, it only warns
    assert run(branch, *hook).status == (not is_waived)
    branch.commit(message=message)
    assert run(branch, *BASE).status == (not is_waived)
    assert trailer.partition(": ")[2] in run(branch, *BASE, "--format", "markdown").out


def test_a_merge_is_not_blamed_for_a_parents_lines(branch):
    branch.commit({"notes.txt": "x"})
    branch.git("switch", "-q", "main")
    branch.commit(CALL)
    branch.git("switch", "-q", "work")
    branch.git("merge", "--no-commit", "main")
    assert places(branch, "--staged") == []


@pytest.mark.parametrize(
    ("directive", "column", "said"),
    [
        ("forbid-pattern `a(b`", 13, "missing )"),
        ("forbid-pattern `x*`", 13, "matches an empty line"),
        ("forbid in api", 13, "forbids no text"),
        ("when api", 13, "both sides"),
        ("forbid x in apu", 35, "`apu`"),
    ],
)
def test_a_bad_directive_is_reported_where_it_stands(repo, directive, column, said):
    repo.write({"AGENTS.md": f"- No. (#12) <!-- icm: {directive} -->\n", **CODE})
    [found] = findings(repo)
    assert (found["rule"], found["line"], found["column"]) == ("bad-directive", 1, column)
    assert said in found["message"]


def test_a_directive_follows_a_renamed_file(branch):
    branch.move("db/all.py", "db/registry.py")
    assert places(branch, "--staged") == ["bad-directive AGENTS.md:2"]
    branch.commit()
    assert run(branch, "--fix").status == 0
    assert "also `db/registry.py` -->" in branch.read("AGENTS.md")


@pytest.mark.parametrize(
    "layer",
    [
        "- Never import it. (#1) <!-- icm: forbid import os -->\n",
        "- Never sleep. (#1) <!-- icm: forbid 'sleep(' -->\n",
        "## Handlers <!-- icm: forbid `sleep(` -->\n",
    ],
)
def test_a_directive_that_would_be_misread_is_an_error(repo, layer):
    assert places(repo.write({"AGENTS.md": layer})) == ["bad-directive AGENTS.md:1"]


@pytest.mark.parametrize(
    "files",
    [
        {"AGENTS.md": "- Never block. (#1) <!-- icm: forbid “g.invoke(” -->\n"},
        {
            ".cursor/rules/a.mdc": f"---\ndescription: Handlers\n---\n{FORBID}".replace(
                " in `api`", ""
            )
        },
    ],
    ids=["curly quotes", "a rule file read on request"],
)
def test_other_ways_to_type_forbidden_text(repo, files):
    repo.commit({**CODE, **files})
    assert places(repo.stage(CALL), "--staged") == ["forbidden-change api/a.py:2"]


def test_a_trailer_may_be_folded_and_waives_nothing_without_a_reason(branch):
    branch.commit(CALL, "Call it\n\nAllowed: api/a.py")
    assert "Waivers" not in run(branch, *BASE, "--format", "markdown").out
    branch.commit(message="Explain\n\nAllowed: api/a.py\n  it runs in a worker")
    assert places(branch, *BASE) == []


def test_a_globs_set_leaves_out_the_layer_that_holds_its_rule(repo):
    layer = "- Translate all of `docs/*.md`. (#1) <!-- icm: together -->\n"
    repo.commit({"docs/AGENTS.md": layer, "docs/en.md": "A\n", "docs/pt.md": "Á\n"})
    [found] = findings(repo.stage({"docs/en.md": "B\n"}), "--staged")
    assert "but not `docs/pt.md`:" in found["message"]
    assert places(repo.stage({"docs/pt.md": "É\n"}), "--staged") == []


@pytest.mark.parametrize(
    ("level", "said"), [("warning", "CI fails on it"), ("error", "cannot see a waiver")]
)
def test_the_commit_hook_says_what_becomes_of_a_breach(repo, level, said):
    rule = "- Never sleep. (incident: #1) <!-- icm: forbid `sleep(` -->\n"
    repo.commit({"AGENTS.md": rule, "icm.toml": f'rules.forbidden-change = "{level}"\n'})
    repo.stage({"a.py": "sleep(1)\n"})
    assert said in run(repo, "--staged").err
    assert said not in run(repo, "--base", "HEAD").err


def test_moving_a_barred_folder_is_mentioned_at_the_commit(repo):
    rule = "- Never edit the client by hand. (incident: #1) <!-- icm: forbid-edit `gen/**` -->\n"
    repo.commit({"AGENTS.md": rule, "gen/client.py": "def fetch(): return 1\n"})
    repo.move("gen", "generated")
    done = run(repo, "--staged", "--hide-hints")
    assert done.status == 0 and "does not hold there" in done.out
