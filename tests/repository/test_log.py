import pytest
from hypothesis import given
from hypothesis import strategies as st

from icm.cache import Cache
from icm.repository.git import Git
from icm.repository.history import log
from icm.repository.history.changes import changed_files, parse_changes
from icm.repository.history.log import Log, read_commits
from tests.support.repos import Repo


def log_of(repo, *, cached=True, is_shallow=False):
    cache = Cache(str(repo.root), enabled=cached)
    return Log(Git(str(repo.root)), repo.git("rev-parse", "HEAD"), cache, is_shallow=is_shallow)


def outline(commits):
    return [(c.title, [(f.status, f.path) for f in c.changes], c.size) for c in commits]


def test_a_merge_is_the_sum_of_its_branch_and_odd_commits_are_read(repo):
    repo.commit({"a": "1", "ação b": "2"}, "First\n\n:100644 \x01 not a change")
    repo.git("commit", "--allow-empty", "--allow-empty-message", "-m", "")
    repo.git("switch", "-qc", "side")
    repo.commit({"a": None})
    repo.commit({"ação c": "3"})
    repo.git("switch", "-q", "main")
    repo.git("merge", "--no-ff", "side", "-m", "Merge pull request #4 from x/side\n\nSwap a for c")
    found = log_of(repo)
    assert outline(found.commits) == [
        ("Swap a for c", [("D", "a"), ("A", "ação c")], 2),
        ("", [], 0),
        ("First", [], 0),
    ]
    assert [len(commit.parents) for commit in found.commits] == [2, 1, 0]


def test_the_log_is_extended_from_the_last_commit_seen(repo, monkeypatch):
    repo.commit({"a": "1"}, "One")
    log_of(repo)
    repo.commit({"a": "2"}, "Two")
    fresh = outline(log_of(repo, cached=False).commits)
    read, real = [], log._read_records
    monkeypatch.setattr(log, "_read_records", lambda *a: read.append(real(*a)) or read[-1])
    extended = log_of(repo)
    assert outline(extended.commits) == fresh
    assert [len(records) for records, _ in read] == [1]


@pytest.mark.parametrize(("option", "is_whole"), [("blob:none", True), ("tree:0", False)])
def test_a_partial_clone_gives_what_it_has(repo, tmp_path, option, is_whole):
    repo.commit({"a": "1"})
    repo.commit({"a": "2"})
    repo.git("config", "uploadpack.allowFilter", "true")
    repo.git("clone", "-q", f"--filter={option}", repo.root.as_uri(), str(tmp_path / "part"))
    found = log_of(Repo(tmp_path / "part"))
    assert (found.is_whole, len(found.commits)) == (is_whole, 2 if is_whole else 0)


def test_a_users_git_settings_change_nothing(repo):
    repo.commit({"a": "1\n2\n3\n"}, "One")
    repo.commit({"a": None, "b": "1\n2\n3\n"}, "Two")
    for setting in ("diff.renames=true", "log.showRoot=false"):
        repo.git("config", *setting.split("="))
    git = Git(str(repo.root))
    assert [commit.paths for commit in read_commits(git, "HEAD")[0]] == [["a", "b"], ["a"]]
    (move,) = changed_files(git, "diff-tree", "-M", "HEAD^", "HEAD")
    assert (move.status, move.old_path, move.path) == ("R", "a", "b")


@given(st.integers(0, 120))
def test_output_that_is_cut_short_gives_only_whole_entries(length):
    raw = b":100644 100644 aa bb R090\0old\0new\0:100644 000000 aa 00 D\0gone\0"
    paths = [change.path for change in parse_changes(raw[:length])]
    assert paths == ["new", "gone"][: len(paths)]
