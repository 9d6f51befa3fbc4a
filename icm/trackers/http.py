"""JSON over HTTP for every tracker: timeouts, retries, rate limits and credentials."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar
from urllib.parse import unquote, urlsplit
from urllib.request import getproxies, proxy_bypass

import msgspec
import urllib3
from urllib3.exceptions import ConnectTimeoutError, HTTPError, MaxRetryError, ProxyError

from icm.errors import IcmError

T = TypeVar("T")

_RETRIES = 3
_TIMEOUT_SECONDS = 20.0
_MAX_REPLY_BYTES = 64_000_000
_UNSTATED_WAIT_SECONDS = 60
_COMMON_HEADERS = {
    "User-Agent": "icm",
    "Accept": "application/json",
    "Content-Type": "application/json",
}


class HttpError(IcmError):
    """A call that failed. `status` is None when no answer came."""

    def __init__(
        self, message: str, remedy: str, status: int | None, *, may_have_happened: bool = False
    ) -> None:
        super().__init__(message, remedy)
        self.status = status
        self.may_have_happened = may_have_happened


class Api:
    """A client of one service. The credential is sent to that address and nowhere else."""

    service = "the tracker"

    def __init__(self, url: str, headers: dict[str, str], max_wait: float = 65) -> None:
        """A rate limit that lifts within `max_wait` seconds is waited out."""
        self.url = url.rstrip("/")
        self.origin = origin_of(url)
        self.max_wait = max_wait
        self.was_throttled = False
        self.sleep: Callable[[float], None] = time.sleep
        if not all(value.isascii() and value.isprintable() for value in headers.values()):
            raise IcmError(f"the {self.service} token holds a stray character", "copy it again")
        self._headers = _COMMON_HEADERS | headers
        self._pool = _pool_for(url)

    def request(
        self, method: str, path: str, body: object = None, *, repeatable: bool | None = None
    ) -> Any:
        """The decoded answer, or None if it is empty.

        A POST is repeated only when it certainly had no effect, unless it is `repeatable`.
        """
        return self._exchange(method, path, body, repeatable)[0]

    def convert(self, answer: object, shape: type[T]) -> T:
        try:
            return msgspec.convert(answer, shape)
        except msgspec.ValidationError as error:
            raise self._not_the_api(str(error), 200) from None

    def refusal(self, status: int, answer: Any) -> tuple[str, str]:
        """What this service said was wrong, and the remedy."""
        raise NotImplementedError

    def rate_limit(self, reply: urllib3.BaseHTTPResponse, answer: Any) -> float | None:
        """The seconds to wait: 0 if the service does not say, None if this is no rate limit."""
        after = reply.headers.get("retry-after", "")
        if after.isdecimal() and reply.status in (403, 429):
            return max(int(after), 0.1)
        return 0 if reply.status == 429 else None

    def _exchange(
        self, method: str, path: str, body: object = None, repeatable: bool | None = None
    ) -> tuple[Any, urllib3.HTTPHeaderDict]:
        url = self.url + path if path.startswith("/") else path
        if origin_of(url) != self.origin:
            raise HttpError(
                f"{self.service} pointed to {origin_of(url)}, which is not {self.origin}",
                "check the API's address; icm sends a token only to its own host",
                None,
            )
        repeatable = method != "POST" if repeatable is None else repeatable
        attempt = 0
        while True:
            reply, data = self._send(method, url, body, repeatable)
            answer = self._decode(reply.status, data)
            if reply.status < 300:
                return answer, reply.headers
            if (wait := self.rate_limit(reply, answer)) is None:
                raise self._failure(f"{method} {urlsplit(url).path}", reply.status, answer)
            self._wait(wait or _UNSTATED_WAIT_SECONDS * 2**attempt, attempt)
            attempt += 1

    def _send(
        self, method: str, url: str, body: object, repeatable: bool
    ) -> tuple[urllib3.BaseHTTPResponse, bytes]:
        with self._open(method, url, body, repeatable) as reply:
            data = reply.read(_MAX_REPLY_BYTES + 1)
        if len(data) > _MAX_REPLY_BYTES:
            raise self._not_the_api(f"it is over {_MAX_REPLY_BYTES:,} bytes", reply.status)
        return reply, data

    @contextmanager
    def _open(
        self, method: str, url: str, body: object, repeatable: bool
    ) -> Iterator[urllib3.BaseHTTPResponse]:
        """The reply, unread. A failure while the block reads it is an `HttpError` too."""
        # urllib3 drops Authorization when a redirect changes the scheme, host or port.
        retries = urllib3.Retry(
            total=None,
            connect=1,
            read=1 if repeatable else 0,
            status=_RETRIES,
            redirect=5,
            other=0,
            allowed_methods=None,
            status_forcelist=(500, 502, 503, 504) if repeatable else (),
            backoff_factor=0.25,
            raise_on_status=False,
            respect_retry_after_header=False,
        )
        try:
            yield self._pool.request(
                method,
                url,
                body=None if body is None else msgspec.json.encode(body),
                headers=self._headers,
                retries=retries,
                timeout=_timeout(),
                preload_content=False,
            )
        except HTTPError as error:
            cause = (error.reason if isinstance(error, MaxRetryError) else None) or error
            raise HttpError(
                f"cannot reach {self.service} at {self.origin}: {_plain_cause(cause)}",
                "check the network, any proxy and the address",
                None,
                may_have_happened=not isinstance(cause, ConnectTimeoutError | ProxyError),
            ) from None

    def _decode(self, status: int, data: bytes) -> Any:
        try:
            return msgspec.json.decode(data) if data else None
        except (ValueError, RecursionError):
            if status < 300:
                raise self._not_the_api("it is not JSON", status) from None
            return None

    def _wait(self, seconds: float, attempt: int) -> None:
        if seconds > self.max_wait or attempt >= _RETRIES:
            raise HttpError(
                f"{self.service}'s rate limit is used up for about {seconds / 60:.0f} more minutes"
                if seconds >= 90
                else f"{self.service}'s rate limit is used up",
                self.refusal(429, None)[1],
                429,
            )
        print(f"{self.service}'s rate limit: waiting {seconds:.0f} s", file=sys.stderr)
        self.was_throttled = True
        self.sleep(seconds)

    def _failure(self, call: str, status: int, answer: Any) -> HttpError:
        said, remedy = self.refusal(status, answer if isinstance(answer, dict) else None)
        said = "".join(filter(str.isprintable, said[:300]))
        return HttpError(
            f"{self.service} answered {status} to {call}{f': {said}' if said else ''}",
            "the service is failing; try again later" if status >= 500 else remedy,
            status,
            may_have_happened=status >= 500,
        )

    def _not_the_api(self, problem: str, status: int) -> HttpError:
        return HttpError(
            f"the answer from {self.origin} is not {self.service}'s API: {problem}",
            "check the address, and whether a proxy or a sign-in page stands before it",
            status,
            may_have_happened=True,
        )


def origin_of(url: str) -> str:
    """Scheme, host and port, which together say who receives a credential."""
    try:
        parsed = urllib3.util.parse_url(url)
    except ValueError:
        parsed = urllib3.util.Url()
    if parsed.scheme not in ("http", "https") or not parsed.host:
        raise IcmError("a tracker's address is not a web address", "write it as https://HOST")
    is_default = parsed.port in (None, 443 if parsed.scheme == "https" else 80)
    return f"{parsed.scheme}://{parsed.host if is_default else parsed.netloc}"


def _timeout() -> float:
    try:
        return max(float(os.environ.get("ICM_HTTP_TIMEOUT") or _TIMEOUT_SECONDS), 0.01)
    except ValueError:
        raise IcmError("ICM_HTTP_TIMEOUT is not a number", "give it in seconds") from None


def _pool_for(url: str) -> urllib3.PoolManager:
    parsed = urllib3.util.parse_url(url)
    proxy = getproxies().get(parsed.scheme or "")
    if not proxy or parsed.host in ("localhost", "127.0.0.1") or proxy_bypass(parsed.netloc or ""):
        return urllib3.PoolManager()
    proxy = proxy if "://" in proxy else f"http://{proxy}"
    login = urllib3.util.parse_url(proxy).auth
    try:
        return urllib3.ProxyManager(
            proxy, proxy_headers=urllib3.make_headers(proxy_basic_auth=login and unquote(login))
        )
    except HTTPError:
        raise IcmError("the proxy is not an HTTP proxy", "check HTTPS_PROXY") from None


def _plain_cause(error: BaseException) -> str:
    """The system's own words, without urllib3's description of its objects."""
    if isinstance(system := error.__cause__ or error.__context__ or error, OSError):
        return system.strerror or str(system)
    return str(error).rpartition("): ")[2]
