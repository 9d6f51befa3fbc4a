import os
import sys

import pytest

from icm.errors import IcmError
from icm.repository.open import work_tree
from icm.settings import Settings
from icm.trackers.github.hosts import configured_host, host_named
from icm.trackers.github.remote import find_repository, parse_remote
from icm.trackers.sources import load_task


def load_thread(reference, repo):
    return load_task(reference, None, work_tree(repo.root), Settings()).thread


@pytest.mark.parametrize(
    "reference",
    ["42", "#42", "acme/shop#42", "https://github.com/acme/shop/issues/42#issuecomment-1"],
)
def test_every_way_to_name_an_issue(hub, repo, reference, monkeypatch):
    monkeypatch.delenv("GITHUB_REPOSITORY")
    repo.git("remote", "add", "origin", "git@github.com:acme/shop.git")
    assert load_thread(reference, repo).title == "Totals are wrong"


@pytest.mark.parametrize(
    ("url", "host"),
    [
        ("https://github.com/acme/shop.js", "github.com"),
        ("https://login:pass@GitHub.com/acme/shop.js.git/", "github.com"),
        ("git@github.com:acme/shop.js.git", "github.com"),
        ("ssh://git@ssh.github.com:443/acme/shop.js.git", "github.com"),
        ("git@github.com-work:acme/shop.js.git", "github.com"),
        ("work:acme/shop.js", "github.com"),
        ("ssh://git@git.acme.test:2222/acme/shop.js", "git.acme.test"),
        ("https://git.acme.test:8443/acme/shop.js", "git.acme.test:8443"),
    ],
)
def test_remote_addresses(url, host):
    found, repository = parse_remote(url)
    assert (found.name, repository) == (host, "acme/shop.js")


@pytest.mark.parametrize("url", ["/srv/acme/shop", "../acme/shop", "C:/a/b", "git@gitlab.com:a/b"])
def test_other_remotes_are_not_github(url):
    assert parse_remote(url) is None


def test_a_fork_reads_upstream_unless_gh_was_told_otherwise(repo):
    repo.git("remote", "add", "origin", "https://github.com/fork/shop")
    repo.git("remote", "add", "upstream", "https://github.com/acme/shop")
    assert find_repository(repo.root)[1] == "acme/shop"
    repo.git("config", "remote.origin.gh-resolved", "base")
    assert find_repository(repo.root)[1] == "fork/shop"


@pytest.mark.parametrize(
    ("environment", "name", "api", "token"),
    [
        ({}, "github.com", "https://api.github.com", "public"),
        ({}, "git.acme.test", "https://git.acme.test/api/v3", ""),
        ({}, "acme.ghe.com", "https://api.acme.ghe.com", ""),
        ({"GH_HOST": "git.acme.test"}, "git.acme.test", "https://git.acme.test/api/v3", "own"),
        ({"GH_HOST": "git.acme.test"}, "other.test", "https://other.test/api/v3", ""),
        ({"GH_HOST": "acme.ghe.com"}, "acme.ghe.com", "https://api.acme.ghe.com", "public"),
        ({"GH_HOST": "acme.ghe.com"}, "github.com", "https://api.github.com", ""),
        ({"GITHUB_API_URL": "https://g.test/api/v3"}, "g.test", "https://g.test/api/v3", "public"),
        ({"GITHUB_API_URL": "https://g.test/api/v3"}, "github.com", "https://api.github.com", ""),
    ],
)
def test_a_token_belongs_to_one_host(monkeypatch, environment, name, api, token):
    for key, value in {"GH_TOKEN": "public", "GH_ENTERPRISE_TOKEN": "own", **environment}.items():
        monkeypatch.setenv(key, value)
    monkeypatch.setenv("PATH", "")
    assert (host_named(name).api_url, host_named(name).token()) == (api, token)


@pytest.mark.skipif(os.name == "nt", reason="the stand-in for gh is a script")
def test_gh_is_asked_for_the_hosts_stored_token_and_sees_no_other(monkeypatch, tmp_path):
    gh = tmp_path / "gh"
    script = "import os, sys; print(os.environ.get('GH_ENTERPRISE_TOKEN', sys.argv[-1]))"
    gh.write_text(f"#!{sys.executable}\n{script}\n")
    gh.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("GH_ENTERPRISE_TOKEN", "own")
    assert configured_host().token() == "--hostname=github.com"
    assert host_named("other.test").token() == "--hostname=other.test"


@pytest.mark.parametrize(
    ("reference", "message"),
    [
        ("42", "no git remote"),
        ("issue.md", "--issue-file"),
        ("acme/..#1", "does not name an issue"),
        ("PROJ-42", "set JIRA_URL"),
    ],
)
def test_what_cannot_be_opened_says_why(repo, reference, message):
    with pytest.raises(IcmError, match=message):
        load_thread(reference, repo)


def test_an_unknown_issue_and_a_private_repository_say_what_to_do(hub, repo, monkeypatch):
    with pytest.raises(IcmError, match=r"acme/shop#7 was not found(?s:.*)check the number"):
        load_thread("7", repo)
    hub.private = True
    monkeypatch.delenv("GITHUB_TOKEN")
    with pytest.raises(IcmError, match="needs a token: set GH_TOKEN"):
        load_thread("42", repo)
