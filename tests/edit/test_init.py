import os
import shutil
import sys

import pytest
import yaml

from icm.context.compile import compile_context
from icm.edit.init import SKILLS, WORKFLOW, Setup
from icm.edit.install import Source
from icm.repository.open import work_tree
from tests.support.repos import Repo

SPECIFIED_KEYS = {"name", "description", "compatibility", "license", "metadata", "allowed-tools"}
BROKEN = {"AGENTS.md": "Read [the guide](gone.md).\n"}


@pytest.fixture(autouse=True)
def pre_commit_home(monkeypatch, tmp_path):
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "pre-commit"))


def set_up(repo, source, *, bot=False):
    setup = Setup(compile_context(work_tree(repo.root)), source, bot=bot)
    setup.apply()
    return setup


def frontmatter(repo, path):
    return yaml.safe_load(repo.read(path).split("---\n")[1])


def test_an_empty_repository_gets_a_working_hook_and_lints_clean(repo):
    assert repo.icm("init", "--bot").returncode == 0
    assert repo.json("lint")["findings"] == []
    assert repo.stage().run("git", "commit", "-m", "Adopt icm").returncode == 0
    assert "created" not in repo.icm("init", "--bot").stdout
    assert repo.git("status", "--porcelain") == ""
    stopped = repo.stage(BROKEN).run("git", "commit", "-m", "Break a link")
    assert stopped.returncode == 1
    assert "dead-link" in stopped.stderr


def test_without_pre_commit_a_plain_hook_does_the_job(repo, tmp_path):
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/git").symlink_to(shutil.which("git"))
    bare = {"PATH": str(tmp_path / "bin")}
    assert "plain git hook" in repo.icm("init", env=bare).stderr
    assert "dead-link" in repo.stage(BROKEN).run("git", "commit", "-m", "x", env=bare).stderr


def test_what_is_there_is_kept(repo):
    repo.load("legado").commit({WORKFLOW: "ours", ".claude/skills/icm-plan/SKILL.md": "ours"})
    repo.write({".git/hooks/pre-commit": "ours"})
    done = repo.icm("init", cwd="app")
    assert repo.git("diff") == ""
    assert repo.read(".git/hooks/pre-commit") == "ours"
    assert "have it run `icm lint --staged" in done.stderr
    assert not (repo.root / "memory").exists()


def test_the_file_behind_a_symlinked_root_layer_is_named_for_the_index(repo):
    repo.write({"docs/base.md": "Hello"})
    (repo.root / "AGENTS.md").symlink_to("docs/base.md")
    assert "add `@memory/MEMORY.md` to docs/base.md." in repo.icm("init").stderr


def test_settings_in_pyproject_are_not_hidden(repo):
    repo.write({"pyproject.toml": "[tool.icm.budgets]\nroot = 9\n"}).icm("init")
    assert not (repo.root / "icm.toml").exists()


def test_a_broken_pre_commit_file_stops_everything(repo):
    repo.commit({".pre-commit-config.yaml": "repos: ["})
    assert (repo.icm("init").returncode, repo.git("status", "--porcelain")) == (2, "")


def test_a_folder_without_git_is_told_what_is_left(tmp_path):
    done = Repo(tmp_path).icm("init")
    assert done.returncode == 0
    assert "git init" in done.stderr


def test_a_machine_without_git_is_told_to_install_it(repo, tmp_path):
    done = repo.icm("init", env={"PATH": str(tmp_path)})
    assert done.returncode == 0
    assert "install git" in done.stderr


def test_the_bot_s_secret_and_setting_are_named(repo):
    assert "GEMINI_API_KEY" not in repo.icm("init").stderr
    notes = repo.icm("init", "--bot").stderr
    assert "GEMINI_API_KEY" in notes
    assert "create and approve pull requests" in notes


def test_a_copy_from_github_uses_its_hook_and_action(repo):
    set_up(repo, Source("https://github.com/owner/icm", "c" * 40))
    [entry] = yaml.safe_load(repo.read(".pre-commit-config.yaml"))["repos"]
    assert (entry["repo"], entry["rev"]) == ("https://github.com/owner/icm", "c" * 40)
    steps = yaml.safe_load(repo.read(WORKFLOW))["jobs"]["context"]["steps"]
    assert steps[-1] == {"uses": f"owner/icm@{'c' * 40}"}
    assert not (repo.root / ".github/icm").exists()


@pytest.mark.skipif(os.name == "nt", reason="runs the workflow's shell steps")
def test_a_copy_that_ci_cannot_reach_travels_as_a_wheel_that_installs(repo, tmp_path):
    set_up(repo, Source())
    install, check = yaml.safe_load(repo.read(WORKFLOW))["jobs"]["context"]["steps"][-2:]
    repo.run(sys.executable, "-m", "virtualenv", "-q", tmp_path / "runner")
    runner = {
        "PATH": f"{tmp_path / 'runner/bin'}{os.pathsep}{os.environ['PATH']}",
        "PIP_NO_DEPS": "1",
        "PIP_NO_INDEX": "1",
    }
    done = repo.run("sh", "-ec", install["run"], env=runner | install["env"])
    assert done.returncode == 0, done.stderr

    repo.stage().git("commit", "--no-verify", "-m", "Adopt icm")
    repo.stage(BROKEN).git("commit", "--no-verify", "-m", "Break a link")
    libraries = os.path.dirname(os.path.dirname(yaml.__file__))
    job = {"PYTHONPATH": libraries, "BASE": "HEAD~", "GITHUB_STEP_SUMMARY": str(tmp_path / "job")}
    done = repo.run("sh", "-ec", check["run"], env=runner | job)
    assert (done.returncode, done.stdout[:7]) == (1, "::error")
    assert "AGENTS.md" in (tmp_path / "job").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", SKILLS)
def test_the_skills_follow_the_specification(repo, name):
    set_up(repo, Source(archive="https://example.com/icm.whl"))
    fields = frontmatter(repo, f".agents/skills/{name}/SKILL.md")
    assert fields.keys() <= SPECIFIED_KEYS
    assert fields["name"] == name
    assert 0 < len(fields["description"]) <= 1024


def test_claude_plans_without_editing_tools_even_from_a_shared_folder(repo):
    repo.write({".agents/skills/.gitkeep": "", ".claude/settings.json": "{}"})
    (repo.root / ".claude/skills").symlink_to("../.agents/skills")
    set_up(repo, Source(archive="https://example.com/icm.whl"))
    withheld = frontmatter(repo, ".claude/skills/icm-plan/SKILL.md")["disallowed-tools"]
    assert withheld.split() == ["Edit", "Write", "NotebookEdit"]
