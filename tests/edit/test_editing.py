"""The one file editor."""

import itertools
import os
import signal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from icm.edit.draft import Draft
from icm.edit.editing import as_diff, save
from icm.errors import IcmError
from icm.lint.finding import Edit
from icm.repository.open import work_tree


def test_a_failed_save_touches_and_leaves_nothing(repo):
    repo.commit({"a.md": "old", "taken": "a file"})
    with pytest.raises(OSError):
        save(work_tree(repo.root), {"a.md": b"new", "b.md": b"new", "taken/c.md": b"new"})
    assert repo.git("status", "--porcelain") == ""


def is_killed_while_saving(snapshot, contents, step, how):
    """Save in a child process, which gets a real signal after that many calls to the system."""
    if child := os.fork():
        return os.waitpid(child, 0)[1] != 0
    steps = itertools.count()

    def then_die(call):
        def dying(*arguments):
            call(*arguments)
            if next(steps) == step:
                os.kill(os.getpid(), how)

        return dying

    status = 1
    try:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        os.fsync, os.replace = then_die(os.fsync), then_die(os.replace)
        save(snapshot, contents)
        status = 0
    finally:
        os._exit(status)


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM, signal.SIGINT])
@pytest.mark.parametrize("is_linked", [False, True])
@pytest.mark.parametrize(
    "new",
    [
        {"a.md": "a1\n", "new.md": "a2\n"},
        {"a.md": "a1\n", "b.md": "b1\na2\n", "new.md": "b2\n"},
        {"a.md": "b1\nb2\na1\n", "b.md": "a2\n"},
    ],
    ids=["move", "chain", "swap"],
)
def test_a_kill_at_any_step_leaves_each_line_in_some_file(repo, tmp_path, new, is_linked, how):
    old = {"a.md": "a1\na2\n", "b.md": "b1\nb2\n"}
    repo.commit(old)
    if is_linked:
        os.link(repo.root / "a.md", tmp_path / "link.md")
    snapshot, contents = work_tree(repo.root), {path: text.encode() for path, text in new.items()}
    for step in itertools.count():
        (repo.root / "new.md").unlink(missing_ok=True)
        repo.write(old)
        if not is_killed_while_saving(snapshot, contents, step, how):
            break
        left = " ".join(path.read_text() for path in repo.root.glob("*.md"))
        assert set(left.split()) == {"a1", "a2", "b1", "b2"}
    assert step >= 2 * len(new)
    assert {path: repo.read(path) for path in new} == new
    assert list(repo.root.glob(".icm-*")) == []


def test_hard_links_and_the_mode_are_kept(repo):
    repo.write({"a.md": "a longer text", "run.sh": "old"})
    os.link(repo.root / "a.md", repo.root / "b.md")
    (repo.root / "run.sh").chmod(0o755)
    save(work_tree(repo.root), {"a.md": b"new", "run.sh": b"new"})
    assert repo.read("b.md") == "new"
    assert os.access(repo.root / "run.sh", os.X_OK)


def test_nothing_is_written_outside(repo, tmp_path):
    (tmp_path / "mine.md").write_text("mine")
    (repo.root / "a.md").symlink_to(tmp_path / "mine.md")
    with pytest.raises(IcmError, match="outside"):
        save(work_tree(repo.root), {"a.md": b"new"})
    assert (tmp_path / "mine.md").read_text() == "mine"


def test_git_applies_the_diff(repo):
    repo.commit({"a.md": "one\x0ctwo\nthree"})
    contents = {"a.md": b"one\x0ctwo\nfour\n", "b.md": b"new\n"}
    assert repo.run("git", "apply", stdin=as_diff(work_tree(repo.root), contents)).returncode == 0
    assert {name: repo.read(name).encode() for name in contents} == contents


@given(st.text("ab\n", max_size=12), st.text("xy\n", max_size=4), st.data())
def test_an_edit_of_several_lines_is_a_plain_replacement(text, new, data):
    text, new = f"a{text}b\n", f"x{new}y"
    start = data.draw(st.integers(0, len(text) - 2))
    end = data.draw(st.integers(start + 1, len(text) - 1))
    line, column = text.count("\n", 0, start) + 1, start - text.rfind("\n", 0, start)
    draft = Draft(text.replace("\n", "\r\n").encode())
    assert draft.apply(Edit("a.md", line, column, text[start:end], new))
    assert draft.content.decode() == (text[:start] + new + text[end:]).replace("\n", "\r\n")
