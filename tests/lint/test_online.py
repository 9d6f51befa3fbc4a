import pytest

from icm.context.compile import compile_context
from icm.lint.incidents.online import check_online
from icm.repository.open import work_tree
from tests.support.github import GitHubStandIn, Reply
from tests.support.jira import JiraStandIn


@pytest.fixture
def hub(monkeypatch):
    with GitHubStandIn() as hub:
        hub.add_issue("An outage", number=1)
        for name, value in hub.env().items():
            monkeypatch.setenv(name, value)
        yield hub


@pytest.fixture
def check(repo):
    def check(*refs):
        rules = (f"- Never touch part {n}. (incident: {ref})\n" for n, ref in enumerate(refs))
        repo.write({"AGENTS.md": "".join(rules)})
        findings, notes = check_online(compile_context(work_tree(repo.root)))
        return [(finding.line, finding.reference) for finding in findings], notes

    return check


def test_a_missing_issue_is_reported_wherever_it_is_cited(hub, check):
    url = "https://github.com/acme/shop/issues/8"
    assert check("#1", "#9", "#9", url) == ([(2, "#9"), (3, "#9"), (4, url)], [])
    assert sum(request.path.endswith("/issues/9") for request in hub.requests) == 1


def test_a_repository_out_of_sight_is_a_note(hub, check):
    findings, [note] = check("acme/private#1", "acme/private#2", "#9")
    assert findings == [(3, "#9")]
    assert note.startswith("2 cited issues could not be checked: GitHub answered 404")


def test_a_failing_tracker_is_asked_about_one_issue_only(hub, check):
    hub.intercept = lambda request, perform: Reply(401, {"message": "Bad credentials"})
    findings, [note] = check("#1", "#8", "#9")
    assert (findings, len(hub.requests)) == ([], 1)
    assert note.startswith("3 cited issues could not be checked")


def test_other_addresses_are_never_visited(hub, check):
    with JiraStandIn() as other:
        assert check(f"{other.url}/browse/PROJ-1", f"{other.url}/a/b/issues/1") == ([], [])
        assert other.requests == hub.requests == []


def test_jira_keys(check, monkeypatch):
    assert "no Jira address is set" in check("PROJ-1")[1][0]
    with JiraStandIn() as jira:
        jira.add_card("PROJ-1", "An outage")
        for name, value in jira.env().items():
            monkeypatch.setenv(name, value)
        findings, [note] = check("PROJ-1", "PROJ-9", "PAGER-7", f"{jira.url}/browse/PROJ-8")
    assert [line for line, _ in findings] == [2, 4]
    assert "PAGER" in note


def test_lint_goes_online_only_when_asked(hub, repo):
    repo.commit({"AGENTS.md": "- Never round twice. (incident: #9)\n"})
    assert (repo.icm("lint").returncode, hub.requests) == (0, [])
    assert [f["rule"] for f in repo.json("lint", "--online")["findings"]] == ["broken-incident"]
