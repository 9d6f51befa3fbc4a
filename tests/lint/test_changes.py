"""`--staged` and `--base`: what a change introduces, and nothing else."""

import pytest

from tests.support.lint import filler, findings, places, run

OLD_RULE = "- Never retry a declined payment without asking the customer first.\n"
NEW_RULE = "- Always lock the queue table during a reindex.\n"
OLD_LINK = "\nSee the [old guide](docs/gone.md).\n"
COUPLED = "- Change `db/view.sql` and `db/load.sql` as one. (#2) <!-- icm: together -->\n"
RULES = f"## Rules\n\n- Keep the cron line in `jobs/etl.py`. (#1)\n{COUPLED}"
LAYER = RULES + OLD_RULE + OLD_LINK
CODE = {"jobs/etl.py": "def run_nightly():\n    pass\n", "db/view.sql": "v\n", "db/load.sql": "l\n"}
BASE = ("--base", "main")


@pytest.fixture
def branch(repo):
    """A branch off a repository that already has an error and a warning."""
    repo.commit({"AGENTS.md": LAYER, **CODE})
    repo.git("switch", "-qc", "work")
    return repo


def introduced(repo, files=None):
    """What the change introduces, on which the commit and the pull request must agree."""
    staged = places(repo.stage(files), "--staged")
    repo.commit()
    assert places(repo, *BASE) == staged
    return staged


def fork(repo, files):
    repo.commit(files)
    repo.git("switch", "-qc", "work")
    return repo


def on_main(repo, files):
    repo.git("switch", "-q", "main")
    repo.commit(files)
    repo.git("switch", "-q", "work")


@pytest.mark.parametrize(
    ("files", "expected", "statuses"),
    [
        ({"web/app.js": "go();\n"}, [], (0, 0, 0)),
        (
            {"jobs/etl.py": None, "jobs/load.py": CODE["jobs/etl.py"]},
            ["dead-path AGENTS.md:3"],
            (1, 1, 1),
        ),
        ({"AGENTS.md": LAYER + "\n" + NEW_RULE}, ["missing-incident AGENTS.md:9"], (0, 1, 1)),
        ({"db/view.sql": "v2\n"}, ["coupled-change db/view.sql:1"], (0, 1, 1)),
        ({"AGENTS.md": LAYER + "\n- Be careful with reports. (#3)\n"}, [], (0, 0, 0)),
    ],
    ids=["unrelated", "rename", "uncited", "coupled", "hint"],
)
def test_what_fails_at_commit_when_strict_and_at_merge(branch, files, expected, statuses):
    at_commit = run(branch.stage(files), "--staged").status
    when_strict = run(branch, "--staged", "--strict").status
    assert introduced(branch) == expected
    assert (at_commit, when_strict, run(branch, *BASE).status) == statuses


@pytest.mark.parametrize(
    "files",
    [
        {"AGENTS.md": "# Shop\n" + OLD_LINK + "\n" + RULES.replace("\n\n", "\n\n" + OLD_RULE)},
        {"AGENTS.md": LAYER.replace("payment without", "payment\n  without").replace("- ", "* ")},
        {"AGENTS.md": LAYER.replace("Never retry", "Do not retry").replace(" first", "")},
        {"AGENTS.md": RULES, "jobs/AGENTS.md": OLD_RULE + OLD_LINK},
        {"AGENTS.md": RULES + OLD_LINK, "jobs/AGENTS.md": OLD_RULE.replace("Never", "Don't")},
        {"AGENTS.md": None, "CLAUDE.md": LAYER},
        {"AGENTS.md": "\ufeff" + LAYER.replace("\n", "\r\n")},
        {"AGENTS.md": None},
        {"db/view.sql": "v2\n", "db/load.sql": "l2\n"},
    ],
    ids="moved rewrapped reworded elsewhere both renamed crlf deleted whole-set".split(),
)
def test_what_is_not_new(branch, files):
    assert introduced(branch, files) == []


def test_rewording_in_portuguese_is_not_new(repo):
    fork(repo, {"AGENTS.md": "- Nunca reenvie um boleto recusado sem avisar o cliente.\n"})
    assert (
        introduced(repo, {"AGENTS.md": "- Não reenvie boletos recusados sem avisar o cliente.\n"})
        == []
    )


@pytest.mark.parametrize(
    ("layer", "expected"),
    [
        (RULES + NEW_RULE + OLD_LINK, "missing-incident AGENTS.md:5"),
        (RULES + OLD_RULE + OLD_RULE.replace("payment", "refund"), "missing-incident AGENTS.md:6"),
        (LAYER.replace(" (#1)", ""), "missing-incident AGENTS.md:3"),
        (LAYER.replace("docs/gone.md", "docs/lost.md"), "dead-link AGENTS.md:7"),
    ],
    ids=["swapped", "lookalike", "citation-removed", "other-link"],
)
def test_an_old_finding_is_no_cover_for_a_new_one(branch, layer, expected):
    assert introduced(branch, {"AGENTS.md": layer}) == [expected]


def test_a_heading_covers_the_rules_that_came_with_it_and_no_later_one(repo):
    section = f"## Payments (incident: #5)\n\n{OLD_RULE}"
    fork(repo, {"AGENTS.md": section})
    other = "\n## Search (incident: #6)\n\n- Never index a draft.\n"
    assert introduced(repo, {"AGENTS.md": section + NEW_RULE + other}) == [
        "missing-incident AGENTS.md:4"
    ]
    assert places(repo) == []


@pytest.mark.parametrize(
    ("before", "change", "expected"),
    [
        ("`run_nightly()` is the job.", {"jobs/etl.py": "def run():\n    pass\n"}, "stale-symbol"),
        ("See [it](docs/a.md#setup).", {"docs/a.md": "# Install\n"}, "dead-anchor"),
        ("Run `make test`.", {"Makefile": "check:\n\ttrue\n"}, "dead-command"),
        ("- Never log. (incident: docs/a.md)", {"docs/a.md": None}, "broken-incident"),
        ("The view is `db/view.sql`.", {"db/view.sql": None}, "dead-path"),
    ],
)
def test_a_change_elsewhere_reports_the_untouched_context_file(repo, before, change, expected):
    fork(
        repo, {"AGENTS.md": before, "docs/a.md": "# Setup\n", "Makefile": "test:\n\ttrue\n", **CODE}
    )
    assert places(repo.stage({"other.txt": "x"}), "--staged") == []
    assert introduced(repo, change) == [f"{expected} AGENTS.md:1"]


@pytest.mark.parametrize(("source", "is_new"), [("AGENTS.md", False), ("b/AGENTS.md", True)])
def test_text_moved_from_a_file_that_loaded_with_it_is_no_growth(repo, source, is_new):
    kept, moved = filler(150), "\n" + filler(150, "house")
    fork(repo, {"icm.toml": "budgets.layer = 200", "a/AGENTS.md": kept, source: "# A\n" + moved})
    found = introduced(repo, {"a/AGENTS.md": kept + moved, source: "# A\n"})
    assert found == ["over-budget a/AGENTS.md:1"] * is_new


def test_a_coupled_set_names_what_was_forgotten_and_only_in_a_change(branch):
    [found] = findings(branch.stage({"db/view.sql": "v2\n"}), "--staged")
    assert found["message"].startswith("this change touches `db/view.sql` but not `db/load.sql`: ")
    assert places(branch, rule="coupled") == []


def test_deleting_the_rule_does_not_undo_its_set(branch):
    change = {"AGENTS.md": LAYER.replace(COUPLED, ""), "db/view.sql": "v2\n"}
    assert introduced(branch, change) == ["coupled-change db/view.sql:1"]


def test_a_set_that_the_change_adds_counts_too(repo):
    nested = "- Altere juntos: (#2) <!-- icm: together -->\n  - `db/view.sql`\n  - `jobs/`\n"
    found = introduced(fork(repo, CODE), {"AGENTS.md": nested, "jobs/new.py": "x\n"})
    assert found == ["coupled-change jobs/new.py:1"]


@pytest.mark.parametrize(
    ("trailer", "is_waived"),
    [
        ("Uncoupled: db/load.sql only a comment changed", True),
        ("Uncoupled: db/view.sql só o comentário", True),
        ("Uncoupled: db/load.sql", False),
        ("Uncoupled: jobs/etl.py not in the set", False),
    ],
)
def test_a_trailer_with_a_path_and_a_reason_waives_the_set(branch, trailer, is_waived):
    branch.commit({"db/view.sql": "v2\n"}, f"Edit the view\n\n{trailer}")
    branch.commit({"other.txt": "x"})
    assert run(branch, *BASE).status == (not is_waived)


def test_a_set_may_be_completed_by_a_later_commit(branch):
    branch.commit({"db/view.sql": "v2\n"})
    branch.commit({"db/load.sql": "l2\n"})
    assert places(branch, *BASE) == []


def test_staged_reads_the_index_and_not_the_work_tree(branch):
    broken = {"AGENTS.md": LAYER + "\nSee [this](docs/new.md).\n"}
    assert places(branch.write(broken), "--staged") == []
    branch.stage().write({"AGENTS.md": LAYER, "docs/new.md": "Not added.\n"})
    assert places(branch, "--staged") == ["dead-link AGENTS.md:9"]


def test_everything_in_a_first_commit_is_new(repo):
    repo.stage({"AGENTS.md": LAYER, **CODE})
    assert places(repo, "--staged") == ["missing-incident AGENTS.md:5", "dead-link AGENTS.md:7"]


def test_during_a_merge_new_is_absent_from_every_parent(branch):
    theirs = NEW_RULE + "\nSee [it](lost.md). The page is `web/page.js`.\n"
    branch.commit({"web/page.js": "page();\n", "web/app.js": "go();\n"})
    on_main(branch, {"web/AGENTS.md": theirs, "db/view.sql": "v2\n"})
    branch.git("merge", "--no-commit", "main")
    assert places(branch, "--staged") == []
    assert places(branch.stage({"jobs/etl.py": None}), "--staged") == ["dead-path AGENTS.md:3"]


def test_a_merge_of_two_sound_sides_can_break_a_reference(repo):
    fork(repo, CODE).commit({"AGENTS.md": "The job is `jobs/etl.py`.\n"})
    on_main(repo, {"jobs/etl.py": None, "jobs/load.py": CODE["jobs/etl.py"]})
    repo.git("merge", "--no-commit", "main")
    assert places(repo, "--staged") == ["dead-path AGENTS.md:1"]


def test_the_comparison_is_with_the_merge_base(branch):
    branch.commit({"other.txt": "x"})
    on_main(branch, {"AGENTS.md": RULES, "db/view.sql": "v2\n"})
    assert places(branch, *BASE) == []


@pytest.mark.parametrize("loosened", ['rules.missing-incident = "off"', 'exclude = ["AGENTS.md"]'])
def test_a_pull_request_is_judged_by_the_bases_settings(branch, loosened):
    branch.commit({"icm.toml": loosened, "AGENTS.md": LAYER + "\n" + NEW_RULE})
    done = run(branch, *BASE)
    assert done.status == 1
    assert "judged by the base's" in done.err


@pytest.mark.parametrize("broken", ["exclud = []", 'rules.dead-lnik = "off"'])
def test_a_pull_request_cannot_break_the_settings_and_can_mend_them(branch, broken):
    branch.commit({"icm.toml": broken})
    assert run(branch, *BASE).status == 2
    branch.commit({"icm.toml": ""})
    assert run(branch, "--base", "HEAD~").status == 0


def test_a_nested_settings_file_does_not_hide_a_folder_from_the_pull_request(branch):
    branch.commit({"jobs/icm.toml": "", "jobs/AGENTS.md": NEW_RULE})
    assert places(branch, *BASE) == ["missing-incident jobs/AGENTS.md:1"]


@pytest.mark.parametrize("mode", [("--staged",), BASE])
def test_an_empty_comparison_says_so(branch, mode):
    done = run(branch, *mode)
    assert done.status == 0
    assert "empty" in done.out
    assert "empty" not in run(branch.stage({"other.txt": "x"}), *mode).out


@pytest.mark.parametrize("base", ["origin/main", "0" * 40, "--output=x"])
def test_a_base_that_cannot_be_found_is_an_error(branch, base):
    done = run(branch, f"--base={base}")
    assert (done.status, done.out) == (2, "")
    assert base in done.err
    assert branch.git("status", "--porcelain") == ""


def test_outside_a_pull_request_the_commit_suggests_the_citation(branch):
    branch.commit({"jobs/AGENTS.md": "- Never use floats for money.\n"}, "No floats (fixes #33)")
    [found] = findings(branch, *BASE)
    assert "(incident: #33)" in found["help"]
