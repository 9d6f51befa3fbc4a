"""What `icm init` adds to a repository."""

import json
import os
import re
import textwrap
from importlib.resources import files

from icm.context.citing import language_of
from icm.context.model import Context
from icm.context.names import LAYER_NAMES
from icm.edit import precommit
from icm.edit.editing import is_taken, open_draft, save
from icm.edit.githook import install_hook, portable_command
from icm.edit.install import Source
from icm.edit.memory import main_index, new_index
from icm.edit.wheel import pack_wheel, wheel_name
from icm.repository.git import is_installed
from icm.text.language import Language

SKILLS = ("icm-plan", "icm-postmortem")
WORKFLOW = ".github/workflows/icm.yml"

_ROOT_LAYER: dict[Language, str] = {
    "en": "# Context for agents\n\nPast investigations: [{0}]({0}).\n\n## Rules\n",
    "pt": "# Contexto para agentes\n\nInvestigações anteriores: [{0}]({0}).\n\n## Regras\n",
}
_BOT_STEPS = """\
To start the bot:
  1. Add the Actions secret GEMINI_API_KEY. Triage works without it; the coding agent does not.
  2. In Settings > Actions > General, turn on
     "Allow GitHub Actions to create and approve pull requests".
  3. Merge these files into the default branch."""


class Setup:
    """Everything is decided before anything is written, so that an error changes nothing."""

    def __init__(self, context: Context, source: Source, *, bot: bool) -> None:
        self._context = context
        self._snapshot = context.snapshot
        self._source = source
        self._contents: dict[str, bytes] = {}
        self.outcomes: dict[str, str] = {}
        """`created`, `updated` or `kept`, by path."""
        self.notes: list[str] = []
        self._is_top = os.path.exists(os.path.join(self._snapshot.folder, ".git"))

        self._add_settings()
        self._add_memory()
        self._add_skills()
        if self._snapshot.git and not self._is_top:
            self.notes.append("Hooks and workflows belong at the top of the git repository.")
        else:
            self._add_hook()
            self._add_workflows(bot=bot)
            if bot:
                self.notes.append(_BOT_STEPS)

    def apply(self) -> None:
        save(self._snapshot, self._contents)
        if ignored := [path for path in self._contents if self._snapshot.is_ignored(path)]:
            self.notes.append(
                f"git ignores these; share them with `git add -f {' '.join(ignored)}`."
            )
        if not self._snapshot.git:
            step = "run `git init`" if is_installed() else "install git"
            self.notes.append(f"For the git hook, {step} and then run `icm init` again.")
        elif self._is_top:
            self.notes.insert(0, install_hook(self._snapshot.git))

    def _create(self, path: str, content: str | bytes) -> bool:
        # Two folders of skills are often one, through a symlink.
        real = self._snapshot.follow(path) or path
        if real in self._contents:
            return False
        if is_taken(self._snapshot, path):
            self.outcomes[path] = "kept"
            return False
        self._contents[real] = content.encode() if isinstance(content, str) else content
        self.outcomes[real] = "created"
        return True

    def _add_settings(self) -> None:
        # An icm.toml would hide these.
        if re.search(r"(?m)^\s*\[?tool\.icm\b", self._snapshot.text("pyproject.toml")):
            self.outcomes["pyproject.toml"] = "kept"
        else:
            self._create("icm.toml", _template("settings.toml"))

    def _add_memory(self) -> None:
        context = self._context
        language = language_of(None, context)
        index, content = new_index(language)
        if existing := main_index(context):
            index = existing.path
        self._create(index, content)
        roots = [file for file in context.of_kind("layer") if file.is_root and not file.is_private]
        if not roots and self._create("AGENTS.md", _ROOT_LAYER[language].format(index)):
            self._create("CLAUDE.md", f"@AGENTS.md\n@{index}\n")
        elif roots and not any(index in file.text for file in roots):
            opened = {m.path: file.path for file in roots for m in file.mounts if not m.depth}
            named = dict.fromkeys(opened[name] for name in LAYER_NAMES if name in opened)
            where = " and ".join(named) or roots[0].path
            self.notes.append(f"So that agents read the memory index, add `@{index}` to {where}.")

    def _add_skills(self) -> None:
        agents = self._context.settings.agents
        for name in SKILLS:
            text = _template(f"skills/{name}.md")
            if not agents or "claude" in agents:
                self._create(f".claude/skills/{name}/SKILL.md", text)
            if agents != ("claude",):
                # Only Claude Code has this key, and the Agent Skills validator rejects it.
                portable = re.sub(r"(?m)^disallowed-tools:.*\n", "", text)
                self._create(f".agents/skills/{name}/SKILL.md", portable)

    def _add_hook(self) -> None:
        draft = open_draft(self._snapshot, precommit.CONFIG)
        existed = is_taken(self._snapshot, precommit.CONFIG)
        entry = precommit.hook_entry(self._source, portable_command())
        if not precommit.add_hook(draft, entry):
            self.outcomes[precommit.CONFIG] = "kept"
            return
        self._contents[precommit.CONFIG] = draft.content
        self.outcomes[precommit.CONFIG] = "updated" if existed else "created"
        if not self._source.repository:
            self.notes.append(
                "The hook runs the installed icm, so each developer needs it on PATH."
            )
        elif self._source.repository.startswith("file:"):
            self.notes.append(f"The hook comes from {self._source.repository}, on this machine.")

    def _add_workflows(self, *, bot: bool) -> None:
        git = self._snapshot.git
        remote = (git and git.ask("config", "remote.origin.url")) or ""
        if not bot and re.search(r"[/@.](?:gitlab|bitbucket|dev\.azure)\.", remote):
            self.notes.append("In CI, run `icm lint --base origin/TARGET` on a full clone.")
            return
        wheel = f".github/icm/{wheel_name()}"
        requirement = self._source.requirement or f"./{wheel}"
        workflows = {WORKFLOW: _check_workflow(self._source.action, requirement)}
        if bot:
            from icm.edit.bot import bot_workflows

            workflows |= bot_workflows(requirement)
        created = [text for path, text in workflows.items() if self._create(path, text)]
        if any(wheel in text for text in created) and self._create(wheel, pack_wheel()):
            self.notes.append(
                f"CI cannot reach the place that icm was installed from, so it installs {wheel}, "
                "a copy of this icm. Commit it with the rest."
            )
            if "check-added-large-files" in self._snapshot.text(precommit.CONFIG):
                self.notes.append("That one commit needs `SKIP=check-added-large-files`.")


def _check_workflow(action: str | None, requirement: str) -> str:
    pip_steps = _template("pip-steps.yml").replace("INSTALL_REQUIREMENT", json.dumps(requirement))
    steps = f"- uses: {action}\n" if action else pip_steps
    return _template("workflow.yml") + textwrap.indent(steps, " " * 6)


def _template(name: str) -> str:
    return (files("icm.edit") / "templates" / name).read_text(encoding="utf-8")
