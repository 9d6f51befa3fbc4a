"""Where this copy of icm came from, so that hooks and workflows can install the same one."""

import json
import re
import subprocess
from importlib.metadata import distribution
from pathlib import Path
from urllib.parse import urlsplit, urlunsplit
from urllib.request import url2pathname

from msgspec import Struct

from icm.repository.git import is_installed

DISTRIBUTION = "icm-toolkit"


class Source(Struct, frozen=True):
    """A commit of a git repository, or the address of an archive. Empty when neither is known."""

    repository: str = ""
    commit: str = ""
    archive: str = ""

    @property
    def action(self) -> str | None:
        """The `uses:` value of icm's composite action, if GitHub hosts the repository."""
        hosted = re.fullmatch(
            r"(?:https://|ssh://git@|git@)github\.com[:/]([\w.-]+/[\w.-]+?)(?:\.git)?/?",
            self.repository,
        )
        return f"{hosted[1]}@{self.commit}" if hosted else None

    @property
    def requirement(self) -> str | None:
        """What pip can install on a CI runner, which has neither this disk nor an SSH key."""
        if self.repository.startswith("https://"):
            return f"{DISTRIBUTION} @ git+{self.repository}@{self.commit}"
        if self.archive.startswith("https://"):
            return f"{DISTRIBUTION} @ {self.archive}"
        return None


def installed_source() -> Source:
    return source_of(distribution(DISTRIBUTION).read_text("direct_url.json"))


def source_of(direct_url: str | None) -> Source:
    """Read the record that an installer leaves (PEP 610).

    An install by name leaves none. It gives no address either: on a runner, the same name could
    belong to a stranger's package.
    """
    record = json.loads(direct_url or "{}")
    url = _without_credentials(record.get("url", ""))
    if record.get("vcs_info", {}).get("vcs") == "git" and "subdirectory" not in record:
        return Source(repository=url.removeprefix("git+"), commit=record["vcs_info"]["commit_id"])
    if "dir_info" in record:
        return _published_clone(Path(url2pathname(urlsplit(url).path)))
    return Source(archive=url) if "archive_info" in record else Source()


def _published_clone(folder: Path) -> Source:
    """The origin of the clone that icm was installed from, if origin has the clone's commit."""

    def git(*arguments: str) -> str:
        command = ["git", "-C", str(folder), *arguments]
        return subprocess.run(command, capture_output=True, encoding="utf-8").stdout.strip()

    if not ((folder / ".git").exists() and is_installed()):
        return Source()
    origin = _without_credentials(git("config", "remote.origin.url"))
    pushed = git("for-each-ref", "--contains", "HEAD", "refs/remotes/origin")
    if pushed and origin.startswith(("https://", "ssh://", "git@")):
        return Source(repository=origin, commit=git("rev-parse", "HEAD"))
    return Source()


def _without_credentials(url: str) -> str:
    parts = urlsplit(url)
    if not parts.scheme.endswith(("http", "https")):
        return url
    # A query on a download address is a signature: secret, and soon expired.
    return "" if parts.query else urlunsplit(parts._replace(netloc=parts.netloc.split("@")[-1]))
