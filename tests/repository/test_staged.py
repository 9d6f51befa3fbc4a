"""The hook judges exactly what git is about to commit."""

import os
import time

import pytest

from icm.repository.git import Git
from icm.repository.open import commit_tree, index_tree, work_tree
from icm.repository.snapshot import MOST_FILE_BYTES
from tests.support.lint import places, run
from tests.support.repos import Repo

GOOD, BAD = "See [the app](src/app.py).\n", "See [the app](src/gone.py).\n"


def install(repo, name):
    repo.write({f".git/hooks/{name}": "#!/bin/sh\ncd app && exec icm lint --staged --hide-hints\n"})
    (repo.root / ".git/hooks" / name).chmod(0o755)


def commits(repo, *arguments):
    return repo.run("git", "commit", "-qm", "Change", *arguments).returncode == 0


@pytest.fixture
def project(repo):
    """icm's root is a subfolder, where git's relative GIT_INDEX_FILE is easiest to misread."""
    repo.commit({"app/icm.toml": "", "app/AGENTS.md": GOOD, "app/src/app.py": "", "app/x.py": ""})
    install(repo, "pre-commit")
    repo.stage({"app/x.py": "1"})
    assert commits(repo)  # this also fills the cache
    return repo


def test_commit_all_is_judged_with_the_unstaged_edits(project):
    project.stage({"app/x.py": "2"}).write({"app/AGENTS.md": BAD})
    assert not commits(project, "-a")
    assert commits(project)


def test_a_commit_of_some_paths_is_judged_without_the_others(project):
    project.stage({"app/x.py": "2", "app/AGENTS.md": BAD})
    assert commits(project, "app/x.py")
    assert not commits(project, "app/AGENTS.md")


def test_a_file_is_judged_as_it_is_staged(project):
    project.stage({"app/AGENTS.md": BAD}).write({"app/AGENTS.md": GOOD + "More.\n"})
    assert not commits(project)
    project.stage().write({"app/AGENTS.md": BAD})
    assert commits(project)


def test_a_file_that_is_only_announced_is_not_there(project):
    project.stage({"app/AGENTS.md": BAD}).write({"app/src/gone.py": "x = 1\n"})
    project.git("add", "-N", "app/src/gone.py")
    assert not commits(project)
    assert commits(project, "-a")


def test_the_hook_runs_in_a_linked_work_tree(project, tmp_path):
    project.git("worktree", "add", "-q", str(tmp_path / "other"))
    other = Repo(tmp_path / "other").write({"app/AGENTS.md": BAD})
    assert not commits(other, "-a")


@pytest.mark.parametrize("hook", ["pre-merge-commit", "pre-commit"])
@pytest.mark.parametrize("breaks", [False, True])
def test_a_merge_answers_only_for_what_neither_parent_had(project, hook, breaks):
    (project.root / ".git/hooks/pre-commit").unlink()
    project.git("branch", "topic")
    project.commit({"app/AGENTS.md": f"{GOOD}\n{BAD}\nRead [x](x.py).\n"})
    project.git("switch", "-q", "topic")
    project.commit({"app/x.py": None if breaks else "2"})
    install(project, hook)
    if hook == "pre-commit":
        project.git("merge", "--no-commit", "main")
        assert commits(project) != breaks
    else:
        assert (project.run("git", "merge", "main", "-m", "Merge").returncode == 0) != breaks


def test_the_first_commit_is_judged(repo):
    repo.stage({"AGENTS.md": BAD, "src/app.py": ""})
    assert places(repo, "--staged") == ["dead-link AGENTS.md:1"]


def test_a_large_blob_is_not_held_whole(repo):
    repo.stage({"dump.sql": b"x" * (MOST_FILE_BYTES * 2), "next.sql": "y"})
    contents = dict(index_tree(Git(str(repo.root))).stream(["dump.sql", "next.sql"]))
    assert (len(contents["dump.sql"]), contents["next.sql"]) == (MOST_FILE_BYTES + 1, b"y")


@pytest.fixture
def encrypted(repo):
    """As under git-crypt, git holds other bytes than the disk does."""
    repo.git("config", "filter.crypt.clean", "gzip -n")
    repo.git("config", "filter.crypt.smudge", "gzip -d")
    repo.commit({".gitattributes": "*.md filter=crypt\n", "src/app.py": ""})
    return repo


def stage_for_good(repo, files):
    """git trusts a file's time only once it is in the past."""
    repo.write(files)
    for name in files:
        os.utime(repo.root / name, (time.time() - 9,) * 2)
    return repo.stage()


def test_a_filtered_file_is_not_confused_with_its_blob(encrypted):
    run(stage_for_good(encrypted, {"AGENTS.md": BAD}), "--staged")
    encrypted.commit()
    assert places(encrypted) == ["dead-link AGENTS.md:1"]


def test_a_filtered_file_is_judged_by_its_text(encrypted):
    assert places(stage_for_good(encrypted, {"AGENTS.md": GOOD}), "--staged") == []
    encrypted.commit()
    stage_for_good(encrypted, {"AGENTS.md": BAD})
    assert places(encrypted, "--staged") == ["dead-link AGENTS.md:1"]


@pytest.mark.parametrize("name", ["a first row", "middle", "z last row"])
def test_a_submodule_is_listed_alike_in_the_index_and_in_a_commit(repo, name):
    head = repo.commit({"b.py": "", "x.py": ""})
    repo.git("update-index", "--add", "--cacheinfo", f"160000,{head},{name}")
    repo.git("commit", "-qm", "Add a submodule")
    git = Git(str(repo.root))
    for snapshot in (index_tree(git), commit_tree(git, "HEAD")):
        assert (snapshot.submodules, list(snapshot.files)) == ({name}, ["b.py", "x.py"])


def test_files_that_were_only_touched_are_not_taken_for_edited(repo, monkeypatch):
    monkeypatch.setattr("icm.repository.listing._MOST_TOUCHED", 1)
    repo.commit({"a.py": "1", "b.py": "2"})
    os.utime(repo.write({"b.py": "3"}).root / "a.py", (1000, 1000))
    assert work_tree(repo.root).listing.new_to_git == {"b.py"}
    assert repo.git("diff", "--cached") == ""
