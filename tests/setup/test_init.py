import os
import shutil
import sys

import pytest
import yaml

from icm.api import Workspace
from icm.context.compile import compile_context
from icm.repository.open import work_tree
from icm.setup import init
from icm.setup.init import SKILLS
from icm.setup.install import Source
from icm.setup.workflows import WORKFLOW
from tests.support.lint import link
from tests.support.repos import Repo
from tests.support.wheelhouse import offline_installs

SPECIFIED_KEYS = {"name", "description", "compatibility", "license", "metadata", "allowed-tools"}
BROKEN = {"AGENTS.md": "Read [the guide](gone.md).\n"}


@pytest.fixture(autouse=True)
def pre_commit_home(monkeypatch, tmp_path):
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "pre-commit"))


def set_up(repo, source, *, bot=False, wheel=False):
    return init.set_up(compile_context(work_tree(repo.root)), source, bot=bot, wheel=wheel)


def without_icm(tmp_path):
    """A PATH with git and a shell alone."""
    (tmp_path / "bin").mkdir()
    for program in ("git", "sh"):
        (tmp_path / "bin" / program).symlink_to(shutil.which(program))
    return {"PATH": str(tmp_path / "bin")}


def frontmatter(repo, path):
    return yaml.safe_load(repo.read(path).split("---\n")[1])


def test_an_empty_repository_gets_a_working_hook_and_lints_clean(repo):
    assert repo.icm("init", "--bot", "--wheel").returncode == 0
    assert repo.json("lint")["findings"] == []
    assert repo.stage().run("git", "commit", "-m", "Adopt icm").returncode == 0
    assert "created" not in repo.icm("init", "--bot", "--wheel").stdout
    assert repo.git("status", "--porcelain") == ""
    stopped = repo.stage(BROKEN).run("git", "commit", "-m", "Break a link")
    assert stopped.returncode == 1
    assert "dead-link" in stopped.stderr


def test_without_pre_commit_a_plain_hook_does_the_job(repo, tmp_path):
    bare = without_icm(tmp_path)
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


def test_the_file_behind_a_symlinked_root_layer_stays_behind_it(repo):
    repo.write({"docs/base.md": "Hello"})
    (repo.root / "AGENTS.md").symlink_to("docs/base.md")
    repo.icm("init")
    assert (repo.root / "AGENTS.md").is_symlink()
    assert repo.json("lint")["findings"] == []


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
    notes = repo.icm("init", "--bot", "--wheel").stderr
    assert "GEMINI_API_KEY" in notes
    assert "create and approve pull requests" in notes


def test_a_copy_from_github_uses_its_hook_and_action(repo):
    set_up(repo, Source("https://github.com/owner/icm", "c" * 40))
    [entry] = yaml.safe_load(repo.read(".pre-commit-config.yaml"))["repos"]
    assert (entry["repo"], entry["rev"]) == ("https://github.com/owner/icm", "c" * 40)
    steps = yaml.safe_load(repo.read(WORKFLOW))["jobs"]["context"]["steps"]
    assert "merge_group" in yaml.safe_load(repo.read(WORKFLOW))[True]
    assert steps[-1] == {"uses": f"owner/icm@{'c' * 40}"}
    assert not (repo.root / ".github/icm").exists()


def test_the_bot_installs_the_wheel_that_is_committed_already(repo):
    set_up(repo, Source(), wheel=True)
    set_up(repo, Source(), bot=True)
    assert "./.github/icm/icm_toolkit-" in repo.read(".github/workflows/icm-triage.yml")


@pytest.mark.skipif(os.name == "nt", reason="runs the workflow's shell steps")
def test_a_copy_that_ci_cannot_reach_travels_as_a_wheel_that_installs(repo, tmp_path):
    set_up(repo, Source(), wheel=True)
    install, check = yaml.safe_load(repo.read(WORKFLOW))["jobs"]["context"]["steps"][-2:]
    repo.run(sys.executable, "-m", "virtualenv", "-q", tmp_path / "runner")
    runner = {
        "PATH": f"{tmp_path / 'runner/bin'}{os.pathsep}{os.environ['PATH']}",
        **offline_installs(tmp_path / "wheels"),
    }
    done = repo.run("sh", "-ec", install["run"], env=runner | install["env"])
    assert done.returncode == 0, done.stderr

    repo.stage().git("commit", "--no-verify", "-m", "Adopt icm")
    repo.stage(BROKEN).git("commit", "--no-verify", "-m", "Break a link")
    job = {"BASE": "HEAD~", "GITHUB_STEP_SUMMARY": str(tmp_path / "job")}
    done = repo.run("sh", "-ec", check["run"], env=runner | job)
    assert (done.returncode, done.stdout[:7]) == (1, "::error")
    assert "AGENTS.md" in (tmp_path / "job").read_text(encoding="utf-8")


def test_with_no_context_the_commits_give_the_language(repo):
    repo.commit({"README.md": "# Loja\n"}, "Corrige o cálculo do frete para que não cobre em dobro")
    repo.icm("init")
    assert "## Regras" in repo.read("AGENTS.md")
    assert "Configurações" in repo.read("icm.toml")
    assert "Cuidar do contexto" in repo.read(".agents/skills/icm-tend/SKILL.md")
    assert repo.json("lint")["findings"] == []


@pytest.mark.parametrize("name", SKILLS)
@pytest.mark.parametrize("readme", ["This is the shop.", "Esta é a loja, que não fecha."])
def test_the_skills_follow_the_specification(repo, name, readme):
    repo.write({"README.md": readme})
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


def test_with_no_source_there_is_no_workflow_and_no_binary(repo):
    done = repo.icm("init", "--bot")
    assert not (repo.root / ".github").exists()
    assert "--source URL" in done.stderr


def test_it_ends_with_what_it_found_and_three_commands(repo):
    ending = repo.load("rotten").icm("init").stderr.splitlines()[-4:]
    assert ending[0].startswith("Found ") and "errors" in ending[0]
    assert [line.split("#")[0].strip() for line in ending[1:]] == [
        "icm lint --fix",
        "icm suggest",
        'icm rule add "TEXT" --incident REF',
    ]


def test_nested_layers_are_not_hidden(repo):
    repo.commit({"jobs/AGENTS.md": "# Jobs\n", "jobs/a.py": ""})
    repo.icm("init")
    assert repo.json("lint")["findings"] == []


def test_a_teammate_with_pre_commit_and_no_icm_can_commit(repo, tmp_path):
    set_up(repo, Source())
    repo.stage(BROKEN)
    done = repo.run("pre-commit", "run", env=without_icm(tmp_path))
    assert (done.returncode, "not installed" in done.stdout) == (0, True)
    assert repo.run("pre-commit", "run").returncode == 1


def test_a_private_source_gets_a_token_in_ci_and_no_clone_in_the_hook(repo):
    private = Source("https://github.com/owner/icm", "c" * 40, needs_token=True)
    notes = set_up(repo, private, bot=True).notes
    install = yaml.safe_load(repo.read(WORKFLOW))["jobs"]["context"]["steps"][-2]
    assert "secrets.ICM_SOURCE_TOKEN" in install["env"]["GIT_CONFIG_KEY_0"]
    assert "repo: local" in repo.read(".pre-commit-config.yaml")
    assert any("ICM_SOURCE_TOKEN" in note for note in notes)
    assert os.listdir(repo.root / ".github/workflows") == ["icm.yml"]


def test_husky_runs_icm_before_its_own_commands(repo):
    repo.write({".husky/pre-commit": "#!/bin/sh\nexec true\n"})
    repo.git("config", "core.hooksPath", ".husky")
    repo.icm("init")
    once = repo.read(".husky/pre-commit")
    repo.icm("init")
    assert repo.read(".husky/pre-commit") == once
    assert not (repo.root / ".pre-commit-config.yaml").exists()
    assert "dead-link" in repo.stage(BROKEN).run("git", "commit", "-m", "x").stderr
    assert repo.git("rev-list", "--all") == ""


@pytest.mark.parametrize(
    "config",
    [
        "",
        "pre-push:\n  commands: {t: {run: make}}\n",
        "pre-commit:\n  commands:\n    t:\n      run: make  # ours\n\n# end\ncolors: false\n",
        "pre-commit:\n  jobs:\n  - run: make\n",
    ],
)
def test_lefthook_gets_a_command_and_no_rival(repo, config):
    set_up(repo.write({"lefthook.yml": config}), Source())
    stage = yaml.safe_load(repo.read("lefthook.yml"))["pre-commit"]
    added = stage["jobs"][-1] if "jobs" in config else stage["commands"]["icm"]
    assert "dead-link" in repo.stage(BROKEN).run("sh", "-c", added["run"]).stdout
    assert set(config.splitlines()) <= set(repo.read("lefthook.yml").splitlines())
    assert not (repo.root / ".pre-commit-config.yaml").exists()
    assert not (repo.root / ".git/hooks/pre-commit").exists()


def test_skills_linked_out_of_the_repository_are_passed_over(repo, tmp_path):
    repo.commit({".gitignore": ".claude/\n"})
    (tmp_path / "dotfiles").mkdir()
    (repo.root / ".claude").symlink_to(tmp_path / "dotfiles")
    assert repo.icm("init").returncode == 0
    assert os.listdir(tmp_path / "dotfiles") == []


@pytest.mark.parametrize(
    "files",
    [
        {"memory/store.py": "", "memory/design.md": "# Design\n"},
        {"memory": "a program"},
        {".gitignore": "/memory/\n"},
    ],
)
def test_the_index_stays_out_of_a_memory_folder_that_is_the_programs(repo, files):
    repo.commit(files)
    workspace = Workspace(repo.root)
    workspace.init()
    assert workspace.add_fact("Twice", "a retry").path == ".icm/memory/twice.md"
    assert [match.path for match in workspace.search_facts("retry")] == [".icm/memory/twice.md"]
    assert workspace.lint().findings == []


def test_a_hook_that_is_commented_out_is_not_taken_for_one(repo):
    repo.commit({"lefthook.yml": "# run: icm lint --staged\n"})
    set_up(repo, Source())
    assert "icm" in yaml.safe_load(repo.read("lefthook.yml"))["pre-commit"]["commands"]


def test_a_team_that_chose_the_commit_msg_hook_gets_no_second_one(repo):
    config = "repos:\n  - {repo: ../icm, rev: v1, hooks: [{id: icm-commit}]}\n"
    repo.commit({".pre-commit-config.yaml": config})
    set_up(repo, Source())
    assert repo.read(".pre-commit-config.yaml") == config


def test_the_next_steps_leave_out_what_was_just_done(repo):
    steps = [step for step, _ in Workspace(repo.root).init(agent_hooks=True).next_steps]
    assert len(steps) == 3 and "icm init --agent-hooks" not in steps


@pytest.mark.parametrize("name", [".pre-commit-config.yaml", ".husky/pre-commit"])
def test_hooks_that_are_shared_from_outside_are_passed_over(repo, tmp_path, name):
    (tmp_path / "shared").write_text("")
    link(repo, name, tmp_path / "shared")
    assert "have it run `icm lint --staged" in set_up(repo, Source()).notes[0]
    assert (tmp_path / "shared").read_text() == ""
