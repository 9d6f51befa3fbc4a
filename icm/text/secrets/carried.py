"""Credentials known by what carries them: a key block, an address, a header or a command."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from icm.text.secrets import values
from icm.text.secrets.values import Secret, is_password, is_random, is_token, looks_generated
from icm.text.words.secrets import STAND_IN_PASSWORD

_LOCAL_HOST = (
    r"(?i)[^.]*$|127\.|0\.0\.0\.0|(?:.*\.)?(?:example\.\w+|exemplo\.[\w.]+|docker\.internal)$"
    r"|.*\.(?:local|localhost|test|example|invalid)$"
)
_SAMPLE_CLAIMS = rb"localhost|127\.0\.0\.1|example|demo|1234567890"
_HOOKS = r"(?i:(?:incoming-?)?(?:web-?)?hooks?(?:b2|-test)?)"
_HOOK_HOST = r"://(?:web)?hooks?\.[\w.-]{1,250}+"
_HOOK_PATH = r"(?P<secret>[\w@/=-]{16,400}+)(?!\.\w)"

Test = Callable[[re.Match[str]], bool]


class _Carrier(NamedTuple):
    kind: str
    hints: str  # Lower case. The pattern is compiled only if one of them is in the text.
    pattern: str
    is_likely: Test = lambda found: is_password(found["secret"])
    is_certain: Test = lambda _: False


def _is_key_material(found: re.Match[str]) -> bool:
    return bool(re.search(r"[A-Za-z0-9+/]{60}", found["secret"]))


def _has_real_claims(found: re.Match[str]) -> bool:
    from base64 import urlsafe_b64decode

    claims = found["secret"].split(".")[1]
    decoded = urlsafe_b64decode(claims[: len(claims) // 4 * 4])
    return not re.search(_SAMPLE_CLAIMS, decoded) and is_token(found["secret"])


def _is_login(found: re.Match[str]) -> bool:
    """A login counts on any host: in pasted production logs, `db` is as real as `db.acme.io`."""
    is_port = re.match(r"\d+(?:$|[/?#:])", found["secret"]) and not found["secret"].isdigit()
    return found["secret"] != found["user"] and not is_port and is_password(found["secret"])


def _is_strong_remote_login(found: re.Match[str]) -> bool:
    value = found["secret"]
    is_weak = re.fullmatch(r"[a-z_-]+|[A-Z_]+|\d+|.*[/(\[{<].*", value) or len(value) < 8
    is_made_up = re.search(values.COUNTING, value) or values.is_placeholder(value)
    if is_weak or is_made_up or re.search(STAND_IN_PASSWORD.regex, value.lower()):
        return False
    return not re.match(_LOCAL_HOST, found["host"])


def _is_generated(found: re.Match[str]) -> bool:
    return looks_generated(found["secret"])


def _is_no_word(found: re.Match[str]) -> bool:
    value = found["secret"]
    return is_password(value) and not re.fullmatch(r"[A-Z]?[a-z.:-]+|[A-Z_]+", value)


def _has_generated_part(found: re.Match[str]) -> bool:
    """Whether a path has a segment like a token, as `hooks/useCart.ts` and `hooks/12` do not."""
    segments = found["secret"].split("/")
    return any(len(part) >= 16 and is_random(part) for part in segments) or (
        found["secret"].count("/") > 1 and len(segments[-1]) >= 20 and looks_generated(segments[-1])
    )


def _is_remote_webhook(found: re.Match[str]) -> bool:
    """Whether a webhook's whole address is there, on a real host, with a token and no mere id."""
    token = max(found["secret"].split("/"), key=len)
    is_token_like = len(token) >= 24 and token.isalnum() and is_random(token)
    return is_token_like and not re.match(_LOCAL_HOST, found["host"])


def _command(programs: str, option: str) -> _Carrier:
    """A password after a short option, which means something else to other programs."""
    start = rf"\b(?:{programs.replace(' ', '|')})\w{{0,9}}\b"
    arguments = r"(?:[^\n|;`\\]|\\\r?\n|\\){0,400}?"
    value = r"(?P<secret>(?<=')[^'\n]{3,200}|(?<=\")[^\"\n]{3,200}|[^\s\"'`]{3,200})"
    return _Carrier("password", programs, rf"{start}{arguments}\s{option}[\"']?+{value}")


_CARRIERS = (
    _Carrier(
        "private key",
        "-----begin",
        r"(?P<secret>-----BEGIN [A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----"
        r"(?>(?:(?>(?:[\s>\"',]|\\{1,4}[nr]){0,40})"
        r"(?:(?:[A-Za-z0-9+/=]|\\/){16,}+|[A-Z][\w-]{3,20}: [\w,. -]{1,80}+))+)"
        r"(?:[\w\s+/=>\"',\\]{0,80}+-----END [A-Z0-9 ]{0,40}-----)?)",
        _is_key_material,
        _is_key_material,
    ),
    # The same block in base64, as a kubeconfig or a Kubernetes Secret holds it.
    _Carrier(
        "private key",
        "ls0tls1crudjti",
        r"(?P<secret>LS0tLS1CRUdJTi[A-Za-z0-9+/]{0,16}(?:UFJJVkFU|BSSVZBV|QUklWQVR)[\w+/=]{60,})",
        _is_generated,
    ),
    _Carrier(
        "JSON web token",
        ".eyj",
        r"(?a)(?P<secret>eyJ[\w-]{10,2000}+\.eyJ[\w-]{10,}+\.[\w-]{20,})",
        lambda found: not re.search(r"\.\.\.|xxxx", found["secret"]),
        _has_real_claims,
    ),
    _Carrier(
        "password in a URL",
        "://",
        r"://(?P<user>[^\s:/\"'`]{0,100}+):(?P<secret>[^\s`\"']{3,200}?)"
        r"@(?P<host>[\w.-]{1,250}+)(?![^\s/`\"',]{0,100}@)",
        _is_login,
        _is_strong_remote_login,
    ),
    _Carrier(
        "token in a URL", "://", r"://(?P<secret>[\w-]{20,200}+)(?::[\w-]{0,20})?@", _is_generated
    ),
    # A webhook's path is its credential. An error message may print it apart from its host.
    _Carrier(
        "webhook",
        "hook",
        rf"://(?P<host>[\w.-]{{1,250}}+)(?::\d{{1,5}})?(?:/[\w.-]{{1,40}}){{0,3}}?/{_HOOKS}/{_HOOK_PATH}",
        _has_generated_part,
        _is_remote_webhook,
    ),
    _Carrier("webhook", "hook", rf"(?:/{_HOOKS}|{_HOOK_HOST})/{_HOOK_PATH}", _has_generated_part),
    _Carrier(
        "webhook",
        "hook",
        rf"(?i:hook)[\w-]{{0,20}}[\\\"' ]{{0,4}}(?:=>|[:= ])[\\\"' ]{{0,4}}https?://[\w.:-]{{1,250}}+/{_HOOK_PATH}",
        _has_generated_part,
    ),
    _Carrier(
        "Slack webhook",
        "/b /a",
        r"(?<!\w)(?P<secret>T[A-Z0-9]{8,12}/[AB][A-Z0-9]{8,12}/(?:\d{10,20}/)?[A-Za-z0-9]{20,60})",
        lambda found: values.is_literal(found["secret"].rpartition("/")[2]),
    ),
    _Carrier("password", "@tcp( @unix(", r":(?P<secret>[^\s:\"'`]{3,100})@(?:tcp|unix)\("),
    _Carrier("password", "oracle: sqlplus", r"(?::thin:|sqlplus )\w{1,50}/(?P<secret>\S{3,100})@"),
    _Carrier("password", ":5432:", r"(?m):5432:[\w*-]{1,63}:[\w*-]{1,63}:(?P<secret>\S{3,200})"),
    _Carrier(
        "password", "identified", r"(?i)identified (?:with \w+ )?by '(?P<secret>[^'\n]{1,200})'"
    ),
    _Carrier("Telegram token", ":aa", r"(?<!\d)(?P<secret>\d{8,10}:AA[\w-]{33})", _is_generated),
    _Carrier("Azure secret", "q~", r"(?P<secret>[\w~.]{3}\dQ~[\w~.-]{31,34})", _is_generated),
    _Carrier("Terraform token", ".atlasv1.", r"(?P<secret>\w{14}\.atlasv1\.[\w=-]{60,99})"),
    _Carrier(
        "authorization header",
        "bearer basic",
        r"(?:[Bb]earer|Basic)(?: |%20)(?P<secret>[\w.~+/=|-]{16,}+)",
        lambda found: looks_generated(found["secret"]) and found["secret"].count("/") < 4,
        lambda found: len(found["secret"]) >= 24 and is_random(found["secret"]),
    ),
    _Carrier(
        "authorization header",
        "authorization",
        r"(?i)authorization[\\\"'\]]{0,4} ?(?:=>|[:=,]) ?[\\\"'\[]{0,4}[a-z-]{3,12} "
        r"(?P<secret>[\w.~+/=:|-]{8,}+)",
        _is_no_word,
    ),
    _command(
        "curl http", r"(?:-u|--user|--proxy-user|-a|--auth)[ =]?[\"']?[^\s:\"']{0,100}:(?!//)"
    ),
    _Carrier(
        "password", "pwd={ password={", r"(?i);(?:pwd|password)=\{(?P<secret>[^}\n]{4,200})\};"
    ),
    _Carrier(
        "password", "-stdin", r"echo [\"']?(?P<secret>[^\s\"']{4,400})[\"']? \|.{0,200}-stdin"
    ),
    _command("smbclient", r"-U ?[\w.\\-]{1,60}%"),
    _command("mysql mariadb", "-p"),
    _command("sshpass mongo login", "-p ?"),
    _command("redis-cli", "-a "),
    _command("sqlcmd", "-P ?"),
    _command("ldap", "-w "),
)
_COOKIES = r"(?i:cookies?[\\\"'\]]{0,4} ?[:=]|--cookie|\s-b) ?[\\\"'\[]{0,4}[\w.-]{1,99}=[^\n'`]*"
_COOKIE = r"(?<![\w.-])(?P<name>[\w.-]{1,99}+)=\\?\"?(?P<secret>[^\s;,\"\\]{8,}+)"


def carried_secrets(text: str, lowered: str) -> Iterator[Secret]:
    for carrier in _CARRIERS:
        if any(hint in lowered for hint in carrier.hints.split()):
            for found in re.finditer(carrier.pattern, text):
                if carrier.is_likely(found):
                    yield Secret(*found.span("secret"), carrier.kind, carrier.is_certain(found))
    if "cookie" in lowered or " -b " in lowered:
        yield from _cookies(text)


def _cookies(text: str) -> Iterator[Secret]:
    """Cookies' values. Their names and attributes stay, since a fault is often in them."""
    for header in re.finditer(_COOKIES, text):
        for cookie in re.compile(_COOKIE).finditer(text, *header.span()):
            is_attribute = cookie["name"].lower() in ("domain", "path", "expires", "max-age")
            is_long = len(cookie["secret"]) >= 20 and values.is_literal(cookie["secret"])
            if not is_attribute and (is_long or _is_generated(cookie)):
                yield Secret(*cookie.span("secret"), "cookie")
