"""`icm.api.Workspace`, as a program uses it."""

import os
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from icm.api import IcmError, Workspace
from icm.cli.boundary import guarded
from tests.support.repos import PROJECT

FILES = {"AGENTS.md": "See [a](src/a.py).\n", "src/a.py": "", "src/AGENTS.md": "Hello.\n"}


def dead(workspace, *paths):
    return [found.reference for found in workspace.lint(paths, hints=False).findings]


def test_paths_are_read_from_the_root_given_and_then_from_the_top(repo):
    repo.commit(FILES)
    workspace = Workspace(repo.root / "src")
    typed = ["AGENTS.md", "src/a.py", "../AGENTS.md", repo.root / "src", "*.py", "new.py"]
    assert list(map(workspace.path, typed)) == [
        *("src/AGENTS.md", "src/a.py", "AGENTS.md", "src", "src/*.py", "src/new.py")
    ]
    with pytest.raises(IcmError, match="outside"):
        workspace.path("../../elsewhere")


@pytest.mark.parametrize("watched", [False, True])
def test_buffers_stand_in_for_files_and_are_never_stored(repo, watched):
    repo.commit(FILES)
    workspace = Workspace(repo.root, watched=watched)
    workspace.set_buffer("AGENTS.md", "See [b](src/unsavedword.py).\n")
    workspace.set_buffer("docs/AGENTS.md", "See [c](c.md).\n")
    assert dead(workspace) == ["src/unsavedword.py", "c.md"]
    assert "unsavedword" in workspace.bundle(paths=["src/a.py"]).text
    stored = (file for file in Path(os.environ["ICM_CACHE_DIR"]).rglob("*") if file.is_file())
    assert not any(b"unsavedword" in file.read_bytes() for file in stored)
    with pytest.raises(IcmError, match="unsaved"):
        workspace.add_rule("Never retry.", "7")
    workspace.set_buffer("AGENTS.md", None)
    assert dead(workspace) == ["c.md"]


def test_a_buffer_of_an_ignored_file_is_ignored_too(repo):
    repo.commit({".gitignore": "CLAUDE.local.md\n"})
    workspace = Workspace(repo.root)
    workspace.set_buffer("CLAUDE.local.md", "See [c](c.md).\n")
    assert dead(workspace) == []


def test_only_a_watched_workspace_waits_to_be_told_of_the_disk(repo):
    repo.commit(FILES)
    plain, watched = Workspace(repo.root), Workspace(repo.root, watched=True)
    assert dead(plain) == dead(watched) == []
    repo.write({"src/a.py": None})
    assert (dead(plain), dead(watched)) == (["src/a.py"], [])
    watched.refresh()
    assert dead(watched) == ["src/a.py"]


@pytest.mark.parametrize("shared", [False, True])
def test_threads_get_their_own_answers(repo, shared):
    repo.commit(FILES)
    one = Workspace(repo.root, watched=True)

    def edit(number):
        workspace, path = one if shared else Workspace(repo.root), f"m{number}/AGENTS.md"
        workspace.set_buffer(path, f"See [it](gone{number}.md).\n")
        return dead(workspace, path)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(edit, range(12))) == [[f"gone{n}.md"] for n in range(12)]


def test_the_manual_s_example_runs(repo, capsys, monkeypatch):
    monkeypatch.chdir(repo.load("rotten").root)
    exec(re.search(r"(?s)```python\n(.*?)```", (PROJECT / "docs/api.md").read_text("utf-8"))[1])
    assert "dead-path" in capsys.readouterr().out


def test_a_crash_is_one_line_and_a_masked_log(capsys, monkeypatch, tmp_path):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    token = "ghp_" + "aB3dE6" * 6
    assert guarded(lambda: {}[token]) == 2
    [line], [log] = capsys.readouterr().err.splitlines(), tmp_path.iterdir()
    assert str(log) in line
    assert "Traceback" in log.read_text() and token not in log.read_text() + line


def test_one_path_needs_no_list_and_an_issue_may_be_a_number(repo):
    repo.commit({"AGENTS.md": "See [it](gone.md).\n", "src/a.py": ""})
    workspace = Workspace(repo.root)
    assert [found.rule for found in workspace.lint("AGENTS.md").findings] == ["dead-link"]
    assert workspace.add_rule("Never sleep.", 12, "src", forbid="sleep(").path == "src/AGENTS.md"
    assert [rule.incidents for rule in workspace.rules(repo.root / "src/a.py")] == [("#12",)]
    assert workspace.bundle(paths="src").scope == ["src"]
