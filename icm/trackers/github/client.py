"""The project's one GitHub client."""

import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from urllib3 import BaseHTTPResponse

from icm.trackers.github.hosts import Host, configured_host
from icm.trackers.http import Api, HttpError, T

# An older Enterprise Server lacks some fields, and a gateway may pass only REST.
NO_SUCH_QUERY = (400, 404, 422, 501)

_SIGN_IN = "set GH_TOKEN, or run `gh auth login`"
_MAX_PAGES = 1_000
_PIECE_BYTES = 1_000_000
# With the client's three retries, this gives the minute that GitHub asks for.
_TOO_QUICK_SECONDS = 20

_RETRY_SECONDS = 0.5
_ERROR_TYPES = {
    "FORBIDDEN": 403,
    "INSUFFICIENT_SCOPES": 403,
    "NOT_FOUND": 404,
    "UNPROCESSABLE": 422,
    "RATE_LIMIT": 429,
    "RATE_LIMITED": 429,
}


class GitHub(Api):
    """GitHub's GraphQL and REST APIs. REST paths look like `/repos/o/r/issues/1`."""

    service = "GitHub"

    def __init__(self, host: Host | None = None, max_wait: float = 65) -> None:
        """The default host is the one that the environment names, or github.com."""
        self.host = host or configured_host()
        token = self.host.token()
        self.has_token = bool(token)
        headers = {"Accept": "application/vnd.github+json", "X-GitHub-Api-Version": "2022-11-28"}
        if token:
            headers["Authorization"] = f"Bearer {token}"
        super().__init__(self.host.api_url, headers, max_wait)

    def paginate(self, path: str, key: str = "") -> Iterator[Any]:
        """Every item of a list, or of the list under `key`, fetching each page when needed."""
        url = f"{path}{'&' if '?' in path else '?'}per_page=100"
        for _ in range(_MAX_PAGES):
            page, headers = self._exchange("GET", url)
            if key:
                page = self.convert(page, dict).get(key) or []
            yield from self.convert(page, list)
            following = re.search(r'<([^<>]+)>\s*;\s*rel="next"', headers.get("link", ""))
            if not following or not page:
                return
            url = following[1]
        raise HttpError(f"{path} has over {_MAX_PAGES:,} pages", "check the API's address", None)

    def get(self, path: str, shape: type[T]) -> T:
        return self.convert(self.request("GET", path), shape)

    def get_all(self, path: str, shape: type[T], key: str = "") -> Iterator[T]:
        return (self.convert(item, shape) for item in self.paginate(path, key))

    def download(self, path: str) -> Iterator[bytes]:
        """A file that GitHub redirects to, in pieces. The token does not follow to another host."""
        with self._open("GET", self.url + path, None, repeatable=True) as reply:
            if reply.status < 300:
                yield from reply.stream(_PIECE_BYTES)
                return
            answer = self._decode(reply.status, reply.read(_PIECE_BYTES))
        status = reply.status if self.rate_limit(reply, answer) is None else 429
        raise self._failure(f"GET {path}", status, answer)

    def field(self, query: str, variables: dict[str, Any], place: str) -> Any:
        """One field of a query's answer, such as `repository.issue.title`, or None."""
        answer = self.graphql(query, variables)
        for key in place.split("."):
            answer = self.convert(answer or {}, dict).get(key)
        return answer

    def graphql(self, query: str, variables: dict[str, Any] | None = None) -> Any:
        """The answer's `data`. GraphQL reports its errors with status 200."""
        body = {"query": query, "variables": variables or {}}
        is_read = not query.lstrip().startswith("mutation")
        attempt = 0
        while True:
            reply, headers = self._exchange("POST", self.host.graphql_url, body, is_read)
            answer = self.convert(reply, dict)
            if not answer.get("errors"):
                return answer.get("data")
            error = self.convert(answer["errors"], list[dict[str, Any]])[0]
            status = _status_of(error, has_run="data" in answer)
            if status == 429:
                self._wait(_until_reset(headers) or 60 * 2**attempt, attempt)
            elif status == 502 and is_read and not attempt:
                self.sleep(_RETRY_SECONDS)
            else:
                raise self._failure("a GraphQL query", status, error)
            attempt += 1

    def rate_limit(self, reply: BaseHTTPResponse, answer: Any) -> float | None:
        if reply.status == 422 and _is_too_quick(answer):
            after = reply.headers.get("retry-after", "")
            return int(after) if after.isdecimal() else _TOO_QUICK_SECONDS
        if reply.status not in (403, 429):
            return None
        stated = super().rate_limit(reply, answer)
        unstated = 0 if "rate limit" in str(answer).lower() else stated
        return stated or _until_reset(reply.headers) or unstated

    def refusal(self, status: int, answer: Any) -> tuple[str, str]:
        said = str((answer or {}).get("message", ""))
        details = [
            str(error.get("message") or error.get("code") if isinstance(error, dict) else error)
            for error in (answer or {}).get("errors") or ()
        ]
        return "; ".join([said, *details]), self._remedy(status)

    def _remedy(self, status: int) -> str:
        sign_in = _SIGN_IN if self.host.token_variables else f"run `gh auth login -h {self.host}`"
        if not self.has_token and status in (401, 403, 404, 429):
            reason = "a token raises the limit" if status == 429 else "private work needs a token"
            return f"{reason}: {sign_in}"
        return {
            401: f"the token is wrong or has expired: {sign_in}",
            403: "give the token access to this repository, with the permission for this call",
            404: "check the name, and that the token can read the repository",
            429: "try again then",
        }.get(status, "")


@contextmanager
def tolerating(*statuses: int | None) -> Iterator[None]:
    """Leave the block quietly if GitHub answers with one of these."""
    try:
        yield
    except HttpError as error:
        if error.status not in statuses:
            raise


def _is_too_quick(answer: Any) -> bool:
    """Whether this is the validation error with which GitHub throttles review comments."""
    errors = answer.get("errors") or () if isinstance(answer, dict) else ()
    return any(isinstance(error, dict) and error.get("code") == "abuse" for error in errors)


def _status_of(error: dict[str, Any], *, has_run: bool) -> int:
    """A GraphQL error as an HTTP status. An error of no known kind is the server's failure.

    A query is unsupported only if it was refused before it ran, for a part of the schema.
    """
    names_the_schema = re.search(r"(?i)\b(?:field|argument|type)\b", str(error.get("message")))
    unknown = 422 if names_the_schema and not has_run else 502
    return _ERROR_TYPES.get(str(error.get("type")), unknown)


def _until_reset(headers: Any) -> float | None:
    reset = headers.get("x-ratelimit-reset", "")
    if headers.get("x-ratelimit-remaining") == "0" and reset.isdecimal():
        return max(int(reset) - time.time(), 0) + 1
    return None
