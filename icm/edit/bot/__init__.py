"""The GitHub Actions workflows that run `icm-triage`."""

import json
from importlib.resources import files

from icm.errors import IcmError

_TEMPLATES = {
    ".github/workflows/icm-triage.yml": "triage.yml",
    ".github/workflows/icm-guard.yml": "guard.yml",
    ".github/actionlint.yaml": "actionlint.yml",
}


def bot_workflows(install: str) -> dict[str, str]:
    """Each file's path and text. `install` is the pip requirement that gives CI this icm."""
    if "${{" in install:
        raise IcmError(f"GitHub would run `{install}` as an expression", "install icm elsewhere")
    return {
        path: (files(__name__) / template)
        .read_text(encoding="utf-8")
        .replace("INSTALL_REQUIREMENT", json.dumps(install))
        for path, template in _TEMPLATES.items()
    }
