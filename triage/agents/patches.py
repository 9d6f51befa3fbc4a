"""Turning a patch into a commit on a branch, with nothing checked out."""

import base64
import os
import re
import subprocess
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from tempfile import TemporaryDirectory

from icm.errors import IcmError
from icm.repository.git import Git
from icm.trackers.github.hosts import configured_host
from triage.github.actions import server_url

_NO_HOOKS = ("-c", f"core.hooksPath={os.devnull}", "-c", "core.fsmonitor=false")
_GIT_SECONDS = 300
_REFUSAL = re.compile(r"\[(?:remote )?rejected\]|returned error: 40[13]|Authentication failed")


class PushRefused(IcmError):
    """The remote answered no. Any other failure of a push may pass, and is tried again."""

    @property
    def has_moved(self) -> bool:
        return "(stale info)" in self.message


def commit_patch(git: Git, parent: str, patch: bytes) -> str:
    """A commit that serves for checks. `reword` makes the one that is pushed."""
    with TemporaryDirectory() as folder:
        run = partial(run_git, git, {"GIT_INDEX_FILE": os.path.join(folder, "index")})
        run("read-tree", parent)
        run("apply", "--cached", "--whitespace=nowarn", "-", stdin=patch)
        tree = run("write-tree").decode().strip()
    return _commit(git, parent, tree, "The agent's patch\n", "icm", datetime.now(UTC))


def reword(git: Git, commit: str, message: str, *, by: str, at: datetime) -> str:
    """Equal arguments give equal commits, so a second push after a crash is harmless."""
    return _commit(git, f"{commit}^", f"{commit}^{{tree}}", message, by, at)


def _commit(git: Git, parent: str, tree: str, message: str, by: str, at: datetime) -> str:
    identity = {"NAME": by, "EMAIL": f"{by}@users.noreply.github.com", "DATE": at.isoformat()}
    people = {f"GIT_{who}_{k}": v for who in ("AUTHOR", "COMMITTER") for k, v in identity.items()}
    commit = run_git(git, people, "commit-tree", "-p", parent, tree, stdin=message.encode())
    return commit.decode().strip()


def push(git: Git, commit: str, branch: str, *, expected: str = "") -> None:
    """Push only if the branch is at `expected`, or does not exist when that is empty."""
    ref = f"refs/heads/{branch}"
    try:
        lease = f"--force-with-lease={ref}:{expected}"
        run_git(git, _signed_in(), "push", lease, "origin", f"{commit}:{ref}")
    except IcmError as error:
        if _REFUSAL.search(error.message):
            raise PushRefused(error.message) from None
        raise


def require_commit(git: Git, commit: str) -> str:
    """The commit's full id. A commit that the checkout lacks is fetched."""
    if not git.commit(commit):
        with suppress(IcmError):
            run_git(git, _signed_in(), "fetch", "--end-of-options", "origin", commit)
    if found := git.commit(commit):
        return found
    raise IcmError(f"commit {commit} is not in this clone", "use `fetch-depth: 0`")


def fetch_branch(git: Git, branch: str) -> str:
    """The commit that the remote's branch is at now."""
    run_git(git, _signed_in(), "fetch", "--no-tags", "origin", f"refs/heads/{branch}")
    return require_commit(git, "FETCH_HEAD")


def own_changes(git: Git, old: str, new: str, base: str) -> set[str]:
    """The paths that a branch changed between two of its heads, less what came from its base."""

    def paths(*command: str) -> set[str]:
        listing = run_git(git, {}, *command, "--name-only", "--no-renames", "-z", "--")
        return set(filter(None, os.fsdecode(listing).split("\0")))

    try:
        old, new = require_commit(git, old), require_commit(git, new)
    except IcmError:  # a forced push has taken one away
        return set()
    return paths("diff", old, new) & paths("log", "--format=", new, f"^{old}", f"^{base}")


def _signed_in() -> dict[str, str]:
    """Variables that give git the token for GitHub alone, off the command line and the disk."""
    environment = {"GIT_TERMINAL_PROMPT": "0"}
    if token := configured_host().token():
        credential = base64.b64encode(f"x-access-token:{token}".encode()).decode()
        environment |= {
            "GIT_CONFIG_COUNT": "1",
            "GIT_CONFIG_KEY_0": f"http.{server_url()}/.extraheader",
            "GIT_CONFIG_VALUE_0": f"Authorization: Basic {credential}",
        }
    return environment


def run_git(git: Git, environment: Mapping[str, str], *args: str, stdin: bytes = b"") -> bytes:
    try:
        done = subprocess.run(
            ["git", *_NO_HOOKS, *args],
            cwd=git.folder,
            env={**os.environ, "LC_ALL": "C", **environment},
            input=stdin,
            capture_output=True,
            timeout=_GIT_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise IcmError(f"git {args[0]} timed out", "run the job again") from None
    if done.returncode:
        raise IcmError(f"git {args[0]} failed: {done.stderr.decode(errors='replace').strip()}")
    return done.stdout
