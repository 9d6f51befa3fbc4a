"""GitHub Actions in miniature: people act on the stand-in, and their events reach the bot."""

import json
import os
import re
import sys
from contextlib import chdir, redirect_stderr, redirect_stdout
from copy import deepcopy
from datetime import datetime
from io import StringIO
from itertools import count
from pathlib import Path
from subprocess import CompletedProcess
from tempfile import mkdtemp
from unittest.mock import patch

from tests.support.github import NOT_FOUND, REPO, Reply, route
from tests.support.pulls import PullsStandIn
from tests.support.repos import Repo
from tests.support.stand_in import StandIn

RESOLVE = "@shift:cmd:resolve"
IMPROVE = "@shift:cmd:improve-context"
CANCEL = "@shift:cmd:cancel"
BOT = "github-actions[bot]"
BRANCH = "shift/issue-1-0123abcd"

READY = (
    "Round order totals to cents",
    "`total()` in `src/cart.py` returns 10.004999 for three items of 3.335.\n\n"
    "Acceptance criteria:\n- `total()` must return a value rounded to two decimals.\n\n"
    "Validate with a new case in `tests/test_cart.py`.",
)
VAGUE = ("Make it faster", "The shop is slow.")
WIDER = "We also need to add a deploy job to `.github/workflows/ci.yml` as part of this."


class Hub(PullsStandIn):
    """Adds what only the bot uses: links to pull requests, comments' edits and workflow runs."""

    def __init__(self):
        super().__init__()
        self.runs = {}  # id -> status, or `status:conclusion`
        self.graphql = self._answer_query
        self.versions = {}  # an edited issue's or comment's id -> its bodies, newest first
        self.renamings = {}  # an issue's number -> its events, oldest first

    @route("GET", REPO + r"/actions/runs/(\d+)")
    def get_run(self, request, run):
        if run not in self.runs:
            return NOT_FOUND
        status, _, conclusion = self.runs[run].partition(":")
        return Reply(200, {"id": int(run), "status": status, "conclusion": conclusion or None})

    def edit_comment(self, comment, body):
        before = dict(comment)
        self._add_version(before, super().edit_comment(comment, body), comment["user"]["login"])
        return comment

    def edit_issue(self, number, by="reporter", **changes):
        before = dict(self.issues[number])
        issue = super().edit_issue(number, **changes)
        if "body" in changes:
            self._add_version(before, issue, by)
        if "title" in changes:
            renaming = {"__typename": "RenamedTitleEvent", "previousTitle": before["title"]}
            renaming |= {"actor": self.actor(by), "createdAt": issue["updated_at"]}
            self.renamings.setdefault(number, []).append(renaming)
        return issue

    def _add_version(self, before, after, by):
        def version(post, at, login):
            told = {"diff": post["body"], "editedAt": post[at], "editor": self.actor(login)}
            return told | {"deletedAt": None}

        first = version(before, "created_at", before["user"]["login"])
        self.versions.setdefault(after["id"], [first]).insert(0, version(after, "updated_at", by))

    def _answer_query(self, query, variables):
        if "RenamedTitleEvent" in query:
            return {"data": {"repository": {"issue": self._rewrites(variables["number"])}}}
        if data := self.answer_about_reviews(query, variables):
            return {"data": data}
        kind = "pullRequest" if "pullRequest(" in query else "issue"
        if "lastEditedAt" in query:
            connection, nodes = "comments", self._edits(variables["number"])
        else:
            connection, nodes = "closedByPullRequestsReferences", self._links(variables["number"])
        return {"data": {"repository": {kind: {connection: {"nodes": nodes}}}}}

    def _rewrites(self, number):
        def edits(post):
            return {"userContentEdits": {"nodes": self.versions.get(post["id"], [])}}

        last = self.versions.get(self.issues[number]["id"], [{}])[0]
        comments = [edits(c) | {"fullDatabaseId": str(c["id"])} for c in self.comments[number]]
        return edits(self.issues[number]) | {
            "editor": last.get("editor"),
            "lastEditedAt": last.get("editedAt"),
            "timelineItems": {"nodes": self.renamings.get(number, [])},
            "comments": {"nodes": comments},
        }

    def _edits(self, number):
        return [
            {
                "fullDatabaseId": str(comment["id"]),
                "lastEditedAt": comment["updated_at"] if comment["id"] in self.versions else None,
            }
            for comment in self.comments[number]
        ]

    def _links(self, number):
        closes = re.compile(rf"(?i)\b(?:closes|fixes|resolves) #{number}\b")
        return [
            {
                "number": pull["number"],
                "state": "OPEN",
                "url": pull["html_url"],
                "author": self.actor(pull["user"]["login"]),
            }
            for pull in self.pulls.values()
            if pull["state"] == "open" and pull["base"]["ref"] == "main"
            if closes.search(pull["body"])
        ]


class AgentService(StandIn):
    """A service for the `http` agent, which honours the idempotency key."""

    def __init__(self):
        super().__init__()
        self.tasks = {}

    @route("POST", "/tasks")
    def create_task(self, request):
        key = request.headers["Idempotency-Key"]
        self.tasks.setdefault(key, request.body)
        return Reply(201, {"url": f"https://agent.example/tasks/{list(self.tasks).index(key)}"})


class Run:
    """One workflow run: an event as it was when it fired, and a folder for its jobs."""

    def __init__(self, workflow, run_id, name, payload):
        self.workflow, self.id, self.name, self.payload = workflow, run_id, name, payload
        self.url = f"https://github.com/{workflow.hub.repository}/actions/runs/{run_id}"
        folder = workflow.folder / run_id
        folder.mkdir()
        self.outputs = folder / "outputs"
        self.bundle, self.patch = (folder / "icm-task" / f for f in ("bundle.md", "change.patch"))
        (folder / "event.json").write_text(json.dumps(payload))
        self.env = {
            "GITHUB_EVENT_NAME": name,
            "GITHUB_EVENT_PATH": str(folder / "event.json"),
            "GITHUB_RUN_ID": run_id,
            "GITHUB_OUTPUT": str(self.outputs),
            "RUNNER_TEMP": str(folder),
        }

    @property
    def starts_work(self):
        return self.outputs.exists() and self.bundle.exists()

    def job(self, *args, repo=None, env=None):
        workflow = self.workflow
        repo = repo or workflow.repo
        env = {**workflow.hub.env(), **workflow.env, **self.env, **(env or {})}
        if workflow.installed:
            return repo.run("icm-triage", *args, env=env)
        return _in_process(repo, args, env)

    def in_a_clone(self, command, env=None):
        """A job that has a checkout of its own."""
        clone = mkdtemp(dir=self.workflow.folder)
        (self.workflow.hub.remote or self.workflow.repo).git("clone", "-q", ".", clone)
        return self.job(command, repo=Repo(Path(clone)), env=env)

    def through(self, *commands):
        """Run these later jobs, each of which must succeed."""
        for command in commands:
            done = self.in_a_clone(command)
            assert done.returncode == 0, done.stderr
        return self

    def handle(self):
        done = self.job("event")
        assert done.returncode == 0, done.stderr
        return self


class Workflow:
    """Each action returns its Run, not yet handled. `number` is the issue under test."""

    def __init__(self, hub, repo, folder):
        self.hub, self.repo, self.folder = hub, repo, folder
        self.installed = False  # whether jobs start the installed command, which is slower
        self.env = {}
        self.number = 1
        self._run_ids = count(8001)

    def open(self, title, body, author="reporter"):
        issue = self.hub.add_issue(title, body, author=author)
        return self.fire("issues", author, action="opened", issue=issue)

    def edit(self, action="edited", sender="reporter", **changes):
        return self.fire(
            "issues", sender, action=action, issue=self.hub.edit_issue(self.number, **changes)
        )

    def comment(self, body, author="maintainer", number=None):
        number = number or self.number
        comment = self.hub.add_comment(number, body, author=author)
        issue = self.hub.issues[number]
        return self.fire("issue_comment", author, action="created", issue=issue, comment=comment)

    def edit_comment(self, comment, body, sender):
        parts = {
            "changes": {"body": {"from": comment["body"]}},
            "issue": self.hub.issues[self.number],
        }
        self.hub.edit_comment(comment, body)
        return self.fire("issue_comment", sender, action="edited", comment=comment, **parts)

    def open_pull(self, body="Closes #1", author="maintainer", **options):
        pull = self.hub.add_pull("A change", body, author=author, **options)
        return self.fire("pull_request", author, action="opened", pull_request=pull)

    def close_pull(self, number=2, merged=False):
        self.hub.edit_issue(number, state="closed")
        pull = self.hub.pulls[number]
        pull.update(merged=merged, merged_at=pull["closed_at"] if merged else None)
        return self.fire("pull_request", "maintainer", action="closed", pull_request=pull)

    def review(self, body="", author="maintainer", **options):
        added = self.hub.add_review(self.number, body, author=author, **options)
        review = {"id": int(added["fullDatabaseId"]), "body": body}
        parts = {"pull_request": self.hub.pulls[self.number], "review": review}
        return self.fire("pull_request_review", author, action="submitted", **parts)

    def ci(self, log, conclusion="failure"):
        check = self.hub.add_check(self.number, "tests", log, conclusion=conclusion)
        head = self.hub.pulls[self.number]["head"]
        run = {
            "id": check["id"],
            "name": "CI",
            "conclusion": conclusion,
            "head_branch": head["ref"],
        }
        run |= {"head_repository": head["repo"], "pull_requests": [{"number": self.number}]}
        return self.fire("workflow_run", "maintainer", action="completed", workflow_run=run)

    def push(self, files):
        """Someone adds a commit to the pull request's branch."""
        clone = self.folder / "pusher"
        if not clone.exists():
            self.hub.remote.git("clone", "-q", ".", str(clone))
        Repo(clone).commit(files)
        Repo(clone).git("push", "-q", "origin", f"HEAD:refs/heads/{BRANCH}")

    def schedule(self):
        return Run(self, str(next(self._run_ids)), "schedule", {"schedule": "23 * * * *"})

    def label_by_hand(self, *states, by="maintainer"):
        self.hub.issues[self.number]["labels"] = []
        for state in states:
            self.hub.add_label(self.number, f"shift:lbl:{state}", by)

    def age(self, by):
        """Move every comment into the past."""
        for comment in self.hub.comments[self.number]:
            for key in ("created_at", "updated_at"):
                comment[key] = f"{datetime.fromisoformat(comment[key]) - by:%Y-%m-%dT%H:%M:%SZ}"

    @property
    def states(self):
        names = self.hub.label_names(self.number)
        return [name.removeprefix("shift:lbl:") for name in names if name.startswith("shift:")]

    @property
    def posts(self):
        return [
            comment for comment in self.hub.comments[self.number] if comment["user"]["login"] == BOT
        ]

    @property
    def kinds(self):
        return [re.match(r"<!-- icm:(\w+)", post["body"])[1] for post in self.posts]

    @property
    def texts(self):
        return [post["body"].split("\n", 3)[3] for post in self.posts]

    def fire(self, name, sender, **parts):
        repository = {"full_name": self.hub.repository, "default_branch": "main"}
        payload = deepcopy({"repository": repository, "sender": self.hub.user(sender), **parts})
        return Run(self, str(next(self._run_ids)), name, payload)


def _in_process(repo, args, env):
    from triage.cli import main

    out, err = StringIO(), StringIO()
    with (
        chdir(repo.root),
        patch.dict(os.environ, env),
        patch.object(sys, "argv", ["icm-triage", *args]),
        redirect_stdout(out),
        redirect_stderr(err),
    ):
        try:
            status = main()
        except SystemExit as stop:
            status = stop.code
    return CompletedProcess(args, status, out.getvalue(), err.getvalue())
