"""What `judge` makes of counts, renames, submodules, notebooks, sizes and encodings."""

import json
from unicodedata import normalize

import pytest

from icm.repository.contents import MOST_FILE_BYTES
from icm.repository.git import Git
from icm.repository.history.log import read_commits
from icm.rules.audit.past import PastDelta
from icm.rules.judge import judge
from icm.rules.read import heeded_rules
from tests.support.hooks import Agent
from tests.support.lint import compiled, findings, places, run
from tests.support.repos import Repo

BAN = "forbid `get(` in `api`"
OLD = "a = get(1)\nb = get(2)\n"
MIGRATIONS = "when added `db/m/*.sql` also `all.py`"


def layer(*directives):
    return "".join(f"- Keep to it. (#1) <!-- icm: {directive} -->\n" for directive in directives)


def breaches(repo, files=None):
    """The same on the branch, at the commit, and with the cached lint of a harmless commit."""
    repo.write(files or {})
    rules = ("forbidden-change", "coupled-change")
    found = places(repo, "--base", "HEAD", rule=rules)
    assert places(repo.stage(), "--staged", rule=rules) == found
    return [place.partition(" ")[2] for place in found]


def project(repo, *directives, **more):
    files = {"api/a.py": OLD, "web/w.py": "get(0)\n", "db/m/1.sql": "1\n", "all.py": ""}
    repo.commit({"AGENTS.md": layer(*directives), **files, **more})
    assert breaches(repo, {"notes.txt": "x"}) == []
    return repo


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"api/a.py": "first = get(\n    1\n)\nb = get(2)\n"}, []),
        ({"api/a.py": "a, b = get(1), get(2)\n"}, []),
        ({"api/a.py": "a = get(1)\n", "api/b.py": "other = get(two)\n"}, []),
        ({"api/a.py": "new = get(3)\nx = get(1)\ny = get(2)\n"}, ["api/a.py:1"]),
        ({"api/a.py": "a = get(1) + get(9)\nb = get(2)\n"}, ["api/a.py:1"]),
        ({"api/a.py": "", "api/b.py": "c = get(3)\n", "api/c.py": OLD}, ["api/b.py:1"]),
        ({"web/w.py": None, "api/w.py": "get(0)\n"}, ["api/w.py:1"]),
    ],
)
def test_only_a_growing_count_is_a_breach_and_the_new_line_is_named(repo, files, expected):
    assert breaches(project(repo, BAN), files) == expected


@pytest.mark.parametrize("more", ["", "c = get(3)\n"])
def test_a_governed_folder_may_be_renamed(repo, more):
    project(repo, BAN, MIGRATIONS).move("api", "server").move("db", "data")
    rules = layer(BAN.replace("api", "server"), MIGRATIONS.replace("db", "data"))
    edits = {"AGENTS.md": rules, "server/a.py": f"# new\n{OLD}{more}", "data/m/1.sql": "2\n"}
    assert breaches(repo, edits) == (["server/a.py:4"] if more else [])


def test_a_folder_may_be_renamed_with_its_layer(repo):
    project(repo).commit({"api/AGENTS.md": layer("forbid `get(`")})
    assert breaches(repo.move("api", "server")) == []


def test_a_file_moved_into_a_glob_is_added_and_one_moved_inside_it_is_not(repo):
    project(repo, MIGRATIONS, **{"drafts/2.sql": "two\n"})
    assert breaches(repo.move("db/m/1.sql", "db/m/01.sql")) == []
    assert breaches(repo.move("drafts/2.sql", "db/m/2.sql")) == ["db/m/2.sql:1"]


@pytest.mark.parametrize("mention", ["@{}", "`{}`", "[it]({})"])
@pytest.mark.parametrize("path", ["api/package.json", "api/page.md"])
def test_a_file_that_a_layer_imports_or_names_is_governed(repo, mention, path):
    more = {path: "{}\n", "CLAUDE.md": f"See {mention.format(path)} first.\n"}
    project(repo, BAN, "when `web` also `api`", **more)
    assert breaches(repo, {"web/w.py": "", path: "[]\n"}) == []
    assert breaches(repo, {path: "get(\n"}) == [f"{path}:1"]


def test_the_post_mortem_and_an_imported_page_of_rules_may_quote_the_text(repo):
    rule = "@rules.md\n\n- Never. (incident: docs/why.md) <!-- icm: forbid `get(` in / -->\n"
    repo.commit({"CLAUDE.md": rule, "docs/why.md": "", "docs/how.md": "", "rules.md": ""})
    quoting = dict.fromkeys(["docs/why.md", "docs/how.md", "rules.md"], "- Never call get(x).\n")
    assert breaches(repo, quoting) == ["docs/how.md:1"]


def test_a_merge_is_blamed_only_for_what_neither_parent_had(repo):
    body = "x\n" * 9
    project(repo, BAN).commit({"api/a.py": body})
    repo.git("switch", "-qc", "work")
    repo.commit({"api/a.py": f"get(ours)\n{body}"})
    repo.git("switch", "-q", "main")
    repo.commit({"api/a.py": f"{body}get(theirs)\n"})
    repo.git("merge", "--no-commit", "work")
    assert places(repo, "--staged") == []
    repo.stage({"api/a.py": f"get(ours)\n{body}get(theirs)\nget(new)\n"})
    assert places(repo, "--staged") == ["forbidden-change api/a.py:12"]


@pytest.mark.parametrize("member", ["lib", "all.py"])
def test_a_submodule_can_be_a_member(repo, member):
    library = Repo.create(repo.root / "lib")
    library.commit({"a.c": "1"})
    project(repo, "together `lib` `all.py`")
    agent = Agent(repo)
    agent.prompt()
    changes = {
        "lib": lambda: library.commit({"a.c": "2"}),
        "all.py": lambda: repo.write({"all.py": "1"}),
    }
    changes.pop(member)()
    assert breaches(repo) == [f"{member}:1"] and f"You changed `{member}`" in agent.stop()
    changes.popitem()[1]()
    assert breaches(repo) == []


def notebook(*cells, output=""):
    cells = [
        {"id": f"c{n}", "outputs": [{"source": [output]}], "source": cell.splitlines(True)}
        for n, cell in enumerate(cells)
    ]
    return json.dumps({"cells": cells}, indent=1)


def test_a_notebook_is_read_as_its_cells(repo):
    call = 'open("produção")'
    project(repo, f"forbid `{call}`", "forbid-pattern `^import os$`")
    assert breaches(repo, {"a.ipynb": notebook("", "n = 1", output=call)}) == []
    written = notebook("", f"n = 1\n{call}\nimport os\n", output=call)
    lines = [int(place.split(":")[1]) for place in breaches(repo, {"a.ipynb": written})]
    assert [written.split("\n")[n - 1].split('"')[1][:4] for n in lines] == ["open", "impo"]


@pytest.mark.parametrize(("cell", "is_refused"), [("c0", True), ("c1", False)])
def test_an_edit_of_a_cell_replaces_that_cell(repo, cell, is_refused):
    agent = Agent(project(repo, BAN, **{"api/n.ipynb": notebook("n = 1", "get(1)")}))
    given = {"notebook_path": "api/n.ipynb", "cell_id": cell, "new_source": "get(2)"}
    assert bool(agent.before(given)) == is_refused


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("text", ["get(", "ação("])
def test_text_is_found_in_any_common_encoding(repo, encoding, text):
    project(repo, f"forbid `{text}` in `api`")
    assert breaches(repo, {"api/q.sql": f"-- é\r\n{text}1)\r\n".encode(encoding)}) == [
        "api/q.sql:2"
    ]


@pytest.mark.parametrize(("written", "saved"), [("NFC", "NFD"), ("NFD", "NFC")])
def test_text_is_found_however_its_accents_are_saved(repo, written, saved):
    project(repo, normalize(written, "forbid `ação(` in `api`"))
    assert breaches(repo, {"api/q.sql": normalize(saved, "ação(1)\n")}) == ["api/q.sql:1"]


def test_a_stray_nul_hides_nothing_in_source_code(repo):
    content = b"'abc\0'\nget(1)\n"
    assert breaches(project(repo, BAN), {"api/b.js": content, "api/b.bin": content}) == [
        "api/b.js:2"
    ]


def test_the_end_of_a_large_file_is_read(repo):
    large = "x" * MOST_FILE_BYTES + "xx\n"
    project(repo, BAN, **{"api/large.sql": large})
    assert "#1" in Agent(repo).write("api/large.sql", f"{large}get(1)\n")
    assert breaches(repo, {"api/large.sql": f"{large}get(1)\n"}) == ["api/large.sql:2"]


@pytest.mark.parametrize(
    "glob", ["db/m/?.sql", "db/m/[0-9].sql", "db/{m,web}/*.sql", "db/m/{1,2}.sql"]
)
def test_a_glob_is_a_glob_to_every_command(repo, glob):
    project(repo, f"forbid `DROP` in `{glob}`", **{"db/m/2.sql": "2\n"})
    assert findings(repo, rule="bad-directive") == []
    assert breaches(repo, {"db/m/1.sql": "DROP\n"}) == ["db/m/1.sql:1"]
    assert repo.json("bundle", "--path", glob)["scope"] == ["db/m/1.sql", "db/m/2.sql"]


def test_a_folder_with_brackets_in_its_name_is_a_folder(repo):
    project(repo, "when `all.py` also `app/[id]`", **{"app/[id]/a.ts": "", "app/[id]/b.ts": ""})
    assert breaches(repo, {"all.py": "1", "app/[id]/a.ts": "1"}) == []


@pytest.mark.parametrize(
    ("trailer", "status"),
    [
        ("- Allowed: api/b.py it is a script", 0),
        ('Allowed: "api/b.py" it is a script', 0),
        ("Allowed: api/b.py\n  it is a script", 0),
        ("# ------------------------ >8 ------------------------\n- Allowed: api/b.py a diff", 1),
    ],
)
def test_the_commit_message_is_read_as_the_log_will_be(repo, tmp_path, trailer, status):
    project(repo, BAN).stage({"api/b.py": "get(3)\n"})
    (message := tmp_path / "message").write_text(f"Add it\n\n{trailer}\n")
    assert run(repo, "--staged", "--strict", "--message", str(message)).status == status
    repo.git("-c", "core.editor=true", "commit", "-qve", "-F", str(message))
    assert run(repo, "--base", "HEAD~").status == status


def test_past_commits_are_judged_from_the_log_alone(repo):
    project(repo, BAN, MIGRATIONS).commit(message="harmless")
    repo.commit({"api/a.py": None, "api/b.py": OLD}, "moved")
    repo.commit({"api/c.py": "get(3)\n"}, "added")
    repo.commit({"db/m/2.sql": "2\n"}, "unregistered")
    rulebook, git = heeded_rules(compiled(repo)), Git(str(repo.root))
    commits, _ = read_commits(git, "-4", "HEAD", "--")
    stopped = [c.subject for c in commits if judge(rulebook, PastDelta(git, c.changes))]
    assert stopped == ["unregistered", "added"]


def test_a_partial_clone_that_lacks_the_earlier_count_says_so(repo, tmp_path):
    project(repo, BAN).commit()
    repo.commit({"api/a.py": f"{OLD}get(3)\n"})
    repo.git("config", "uploadpack.allowFilter", "true")
    repo.git("clone", "-q", "--filter=blob:none", repo.root.as_uri(), str(tmp_path / "partial"))
    done = run(Repo(tmp_path / "partial"), "--base", "HEAD~")
    assert done.status == 2 and "lacks the earlier version of api/a.py" in done.err
