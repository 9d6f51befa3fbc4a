"""Reading a written path: whether a piece of text is one, and what it names."""

import html
import re
from unicodedata import normalize
from urllib.parse import unquote

_SUFFIX = re.compile(
    r"(?P<kept>::[\w:.\[\]-]+(?:\(\))?|#[^\s/]+|:L?\d+(?:[-:,–]L?\d+)*)$"
    r"|(?<=\w):[\w.]+(?:\(\))?$"
)
_NEVER_IN_A_PATH = re.compile(r"[=|\"';!?^%&`:\t\n#]|//|\(\)|\($|^-|^[^(]*\)|\w\(")
_FILE_NAME = re.compile(r"(?:[^./][^/]*)?\.[A-Za-z][\w-]{0,14}|[^/]*\.\{[\w,]+\}")
_BARE_NAMES = ("Makefile", "Dockerfile", "Justfile", "justfile", "Procfile", "Gemfile", "Rakefile")
_SCHEME = re.compile(r"[a-zA-Z][\w+.-]*:(?!\d+(?:$|[-:]))|//|www\.")


def split_address(address: str) -> tuple[str, str] | None:
    """A link's path, as the file is really named, and its `#anchor` or `:line`; None for a URL."""
    address = address.removeprefix("mdc:")
    if not address or _SCHEME.match(address):
        return None
    address = re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), address)
    path, mark, anchor = re.sub(r"\\(?=[^\w\s]|_)", "", address).partition("#")
    path = normalize("NFC", unquote(path.partition("?")[0]).replace("\\", "/"))
    if line := re.search(r"(?<=\w):\d+(?:[-:]\d+)?$", path):
        return path[: line.start()], line[0]
    return path, mark + anchor


def split_path(text: str) -> tuple[str, str] | None:
    """The path and its `#anchor`, `::symbol` or `:line`, if the text could be a path at all."""
    if "/" not in text and "." not in text and text not in _BARE_NAMES:
        return None
    fragment = ""
    if (":" in text or "#" in text) and (suffix := _SUFFIX.search(text)):
        text, fragment = text[: suffix.start()], suffix["kept"] or ""
    if "\\" in text:
        if not re.fullmatch(r"[\w.-]+(?:\\[\w.-]+)+\.\w+", text):
            return None
        text = text.replace("\\", "/")
    if _NEVER_IN_A_PATH.search(text) or not re.search(r"[^\W\d]", text):
        return None
    if text.count("{") != text.count("}"):
        return None
    if " " in text and not _is_spaced_path(text):
        return None
    if "/" in text or text in _BARE_NAMES or _FILE_NAME.fullmatch(text):
        return text, fragment
    return None


def _is_spaced_path(text: str) -> bool:
    """Whether a text with spaces is a path, like `docs/release notes.md`, and no command."""
    first, *others = text.split(" ")
    return (
        "/" in text
        and ("/" in first or first[:1].isupper())
        and not first.startswith(("./", "bin/", "vendor/", "node_modules/", "scripts/"))
        and not re.search(r"\.\w+$|/$", first)
        and all(word[:1].isalnum() for word in others)
        and re.search(r"\.[A-Za-z]\w*$|\w/$", text) is not None
    )
