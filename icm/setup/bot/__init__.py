"""What `icm init --bot` writes: the workflows that run `icm-triage`."""

import json
import re
import textwrap
from importlib.resources import files

from icm.errors import IcmError
from icm.settings.triage import CODER_SECRETS, Coder, TriageSettings
from icm.setup.bot.pins import constraints
from icm.setup.install import UV

TRIAGE_WORKFLOW = ".github/workflows/icm-triage.yml"

_TEMPLATES = {
    TRIAGE_WORKFLOW: "triage.yml",
    ".github/workflows/icm-sweep.yml": "sweep.yml",
    ".github/workflows/icm-guard.yml": "guard.yml",
    ".github/actionlint.yaml": "actionlint.yml",
}
# Only icm's commands join the PATH, so `check-command` finds the runner's own Python.
_INSTALL_ICM = f"""\
name: Install icm
  # The folder that joins the PATH is fixed here, and no event can choose it.
  run: | # zizmor: ignore[github-env]
    python3 -I -m pip install --quiet --target "$RUNNER_TEMP/uv" {UV}
    export UV_TOOL_DIR="$RUNNER_TEMP/icm" UV_TOOL_BIN_DIR="$RUNNER_TEMP/icm-bin"
    "$RUNNER_TEMP/uv/bin/uv" tool install --quiet --no-config --system-certs \\
      --python "$(command -v python3)" --constraints .github/icm/constraints.txt "$ICM_INSTALL"
    echo "$UV_TOOL_BIN_DIR" >> "$GITHUB_PATH"
"""
_INSTALL_CODER = """\
# The version is exact, and a lock file here would be one for your project to keep.
- run: npm install --global --ignore-scripts {} # zizmor: ignore[adhoc-packages]
"""
_SIGN_IN_TO_VERTEX = """\
- name: Sign in to Vertex AI
  if: vars.ICM_VERTEX_PROJECT
  run: |
    mkdir -p ~/.config/gcloud
    printenv CREDENTIALS > ~/.config/gcloud/application_default_credentials.json
  env:
    CREDENTIALS: ${{ secrets.ICM_VERTEX_CREDENTIALS }}
"""
_CODER_STEPS: dict[Coder | None, str] = {
    "gemini": _INSTALL_CODER.format("@google/gemini-cli@0.72.0") + _SIGN_IN_TO_VERTEX,
    "claude": _INSTALL_CODER.format("@anthropic-ai/claude-code@2.1.358")
    + "- name: Put Claude Code's program in place\n"
    '  run: node "$(npm root --global)/@anthropic-ai/claude-code/install.cjs"\n',
    "codex": _INSTALL_CODER.format("@openai/codex@0.177.4")
    + "- name: Let Codex's sandbox have user namespaces\n"
    "  run: sudo sysctl --ignore --write kernel.apparmor_restrict_unprivileged_userns=0\n",
    None: "# Add here the steps that install your `coder-command`, and give it its key below.\n",
}


def bot_files(install: str, settings: TriageSettings) -> dict[str, str]:
    """Each file's path and text. `install` is the pip requirement that gives CI this icm."""
    labels = list(filter(None, (settings.only_label, settings.skip_label)))
    for text in (install, settings.bot_login, *labels):
        if "${{" in text or "}}" in text or not text.isprintable():
            raise IcmError(f"GitHub would take {text!r} for an expression", "use another name")
    secret = CODER_SECRETS[settings.coder]
    has_no_vertex = " && vars.ICM_VERTEX_PROJECT == ''" if settings.coder == "gemini" else ""
    values = {
        "INSTALL_REQUIREMENT": json.dumps(install),
        "INSTALL_STEP": _as_steps(_INSTALL_ICM),
        "WATCHED_LABELS": json.dumps(labels).replace("'", "''"),
        "BOT_LOGIN": settings.bot_login.replace("'", "''"),
        "LACKS_KEY": f"secrets.{secret} == ''{has_no_vertex}",
        "CODER_SECRET": secret,
        "VERTEX_STEP": _as_steps(_SIGN_IN_TO_VERTEX),
        "CODER_STEPS": _as_steps(_CODER_STEPS[settings.preset]),
    }
    workflows = {
        path: re.sub("|".join(values), lambda blank: values[blank[0]], _template(name))
        for path, name in _TEMPLATES.items()
    }
    return workflows | {".github/icm/constraints.txt": constraints()}


def steps_left(settings: TriageSettings) -> str:
    """What a person has to do before the bot works."""
    secret = "ICM_AGENT_TOKEN" if settings.agent == "http" else CODER_SECRETS[settings.coder]
    for_triage = (
        "Triage also uses it" if secret == "GEMINI_API_KEY" else "Triage can use GEMINI_API_KEY"
    )
    return f"""\
To start the bot:
  1. Add the Actions secret {secret} for the agent.
     {for_triage}, and works without.
  2. In Settings > Actions > General, turn on
     "Allow GitHub Actions to create and approve pull requests".
  3. Set `check-command` under [triage], so that your tests judge each patch.
  4. Merge these files into the default branch."""


def _as_steps(text: str) -> str:
    return textwrap.indent(text, " " * 6).strip()


def _template(name: str) -> str:
    return (files(__name__) / name).read_text(encoding="utf-8")
