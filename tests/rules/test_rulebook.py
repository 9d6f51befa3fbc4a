import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from icm.context.documents import parse_document
from icm.rules.delta import TextDelta
from icm.rules.judge import judge
from icm.rules.read import enforced_rules, read_rulebook
from icm.text.backticks import code_span
from tests.support.lint import compiled

CODE = dict.fromkeys(
    "api/a.py api/http.py web/b.ts db/m/1.sql db/registry.py l/en.json l/pt.json l/es.json".split(),
    "",
)


def book(repo, rule, more=None):
    repo.write({**CODE, "AGENTS.md": f"## Rules\n\n- {rule}\n", **(more or {})})
    return read_rulebook(compiled(repo))


def missing(rulebook, *changed, added=()):
    delta = TextDelta(dict.fromkeys({*changed} - {*added}), dict.fromkeys(changed))
    return [path for gap in judge(rulebook, delta) for path in gap.missing]


def forbidden(rulebook, path, new, old=""):
    delta = TextDelta({path: old.encode()}, {path: new.encode()})
    return [found.match for found in judge(rulebook, delta)]


def test_a_rule_governs_what_it_names_or_else_its_layer(repo):
    rulebook = book(
        repo,
        "Never import `web/b.ts` twice. (incident: db/registry.py)",
        {
            "api/AGENTS.md": "- Never block the loop.\n",
            ".claude/rules/sql.md": "---\npaths: ['**/*.sql']\n---\n- Never drop a column.\n",
        },
    )
    assert [rule.governs for rule in rulebook.entries] == [("**/*.sql",), ("web/b.ts",), ("api",)]
    assert [rule.text for rule in rulebook.governing(["api/new.py"])] == ["Never block the loop."]
    assert [rule.path for rule in rulebook.governing(["db/m/2.sql"])] == [".claude/rules/sql.md"]
    assert not rulebook.governing(["db/registry.py", "apis/x.py"])


def test_a_fact_governs_the_paths_in_its_frontmatter(repo):
    facts = {
        "memory/MEMORY.md": "- [Loop](loop.md) — it froze\n- [Other](other.md) — no paths\n",
        "memory/loop.md": "---\npaths: [api/, '*.sql']\nincident: '#9'\n---\n# Loop\n",
        "memory/other.md": "# Other\n",
    }
    (fact,) = book(repo, "Never edit `web/b.ts`.", facts).governing(["db/m/1.sql"])
    assert (fact.kind, fact.text, fact.incidents) == ("fact", "Loop — it froze", ("#9",))
    assert fact.governs == ("api", "**/*.sql")


def test_a_directed_coupling_holds_one_way(repo):
    rulebook = book(repo, "Register it. <!-- icm: when db/m/*.sql also db/registry.py -->")
    assert missing(rulebook, "db/m/1.sql") == ["db/registry.py"]
    assert not missing(rulebook, "db/registry.py")
    assert not missing(rulebook, "db/m/1.sql", "db/registry.py")


def test_a_coupling_on_new_files_passes_an_edit(repo):
    rulebook = book(repo, "Register it. <!-- icm: when added `db/m/` also `db/registry.py` -->")
    assert not missing(rulebook, "db/m/1.sql")
    assert missing(rulebook, "db/m/2.sql", added=["db/m/2.sql"]) == ["db/registry.py"]


def test_a_partner_glob_asks_for_each_file_and_a_folder_for_any(repo):
    rulebook = book(repo, "Translate it. <!-- icm: when web also l/*.json api -->")
    assert missing(rulebook, "web/b.ts", "l/en.json", "api/a.py") == ["l/es.json", "l/pt.json"]


def test_one_glob_is_a_set_that_may_gain_a_file(repo):
    rulebook = book(repo, "Change all of `l/*.json`. <!-- icm: together -->")
    assert missing(rulebook, "l/en.json") == ["l/es.json", "l/pt.json"]
    assert not missing(rulebook, "l/es.json", added=["l/es.json"])


def test_forbidden_text_counts_on_added_lines_in_its_paths(repo):
    rulebook = book(
        repo,
        "No. <!-- icm: forbid `get(` in api except api/http.py -- slow -->",
        {"api/CLAUDE.md": ""},
    )
    old, new = "get(1)\r\n", "if x:\r\n    get(1)\r\né = get(2)\r\n"
    (found,) = forbidden(rulebook, "api/a.py", new, old)
    assert (found.line, found.column, found.text) == (3, 5, "get(")
    for path in ("api/http.py", "web/b.ts", "api/CLAUDE.md"):
        assert not forbidden(rulebook, path, new)


def test_a_pattern_cannot_backtrack_and_a_bad_one_forbids_nothing(repo):
    rule = r"No. <!-- icm: forbid-pattern `(a+)+b\b` --> <!-- icm: forbid-pattern `(?<=x)y` -->"
    rulebook = book(repo, rule)
    assert not forbidden(rulebook, "x.py", "a" * 100_000 + " xy")
    assert [(f.column, f.text) for f in forbidden(rulebook, "x.py", "é😀 aab")] == [(4, "aab")]


def test_a_rulebook_survives_the_cache(repo):
    book(repo, "No. (incident: #1) <!-- icm: forbid x --> <!-- icm: when api also web -->")
    rulebook = enforced_rules(compiled(repo))
    assert pickle.loads(pickle.dumps(rulebook)) == rulebook


@settings(derandomize=True, max_examples=150)
@given(st.text('ab `"-,\\*in', min_size=1).filter(str.strip))
def test_any_text_in_a_code_span_reads_back(text):
    (rule,) = parse_document(f"- No. <!-- icm: forbid {code_span(text)} in api -->\n").rules
    assert rule.text == "No."
    parts = {key: [word.text for word in words] for key, words in rule.constraints[0].parts.items()}
    assert parts == {"forbid": [text], "in": ["api"]}


@pytest.mark.parametrize(
    ("text", "lead_in"),
    [
        ("Never:\n\n- a\n  - deep\n- b\n", "Never:"),
        ("Never:\n<!-- note -->\n- a\n- b\n", "Never:"),
        ("- Outer:\n  - a\n  - b\n", "Outer:"),
        ("Run:\n\n```\nmake\n```\n", "Run:"),
        ("Text.\n\n## Heading\n\n- a\n- b\n", None),
        ("Text.\n\n- a\n\n```\nmake\n```\n", None),
    ],
)
def test_the_lead_in_of_the_last_block(text, lead_in):
    blocks = parse_document(text).blocks
    assert (blocks[blocks[-1].lead_in].text if blocks[-1].lead_in >= 0 else None) == lead_in
