"""`icm rule add` with couplings and forbidden text, where it writes, and `icm rule list`."""

from itertools import pairwise

import pytest

from icm.api import IcmError, Workspace
from tests.support.lint import filler, places

CODE = dict.fromkeys(
    ["api/a.py", "api/api/b.py", "db/m/1.sql", "db/all.py", "l/en.json", "l/pt.json"], "x\n"
)
TEXT = "Run the migration first."
ADDED = f"- {TEXT} (incident: #2)\n"
GENERATED = "<!-- BEGIN:tool -->\n## Rules\n\n- Never edit this.\n<!-- END:tool -->\n"


@pytest.fixture
def shop(repo):
    repo.commit({"AGENTS.md": "# Shop\n", **CODE})
    return repo


@pytest.mark.parametrize(
    "arguments",
    [
        [TEXT, "--when", "db/m/*.sql", "l", "--also", "db/all.py", "api/a.py", "--added"],
        ["--added", "--when=db/m/*.sql", "l", "--also", "db/all.py", "api/a.py", TEXT],
    ],
)
def test_a_directed_coupling_is_written_listed_and_enforced(shop, arguments):
    done = shop.icm("rule", "add", "--incident", "2", *arguments)
    assert done.returncode == 0, done.stderr
    [rule] = shop.json("rule", "list")["rules"]
    assert rule["text"] == TEXT
    assert rule["incidents"] == ["#2"]
    assert rule["couplings"] == [
        {
            "when": ["db/m/*.sql", "l"],
            "also": ["db/all.py", "api/a.py"],
            "added": True,
            "except": [],
            "in_turn": [],
        }
    ]
    shop.commit()
    assert places(shop.stage({"db/m/2.sql": "y\n"}), "--staged") == ["coupled-change db/m/2.sql:1"]


@pytest.mark.parametrize(
    "text", ["g.invoke(", "`pwd`", 'say "hi" -- now', "a --> b", " in ", "@me", "<!-- x", "a\\b|c"]
)
def test_any_forbidden_text_stays_that_text(shop, text):
    Workspace(shop.root).add_rule("Never do that.", "2", ["api"], forbid=[text])
    shop.commit()
    assert places(shop) == []
    shop.stage({"api/a.py": f"x\n1{text}2\n{text[:-1]}\n", "db/all.py": text})
    assert places(shop, "--staged") == ["forbidden-change api/a.py:2"]


def test_forbidden_text_holds_in_the_layer_and_not_in_the_file_that_the_rule_offers(shop):
    workspace = Workspace(shop.root)
    workspace.add_rule("Use `api/a.py`.", "2", forbid_patterns=[r"\bget\("], excepted=["api/a.py"])
    shop.commit()
    shop.stage({"api/a.py": "get(1)\n", "db/all.py": "forget(1)\nget(2)\n"})
    assert places(shop, "--staged") == ["forbidden-change db/all.py:2"]


@pytest.mark.parametrize("text", ["Never print.", "Never print; see `db/all.py`."])
@pytest.mark.parametrize("where", [{"layer": ".claude/rules/py.md"}, {"paths": ["*.py"]}])
def test_forbidden_text_follows_a_rule_files_globs_or_a_bare_glob(shop, text, where):
    shop.commit({".claude/rules/py.md": "---\npaths: ['**/*.py']\n---\n# Python\n", "top.py": ""})
    Workspace(shop.root).add_rule(text, "2", forbid=["print("], **where)
    shop.commit()
    shop.stage({"api/a.py": "print(1)\n", "l/en.json": "print(1)\n"})
    assert places(shop, "--staged") == ["forbidden-change api/a.py:1"]


def test_one_glob_is_a_set(shop):
    Workspace(shop.root).add_rule("Translate every key.", "2", ["l/*.json"], together=True)
    shop.commit()
    assert places(shop.stage({"l/pt.json": "y\n"}), "--staged") == ["coupled-change l/pt.json:1"]


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"when": ["api"]}, "two sides"),
        ({"added": True}, "two sides"),
        ({"when": ["api"], "also": ["db/none.py"]}, "not in the repository"),
        ({"paths": ["db/m/*.sql"], "together": True}, "two paths"),
        ({"forbid": [" "]}, "one line"),
        ({"forbid": ["a\nb"]}, "one line"),
        ({"forbid_patterns": ["(a"]}, "missing \\)"),
        ({"excepted": ["api"]}, "nothing to narrow"),
    ],
)
def test_options_that_make_no_sense_write_nothing(shop, options, said):
    with pytest.raises(IcmError, match=said):
        Workspace(shop.root).add_rule(TEXT, "2", **options)
    assert shop.git("status", "--porcelain") == ""


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("## Rules\n\n{}**Never:**\n\n- Commit secrets\n- Push to main\n", ADDED + "\n"),
        ("## Rules\n\n{}When you edit a view:\n\n- Always run the load.\n", ADDED + "\n"),
        ("## Rules\n\n- Never mock.\n{}\nDon't:\n\n- Push to main\n", ADDED),
        ("## Tests\n\n### Rules\n\n- Never mock.\n\n## Rules\n\n- Never push.\n{}", ADDED),
        ("## Tests\n\n### Rules\n\n- Never mock.\n{}", f"\n## Rules\n\n{ADDED}"),
        (GENERATED + "{}", f"\n## Rules\n\n{ADDED}"),
        ("## Rules\n\n- Never mock.\n{}<!-- x:start -->\n- Use x.\n<!-- x:end -->\n", ADDED),
        ("# Shop\n\n{}# Archive\n\n## Rules\n\n- Never mock.\n", f"## Rules\n\n{ADDED}\n"),
        (
            "## Rules\n\n{}Nunca faça o seguinte\n\n- Push to main\n- Skip the review\n",
            ADDED + "\n",
        ),
        ("## Rules\n\n{}The following are forbidden.\n\n- Push to main\n", ADDED + "\n"),
        ("## Key rules\n\n- Never mock.\n\n## Rules\n\n- Never push.\n{}", ADDED),
        ("## Testing rules\n\n- Never mock.\n{}", f"\n## Rules\n\n{ADDED}"),
        ("## Regras de testes\n\n- Never mock the clock.\n{}", f"\n## Rules\n\n{ADDED}"),
        ("## Rules\n\nEach cites its incident.\n\n- Never mock.\n{}", ADDED),
    ],
)
def test_where_a_rule_is_written(repo, before, after):
    Workspace(repo.write({"AGENTS.md": before.format("")}).root).add_rule(TEXT, "2")
    assert repo.read("AGENTS.md") == before.format(after)


def test_a_generated_file_takes_no_rule_and_no_citation(repo):
    notice = "<!-- This file is generated. Do not edit. -->\n\n## Rules\n"
    repo.commit({"AGENTS.md": notice})
    repo.write({"AGENTS.md": f"{notice}\n- Never mock.\n"})
    with pytest.raises(IcmError, match="generated file"):
        Workspace(repo.root).add_rule(TEXT, "2")
    assert "generated file" in Workspace(repo.root).cite("2").notes[0]
    assert "#2" not in repo.read("AGENTS.md")


@pytest.mark.parametrize(
    "added",
    [
        GENERATED,
        "## Changelog\n\n- Add a retry to the client.\n",
        "## Regras antigas\n\n- Nunca use a fila velha.\n",
        "## Rules\n\n- ```sh\n  make gen\n  ```\n",
    ],
)
def test_lint_asks_for_no_citation_that_cite_will_not_write(shop, added):
    shop.write({"AGENTS.md": f"# Shop\n\n{added}"})
    assert places(shop, "--base", "HEAD") == []
    assert Workspace(shop.root).cite("2").places == []


@pytest.mark.parametrize(
    ("after", "stamped"),
    [
        ("## Pay (incident: #12)\n\n## Other\n\n- Never retry.\n", [("AGENTS.md", 5)]),
        ("## Pay (incident: #12)\n\n- Never retry.\n- Keep the cents.\n", [("AGENTS.md", 4)]),
        ("## Pay (incident: #12)\n- Never retry.\n## Refunds (#12)\n- Keep the cents.\n", []),
    ],
)
def test_cite_stamps_what_lint_asks_for(repo, after, stamped):
    repo.commit({"AGENTS.md": "## Pay (incident: #12)\n\n- Never retry.\n"})
    asked = places(repo.write({"AGENTS.md": after}), "--base", "HEAD")
    assert asked == [f"missing-incident {path}:{line}" for path, line in stamped]
    assert Workspace(repo.root).cite("99").places == stamped
    assert places(repo, "--base", "HEAD") == []


def test_a_rule_that_takes_a_file_over_its_budget_says_that_it_fails(repo):
    repo.commit({"icm.toml": "budgets.root = 100", "AGENTS.md": filler(95)})
    [note] = Workspace(repo.root).add_rule(TEXT, "2").notes
    assert "against a budget of 100; this change adds" in note and "help: " in note
    assert places(repo, "--base", "HEAD") == ["over-budget AGENTS.md:1"]


def test_a_decision_is_written_and_counted_apart(shop):
    assert shop.icm("rule", "add", "Use tabs.", "--decision", "4").returncode == 0
    assert shop.icm("rule", "list").stdout.splitlines() == [
        "AGENTS.md:5: Use tabs. (decision: #4)",
        "1 rule, 0 with an incident, 1 with a decision.",
    ]


def test_the_list_for_paths_and_for_a_change(shop):
    layers = {
        "AGENTS.md": "- Never push.\n- Never drop `db/m/1.sql`.\n",
        "api/AGENTS.md": "- Never block.\n",
    }
    shop.commit(layers)

    def listed(*paths, **options):
        return [rule.text.split()[1] for rule in Workspace(shop.root).rules(paths, **options)]

    assert listed() == ["push.", "drop", "block."]
    assert listed("db") == listed("**/*.sql") == ["push.", "drop"]
    assert listed("api/new.py") == ["push.", "block."]
    assert listed(base="HEAD") == []
    shop.write({"api/a.py": "y\n"})
    assert listed(base="HEAD") == ["push.", "block."]


ODD_NAMES = [".nvmrc", "VERSION", "web", "api", "sql/R&D.sql", "app/$id.tsx", "Dockerfile"]


@pytest.mark.parametrize("given", list(pairwise(ODD_NAMES)), ids=" ".join)
def test_a_set_holds_the_paths_that_were_given_however_they_are_named(repo, given):
    repo.commit({f"{name}/a.py" if name in ("web", "api") else name: "" for name in ODD_NAMES})
    workspace = Workspace(repo.root)
    assert workspace.add_rule(TEXT, "2", given, together=True).notes == []
    [rule] = workspace.rules()
    assert sorted(rule.couplings[0].also) == sorted(given)


@pytest.mark.parametrize(
    ("text", "given", "governed"),
    [
        (TEXT, ["web", "api"], ("web", "api")),
        (TEXT, [".nvmrc"], (".nvmrc",)),
        ("Keep `.nvmrc` current.", [], (".nvmrc",)),
        ("Take the time from `api/a.py`.", ["web"], ("api/a.py", "web")),
    ],
)
def test_a_rule_governs_what_it_was_given(repo, text, given, governed):
    workspace = Workspace(repo.write({"web/a.ts": "", "api/a.py": "", ".nvmrc": ""}).root)
    workspace.add_rule(text, "2", given)
    assert [rule.governs for rule in workspace.rules()] == [governed]


def test_a_path_is_not_mistaken_for_its_namesake_below_the_layer(repo):
    workspace = Workspace(repo.write({"shop/setup.py": "", "shop/shop/setup.py": ""}).root)
    workspace.add_rule(TEXT, "2", "shop/setup.py")
    assert [rule.governs for rule in workspace.rules()] == [("shop/setup.py",)]
