import json
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from icm.errors import IcmError
from icm.setup.install import Source, find_source, source_of

COMMIT = "c" * 40


def from_git(url):
    return source_of(json.dumps({"url": url, "vcs_info": {"vcs": "git", "commit_id": COMMIT}}))


def from_folder(repo):
    return source_of(json.dumps({"url": repo.root.as_uri(), "dir_info": {}}))


@pytest.mark.parametrize(
    ("url", "reached", "action"),
    [
        ("https://github.com/owner/icm.git", "https://github.com/owner/icm.git", "owner/icm"),
        ("ssh://git@github.com/owner/icm", "https://github.com/owner/icm", "owner/icm"),
        ("https://git.example.com/owner/icm", "https://git.example.com/owner/icm", None),
        ("file:///srv/icm", None, None),
    ],
)
def test_a_git_install_is_pinned_to_its_commit(url, reached, action):
    source = from_git(url)
    assert source.action == (action and f"{action}@{COMMIT}")
    assert source.requirement == (reached and f"icm-toolkit @ git+{reached}@{COMMIT}")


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


class GitHost(SimpleHTTPRequestHandler):
    """Serves a repository as plain files, and under /private only to a caller who signs in."""

    def do_GET(self):
        if self.path.startswith("/private") and "Authorization" not in self.headers:
            self.send_response(401)
            self.send_header("WWW-Authenticate", "Basic")
            self.end_headers()
        else:
            self.path = self.path.removeprefix("/private")
            super().do_GET()

    def log_message(self, *_):
        pass


@pytest.fixture
def host(repo):
    repo.commit()
    repo.git("tag", "-a", "v1", "-m", "One")
    repo.git("update-server-info")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(GitHost, directory=repo.root)) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.mark.parametrize("revision", ["", "@v1", "@main"])
def test_a_typed_source_is_pinned(repo, host, revision):
    url = f"http://{host}/.git"
    assert find_source(url + revision) == Source(url, repo.git("rev-parse", "HEAD"))


def test_a_private_source_is_recognised_and_its_credentials_dropped(repo, host):
    source = find_source(f"http://me:word@{host}/private/.git")
    commit = repo.git("rev-parse", "HEAD")
    assert source == Source(f"http://{host}/private/.git", commit, needs_token=True)


@pytest.mark.parametrize("typed", ["../icm", "https://127.0.0.1/${{ x }}", "--upload-pack=x"])
def test_what_is_no_address_is_refused(typed):
    with pytest.raises(IcmError, match="not an address"):
        find_source(typed)


def test_a_private_source_that_cannot_be_asked_is_left_unpinned(host):
    source = find_source(f"http://{host}/private/.git")
    assert source.needs_token and source.requirement.endswith("/private/.git")


def test_a_branch_that_the_source_lacks_is_refused(host):
    with pytest.raises(IcmError, match="no branch or tag `nope`"):
        find_source(f"http://{host}/.git@nope")
