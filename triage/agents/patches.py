"""Turning a work tree into a patch, and a patch into a branch that is never checked out."""

import base64
import os
import subprocess
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from functools import partial
from tempfile import TemporaryDirectory

from icm.errors import IcmError
from icm.repository.git import Git
from icm.repository.history.changes import RAW_OPTIONS, parse_changes

_NO_HOOKS = ("-c", f"core.hooksPath={os.devnull}", "-c", "core.fsmonitor=false")
_GIT_SECONDS = 300


class WorkTreeWatch:
    """What changes in a work tree from now on, whether or not it gets committed.

    What already differed stays out, such as a sign-in step's credentials or line ends that git
    would rewrite. The agent can write to `.git`, whose settings can name commands, so only its
    objects are used, from a repository of our own.
    """

    def __init__(self, git: Git) -> None:
        self._git = git
        self._commit = git.run("rev-parse", "HEAD").decode().strip()
        objects = git.run("rev-parse", "--git-path", "objects").decode().strip()
        self._objects = os.path.join(git.folder, objects)
        with self._clean_git() as run:
            self._before = self._tree(run)

    def patch(self) -> bytes:
        """Against the commit. Binary files stay unencoded, so that the patch can be searched."""
        with self._clean_git() as run:
            raw = run("diff-tree", "-r", *RAW_OPTIONS, self._before, self._tree(run))
            run("read-tree", self._commit)
            changes = parse_changes(raw, os.fsdecode)
            entries = "".join(f"{c.new_mode} {c.new_blob}\t{c.path}\0" for c in changes)
            run("update-index", "-z", "--index-info", stdin=os.fsencode(entries))
            return run("diff-index", "--cached", "--patch", "--text", "--full-index", self._commit)

    def _tree(self, run: Callable[..., bytes]) -> str:
        run("read-tree", self._commit)
        run("add", "--all")
        return run("write-tree").decode().strip()

    @contextmanager
    def _clean_git(self) -> Iterator[Callable[..., bytes]]:
        with TemporaryDirectory() as clean:
            _run(Git(clean), {}, "init", "--bare", "--template=")
            places = {
                "GIT_DIR": clean,
                "GIT_WORK_TREE": self._git.folder,
                "GIT_OBJECT_DIRECTORY": self._objects,
            }
            yield partial(_run, self._git, places)


def commit_patch(
    git: Git, parent: str, patch: bytes, *, message: str, by: str, at: datetime
) -> str:
    """The same arguments give the same commit, so pushing it again after a crash is harmless."""
    identity = {"NAME": by, "EMAIL": f"{by}@users.noreply.github.com", "DATE": at.isoformat()}
    people = {f"GIT_{who}_{k}": v for who in ("AUTHOR", "COMMITTER") for k, v in identity.items()}
    with TemporaryDirectory() as folder:
        run = partial(_run, git, {"GIT_INDEX_FILE": os.path.join(folder, "index")})
        run("read-tree", parent)
        run("apply", "--cached", "--whitespace=nowarn", "-", stdin=patch)
        tree = run("write-tree").decode().strip()
    commit = _run(git, people, "commit-tree", "-p", parent, tree, stdin=message.encode())
    return commit.decode().strip()


def push(git: Git, commit: str, branch: str, *, server: str, token: str) -> None:
    """Never forced. The token goes only to `server`, and stays off the command line and disk."""
    credential = base64.b64encode(f"x-access-token:{token}".encode()).decode()
    environment = {
        "GIT_CONFIG_COUNT": "1",
        "GIT_CONFIG_KEY_0": f"http.{server}/.extraheader",
        "GIT_CONFIG_VALUE_0": f"Authorization: Basic {credential}",
        "GIT_TERMINAL_PROMPT": "0",
    }
    _run(git, environment, "push", "origin", f"{commit}:refs/heads/{branch}")


def _run(git: Git, environment: Mapping[str, str], *args: str, stdin: bytes = b"") -> bytes:
    try:
        done = subprocess.run(
            ["git", *_NO_HOOKS, *args],
            cwd=git.folder,
            env={**os.environ, **environment},
            input=stdin,
            capture_output=True,
            timeout=_GIT_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise IcmError(f"git {args[0]} timed out", "run the job again") from None
    if done.returncode:
        raise IcmError(f"git {args[0]} failed: {done.stderr.decode(errors='replace').strip()}")
    return done.stdout
