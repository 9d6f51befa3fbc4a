"""Runs a workflow file as GitHub would: its conditions, checkouts, artifacts, outputs and secrets.

Each job gets a fresh clone and folder. Of its `run` steps only those of `icm-triage` are run.
"""

import json
import re
import shutil
from pathlib import Path

import yaml

from tests.support.repos import Repo

_TOKEN = re.compile(r"'(?:[^']|'')*'|[A-Za-z_][\w.\[\]-]*|&&|\|\||[=!]=|[!(),]")
_OPERATORS = {"&&": "and", "||": "or", "!": "not"}
_FUNCTIONS = {
    "contains": lambda whole, part: part in whole,
    "startsWith": lambda text, start: text.startswith(start),
    "fromJSON": json.loads,
    "hashFiles": lambda path: "found",
    "always": lambda: True,
}


def evaluate(expression, context, cancelled=False):
    def python(token):
        if token[0] == "'":
            return repr(token[1:-1].replace("''", "'"))
        if token in (*_FUNCTIONS, "cancelled") or not token[0].isalpha():
            return _OPERATORS.get(token, token)
        value = context
        for key in re.findall(r"[\w-]+", token):
            value = (
                dict(enumerate(value)).get(int(key)) if key.isdigit() else (value or {}).get(key)
            )
        return repr(value or "")

    source = " ".join(map(python, _TOKEN.findall(expression.strip("${} "))))
    return eval(source, {**_FUNCTIONS, "cancelled": lambda: cancelled})


def fill(text, context):
    return re.sub(r"(?s)\$\{\{(.*?)\}\}", lambda found: str(evaluate(found[1], context)), str(text))


class Runner:
    """One run of a workflow. `secrets` are the repository's."""

    def __init__(self, run, path, secrets=None):
        self.run, self.remote = run, run.workflow.hub.remote
        self.file = yaml.safe_load(self.remote.git("show", f"main:{path}"))
        self.jobs = {}  # name -> its result and outputs
        self.logs = {}
        self.variables = {}  # name -> what its `icm-triage` step was given
        self.is_cancelled = False
        self._folder = run.workflow.folder / run.id
        self._artifacts = {}
        github = {"event": run.payload, "event_name": run.name, "token": "bot-token"}
        github |= {"repository": run.workflow.hub.repository, "workflow": self.file["name"]}
        self._context = {"github": github, "secrets": secrets or {}, "needs": self.jobs}

    @property
    def ran(self):
        return [name for name, job in self.jobs.items() if job["result"] != "skipped"]

    def play(self, until=None):
        """Run the jobs that are left, or stop before that one."""
        triggers = self.file[True]  # YAML reads `on` so
        types = (triggers[self.run.name] or {}) if self.run.name != "schedule" else {}
        if "types" in types and self.run.payload["action"] not in types["types"]:
            return self
        for name, job in self.file["jobs"].items():
            if name == until:
                break
            if name not in self.jobs:
                self.jobs[name] = (
                    self._job(name, job) if self._is_due(job) else {"result": "skipped"}
                )
        return self

    def _is_due(self, job):
        needs, condition = job.get("needs", []), job.get("if", "always()")
        needs = [needs] if isinstance(needs, str) else needs
        is_going = all(self.jobs[name]["result"] == "success" for name in needs)
        if not re.search(r"always\(|cancelled\(", job.get("if", "")):
            if self.is_cancelled or not is_going:
                return False
        context = self._context | {"needs": {name: self.jobs[name] for name in needs}}
        return evaluate(condition, context, self.is_cancelled)

    def _job(self, name, job):
        folder = self._folder / name
        (folder / "temp").mkdir(parents=True)
        context = self._context | {"runner": {"temp": str(folder / "temp")}, "steps": {}}
        context["env"] = job.get("env", {})
        result = "success"
        for step in job["steps"]:
            if evaluate(step.get("if", "always()"), context) and not self._step(
                name, step, context
            ):
                result = "failure"
                break
        outputs = {key: fill(value, context) for key, value in job.get("outputs", {}).items()}
        return {"result": result, "outputs": outputs}

    def _step(self, job, step, context):
        folder = self._folder / job
        given = {key: fill(value, context) for key, value in step.get("with", {}).items()}
        action, outputs = step.get("uses", "").partition("@")[0], folder / "outputs"
        outputs.write_text("")
        if action == "actions/checkout":
            self.remote.git("clone", "-q", ".", str(folder / "checkout"))
            Repo(folder / "checkout").git("checkout", "-q", given.get("ref", "main"))
        elif action == "actions/upload-artifact":
            paths = [Path(line) for line in given["path"].split()]
            files = [f for path in paths for f in (path.iterdir() if path.is_dir() else [path])]
            self._artifacts[given["name"]] = [file for file in files if file.exists()]
            return bool(self._artifacts[given["name"]])
        elif action == "actions/download-artifact":
            Path(given["path"]).mkdir(exist_ok=True)
            for file in self._artifacts[given["name"]]:
                shutil.copy(file, given["path"])
        elif step["run"].startswith("icm-triage "):
            variables = {key: fill(value, context) for key, value in step.get("env", {}).items()}
            self.variables[job] = variables
            env = {"GITHUB_TOKEN": "", "RUNNER_TEMP": str(folder / "temp"), **variables}
            env["GITHUB_OUTPUT"] = str(outputs)
            done = self.run.job(*step["run"].split()[1:], repo=Repo(folder / "checkout"), env=env)
            self.logs[job] = done.stderr
            if done.returncode:
                return False
        written = dict(line.split("=", 1) for line in outputs.read_text().splitlines())
        context["steps"][step.get("id")] = {"outcome": "success", "outputs": written}
        return True
