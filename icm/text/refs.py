"""How issues and tracker keys are written, and what kind of incident a REF names.

The expressions have no groups that capture, so that callers can build on them.
"""

import re
from itertools import chain
from typing import Literal

from icm.text.words.commits import CLOSING, INCIDENT, NO_REF

RefKind = Literal["issue", "key", "url", "commit", "file", "none"]

NUMBER = r"[1-9][0-9]{0,9}"
REPOSITORY = r"[\w.-]{1,100}/[\w.-]{1,100}"
ISSUE = rf"(?:{REPOSITORY})?\#{NUMBER}"
"""`#42` or `owner/repo#42`."""
KEY = rf"[A-Z][A-Z0-9_]{{1,49}}-{NUMBER}"
"""`PROJ-42`. `classify_ref` tells it from the name of a standard, such as `UTF-8`."""
GITHUB_CLOSING = CLOSING.only("en").regex

_ISSUE_URL = r"https?://[^\s()<>]+/(?:issues|browse)/[\w-]+"
_STANDARDS = (
    "UTF UCS SHA MD ISO RFC PEP AES RSA CRC HTTP TLS SSL IEEE ECMA ES GPT CP LATIN BASE WCAG "
    "GPL AGPL LGPL BSD MPL UTC GMT BCP IEC COVID X"
)


def classify_ref(ref: str) -> RefKind:
    if ref.lower() in NO_REF.set or len(ref) > 2000:
        return "none"
    if re.fullmatch(r"https?://[^\s/]+\S*", ref):
        return "url"
    if re.fullmatch(rf"{ISSUE}|[1-9]\d{{0,5}}", ref):
        return "issue"
    if re.fullmatch(KEY, ref):
        return "none" if ref.partition("-")[0] in _STANDARDS.split() else "key"
    if re.fullmatch(r"[0-9a-f]{7,64}", ref):
        return "commit"
    if re.search(r"\w\.[A-Za-z]{2,8}(?:#\S*)?$|[^\W\d][\w.-]*/", ref[-300:]):
        return "file"
    return "none"


def issue_in(message: str) -> str:
    """What a commit says that it fixes, or else the key or number in its subject; "" if none."""
    subject = message.partition("\n")[0][:1000]
    issue, key = rf"({ISSUE}|{_ISSUE_URL})\b", rf"({KEY})\b(?![.-]\d)"
    closing = rf"(?i:\b(?:{INCIDENT.regex}|{CLOSING.regex})):? +"
    mentions = chain(
        re.finditer(rf"{closing}(?:{issue}|{key})", message),
        re.finditer(rf"\b{key}", subject),
        re.finditer(rf"(?<![\w&/.-]){issue}", subject),
    )
    refs = (found[found.lastindex or 0] for found in mentions)
    return next((ref for ref in refs if classify_ref(ref) != "none"), "")
