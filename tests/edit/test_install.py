import json

import pytest

from icm.edit.install import Source, source_of

COMMIT = "c" * 40


def from_git(url):
    return source_of(json.dumps({"url": url, "vcs_info": {"vcs": "git", "commit_id": COMMIT}}))


def from_folder(repo):
    return source_of(json.dumps({"url": repo.root.as_uri(), "dir_info": {}}))


@pytest.mark.parametrize(
    ("url", "action", "reachable"),
    [
        ("https://github.com/owner/icm.git", f"owner/icm@{COMMIT}", True),
        ("ssh://git@github.com/owner/icm", f"owner/icm@{COMMIT}", False),
        ("https://git.example.com/owner/icm", None, True),
        ("file:///srv/icm", None, False),
    ],
)
def test_a_git_install_is_pinned_to_its_commit(url, action, reachable):
    source = from_git(url)
    assert (source.repository, source.commit, source.action) == (url, COMMIT, action)
    assert source.requirement == (f"icm-toolkit @ git+{url}@{COMMIT}" if reachable else None)


@pytest.mark.parametrize(
    ("url", "requirement"),
    [
        ("https://example.com/icm.whl", "icm-toolkit @ https://example.com/icm.whl"),
        ("https://example.com/icm.whl?signature=1", None),
        ("file:///srv/icm.whl", None),
    ],
)
def test_a_wheel_counts_only_at_a_lasting_address(url, requirement):
    assert source_of(json.dumps({"url": url, "archive_info": {}})).requirement == requirement


def test_an_install_by_name_has_no_address():
    assert source_of(None) == Source()


def test_a_clone_stands_for_its_origin_only_once_pushed_and_without_credentials(repo):
    commit = repo.commit()
    repo.git("remote", "add", "origin", "https://user:word@example.com/icm.git")
    assert from_folder(repo) == Source()
    repo.git("update-ref", "refs/remotes/origin/main", commit)
    assert from_folder(repo) == Source("https://example.com/icm.git", commit)
