"""Which API serves a GitHub host, and which token belongs to it."""

import os
import shutil
import subprocess
from urllib.parse import urlsplit

from msgspec import Struct

_PUBLIC_TOKENS = ("GH_TOKEN", "GITHUB_TOKEN")
_ENTERPRISE_TOKENS = ("GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN")


class Host(Struct, frozen=True):
    """github.com, or one enterprise installation."""

    name: str  # as in a repository's web address
    api_url: str
    graphql_url: str
    token_variables: tuple[str, ...] = ()

    def __str__(self) -> str:
        return self.name

    def token(self) -> str:
        """The token in this host's variables, or else the one that `gh` has stored for it."""
        values = (os.environ.get(name, "").strip() for name in self.token_variables)
        return next(filter(None, values), "") or _stored_token(self.name)


def configured_host() -> Host:
    """The host that the user's environment names, to which the token variables belong."""
    api_url = os.environ.get("GITHUB_API_URL", "").strip().rstrip("/")
    if not api_url:
        return host_named(_gh_host() or "github.com")
    name = _authority(os.environ.get("GITHUB_SERVER_URL") or api_url).removeprefix("api.")
    graphql_url = os.environ.get("GITHUB_GRAPHQL_URL") or f"{api_url.removesuffix('/v3')}/graphql"
    own = _ENTERPRISE_TOKENS if name == _gh_host() else ()
    return Host(name, api_url, graphql_url, own + _PUBLIC_TOKENS)


def host_named(name: str) -> Host:
    """A host from an address, which anyone may have written: it gets no other host's token."""
    name = name.lower().removeprefix("www.")
    is_moved = bool(os.environ.get("GITHUB_API_URL", "").strip())
    if is_moved and _serves(configured := configured_host(), name):
        return configured
    if name == "github.com" or name.endswith(".ghe.com"):
        owner = _gh_host() if _gh_host().endswith(".ghe.com") else "github.com"
        variables = _PUBLIC_TOKENS if name == owner and not is_moved else ()
        return Host(name, f"https://api.{name}", f"https://api.{name}/graphql", variables)
    variables = _ENTERPRISE_TOKENS if name == _gh_host() else ()
    return Host(name, f"https://{name}/api/v3", f"https://{name}/api/graphql", variables)


def _serves(host: Host, name: str) -> bool:
    """An API address that is no Enterprise address is a gateway to github.com."""
    url = host.api_url
    is_enterprise = url.startswith("https:") and url.endswith(("/api/v3", ".ghe.com"))
    return name == host.name or (name == "github.com" and not is_enterprise)


def _gh_host() -> str:
    return os.environ.get("GH_HOST", "").strip().lower()


def _authority(url: str) -> str:
    try:
        return urlsplit(url).netloc.rpartition("@")[2].lower()
    except ValueError:
        return ""


def _stored_token(host: str) -> str:
    if not (gh := shutil.which("gh")):
        return ""
    # gh would hand these variables to any host that we name.
    hidden = _PUBLIC_TOKENS + _ENTERPRISE_TOKENS
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    try:
        done = subprocess.run(
            [gh, "auth", "token", f"--hostname={host}"],
            env=environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=15,
            check=True,
        )
    except (OSError, subprocess.SubprocessError):
        return ""
    return done.stdout.decode(errors="replace").strip()
