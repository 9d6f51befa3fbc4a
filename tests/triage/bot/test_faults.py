"""A fault at each outside call of each flow, then a rerun, ends as a clean run does."""

import multiprocessing
import os
import signal
import threading
from copy import deepcopy
from datetime import timedelta
from unittest.mock import patch

import pytest

from tests.support.stand_in import DROP, HANG, Reply
from tests.support.workflow import CANCEL, IMPROVE, READY, RESOLVE, WIDER

PATCH = "diff --git a/a b/a\nnew file mode 100644\n--- /dev/null\n+++ b/a\n@@ -0,0 +1 @@\n+a\n"


def ready(flow):
    flow.open(*READY).handle()
    return flow


def running(flow):
    ready(flow).comment(RESOLVE).handle()
    return flow


def unjudged_resolve(flow, comment):
    ready(flow).comment(comment)
    return flow.comment(RESOLVE)


def timed_out(flow):
    running(flow).age(timedelta(hours=3))
    return flow


def dropped_pull_request(flow):
    running(flow).open_pull().handle()
    return flow.close_pull()


def patched(flow, text):
    run = ready(flow).comment(RESOLVE).handle()
    run.patch.write_bytes(text.encode())
    return run


def held(flow):
    ready(flow).label_by_hand("blocked")
    return flow


def quiet(flow):
    flow.repo.commit({"icm.toml": '[triage]\ncomments = "on-change"\n'})
    return flow


def second_attempt(flow):
    dropped_pull_request(flow).handle()
    flow.hub.add_thread(2, "Use `Decimal`.")
    return flow.comment(RESOLVE)


def with_feedback(flow):
    flow.hub.add_thread(2, "Round to two places.", author="ana")
    flow.hub.add_thread(2, "Add a docstring.", author="bo", line=1)
    flow.hub.add_check(2, "tests", "assert 10 == 10.01")
    return flow


def reviewed(flow):
    with_feedback(flow).review().handle()
    return flow


def unchecked(flow):
    flow.repo.commit({"icm.toml": '[triage]\ncheck-command = ["make"]\n'})
    return flow


def drafted(flow):
    flow.hub.edit_issue(2, body="Closes #1\n\n**Not done: a check fails.**\n\nThe report.")
    flow.hub.pulls[2]["draft"] = True
    return flow


def changed_by_hand(flow):
    flow.hub.add_thread(2, "Use a newer runner.", path=".github/workflows/ci.yml")
    reviewed(flow).push({".github/workflows/ci.yml": "on: [push]\n"})
    return flow.ci("ok", "success")


def answered(flow, patch=PATCH):
    flow.repo.git("fetch", "-q", "origin")
    run = reviewed(flow).comment(RESOLVE).handle()
    run.patch.write_text(patch)
    run.patch.with_name("work.json").write_text('{"text": "T1: It does."}')
    return run


FLOWS = {
    "opened": lambda flow: flow.open(*READY),
    "reclassified": lambda flow: running(flow).comment(WIDER),
    "improve-context": lambda flow: ready(flow).comment(IMPROVE),
    "unknown command": lambda flow: ready(flow).comment("@shift:help"),
    "resolve": lambda flow: unjudged_resolve(flow, "Thanks."),
    "resolve refused": lambda flow: unjudged_resolve(flow, WIDER),
    "resolve after a timeout": lambda flow: timed_out(flow).comment(RESOLVE),
    "http resolve": lambda flow: ready(flow).comment(RESOLVE),
    "closed": lambda flow: running(flow).edit("closed", state="closed"),
    "pull request opened": lambda flow: running(flow).open_pull(),
    "pull request dropped": dropped_pull_request,
    "schedule": lambda flow: timed_out(flow).schedule(),
    "schedule after a dropped pull request": lambda f: dropped_pull_request(f).workflow.schedule(),
    "publish": lambda flow: patched(flow, PATCH),
    "publish a failure": lambda flow: patched(flow, ""),
    "cancel": lambda flow: running(flow).comment(CANCEL),
    "a hold is lifted": lambda flow: held(flow).comment(IMPROVE),
    "a quiet round": lambda flow: running(quiet(flow)).comment("It happens with four items."),
    "a second attempt": second_attempt,
    "publish a draft": lambda flow: patched(unchecked(flow), PATCH),
    "pull: reviewed": lambda flow: with_feedback(flow).review("See the threads."),
    "pull: improve-context": lambda flow: with_feedback(flow).comment(IMPROVE),
    "pull: resolve": lambda flow: reviewed(flow).comment(RESOLVE),
    "pull: cancel": lambda flow: answered(flow).workflow.comment(CANCEL),
    "pull: schedule": lambda flow: with_feedback(flow).schedule(),
    "pull: publish a draft": lambda flow: answered(unchecked(flow)),
    "pull: publish a mended draft": lambda flow: answered(drafted(flow)),
    "pull: publish an answer": lambda flow: answered(flow, patch=""),
    "pull: a command in a review": lambda flow: reviewed(quiet(flow)).review(RESOLVE),
    "pull: a protected change by hand": changed_by_hand,
}


def server_error(request, perform, kill):
    return Reply(500, {"message": "Server Error"})


def rate_limit(request, perform, kill):
    return Reply(403, {"message": "rate limit"}, {"retry-after": "3600"})


def dropped_after_effect(request, perform, kill):
    perform()
    return DROP


def timeout_after_effect(request, perform, kill):
    perform()
    return HANG


def killed_after_effect(request, perform, kill):
    perform()
    kill()
    return DROP


class Experiment:
    """Runs one job again and again from the same state."""

    KEPT = ("issues", "comments", "pulls", "labels", "events", "threads", "reviews")

    def __init__(self, run, command, service, remote):
        self.run, self.command, self.service, self.remote = run, command, service, remote
        self.flow, self.hub = run.workflow, run.workflow.hub
        self.servers = [server for server in (self.hub, service) if server]
        self._start = deepcopy({name: getattr(self.hub, name) for name in self.KEPT})
        self._branches = self.branches()

    def rewind(self):
        vars(self.hub).update(deepcopy(self._start))
        self.run.outputs.unlink(missing_ok=True)
        if self.service:
            self.service.tasks.clear()
        for branch, _ in self.branches().items() - self._branches.items():
            if branch in self._branches:
                self.remote.git("update-ref", branch, self._branches[branch])
            else:
                self.remote.git("update-ref", "-d", branch)

    def branches(self):
        listing = self.remote.git("show-ref").splitlines() if self.remote else []
        return dict(reversed(line.split()) for line in listing)

    def fail_at(self, position, fault):
        """A fork is slow, so the job gets a process of its own only to be really killed."""
        process = multiprocessing.get_context("fork").Process(target=self.job)
        calls, has_struck = [], threading.Event()

        def intercept(request, perform):
            calls.append(request)
            if len(calls) - 1 != position:
                return perform()
            reply = fault(request, perform, lambda: os.kill(process.pid, signal.SIGKILL))
            has_struck.set()
            return reply

        self.intercept(intercept)
        # Only the call that hangs gets a short wait, so a busy machine causes no other timeout.
        hangs_at = position if fault is timeout_after_effect else None
        with patch("icm.trackers.http._timeout", lambda: 0.02 if len(calls) == hangs_at else 20):
            if fault is killed_after_effect:
                process.start()
                process.join()
            else:
                self.job()
        assert has_struck.wait(20)
        self.intercept(lambda request, perform: perform())

    def job(self):
        return self.run.job(self.command)

    def finish(self):
        status = self.job().returncode
        comments = zip(self.flow.kinds, self.flow.texts, strict=True)
        return {
            "status": status,
            "states": self.flow.states,
            # Only a rerun has had to say that the service's answer was lost.
            "comments": [comment for comment in comments if "did not confirm" not in comment[1]],
            "tasks": len(self.service.tasks) if self.service else self.run.starts_work,
            "drafts": [(pull["draft"], pull["body"]) for pull in self.hub.pulls.values()],
            "replies": [self.hub.replies(number) for number in self.hub.pulls],
            "branches": self.branches(),
        }

    def intercept(self, intercept):
        for server in self.servers:
            server.intercept = intercept


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("name", FLOWS)
def test_a_rerun_repairs_a_fault_at_any_call(flow, name, request):
    publishes = "publish" in name
    if name.startswith("pull:"):
        request.getfixturevalue("pull")
    service = request.getfixturevalue("service") if name.startswith("http") else None
    remote = request.getfixturevalue("remote") if publishes else None
    experiment = Experiment(FLOWS[name](flow), "publish" if publishes else "event", service, remote)
    experiment.rewind()
    calls = []
    experiment.intercept(lambda request, perform: calls.append(request) or perform())
    clean = experiment.finish()
    experiment.intercept(lambda request, perform: perform())
    assert len(calls) >= 3 and len(clean["states"]) <= 1
    assert clean["status"] == (name == "publish a failure")
    assert experiment.finish() == clean

    for position, call in enumerate(calls):
        # The client retries the other calls, and a retry must not run on the short wait.
        is_sent_once = call.method == "POST" and call.path.endswith(
            ("/comments", "/pulls", "/replies")
        )
        lost_answer = timeout_after_effect if is_sent_once else dropped_after_effect
        # A read has no effect, so there the last two faults are the first two again.
        is_read = call.method == "GET" or (call.body or {}).get("query", "").startswith("\nquery")
        faults = (server_error, rate_limit, lost_answer, killed_after_effect)
        for fault in faults[:2] if is_read else faults:
            experiment.rewind()
            experiment.fail_at(position, fault)
            assert len(flow.states) <= 1, (position, fault)
            assert experiment.finish() == clean, (position, fault)
