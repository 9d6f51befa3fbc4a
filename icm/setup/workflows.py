"""The GitHub Actions workflow that checks each pull request."""

import json
import textwrap
from importlib.resources import files

from icm.setup.install import UV, Source

WORKFLOW = ".github/workflows/icm.yml"
TOKEN_SECRET = "ICM_SOURCE_TOKEN"


def check_workflow(source: Source, requirement: str) -> str:
    if source.action:
        return template("workflow.yml") + f"      - uses: {source.action}\n"
    variables = {"REQUIREMENT": requirement}
    if source.needs_token:
        # git sends the token to that one repository, and only during the install step.
        scheme, _, rest = source.repository.partition("://")
        signed_in = f"{scheme}://x-access-token:${{{{ secrets.{TOKEN_SECRET} }}}}@{rest}"
        variables |= {
            "GIT_CONFIG_COUNT": "1",
            "GIT_CONFIG_KEY_0": f"url.{signed_in}.insteadOf",
            "GIT_CONFIG_VALUE_0": source.repository,
        }
    lines = "\n    ".join(f"{name}: {json.dumps(value)}" for name, value in variables.items())
    steps = template("pip-steps.yml").replace("INSTALL_VARIABLES", lines).replace("UV_PIN", UV)
    return template("workflow.yml") + textwrap.indent(steps, " " * 6)


def template(name: str) -> str:
    return (files("icm.setup") / "templates" / name).read_text(encoding="utf-8")
