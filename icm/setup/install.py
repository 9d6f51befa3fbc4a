"""Where teammates and CI can get the same icm as this one."""

import json
import os
import re
import subprocess
from importlib.metadata import distribution
from pathlib import Path
from urllib.parse import urlsplit, urlunsplit
from urllib.request import url2pathname

from msgspec import Struct
from msgspec.structs import replace

from icm.errors import IcmError
from icm.repository.git import Git, is_installed

DISTRIBUTION = "icm-toolkit"
UV = "uv==0.14.0"  # the installer that the workflows use

_SECONDS_TO_ANSWER = 15
# Narrow, since an address is written into workflows and commands.
_ADDRESS = re.compile(r"(?:https?://|ssh://|git@)[\w.@:/~%+=-]+", re.ASCII)
_SSH = re.compile(r"(?:ssh://(?:[\w.-]+@)?([\w.-]+)(?::\d+)?/|git@([\w.-]+):)")


class Source(Struct, frozen=True):
    """A commit of a git repository, or the address of an archive. Empty when neither is known."""

    repository: str = ""
    commit: str = ""
    archive: str = ""
    needs_token: bool = False
    """The repository did not answer a caller who gave no credentials."""

    @property
    def is_public(self) -> bool:
        return self.requirement is not None and not self.needs_token

    @property
    def action(self) -> str | None:
        """The `uses:` value of icm's composite action, if it is a public one on GitHub."""
        hosted = re.fullmatch(
            r"https://github\.com/([\w.-]+/[\w.-]+?)(?:\.git)?/?", self.repository
        )
        return f"{hosted[1]}@{self.commit}" if hosted and self.is_public else None

    @property
    def requirement(self) -> str | None:
        """What pip can install on a CI runner, which has neither this disk nor an SSH key."""
        if _ADDRESS.fullmatch(self.repository):
            return f"{DISTRIBUTION} @ git+{self.repository}@{self.commit}".removesuffix("@")
        if _ADDRESS.fullmatch(self.archive) and self.archive.startswith("https://"):
            return f"{DISTRIBUTION} @ {self.archive}"
        return None


def find_source(typed: str | None) -> Source:
    """The address that was given, or else the one that this icm was installed from."""
    installed = source_of(distribution(DISTRIBUTION).read_text("direct_url.json"))
    source = _typed_source(typed, installed) if typed else installed
    if source.repository and source.requirement:
        return replace(source, needs_token=_remote_commit(source.repository, "HEAD") is None)
    return source


def source_of(direct_url: str | None) -> Source:
    """Read the record that an installer leaves (PEP 610).

    An install by name leaves none. It gives no address either: on a runner, the same name could
    belong to a stranger's package.
    """
    record = json.loads(direct_url or "{}")
    url = _shareable(record.get("url", ""))
    if record.get("vcs_info", {}).get("vcs") == "git" and "subdirectory" not in record:
        return Source(repository=url, commit=record["vcs_info"]["commit_id"])
    if "dir_info" in record:
        return _published_clone(Path(url2pathname(urlsplit(url).path)))
    return Source(archive=url) if "archive_info" in record else Source()


def _typed_source(typed: str, installed: Source) -> Source:
    url = _shareable(typed.strip())
    if not _ADDRESS.fullmatch(url) or (_is_archive(url) and not url.startswith("https://")):
        raise IcmError(
            "--source is not an address that CI can reach",
            "give icm's git repository as URL or URL@COMMIT, or a wheel's https address",
        )
    if _is_archive(url):
        return Source(archive=url)
    repository, _, revision = url.partition("@")
    if not revision and repository == installed.repository:
        return installed
    if not re.fullmatch(r"[0-9a-f]{40}", revision):
        as_typed = typed.strip().removeprefix("git+").removesuffix(f"@{revision}")
        commit = _remote_commit(as_typed, revision or "HEAD", with_credentials=True)
        if commit == "" and not re.fullmatch(r"[0-9a-f]{7,}", revision):
            raise IcmError(
                f"{repository} has no branch or tag `{revision or 'HEAD'}`", "check the address"
            )
        revision = commit or revision
    return Source(repository, revision)


def _is_archive(url: str) -> bool:
    return url.endswith((".whl", ".tar.gz", ".zip"))


def _remote_commit(repository: str, name: str, *, with_credentials: bool = False) -> str | None:
    """The commit of a remote branch or tag; "" if there is none, and None if no answer comes."""
    command = ["git", "ls-remote", "--", repository, name, f"{name}^{{}}"]
    environment = os.environ | {"GIT_TERMINAL_PROMPT": "0"}
    if not with_credentials:
        command[1:1] = ["-c", "credential.helper=", "-c", "http.extraheader="]
        # With no home there is no ~/.netrc, and no `insteadOf` that turns to SSH.
        environment |= {"GIT_ASKPASS": "", "HOME": os.devnull, "GIT_CONFIG_GLOBAL": os.devnull}
    try:
        done = subprocess.run(
            command, env=environment, capture_output=True, timeout=_SECONDS_TO_ANSWER, check=True
        )
    except (OSError, subprocess.SubprocessError):
        return None
    return "".join(re.findall(r"(?m)^[0-9a-f]{40,}", done.stdout.decode(errors="replace"))[-1:])


def _published_clone(folder: Path) -> Source:
    """The origin of the clone that icm was installed from, if origin has the clone's commit."""
    if not ((folder / ".git").exists() and is_installed()):
        return Source()
    git = Git(str(folder))
    origin = _shareable(git.ask("config", "remote.origin.url") or "")
    pushed = git.ask("for-each-ref", "--contains", "HEAD", "refs/remotes/origin")
    if pushed and _ADDRESS.fullmatch(origin):
        return Source(repository=origin, commit=git.commit("HEAD") or "")
    return Source()


def _shareable(url: str) -> str:
    """The address with no credentials, and over https in place of SSH."""
    url = url.removeprefix("git+")
    if ssh := _SSH.match(url):
        return f"https://{ssh[1] or ssh[2]}/{url[ssh.end() :]}"
    try:
        parts = urlsplit(url)
    except ValueError:
        return ""
    if parts.scheme not in ("http", "https"):
        return url
    # A query on a download address is a signature: secret, and soon expired.
    return "" if parts.query else urlunsplit(parts._replace(netloc=parts.netloc.split("@")[-1]))
