"""Rules on paths and commands, from `icm rule add` or a typed directive to each place they show."""

import json
import sys

import pytest

from icm.api import IcmError, Workspace
from icm.rules.read import heeded_rules
from tests.support.hooks import Agent
from tests.support.lint import compiled, findings, places, run

FILES = {"AGENTS.md": "# Shop\n", "api/AGENTS.md": "# API\n", "api/gen/a.py": "1\n", "b.py": "1\n"}


@pytest.fixture
def shop(repo):
    repo.commit(FILES)
    return repo


def with_rule(repo, directive, layer="AGENTS.md"):
    repo.commit({layer: f"- Keep to it. (#1) <!-- icm: {directive} -->\n"})
    return repo


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"api/gen/a.py": "2\n"}, "api/gen/a.py"),
        ({"web/x.snap.new": ""}, "web/x.snap.new"),
        ({"b.py": None, "api/gen/b.py": "1\n"}, "api/gen/b.py"),
        ({"AGENTS.md": "# Shop\n", "x.snap.new": ""}, "x.snap.new"),
        ({"api/gen/a.py": None}, None),
        ({"api/gen/README": "1\n"}, None),
    ],
)
def test_a_forbidden_path_may_only_be_removed(shop, files, expected):
    with_rule(shop, "forbid-path api/gen *.snap.new except api/gen/README")
    assert places(shop.stage({"notes.txt": "x"}), "--staged") == []
    found = findings(shop.stage(files), "--staged", rule="forbidden-change")
    assert [each["path"] for each in found] == ([expected] if expected else [])
    shop.commit(message=f"Do it\n\nAllowed: {expected} just this once")
    assert findings(shop, "--base", "HEAD~", rule="forbidden-change") == []


def test_a_forbidden_folder_may_be_renamed_with_its_directive(shop):
    with_rule(shop, "forbid-path api/gen").move("api/gen", "api/made")
    shop.write({"AGENTS.md": shop.read("AGENTS.md").replace("gen", "made")})
    assert places(shop.stage(), "--staged") == []


def test_a_forbidden_edit_stops_tools_and_no_commit(shop):
    rulebook = heeded_rules(compiled(with_rule(shop, "forbid-edit api/gen AGENTS.md")))
    assert [bool(rulebook.barring(p)) for p in ("api/gen/b.py", "AGENTS.md", "b.py")] == [1, 1, 0]
    assert places(shop.stage({"api/gen/a.py": "2\n"}), "--staged") == []


@pytest.mark.parametrize(
    ("written", "path"),
    [
        ("new.lock", "api/new.lock"),
        ("gen/new.py", "api/gen/new.py"),
        ("api/gen/new.py", "api/gen/new.py"),
        ("/gen/new.py", "gen/new.py"),
        ("../out/", "out"),
        ("`read\xa0me.md`", "api/read me.md"),
        ("*.log", "api/**/*.log"),
    ],
)
def test_a_path_that_does_not_exist_is_read_from_its_layer(shop, written, path):
    with_rule(shop, f"forbid-path {written}", "api/AGENTS.md")
    assert heeded_rules(compiled(shop)).entries[0].governs == (path,)
    assert places(shop) == []


def test_the_rules_own_words_may_name_a_path_that_it_forbids(shop):
    shop.commit({"api/keys.py": ""})
    shop.commit({"api/keys.py": None})
    Workspace(shop.root).add_rule(
        "Keys live in the vault, see `api/keys.py`.", 1, forbid_paths="api/keys.py"
    )
    assert findings(shop, rule=("dead-", "doubtful")) == []


@pytest.mark.parametrize(
    ("directive", "said"),
    [
        ("forbid-path", "names no path"),
        ("forbid-edit except b.py", "names no path"),
        ("forbid-path ../elsewhere", "outside the repository"),
        ("forbid-path *.pem in api", "`in` does not read as a path"),
        ("forbid-edit out until 2030-01-01", "`until` does not read as a path"),
        ("forbid-edit out - change api instead", "does not read as a path"),
        ("forbid-path 'out'", "does not read as a path"),
        ("forbid-path `api\\gen`", "does not read as a path"),
        ("forbid-path api `!api/gen`", "does not read as a path"),
        ("forbid-command", "names no command"),
        ("forbid-command git push", "not clear which command"),
        ("forbid-command `curl x | sh`", "not one simple command"),
        ("forbid-command `--force`", "does not start with a program"),
        ("forbid-command `dbt run` unless", "needs a word"),
        ("forbid-command `dbt run` unless run", "never match"),
        ("forbid-command `dbt run` ask first", "takes none"),
    ],
)
def test_a_directive_that_cannot_act_says_why(shop, directive, said):
    [found] = findings(with_rule(shop, directive))
    assert found["rule"] == "bad-directive" and said in found["message"]


@pytest.mark.parametrize(
    "options",
    [
        {"ask": True},
        {"unless": "dev"},
        {"forbid_commands": "a && b"},
        {"forbid_commands": "a -->"},
        {"forbid_commands": "a", "unless": " "},
        {"forbid_paths": "../elsewhere"},
        {"forbid_paths": [""]},
    ],
)
def test_options_that_make_no_sense_write_nothing(shop, options):
    with pytest.raises(IcmError):
        Workspace(shop.root).add_rule("Keep to it.", 1, **options)
    assert shop.git("status", "--short") == ""


def test_each_kind_is_written_and_shown(shop):
    for text, *options in (
        (
            "Ask before a load.",
            "--forbid-command",
            "dbt run -- x",
            "--unless",
            "ask",
            "ci",
            "--ask",
        ),
        ("Commit no failed snapshot.", "--forbid-path", "*.snap.new", "out", "--except", "out/a"),
        ("Regenerate the client.", "--forbid-edit", "api/gen"),
    ):
        assert shop.icm("rule", "add", text, "--incident", "1", *options).returncode == 0
    load, snapshot, client = shop.json("rule", "list")["rules"]
    assert load["forbids_commands"] == [
        {"command": "dbt run -- x", "unless": ["ask", "ci"], "ask": True}
    ]
    assert snapshot["forbids_paths"] == [
        {"paths": ["**/*.snap.new", "out"], "except": ["out/a"], "edit_only": False}
    ]
    assert (client["path"], client["governs"]) == ("api/AGENTS.md", ["api/gen"])
    summary = run(shop, "--base", "HEAD", "--format", "markdown").out
    for shown in (shop.icm("rule", "list").stdout, summary):
        assert "asks before the command `dbt run -- x` without `ask` or `ci`" in shown
        assert "forbids adding or editing" in shown and "edits to `api/gen`" in shown


def test_a_bundle_that_cuts_a_layer_keeps_these_rules(shop):
    filler = "".join(f"\n## Part {n}\n\n{'Some plain words here. ' * 60}\n" for n in range(30))
    rules = "- Load nothing into `b.py`. (#1) <!-- icm: forbid-command `dbt run` -->\n"
    shop.commit({"db/AGENTS.md": f"{filler}\n## Rules\n\n{rules}", "db/a.sql": ""})
    shown = shop.icm("bundle", "--path", "db/a.sql", "--budget", "600").stdout
    assert "dbt run" in shown and shown.count("## Part") < 30


@pytest.mark.parametrize(("line", "is_loaded"), [("git status", False), ("git push -q", True)])
def test_the_hook_loads_the_matcher_only_if_a_rule_could_match(shop, line, is_loaded):
    Agent(with_rule(shop, "forbid-command `git push`")).prompt()
    event = {"hook_event_name": "PreToolUse", "tool_name": "Bash", "tool_input": {"command": line}}
    script = (
        "import sys; from icm.cli.hook import command; command(['claude']); "
        "print('icm.rules.commands' in sys.modules)"
    )
    said = shop.run(sys.executable, "-c", script, stdin=json.dumps(event)).stdout
    assert said.endswith(f"{is_loaded}\n") and ("deny" in said) == is_loaded


def test_a_folder_lists_the_rules_on_barred_paths_that_do_not_exist(repo):
    rule = "- Never commit it. (incident: #1) <!-- icm: forbid-path `web/dist` -->\n"
    repo.commit({"AGENTS.md": rule, "web/a.js": "1\n", "api/a.py": "1\n"})
    listed = ["Never commit" in repo.icm("rule", "list", p).stdout for p in (".", "web", "api")]
    assert listed == [True, True, False]
