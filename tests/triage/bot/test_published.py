"""The bot against what others publish: GitHub's descriptions, schema and payloads."""

import json
import os
import re
from pathlib import Path

import graphql
import jsonschema
import msgspec
import pytest

from tests.support.workflow import IMPROVE, READY, RESOLVE
from triage.github.payload import Payload

MODULES = Path(os.environ.get("TEST_NODE_MODULES", "absent"))
# The stand-in gives only the fields of these that the bot could read.
PARTIAL = (
    "pull-request pull-request-simple pull-request-review-comment repository workflow-run "
    "check-run check-annotation combined-commit-status simple-commit-status nullable-integration"
).split()


def package(name):
    if not (MODULES / name).exists():
        pytest.skip(f"TEST_NODE_MODULES has no {name}")
    return MODULES / name


def with_nulls(node):
    """OpenAPI 3.0 writes `nullable` where JSON Schema has a type."""
    if node.get("nullable") is True:
        return {"anyOf": [{"type": "null"}, {**node, "nullable": False}]}
    return node


def without_required(node):
    if isinstance(node, list):
        return list(map(without_required, node))
    if not isinstance(node, dict):
        return node
    return {key: without_required(value) for key, value in node.items() if key != "required"}


@pytest.fixture
def exchanges(flow, remote):
    """Each call, with its reply, from an issue's opening to the answers on its pull request."""
    hub, made = flow.hub, []

    def record(request, perform):
        reply = perform()
        if not request.path.startswith("/logs"):
            made.append((request, reply.status, json.loads(json.dumps(reply.body))))
        return reply

    def publish(name):
        run = flow.comment(RESOLVE).handle()
        hub.runs[run.id] = "in_progress"
        flow.schedule().handle()
        flow.posts[-1]["updated_at"] = hub.tick()
        run.patch.write_text(f"--- /dev/null\n+++ b/{name}\n@@ -0,0 +1 @@\n+a\n")
        assert run.job("publish").returncode == 0

    hub.intercept = record
    flow.repo.commit({"icm.toml": '[triage]\ncheck-command = ["make"]\n'})
    flow.open(*READY).handle()
    flow.label_by_hand("blocked")
    flow.comment(IMPROVE).handle()
    publish("notes")
    flow.number, hub.pulls[2]["draft"] = 2, False
    hub.edit_issue(1, title="Another", body="Rewritten.")
    hub.add_check(2, "tests", "ok", conclusion="success")
    thread = hub.add_thread(2, "Add a second line.", path="notes")
    for _ in range(100):
        hub.add_to_thread(thread, "+1")
    hub.add_check(2, "tests", "1 failed")
    hub.add_check(2, "lint", app="other")["output"]["annotations_count"] = 1
    hub.statuses[hub.head(2)] = [{"context": "build", "state": "error", "description": "Broke."}]
    flow.review("See the thread.").handle()
    publish("more")
    flow.repo.commit({"icm.toml": ""})
    publish("mended")
    return made


def test_every_call_and_reply_fits_the_rest_description(exchanges):
    path = package("@octokit/openapi/generated/api.github.com.json")
    description = json.loads(path.read_bytes(), object_hook=with_nulls)
    components = description["components"]
    for name in PARTIAL:
        components["schemas"][name] = without_required(components["schemas"][name])

    def resolved(node):
        _, _, kind, name = node.get("$ref", "///").split("/")
        return components[kind][name] if kind else node

    def validate(value, holder):
        schema = resolved(holder)["content"]["application/json"]["schema"]
        jsonschema.Draft4Validator({**schema, "components": components}).validate(value)

    operations = set()
    for request, status, body in exchanges:
        if request.path == "/graphql":
            continue
        operation = next(
            methods[request.method.lower()]
            for template, methods in description["paths"].items()
            if re.fullmatch(re.sub(r"\{\w+\}", "[^/]+", template), request.path)
        )
        operations.add(operation["operationId"])
        assert request.query.keys() <= {resolved(p)["name"] for p in operation["parameters"]}
        if request.body:
            validate(request.body, operation["requestBody"])
        response = operation["responses"][str(status)]
        if status != 302:
            validate(body, response)
    assert len(operations) == 22


def test_the_queries_and_their_answers_fit_the_graphql_schema(exchanges):
    published = json.loads(package("@octokit/graphql-schema/schema.json").read_bytes())
    schema = graphql.build_client_schema(published.get("data", published), assume_valid=True)
    calls = [(r.body, reply["data"]) for r, _, reply in exchanges if r.path == "/graphql"]
    for call, answer in calls:
        result = graphql.graphql_sync(schema, call["query"], answer, None, call["variables"])
        assert (result.errors, result.data) == (None, answer)
    assert len({call["query"] for call, _ in calls}) == 9


def test_real_webhook_payloads_can_be_read():
    path = package("@octokit/webhooks-examples/api.github.com/index.json")
    webhooks = {hook["name"]: hook["examples"] for hook in json.loads(path.read_bytes())}
    subjects = {"issues": "issue", "issue_comment": "comment", "pull_request": "pull_request"}
    subjects |= dict.fromkeys(
        ["pull_request_review", "pull_request_review_comment"], "pull_request"
    )
    subjects["workflow_run"] = "workflow_run"
    for name, subject in subjects.items():
        for example in webhooks[name]:
            payload = msgspec.convert(example, Payload)
            assert payload.sender.login and getattr(payload, subject).updated_at
