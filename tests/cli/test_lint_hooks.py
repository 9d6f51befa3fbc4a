"""The real pre-commit program, installing the hooks from a git URL."""

import shutil

import pytest

from tests.support.repos import PROJECT, Repo

SHIPPED = ["icm", "triage", "pyproject.toml", "README.md", ".pre-commit-hooks.yaml"]
RULES = """\
## Rules

- Keep the cron line in `jobs/etl.py`. (incident: #1)
- Change `db/view.sql` and `db/procedure.sql` as one. (incident: #2) <!-- icm: together -->
"""
ROT = "- Never deploy on a Friday.\n\nSee the [old guide](docs/gone.md).\n"
CODE = {"jobs/etl.py": "cron = 1\n", "db/view.sql": "select 1;\n", "db/procedure.sql": "call;\n"}


@pytest.fixture(scope="module")
def workshop(tmp_path_factory):
    """Holds the published project and pre-commit's home, so that icm is installed once."""
    return tmp_path_factory.mktemp("hooks")


@pytest.fixture
def install(repo, workshop, monkeypatch):
    monkeypatch.setenv("PRE_COMMIT_HOME", str(workshop / "home"))
    monkeypatch.setenv("PIP_NO_COMPILE", "0")  # pip reads this as the value of `compile`
    published = Repo(workshop / "icm")
    if not published.root.exists():
        Repo.create(published.root)
        for name in SHIPPED:
            copy = shutil.copytree if (PROJECT / name).is_dir() else shutil.copy
            copy(PROJECT / name, published.root / name)
        published.commit({".gitignore": "__pycache__/\n"})

    def install(hook, files, stage="pre-commit"):
        url, rev = published.root.as_uri(), published.git("rev-parse", "HEAD")
        config = f"repos:\n- repo: {url}\n  rev: '{rev}'\n  hooks:\n  - id: {hook}\n"
        repo.commit({".pre-commit-config.yaml": config, **CODE, **files})
        done = repo.run("pre-commit", "install", "--install-hooks", "--hook-type", stage)
        assert done.returncode == 0, done.stdout

    return install


def commit(repo, files=None, message="Change"):
    """The exit status, and what the hooks showed."""
    done = repo.stage(files).run("git", "commit", "-m", message)
    return done.returncode, done.stderr


def test_icm_changes_stops_only_what_is_certainly_broken(repo, install):
    install("icm-changes", {"AGENTS.md": RULES + ROT})

    status, shown = commit(repo, {"web/app.js": "start();\n"})
    assert status == 0
    assert "docs/gone.md" not in shown

    status, shown = commit(repo, {"db/view.sql": "select 2;\n"})
    assert status == 0
    assert "coupled-change" in shown
    assert "db/procedure.sql" in shown

    status, shown = commit(repo, {"AGENTS.md": RULES + "- Be careful with reports.\n" + ROT})
    assert status == 0
    assert shown.count("warning[missing-incident]") == 1
    assert "vague-rule" not in shown

    sound = repo.git("rev-parse", "HEAD")
    status, shown = commit(repo.move("jobs/etl.py", "jobs/load.py"))
    assert status == 1
    assert "error[dead-path]" in shown
    assert "jobs/load.py" in shown

    repo.git("commit", "--no-verify", "-m", "Rename")
    pushed = repo.run("pre-commit", "run", "--from-ref", sound, "--to-ref", "HEAD")
    assert pushed.returncode == 1
    assert "jobs/load.py" in pushed.stdout


def test_icm_lint_checks_the_given_files_whole(repo, install):
    install("icm-lint", {"AGENTS.md": RULES})

    status, shown = commit(repo, {"AGENTS.md": RULES + "\nSee the [guide](docs/guide.md).\n"})
    assert status == 1
    assert "error[dead-link]" in shown

    pages = {"docs/guide.md": "A guide.\n", "docs/other.md": "No layer names [this](x.md).\n"}
    assert commit(repo, pages)[0] == 0
    assert repo.run("pre-commit", "run", "--all-files").returncode == 0


@pytest.mark.parametrize("how", [["-a"], ["--", "jobs"]], ids=["all", "only"])
@pytest.mark.parametrize("project", [".", "shop"], ids=["root", "subfolder"])
@pytest.mark.parametrize("linked", [False, True], ids=["main", "linked"])
def test_a_plain_git_hook_sees_the_index_that_git_is_committing(repo, how, project, linked):
    """git names that index, and a linked work tree's folder, in the hook's environment."""
    files = {"AGENTS.md": RULES + ROT, "icm.toml": "", "jobs/other.py": "a\n", **CODE}
    repo.commit({f"{project}/{path}": text for path, text in files.items()})
    repo.write({".git/hooks/pre-commit": f"#!/bin/sh\ncd {project} && icm lint --staged\n"})
    (repo.root / ".git/hooks/pre-commit").chmod(0o755)
    if linked:
        repo.git("worktree", "add", "../linked")
    folder = Repo((repo.root.with_name("linked") if linked else repo.root) / project)

    done = folder.write({"jobs/other.py": "b\n"}).run("git", "commit", "-m", "Edit", *how)
    assert (done.returncode, done.stderr) == (0, "No new findings in 1 context file.\n")
    done = folder.write({"jobs/etl.py": None}).run("git", "commit", "-m", "Delete", *how)
    assert done.returncode == 1
    assert "--> AGENTS.md:3" in done.stderr


def test_icm_commit_stops_a_warning_unless_a_trailer_waives_it(repo, install):
    install("icm-commit", {"AGENTS.md": RULES}, "commit-msg")
    status, shown = commit(repo, {"db/view.sql": "select 2;\n"})
    assert status == 1
    assert "Uncoupled: db/procedure.sql REASON" in shown
    assert commit(repo, message="Change\n\nUncoupled: db/procedure.sql a comment")[0] == 0
