"""The hidden state on the second line of each of the bot's comments.

    <!-- icm:triage -->
    <!-- icm:state v1 BASE64-JSON CHECKSUM -->
    What people read.

The checksum covers the whole comment. It is no signature: it shows an edit that the comment's
times are too coarse to show. What makes a record trustworthy is its author.
"""

import base64
import hashlib
import re
from typing import TypeVar

import msgspec
from msgspec import Struct

from icm.trackers.markers import Marker

Shape = TypeVar("Shape", bound=Struct)

_STATE_LINE = re.compile(r"<!-- icm:state v1 ([A-Za-z0-9+/=]+) ([0-9a-f]+) -->")


def seal(marker: Marker, record: Struct, text: str) -> str:
    """A comment's whole body."""
    payload = base64.b64encode(msgspec.json.encode(record)).decode()
    checksum = _checksum(marker.line, payload, text)
    return f"{marker.line}\n<!-- icm:state v1 {payload} {checksum} -->\n\n{text}"


def unseal(body: str, shape: type[Shape]) -> tuple[Shape | None, bool]:
    """The fields that `shape` names, if readable, and whether the comment is as it was sealed."""
    marker_line, _, rest = body.partition("\n")
    state_line, _, text = rest.partition("\n")
    if not (state := _STATE_LINE.fullmatch(state_line.rstrip("\r"))):
        return None, False
    try:
        record = msgspec.json.decode(base64.b64decode(state[1]), type=shape)
    except (ValueError, RecursionError):
        return None, False
    return record, state[2] == _checksum(marker_line, state[1], text)


def digest(*values: object) -> str:
    """A hash of the values. Stored comments hold such hashes, so the method cannot change."""
    return hashlib.sha256(ascii(values).encode()).hexdigest()[:32]


def _checksum(marker_line: str, payload: str, text: str) -> str:
    return digest(marker_line.strip(), payload, text.split())
