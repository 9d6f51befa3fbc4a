import os
import re
import shutil
import tomllib
from importlib.metadata import version

import pytest
import yaml

from icm.errors import IcmError
from icm.settings.triage import CODER_SECRETS, TriageSettings
from icm.setup.bot import TRIAGE_WORKFLOW, bot_files
from icm.setup.install import UV
from icm.trackers.markers import OWN_JOBS
from tests.support.actions import evaluate, fill
from tests.support.repos import PROJECT, SCRIPTS

INSTALL = 'icm-toolkit @ git+https://example.com/a "b": #c.git@0123abc'
SOURCE = ("--source", "https://example.com/icm_toolkit-1-py3-none-any.whl")
FILES = bot_files(INSTALL, TriageSettings())
TRIAGE, SWEEP, GUARD = (
    yaml.safe_load(FILES[f".github/workflows/icm-{name}.yml"])
    for name in ("triage", "sweep", "guard")
)
SETTINGS = [
    *(TriageSettings(coder=coder) for coder in CODER_SECRETS),
    TriageSettings(coder_command=("mine",), only_label='it\'s: "ours"', skip_label="épico"),
]


@pytest.mark.parametrize("settings", SETTINGS)
@pytest.mark.parametrize("command", [["actionlint"], ["zizmor", "--offline", "."]])
def test_the_workflows_pass_the_linters(repo, command, settings):
    if not shutil.which(command[0], path=f"{SCRIPTS}{os.pathsep}{os.environ['PATH']}"):
        pytest.skip(f"{command[0]} is not installed")
    done = repo.write(bot_files(INSTALL, settings)).run(*command)
    assert done.returncode == 0, done.stdout + done.stderr


def test_no_expression_reaches_a_shell_line_and_no_token_stays_on_disk():
    for workflow in (TRIAGE, SWEEP, GUARD):
        assert workflow["env"]["ICM_INSTALL"] == INSTALL and workflow["permissions"] == {}
        for step in (step for job in workflow["jobs"].values() for step in job["steps"]):
            assert "${{" not in step.get("run", "")
            assert "$ICM_INSTALL" not in step.get("run", "") or "constraints.txt" in step["run"]
            if "checkout" in step.get("uses", ""):
                assert step["with"]["persist-credentials"] is False
    with pytest.raises(IcmError):
        bot_files("${{ secrets.A }}", TriageSettings())


def test_the_agents_code_runs_beside_no_secret_and_only_the_event_waits_in_the_queue():
    jobs = TRIAGE["jobs"]
    for name in ("work", "check", "repair", "recheck"):
        assert jobs[name]["permissions"] == {"contents": "read"}
        assert "github.token" not in str(jobs[name])
    assert "secrets." not in str([TRIAGE["env"], jobs["check"], jobs["recheck"], jobs["publish"]])
    assert [name for name, job in jobs.items() if "concurrency" in job] == ["event"]
    assert jobs["event"]["concurrency"]["queue"] == "max"
    assert (jobs["event"]["name"], GUARD["jobs"]["guard"]["name"]) == OWN_JOBS


def test_only_the_sweep_has_a_schedule():
    assert "schedule" in SWEEP[True] and "schedule" not in TRIAGE[True]


def test_the_pull_request_that_adds_the_workflow_installs_and_runs_nothing():
    steps = {step.get("id"): step for step in TRIAGE["jobs"]["event"]["steps"]}
    [path] = re.findall(r"hashFiles\('(.+)'\)", steps["install"]["if"])
    assert path in FILES and "steps.install.outcome" in steps["event"]["if"]


@pytest.mark.parametrize(
    ("login", "is_guarded"),
    [("agent[bot]", True), ("pre-commit-ci[bot]", False), ("ana", False), (None, False)],
)
def test_the_guard_runs_for_agents_and_lets_a_merge_queue_through(login, is_guarded):
    user = {"login": login, "type": "Bot" if "[bot]" in str(login) else "User"}
    github = {"event_name": "pull_request", "event": {"pull_request": {"user": user}}}
    context = {"github": github if login else {"event_name": "merge_group"}}
    assert "merge_group" in GUARD[True]
    assert bool(evaluate(GUARD["jobs"]["guard"]["if"], context)) == is_guarded


def test_every_dependency_is_pinned_and_no_host_is_named():
    pins = FILES[".github/icm/constraints.txt"]
    for name in ("google-genai", "google-auth", "requests", "msgspec", "pydantic-core"):
        assert f"\n{name}=={version(name)}" in pins
    assert f"\n{UV}\n" in (PROJECT / "constraints.txt").read_text(encoding="utf-8")
    assert "pytest" not in pins and "http:" not in pins and "https:" not in pins


@pytest.mark.parametrize(
    ("coder", "step"),
    [("gemini", "gemini-cli@"), ("claude", "install.cjs"), ("codex", "userns=0")],
)
def test_init_writes_the_steps_and_the_key_of_the_chosen_coder(repo, coder, step):
    done = repo.icm("init", "--bot", "--coder", coder, *SOURCE)
    secret, jobs = CODER_SECRETS[coder], yaml.safe_load(repo.read(TRIAGE_WORKFLOW))["jobs"]
    assert secret in done.stderr and step in str(jobs["work"])
    assert [name for name in CODER_SECRETS.values() if name in str(jobs["work"])] == [secret]
    assert tomllib.loads(repo.read("icm.toml"))["triage"] == {
        "comments": "on-change",
        "coder": coder,
    }
    [missing] = re.findall(r"ICM_MISSING_SECRET: (.*)", repo.read(TRIAGE_WORKFLOW))
    assert (fill(missing, {}), fill(missing, {"secrets": {secret: "set"}})) == (secret, "")


@pytest.mark.parametrize(
    ("path", "text", "comments"),
    [
        ("icm.toml", '\ufeff[triage] # ours\r\ncoder = "claude"\r\n', "on-change"),
        ("icm.toml", '[triage]\ncoder = "claude"\ncomments = "every-round"\n', "every-round"),
        ("icm.toml", 'triage = { coder = "claude" }\n', None),
        ("pyproject.toml", '[tool.icm.triage]\ncoder = "claude"\n[tool.other]\n', "on-change"),
    ],
)
def test_init_keeps_what_the_settings_say(repo, path, text, comments):
    assert repo.write({path: text}).icm("init", "--bot", *SOURCE).returncode == 0
    written = tomllib.loads(repo.read(path).removeprefix("\ufeff"))
    table = written.get("tool", {"icm": written})["icm"]["triage"]
    assert (table["coder"], table.get("comments")) == ("claude", comments)
    assert "claude-code" in repo.read(TRIAGE_WORKFLOW)


def test_init_keeps_an_older_workflow_and_says_how_to_replace_it(repo):
    released = (PROJECT / "fixtures/bot/0.1.0/icm-triage.yml").read_bytes()
    done = repo.write({TRIAGE_WORKFLOW: released}).icm("init", "--bot", *SOURCE)
    assert "delete it" in done.stderr and repo.read(TRIAGE_WORKFLOW).encode() == released
    assert "on-change" not in repo.read("icm.toml")


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
@pytest.mark.parametrize("job", ["event", "work"])
def test_vertex_credentials_go_where_google_looks_and_outside_the_checkout(repo, tmp_path, job):
    [step] = [step for step in TRIAGE["jobs"][job]["steps"] if "Vertex" in step.get("name", "")]
    key = '{"private_key": "a\\nb $HOME"}'
    env = {"HOME": str(tmp_path), "CREDENTIALS": key}
    assert repo.run("bash", "-e", "-c", step["run"], env=env).returncode == 0
    saved = tmp_path / ".config/gcloud/application_default_credentials.json"
    assert saved.read_text().strip() == key and repo.git("status", "--porcelain") == ""
