"""Whether a repository's workflows install an older icm than this one."""

import re
from collections.abc import Iterator

from icm import __version__
from icm.repository.snapshot import Snapshot
from icm.setup.install import Source
from icm.setup.workflows import WORKFLOW

# A wheel's name, an exact version, or a revision of icm's repository.
_INSTALLED = r"icm_toolkit-([\d.]+)|icm-toolkit ?(?:==|@ git\+\S+@)([\w./-]+)"
_ACTION = r"uses: *[\"']?(?!actions/)[\w.-]+/{name}@([\w./-]+)"


def older_installs(snapshot: Snapshot, source: Source) -> Iterator[str]:
    """A note for each workflow that pins an older version, or a commit other than this icm's."""
    for path in snapshot.under(".github/workflows"):
        action = _ACTION.format(name=r"[\w.-]+" if path == WORKFLOW else "icm(?:-toolkit)?")
        found = re.finditer(f"{_INSTALLED}|{action}", snapshot.text(path))
        pins = [each[each.lastindex or 0] for each in found]
        described = next(filter(None, (_if_outdated(pin, source) for pin in pins)), "")
        if described:
            yield (
                f"{path} installs {described}, and this is icm {__version__}. An older icm rejects "
                "newer directives and settings: change that pin, or delete the file and run "
                "`icm init` again."
            )


def _if_outdated(pin: str, source: Source) -> str:
    if re.fullmatch(r"v?\d+(?:\.\d+)+", pin):
        return f"the older icm {pin}" if _numbers(pin) < _numbers(__version__) else ""
    is_other = re.fullmatch(r"[0-9a-f]{7,}", pin) and not source.commit.startswith(pin)
    return f"icm from commit {pin[:9]}, which may be older" if is_other else ""


def _numbers(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", version)]
