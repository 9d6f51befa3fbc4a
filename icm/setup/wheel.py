"""Packs the running icm as a wheel, for a CI runner that cannot reach where it came from."""

import base64
import csv
import hashlib
import io
import zipfile
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path

from icm.setup.install import DISTRIBUTION

PACKAGES = ("icm", "triage")
METADATA_FILES = ("METADATA", "WHEEL", "entry_points.txt", "licenses/LICENSE")


def wheel_name() -> str:
    return f"{_stem()}-py3-none-any.whl"


def pack_wheel() -> bytes:
    """This installation as a reproducible wheel: no timestamps, and the members in order."""
    members = _members()
    record = io.StringIO()
    rows = csv.writer(record, lineterminator="\n")
    for name, data in members.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
        rows.writerow((name, f"sha256={digest}", len(data)))
    record_name = f"{_stem()}.dist-info/RECORD"
    rows.writerow((record_name, "", ""))
    members[record_name] = record.getvalue().encode()

    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in members.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _stem() -> str:
    return f"{DISTRIBUTION.replace('-', '_')}-{distribution(DISTRIBUTION).version}"


def _members() -> dict[str, bytes]:
    members = {}
    for package in PACKAGES:
        spec = find_spec(package)
        assert spec and spec.origin
        folder = Path(spec.origin).parent
        for file in sorted(folder.rglob("*")):
            if file.is_file() and "__pycache__" not in file.parts:
                members[file.relative_to(folder.parent).as_posix()] = file.read_bytes()
    for name in METADATA_FILES:
        text = distribution(DISTRIBUTION).read_text(name) or ""
        members[f"{_stem()}.dist-info/{name}"] = text.encode()
    return members
