"""`--fix` and `--diff`: only what is certain, and only the reference's own characters."""

import shlex

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.support.lint import link, places, run

MOVES = {
    "jobs/etl.py": "tasks/load.py",
    "docs/guide.md": "docs/manual/guia rápido.md",
    "docs/style.md": "docs/code.md",
}
# Each line as it is written, and what takes the place of `{}` before and after the fix.
MENDED = [
    ("The job is `{}`.", "jobs/etl.py", "tasks/load.py"),
    ("Ação 🎉 em `{0}` e\t`{0}:12`  ", "jobs/etl.py", "tasks/load.py"),
    ("- [the job]({} 'jobs/etl.pyc')", "jobs/etl.py", "tasks/load.py"),
    ("> See\n> [setup]({}#setup).", "docs/guide.md", "docs/manual/guia%20rápido.md"),
    ("| a | b |\n|---|---|\n| x \\| y | `{}` |", "src/App.py", "src/app.py"),
    ("```sh\npython ./{} --all\n```", "jobs/etl.py", "tasks/load.py"),
    ("- a\n\t- `{}` is nested", "src/App.py", "src/app.py"),
    ("Form\x0cfeed\u2028and `{}`.", "src/App.py", "src/app.py"),
    ("@{}", "docs/style.md", "docs/code.md"),
]
KEPT = [
    "We removed `jobs/etl.py`.",
    "Não crie `jobs/etl.py`.",
    "<!-- [old](jobs/etl.py) -->",
    "The job is `jobs/etl.py`. <!-- icm: ignore dead-path -->",
    "See `src/gone.py` and [this](docs/lost.md).",
    "https://example.com/jobs/etl.py",
    "# Título   ",
]
PAIRS = [(line.format(old), line.format(new)) for line, old, new in MENDED]
PAIRS += [(line, line) for line in KEPT]


@pytest.fixture
def moved(repo):
    repo.commit({old: f"# Setup\n\n{old * 9}\n" for old in [*MOVES, "src/app.py", "src/gone.py"]})
    repo.commit({"jobs/README.md": "Jobs.\n"})
    for old, new in MOVES.items():
        repo.move(old, new)
    repo.commit({"src/gone.py": None})
    return repo


def test_each_line_is_mended_or_kept(moved):
    before, after = ("\n\n".join(side) for side in zip(*PAIRS, strict=True))
    run(moved.write({"CLAUDE.md": before}), "--fix")
    assert moved.read("CLAUDE.md") == after


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    pairs=st.lists(st.sampled_from(PAIRS), min_size=1, max_size=6),
    ends=st.lists(st.sampled_from(["\n", "\r\n"]), min_size=6, max_size=6),
    mark=st.sampled_from(["", "\ufeff"]),
)
def test_a_fix_touches_nothing_else_and_a_second_changes_nothing(moved, pairs, ends, mark):
    def saved(side):
        blocks = zip(pairs, ends, strict=False)
        return mark + "".join(f"{pair[side]}\n\n".replace("\n", end) for pair, end in blocks)[:-2]

    moved.write({"CLAUDE.md": saved(0)})
    for _ in range(2):
        run(moved, "--fix")
        assert moved.read("CLAUDE.md") == saved(1)
    assert moved.git("status", "--porcelain", "--ignored") == "?? CLAUDE.md"


def test_a_symlink_and_a_mode_survive(moved):
    link(moved.write({"AGENTS.md": "The job is `jobs/etl.py`.\n"}), "CLAUDE.md", "AGENTS.md")
    (moved.root / "AGENTS.md").chmod(0o755)
    moved.commit()
    assert run(moved, "--fix", "CLAUDE.md").status == 0
    assert moved.read("CLAUDE.md") == "The job is `tasks/load.py`.\n"
    assert moved.git("diff", "--name-only", "--summary") == "AGENTS.md"
    assert moved.git("diff", "--summary") == ""


def test_a_relative_link_stays_relative_and_cursors_globs_stay_unquoted(moved):
    text = "---\nglobs: **/*.py\n---\nSee [the job](../../{}).\n"
    run(moved.write({".cursor/rules/a.mdc": text.format("jobs/etl.py")}), "--fix")
    assert moved.read(".cursor/rules/a.mdc") == text.format("tasks/load.py")


def test_a_rename_is_followed_to_its_end(moved):
    moved.move("tasks/load.py", "tasks/nightly.py").commit({"AGENTS.md": "It is `jobs/etl.py`.\n"})
    run(moved, "--fix")
    assert moved.read("AGENTS.md") == "It is `tasks/nightly.py`.\n"


def test_a_cited_file_that_moved_is_mended(moved):
    run(moved.write({"AGENTS.md": "- Never log. (incident: docs/style.md)\n"}), "--fix")
    assert moved.read("AGENTS.md") == "- Never log. (incident: docs/code.md)\n"


def test_a_guess_is_no_fix(repo):
    text = "See `src/a/util.py` and `src/README.txt`.\n"
    twins = {"src/readme.txt": "a", "src/Readme.txt": "b"}
    repo.commit({"AGENTS.md": text, "src/a/x.py": "", "src/b/util.py": "", **twins})
    assert run(repo, "--fix").status == 1
    assert repo.read("AGENTS.md") == text


@pytest.mark.parametrize(("end", "last"), [("\n", "\n"), ("\r\n", "\r\n"), ("\n", "")])
def test_a_missing_index_line_is_added(repo, end, last):
    index = f"\ufeff# Memory{end}{end}- [A](a.md) — one"
    fact = "---\nname: Fila\ndescription: a fila trava às 2h\n---\n"
    repo.write({"memory/MEMORY.md": index + last, "memory/a.md": "A.", "memory/a fila.md": fact})
    run(repo, "--fix")
    assert (
        repo.read("memory/MEMORY.md")
        == f"{index}{end}- [Fila](a%20fila.md) — a fila trava às 2h{end}"
    )
    assert places(repo) == []


@pytest.mark.parametrize("path", ["AGENTS.md", "área de carga/AGENTS.md"])
@pytest.mark.parametrize("text", ["# A\n\nIt is `{}`.", "\ufeffIt is `{}`.\r\n\r\nEnd\x0c.\r\n"])
def test_the_diff_changes_nothing_and_git_can_apply_it(moved, tmp_path, path, text):
    moved.commit({path: text.format("jobs/etl.py")})
    (tmp_path / "fix.patch").write_bytes(run(moved, "--diff").out.encode())
    assert moved.git("status", "--porcelain") == ""
    moved.git("apply", tmp_path / "fix.patch")
    assert moved.read(path) == text.format("tasks/load.py")


def test_a_fix_keeps_to_the_given_paths(moved):
    moved.commit(dict.fromkeys(["a/AGENTS.md", "b/AGENTS.md"], "It is `jobs/etl.py`.\n"))
    run(moved, "--fix", "a")
    assert moved.git("diff", "--name-only") == "a/AGENTS.md"


def test_a_staged_rename_is_fixed_in_the_work_tree(moved):
    moved.commit({"AGENTS.md": "It is `src/app.py`.\n"})
    run(moved.move("src/app.py", "src/main.py"), "--staged", "--fix")
    assert moved.read("AGENTS.md") == "It is `src/main.py`.\n"


def test_a_staged_fix_loses_no_unstaged_edit(moved):
    moved.stage({"AGENTS.md": "It is `jobs/etl.py`.\n"})
    run(moved.write({"AGENTS.md": "A draft.\n\nIt is `jobs/etl.py`.\n"}), "--staged", "--fix")
    assert moved.read("AGENTS.md").startswith("A draft.\n\nIt is `")


@pytest.mark.parametrize(
    "change",
    [
        {"jobs/__init__.py": None, "web/.gitkeep": ""},
        {"jobs/etl.py": None, "a/one.py": "job\n" * 9, "b/two.py": "job\n" * 9},
    ],
    ids=["empty-file", "two-copies"],
)
def test_what_only_looks_like_a_rename_is_no_fix(repo, change):
    text = "See `jobs/__init__.py` and `jobs/etl.py`.\n"
    repo.commit({"AGENTS.md": text, "jobs/__init__.py": "", "jobs/etl.py": "job\n" * 9})
    repo.commit(change)
    assert run(repo, "--fix").status == 1
    assert repo.read("AGENTS.md") == text


def test_a_failed_write_leaves_the_file_whole(moved, monkeypatch):
    def full_disk(*_):
        raise OSError("No space left on device")

    moved.commit({"AGENTS.md": "It is `jobs/etl.py`.\n"})
    monkeypatch.setattr("os.replace", full_disk)
    done = run(moved, "--fix")
    assert (done.status, done.err) == (2, "error: No space left on device\n")
    assert moved.git("status", "--porcelain") == ""


@pytest.mark.parametrize(
    ("line", "written"),
    [
        ("@{}", "docs/manual/guia\\ rápido.md"),
        ("See [it](<{}>).", "docs/manual/guia rápido.md"),
        ("See `{}`.", "docs/manual/guia rápido.md"),
    ],
)
def test_a_new_name_with_a_space_is_written_as_its_place_needs(moved, line, written):
    moved.write({"CLAUDE.md": line.format("docs/guide.md")})
    assert run(moved, "--fix", "CLAUDE.md").status == 0
    assert moved.read("CLAUDE.md").replace("%20", " ") == line.format(written)


def test_a_fix_never_splits_a_shell_argument(moved):
    run(moved.write({"CLAUDE.md": "```sh\ncat docs/guide.md\n```\n"}), "--fix")
    assert len(shlex.split(moved.read("CLAUDE.md").splitlines()[1])) == 2


def test_a_generated_block_is_reported_and_left_alone(moved):
    text = "<!-- BEGIN GENERATED -->\nThe job is `jobs/etl.py`.\n<!-- END GENERATED -->\n"
    run(moved.write({"AGENTS.md": text}), "--fix")
    assert moved.read("AGENTS.md") == text
    assert places(moved, rule="dead") == ["dead-path AGENTS.md:2"]
