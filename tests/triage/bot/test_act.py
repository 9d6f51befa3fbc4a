"""The workflows that `init --bot` writes, run by act on this machine, with no network but loopback.

The installs are real. Checkout and the artifact actions, which need GitHub, have stand-ins.
"""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.support.repos import PROJECT, Repo
from tests.support.wheelhouse import offline_installs
from tests.support.workflow import READY, RESOLVE

CODER = """
cart = Path("src/cart.py")
if "<icm-review-thread" in told:
    cart.write_text(cart.read_text() + "# Rounds to cents.  \\n")
    print("T1: I added a comment.")
elif "<icm-repair>" in told:
    cart.write_text("def total(prices):  \\n    return round(sum(prices), 2)\\n")
else:
    cart.write_text("def total(prices:\\n")
"""
COMMANDS = """
fix-command = ["sed", "-i", "s/ *$//", "src/cart.py"]
check-command = ["python3", "-m", "py_compile", "src/cart.py"]
"""
ACTIONS = {
    "checkout": 'rm -rf .git; git init -q; git remote add origin "$REMOTE"; git fetch -q origin\n'
    'git checkout -qf "${REF:-main}"',
    "upload-artifact": 'mkdir -p "$STORE/$NAME"; for each in $PLACE; do\n'
    '[ -d "$each" ] && each="$each/."; cp -r "$each" "$STORE/$NAME"; done',
    "download-artifact": 'mkdir -p "$PLACE"; cp -r "$STORE/$NAME/." "$PLACE"',
}
LOOPBACK_ONLY = """
import fcntl, os, socket, struct, sys
from tests.support.offline import SET_INTERFACE_FLAGS, UP
fcntl.ioctl(socket.socket(), SET_INTERFACE_FLAGS, struct.pack("16sH22x", b"lo", UP))
os.execv(sys.executable, [sys.executable, "-m", "pytest", "-p", "no:cacheprovider", *sys.argv[1:]])
"""
IS_CUT_OFF = "TEST_CUT_OFF" in os.environ


@pytest.mark.skipif(IS_CUT_OFF or not shutil.which("act"), reason="needs act")
def test_under_act(tmp_path):
    if not shutil.which("unshare") or subprocess.run(["unshare", "-rn", "true"]).returncode:
        pytest.skip("the network cannot be cut off")
    command = [
        "unshare",
        "-rn",
        sys.executable,
        "-c",
        LOOPBACK_ONLY,
        __file__,
        "--basetemp",
        tmp_path,
    ]
    env = os.environ | {"TEST_CUT_OFF": "1"}
    done = subprocess.run(command, cwd=PROJECT, env=env, capture_output=True, text=True)
    assert done.returncode == 0 and "1 passed" in done.stdout, done.stdout + done.stderr


@pytest.fixture
def act(flow, remote, gemini, coder, tmp_path):
    """Runs one of the workflows on an event, and returns the names of the jobs that succeeded."""
    coder(CODER, COMMANDS)
    assert flow.repo.icm("init", "--bot", "--wheel").returncode == 0
    flow.repo.stage().git("commit", "-qnm", "Add the bot")
    flow.repo.git("push", "-q", "--no-verify", "origin", "main")
    copies, options = Repo(tmp_path / "act"), []
    for name in ("triage", "sweep", "guard"):
        text = flow.repo.read(f".github/workflows/icm-{name}.yml")
        # act knows neither key.
        copies.write({f"{name}.yml": re.sub(r"(?m)^ *(?:queue|cache-mode):.*\n", "", text)})
    for name, pin in set(re.findall(r"actions/([\w-]+)@(\w+)", copies.read("triage.yml"))):
        inputs = {"REF": "ref", "NAME": "name", "PLACE": "path"}
        step = {"shell": "bash", "run": ACTIONS[name]}
        step["env"] = {key: f"${{{{ inputs.{value} }}}}" for key, value in inputs.items()}
        action = {"name": name, "inputs": {value: {"default": ""} for value in inputs.values()}}
        action["runs"] = {"using": "composite", "steps": [step]}
        copies.write({f"{name}/action.yml": json.dumps(action)})
        options += ["--local-repository", f"actions/{name}@{pin}={copies.root / name}"]
    options += ["-P", "ubuntu-latest=-self-hosted", "--no-skip-checkout", "--no-cache-server"]
    options += ["--container-daemon-socket", "-", "--artifact-server-addr", "127.0.0.1"]
    options += ["-s", "GITHUB_TOKEN=bot-token", "-s", "GEMINI_API_KEY=test-key", "--json"]
    variables = offline_installs(tmp_path / "wheels") | {
        "GITHUB_API_URL": flow.hub.url,
        "GITHUB_GRAPHQL_URL": f"{flow.hub.url}/graphql",
        "GITHUB_REPOSITORY": flow.hub.repository,
        "GOOGLE_GEMINI_BASE_URL": gemini.url,
        "REMOTE": str(remote.root),
    }
    own = {"HOME": str(copies.root), "DOCKER_HOST": f"unix://{copies.root}/none"}
    own |= {"ACT_DISABLE_VERSION_CHECK": "1", "XDG_CACHE_HOME": str(copies.root / "cache")}

    def play(run, workflow="triage"):
        given = variables | {"GITHUB_RUN_ID": run.id, "STORE": str(flow.folder / run.id / "store")}
        event = ["-e", run.env["GITHUB_EVENT_PATH"], "-W", copies.root / f"{workflow}.yml"]
        settings = (f"--env={name}={value}" for name, value in given.items())
        done = flow.repo.run("act", run.name, *event, *options, *settings, env=own)
        lines = [json.loads(line) for line in done.stdout.splitlines() if line.startswith("{")]
        assert done.returncode == 0, "\n".join([*(line["msg"] for line in lines), done.stderr])
        return [line["jobID"] for line in lines if line.get("jobResult") == "success"]

    return play


@pytest.mark.skipif(not IS_CUT_OFF, reason="`test_under_act` runs it")
def test_from_an_issue_to_an_answered_review(flow, remote, gemini, act):
    hub = flow.hub
    gemini.verdict("ready")
    assert act(flow.open(*READY)) == ["event"] and flow.states == ["ready"] and gemini.requests
    jobs = act(flow.comment(RESOLVE))
    assert jobs == ["event", "work", "check", "repair", "recheck", "publish"]
    pull = hub.pulls[2]
    assert not pull["draft"] and flow.states == []
    assert act(flow.fire("pull_request", "maintainer", pull_request=pull), "guard") == ["guard"]

    flow.number = 2
    hub.add_thread(2, "Say what this rounds to.")
    assert act(flow.review()) == ["event"] and flow.states == ["ready"]
    assert act(flow.comment(RESOLVE)) == ["event", "work", "check", "publish"]
    assert act(flow.schedule(), "sweep") == ["sweep"]
    [[reply]] = hub.replies(2)
    assert "> I added a comment." in reply and flow.states == [] and len(flow.posts) == 3
    cart = remote.git("show", f"{pull['head']['ref']}:src/cart.py")
    assert cart == "def total(prices):\n    return round(sum(prices), 2)\n# Rounds to cents."
