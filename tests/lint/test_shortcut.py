"""With a warm cache, a lint still sees each change that matters, and is spared by all others."""

import random

import pytest

from icm.lint import run as running
from icm.lint.check import check
from icm.lint.finding import Finding
from tests.support.lint import link, run

HOOK = ("--staged", "--hide-hints")
LAYER = """# App

See [the jobs](src/jobs.py) and [the guide](docs/guide.md#setup). Run `npm run build`.
Rows come from `load_rows()`, by way of `useLibraryThing()`. Output goes to `web/out/app.js`.
`src/old/main.py` starts the app.

- Change `db/view.sql` with `src/report.py`. (incident: #1) <!-- icm: together -->
- Never evaluate input. (incident: #2) <!-- icm: forbid `eval(` in `web/` -->
- Never skip the tests.
"""
FILES = {
    "AGENTS.md": LAYER,
    "CLAUDE.md": "@AGENTS.md\n",
    "ai/rules/style.md": "Hello.\n",
    "docs/guide.md": "# Guide\n\n## Setup\n",
    "package.json": '{"scripts": {"build": "x"}}',
    ".gitignore": "out/\n",
    "db/view.sql": "select 1;\n",
    "src/jobs.py": "x = 1\n",
    "src/report.py": "x = 2\n",
    "src/rows.py": "def load_rows():\n    pass\n",
    "lib/spare.py": "x = 3\n",
    "web/page.ts": "const x = 4\n",
}
DEAD = "See [this](nowhere/at/all.md).\n"


@pytest.fixture
def project(repo):
    link(repo, ".claude/rules", "../ai/rules")
    repo.commit(FILES | {"src/old/main.py": "x = 0\n"})
    repo.commit({"src/old/main.py": None})
    return repo


def warm(repo, mode):
    """As after any earlier commit."""
    run(repo.stage({"web/page.ts": "const x = 5\n"}), *mode)
    repo.commit()
    return run(repo.stage({"web/page.ts": "const x = 6\n"}), *mode)


MATTERS = {
    "a new layer": ({"lib/AGENTS.md": DEAD}, "dead-link"),
    "a new file in a symlinked rules folder": ({"ai/rules/db.md": DEAD}, "dead-link"),
    "an edited layer": ({"AGENTS.md": f"{LAYER}\n{DEAD}"}, "dead-link"),
    "a deleted file": ({"src/jobs.py": None}, "dead-link"),
    "a lost heading": ({"docs/guide.md": "# Guide\n"}, "dead-anchor"),
    "a lost script": ({"package.json": '{"scripts": {"test": "x"}}'}, "dead-command"),
    "a lost symbol": ({"src/rows.py": "def read_rows():\n    pass\n"}, "stale-symbol"),
    "new settings": ({"icm.toml": "budgets.root = 20\n"}, "over-budget"),
}
MATTERS_IN_A_CHANGE = {
    "half of a coupled set": ({"db/view.sql": "select 2;\n"}, "coupled-change"),
    "forbidden text": ({"web/page.ts": "eval(x)\n"}, "forbidden-change"),
}


@pytest.mark.parametrize("name", MATTERS)
def test_a_warm_lint_sees(project, name):
    change, expected = MATTERS[name]
    assert f"[{expected}]" not in warm(project, ()).out
    assert f"[{expected}]" in run(project.write(change)).out


@pytest.mark.parametrize("name", sorted((MATTERS | MATTERS_IN_A_CHANGE).keys() - {"new settings"}))
def test_a_warm_hook_sees(project, name):
    change, expected = (MATTERS | MATTERS_IN_A_CHANGE)[name]
    assert "No new findings" in warm(project, HOOK).out
    assert f"[{expected}]" in run(project.stage(change), *HOOK).out


def test_the_same_files_with_another_history_are_judged_anew(project):
    deleted_in = f"deleted in {project.git('rev-parse', 'HEAD')[:7]}"
    assert deleted_in in run(project).out
    project.git("checkout", "-q", "--orphan", "fresh")
    project.commit()
    assert deleted_in not in run(project).out
    assert run(project) == run(project, "--no-cache")


def test_a_check_that_reads_the_file_list_needs_nothing_more(project, monkeypatch):
    @check("dead-link", "error")
    def lock_file(context):
        locks = [path for path in context.snapshot.files if path.endswith("pnpm-lock.yaml")]
        return [Finding(path="AGENTS.md", message=f"{path} is here") for path in locks]

    monkeypatch.setattr(running, "all_checks", lambda: [lock_file])
    monkeypatch.setattr("icm.lint.changes.compare.load_check", lambda name: lock_file)
    warm(project, HOOK)
    assert "lock.yaml is here" in run(project.stage({"web/pnpm-lock.yaml": ""}), *HOOK).out


SPARED = {
    "an edit": {"src/rows.py": "def load_rows():\n    return []\n"},
    "an edit beside forbidden text": {"web/page.ts": "const evaluation = 7\n"},
    "a new file": {"lib/new.py": ""},
    "a new page": {"docs/other.md": DEAD},
    "a symbol that moves": {"src/rows.py": "", "lib/spare.py": FILES["src/rows.py"]},
    "a deletion": {"lib/spare.py": None},
    "a rename": {"lib/spare.py": None, "lib/moved.py": FILES["lib/spare.py"]},
}


@pytest.mark.parametrize("mode", [(), HOOK])
@pytest.mark.parametrize("name", SPARED)
def test_no_check_runs_for(project, name, mode, monkeypatch):
    expected = warm(project, mode)
    monkeypatch.setattr(running, "run", lambda *given: pytest.fail("the checks ran"))
    assert run(project.stage(SPARED[name]), *mode) == expected
    project.commit()
    assert run(project.stage({"web/page.ts": "const x = 8\n"}), *mode) == expected


@pytest.mark.parametrize("mode", [(), HOOK])
def test_the_short_way_loads_no_library(project, mode):
    project.stage({"web/page.ts": "const x = 6\n"}).icm("lint", *mode)
    project.commit()
    project.stage({"web/page.ts": "const x = 7\n"})
    imports = project.icm("lint", *mode, env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert "icm.lint.caching.shortcut" in imports
    assert not [name for name in ("msgspec", "markdown_it", "tiktoken", "typer") if name in imports]


def test_a_warm_hook_tells_text_that_moved_from_text_that_was_copied(repo):
    repo.commit({"a/AGENTS.md": f"# A\n\n{DEAD}", "b/AGENTS.md": "# B\n"})
    repo.stage({"a/AGENTS.md": "# A\n", "b/AGENTS.md": f"# B\n\n{DEAD}"})
    assert "No new findings" in run(repo, *HOOK).out
    repo.stage({"a/AGENTS.md": f"# The a folder\n\n{DEAD}"})
    assert "b/AGENTS.md:3" in run(repo, *HOOK).out


def forbid_checks(monkeypatch):
    monkeypatch.setattr(running, "run", lambda *given: pytest.fail("the checks ran"))


HARMLESS = {
    "an edited layer": {"AGENTS.md": f"# The app\n\nIt has jobs.\n\n{LAYER}"},
    "a new layer": {"lib/AGENTS.md": "See `spare.py`.\n"},
    "an edited guide": {"docs/guide.md": "# Guide\n\n## Setup\n\nAsk.\n"},
    "a new script": {"package.json": '{"scripts": {"build": "x", "test": "y"}}'},
}


@pytest.mark.parametrize("name", HARMLESS)
def test_no_check_runs_in_the_commit_after(project, name, monkeypatch):
    warm(project, HOOK)
    expected = run(project.stage(HARMLESS[name]), *HOOK)
    forbid_checks(monkeypatch)
    assert run(project, *HOOK) == expected
    for number in (7, 8):
        project.commit()
        assert run(project.stage({"web/page.ts": f"const x = {number}\n"}), *HOOK) == expected


@pytest.mark.parametrize("name", sorted((MATTERS | MATTERS_IN_A_CHANGE).keys() - {"new settings"}))
def test_the_commit_after_an_edit_to_context_sees(project, name):
    change, expected = (MATTERS | MATTERS_IN_A_CHANGE)[name]
    assert "No new findings" in run(project.stage(HARMLESS["an edited layer"]), *HOOK).out
    project.commit()
    assert f"[{expected}]" in run(project.stage(change), *HOOK).out


def test_findings_are_not_repeated_in_the_commit_after(project):
    assert "[dead-link]" in run(project.stage({"src/jobs.py": None}), *HOOK).out
    project.commit()
    assert "No new findings" in run(project.stage({"web/page.ts": "const x = 7\n"}), *HOOK).out


def test_a_clean_answer_is_not_reused_when_something_else_was_committed(project):
    run(project.stage(HARMLESS["an edited layer"]), *HOOK)
    project.commit({"src/old/main.py": "x = 0\n"})
    assert "[dead-path]" in run(project.stage({"src/old/main.py": None}), *HOOK).out


def test_one_unusual_change_does_not_slow_those_that_follow(project, monkeypatch):
    assert "comparison is empty" in run(project, *HOOK).out
    expected = run(project.stage({"web/page.ts": "const x = 6\n"}), *HOOK)
    forbid_checks(monkeypatch)
    assert run(project.stage({"lib/spare.py": "x = 7\n"}), *HOOK) == expected


DEFINERS = {
    "AGENTS.md": "Node 20\n\nRun `npm run build`, `npm run pack-all` and `tox -e type-check`.\n"
    "See `lib/rows.py::load_rows`.\n",
    "lib/rows.py": "def load_rows():\n    return 1\n",
    "pyproject.toml": '[project]\nversion = "1"\n',
    "package.json": '{"version": "1", "engines": {"node": ">=20"}, "scripts": {"build": "x"}}',
    "web/package.json": '{"scripts": {"pack-all": "x"}}',
    "tox.ini": "[testenv:lint]\ndeps = ruff==1\n",
    "web/README.md": "# Web\n\nPages.\n",
}


def replaced(path, old, new):
    return {path: DEFINERS[path].replace(old, new)}


@pytest.mark.parametrize("mode", [(), HOOK])
@pytest.mark.parametrize(
    "edit",
    [
        ("package.json", '"1"', '"2"'),
        ("pyproject.toml", '"1"', '"2"'),
        ("tox.ini", "==1", "==2"),
        ("lib/rows.py", "1", "2"),
        ("web/README.md", "P", "A"),
    ],
)
def test_no_check_runs_for_an_edit_that_defines_nothing(repo, edit, mode, monkeypatch):
    repo.commit(DEFINERS)
    expected = warm(repo, mode)
    forbid_checks(monkeypatch)
    assert run(repo.stage(replaced(*edit)), *mode) == expected
    repo.commit()
    assert run(repo.stage({"web/page.ts": "const x = 8\n"}), *mode) == expected


@pytest.mark.parametrize(
    ("edit", "shown"),
    [
        (("package.json", ">=20", ">=22"), "[stale-version]"),
        (("package.json", "build", "bundle"), "[dead-command]"),
        (("lib/rows.py", "load_rows", "read"), "has no `load_rows`"),
        (("pyproject.toml", "[project]", "[tool.icm]\nbudgets.rot = 5\n[project]"), "budgets.rot"),
        (("web/README.md", "Pages.", "## Rules\n\n- Never inline styles."), "[missing-incident]"),
    ],
)
def test_a_warm_hook_sees_what_a_file_defines(repo, edit, shown):
    repo.commit(DEFINERS)
    warm(repo, HOOK)
    result = run(repo.stage(replaced(*edit)), *HOOK)
    assert shown in result.out + result.err


@pytest.mark.parametrize("is_clean", [True, False])
@pytest.mark.parametrize(
    "edit",
    [("package.json", '"build"', '"pack-all": "y", "build"'), ("tox.ini", "lint", "type-check")],
)
def test_a_warm_hook_sees_the_loss_of_what_an_unchecked_commit_defined(repo, edit, is_clean):
    repo.commit(DEFINERS)
    run(repo.stage({"lib/AGENTS.md": "Hello.\n" if is_clean else DEAD}), *HOOK)
    repo.git("reset", "-q")
    repo.stage(replaced(*edit)).git("commit", "-qm", "Define it")
    repo.stage({edit[0]: DEFINERS[edit[0]]}).git("add", "-A")
    cached = run(repo, *HOOK)
    assert "[dead-command]" in cached.out
    assert cached == run(repo, *HOOK, "--no-cache")


def test_a_lost_script_is_dated_anew_once_its_loss_is_committed(repo):
    repo.commit(DEFINERS)
    assert "in this change" in run(repo.write(replaced("package.json", "build", "bundle"))).out
    repo.commit()
    assert f"in {repo.git('rev-parse', 'HEAD')[:7]}" in run(repo).out


def test_a_guide_that_becomes_a_layer_gains_its_rules(repo):
    repo.commit({"AGENTS.md": "See [style](style.md).\n", "style.md": "- Never inline styles.\n"})
    assert "style.md" not in run(repo, "--verbose").out
    assert "style.md:1" in run(repo.write({"CLAUDE.md": "@style.md\n"}), "--verbose").out


def test_parsing_on_several_cores_gives_the_same_report(project, monkeypatch):
    expected = run(project, "--format", "json", "--no-cache")
    monkeypatch.setattr("icm.context.documents._FEWEST_BYTES_ON_CORES", 1)
    monkeypatch.setattr("icm.parallel.usable_cores", lambda: 2)
    assert run(project, "--format", "json") == expected


VERSIONS = {
    "AGENTS.md": [LAYER, f"{LAYER}\n{DEFINERS['AGENTS.md']}", DEFINERS["AGENTS.md"]],
    "docs/guide.md": ["# Guide\n", "## Setup\n", "## Setup\n\nSee `spare.py`.\n"],
    "package.json": [DEFINERS["package.json"].replace(old, "22") for old in ("1", "20", "build")],
    "web/package.json": [None, "{}", DEFINERS["web/package.json"]],
    "web/README.md": ["# Web\n", "# Pages\n", "# Web\n\n## Rules\n\n- Never inline styles.\n"],
    "tox.ini": ["[testenv:lint]\n", "[testenv:lint]\n\n", "[testenv:type-check]\n"],
    "src/rows.py": ["", FILES["src/rows.py"], f"{FILES['src/rows.py']}\n"],
    "src/old/main.py": [None, "x = 0\n"],
    "lib/spare.py": [None, "x = 3\n", FILES["src/rows.py"]],
    "web/page.ts": ["eval(x)\n", "const x = 1\n", "const x = 2\n"],
    "db/view.sql": ["select 1;\n", "select 2;\n"],
}


@pytest.mark.parametrize("seed", range(2))
def test_any_run_of_commits_gives_what_no_cache_gives(project, seed):
    chance = random.Random(seed)
    for _ in range(15):
        path = chance.choice(list(VERSIONS))
        text = chance.choice(VERSIONS[path])
        if text is not None or (project.root / path).exists():
            project.stage({path: text})
        for mode in (HOOK, ()):
            if chance.random() < 0.8:
                assert run(project, *mode) == run(project, *mode, "--no-cache")
        project.git("commit", "-q", "--allow-empty", "-m", "Change")
