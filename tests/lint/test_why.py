import pytest

from tests.support.repos import Repo

RULE = "- Never retry a declined payment, because the bank counts each attempt.\n"


def test_a_cited_rule_shows_its_incident_and_commit(repo):
    commit = repo.commit({"AGENTS.md": f"{RULE}  (incident: #3)\n"}, "Stop retries (#8)")
    shown = repo.icm("why", "AGENTS.md:2").stdout
    for part in ("incident  #3", f"{commit[:7]} Stop retries", "author    Test", "issue     #8"):
        assert part in shown
    assert "help" not in shown


def test_an_uncited_rule_is_offered_its_commit_s_issue_here_and_by_lint(repo):
    repo.commit({"AGENTS.md": RULE}, "Stop retries\n\nFixes #41")
    assert "add (incident: #41)" in repo.icm("why", "AGENTS.md:1").stdout
    assert "(incident: #41)" in repo.icm("lint", "--verbose").stdout


def test_a_move_that_is_not_committed_yet_is_followed(repo):
    repo.commit({"AGENTS.md": RULE}, "PAY-7 Stop retries")
    repo.write({"AGENTS.md": "# Shop\n", "pay/AGENTS.md": RULE})
    assert repo.json("why", "AGENTS.md:1", cwd="pay")["likely_incident"] == "PAY-7"


def test_the_pull_request_is_found_in_the_merge(repo):
    repo.commit()
    repo.git("switch", "-c", "fix")
    repo.commit({"AGENTS.md": RULE}, "Stop retries")
    repo.git("switch", "main")
    repo.git("merge", "--no-ff", "fix", "-m", "Merge pull request #52 from fix")
    repo.commit(message="Something else (#53)")
    assert repo.json("why", "AGENTS.md:1")["likely_incident"] == "#52"


def test_nothing_is_invented(repo):
    repo.commit({"AGENTS.md": RULE}, "Stop retries")
    repo.commit(message="Something else (#53)")
    assert repo.json("why", "AGENTS.md:1")["likely_incident"] is None
    repo.write({"AGENTS.md": RULE + "- Always sign a release.\n"})
    assert "not committed yet" in repo.icm("why", "AGENTS.md:2").stdout


@pytest.mark.parametrize(
    ("place", "message"),
    [
        ("AGENTS.md", "is not FILE:LINE"),
        ("AGENTS.md:1", "the nearest is on line 3"),
        ("gone.md:1", "no file gone.md"),
        ("a.py:1", "not a context file"),
    ],
)
def test_a_place_without_a_rule_is_explained(repo, place, message):
    done = repo.write({"AGENTS.md": f"# Shop\n\n{RULE}", "a.py": ""}).icm("why", place)
    assert done.returncode == 2
    assert message in done.stderr


def test_without_git_the_rule_and_its_incident_are_still_shown(tmp_path):
    done = (
        Repo(tmp_path)
        .write({"AGENTS.md": "- Never retry. (incident: #4)\n"})
        .icm("why", "AGENTS.md:1")
    )
    assert "#4" in done.stdout
    assert done.stdout.endswith("unknown: there is no git history here\n")


def test_a_decision_is_not_shown_as_an_incident(repo):
    repo.commit({"AGENTS.md": "- Always use UTC. (decision: #3)\n"})
    reason = repo.json("why", "AGENTS.md:1")
    assert (reason["incidents"], reason["decisions"]) == ([], ["#3"])


def test_a_rule_with_a_code_block_inside_it_is_traced(repo):
    rule = "- Always revoke a new function:\n  ```sql\n  revoke all;\n  ```\n  It starts public.\n"
    repo.commit({"AGENTS.md": rule}, "Close functions (#8)")
    assert repo.json("why", "AGENTS.md:1")["likely_incident"] == "#8"
