"""The checkout that an agent edits, and the patch that its edits make."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from tempfile import TemporaryDirectory

from icm.repository.git import Git
from icm.repository.history.changes import RAW_OPTIONS, parse_changes
from triage.agents.patches import run_git


def check_out(git: Git, start: str, commit: str) -> None:
    """Move HEAD to `start`, and the index and the files to `commit`, which builds on it."""
    if git.commit("HEAD") != git.commit(start):
        run_git(git, {}, "checkout", "--force", "--detach", start)
    if commit != start:
        run_git(git, {}, "read-tree", "--reset", "-u", commit)


def restore(git: Git, source: str, paths: Iterable[str]) -> None:
    """Make these files what they are in `source`, or remove them."""
    if listing := "\0".join(paths):
        options = (f"--source={source}", "--pathspec-from-file=-", "--pathspec-file-nul")
        run_git(git, {"GIT_LITERAL_PATHSPECS": "1"}, "restore", *options, stdin=listing.encode())


class WorkTreeWatch:
    """What changes in a work tree from now on, whether or not it gets committed.

    What already differed stays out, such as a sign-in step's credentials or line ends that git
    would rewrite. The agent can write to `.git`, whose settings can name commands, so only its
    objects are used, from a repository of our own.
    """

    def __init__(self, git: Git, start: str, commit: str) -> None:
        """The work tree is at `commit`, and the patch is against `start`."""
        self._git = git
        self._start, self._commit = start, commit
        objects = git.run("rev-parse", "--git-path", "objects").decode().strip()
        self._objects = os.path.join(git.folder, objects)
        with self._clean_git() as run:
            self._before = self._tree(run)
            self._untracked = self._others(run)

    def patch(self, is_left_out: Callable[[str], bool] = lambda path: False) -> bytes:
        """The changes as a patch. Binary files stay unencoded, so that it can be searched."""
        with self._clean_git() as run:
            raw = run("diff-tree", "-r", *RAW_OPTIONS, self._before, self._tree(run))
            run("read-tree", self._commit)
            changes = [c for c in parse_changes(raw, os.fsdecode) if not is_left_out(c.path)]
            entries = "".join(f"{c.new_mode} {c.new_blob}\t{c.path}\0" for c in changes)
            run("update-index", "-z", "--index-info", stdin=os.fsencode(entries))
            return run("diff-index", "--cached", "--patch", "--text", "--full-index", self._start)

    def remove_ignored(self) -> None:
        """Delete new ignored files, such as a `.env`, which must not steer a repair."""
        with self._clean_git() as run:
            self._tree(run)
            for name in self._others(run) - self._untracked:
                with suppress(OSError):
                    os.unlink(os.path.join(self._git.folder, os.fsdecode(name)))

    def _others(self, run: Callable[..., bytes]) -> set[bytes]:
        return set(run("ls-files", "-z", "--others").split(b"\0"))

    def _tree(self, run: Callable[..., bytes]) -> str:
        run("read-tree", self._commit)
        run("add", "--all")
        return run("write-tree").decode().strip()

    @contextmanager
    def _clean_git(self) -> Iterator[Callable[..., bytes]]:
        with TemporaryDirectory() as clean:
            run_git(Git(clean), {}, "init", "--bare", "--template=")
            places = {
                "GIT_DIR": clean,
                "GIT_WORK_TREE": self._git.folder,
                "GIT_OBJECT_DIRECTORY": self._objects,
            }
            yield partial(run_git, self._git, places)
