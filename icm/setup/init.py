"""What `icm init` adds to a repository."""

import os
import re
import shutil

from msgspec import Struct

from icm.context.citing import language_of
from icm.context.model import Context
from icm.edit.editing import is_taken, leads_outside, open_draft, save
from icm.edit.fixes import plan_edits
from icm.edit.memory import main_index, new_index
from icm.errors import IcmError
from icm.lint.engine import lint
from icm.lint.registry import load_check
from icm.repository.git import is_installed
from icm.settings import load_settings
from icm.settings.triage import Coder
from icm.setup import githook, precommit
from icm.setup.bot import TRIAGE_WORKFLOW, bot_files, steps_left
from icm.setup.bot.settings import bot_settings
from icm.setup.install import Source
from icm.setup.wheel import pack_wheel, wheel_name
from icm.setup.workflows import TOKEN_SECRET, WORKFLOW, check_workflow, template
from icm.text.language import Language

SKILLS = ("icm-plan", "icm-postmortem", "icm-tend")

_ROOT_LAYER: dict[Language, str] = {
    "en": "# Context for agents\n\nPast investigations: @{0}\n\n## Rules\n",
    "pt": "# Contexto para agentes\n\nInvestigações anteriores: @{0}\n\n## Regras\n",
}


class Setup(Struct):
    """What `init` did, and what is left to do."""

    outcomes: dict[str, str] = {}
    """`created`, `updated` or `kept`, by path."""
    notes: list[str] = []
    found: str = ""
    """The state of the context, in a sentence or two."""
    next_steps: list[tuple[str, str]] = []
    """Commands, each with what it is for."""


def set_up(
    context: Context, source: Source, *, bot: bool, wheel: bool, coder: Coder | None = None
) -> Setup:
    """Everything is decided before anything is written, so that an error changes nothing."""
    snapshot, additions = context.snapshot, _Additions(context, source)
    setup = additions.setup
    additions.add_settings()
    additions.add_memory()
    additions.add_skills()
    is_top = os.path.exists(os.path.join(snapshot.folder, ".git"))
    hook_file = githook.hook_file(snapshot)
    if hook_file and leads_outside(snapshot, hook_file):
        hook_file = None
    if snapshot.git and not is_top:
        setup.notes.append("Hooks and workflows belong at the top of the git repository.")
    else:
        if hook_file:
            additions.add_hook(hook_file)
        additions.add_workflows(bot=bot, wheel=wheel, coder=coder)
    save(snapshot, additions.contents)

    if ignored := [path for path in additions.contents if snapshot.is_ignored(path)]:
        setup.notes.append(f"git ignores these; share them with `git add -f {' '.join(ignored)}`.")
    if not snapshot.git:
        step = "run `git init`" if is_installed() else "install git"
        setup.notes.append(f"For the commit hook, {step} and then run `icm init` again.")
    elif is_top:
        setup.notes.insert(0, githook.install_hook(snapshot.git, hook_file))
    return setup


def bridge_agents(context: Context, setup: Setup) -> bool:
    """Write the imports and settings without which an agent misses a file; False if none."""
    findings, index = lint(context, [load_check("not-loaded")]), main_index(context)
    others = {other.path for other in context.indexes if other is not index}
    bridges = [found.bridge for found in findings if found.bridge and found.path not in others]
    fixes = plan_edits(context.snapshot, bridges)
    for path in fixes.contents:
        if setup.outcomes.get(path) != "created":
            setup.outcomes[path] = "updated" if is_taken(context.snapshot, path) else "created"
    save(context.snapshot, fixes.contents)
    setup.notes += [note for note in fixes.notes if note not in setup.notes]
    return bool(fixes.contents)


class _Additions:
    def __init__(self, context: Context, source: Source) -> None:
        self._context = context
        self._snapshot = context.snapshot
        self._source = source
        self._language = language_of(None, context)
        self.contents: dict[str, bytes] = {}
        self.setup = Setup()

    def add_settings(self) -> None:
        # An icm.toml would hide these.
        if re.search(r"(?m)^\s*\[?tool\.icm\b", self._snapshot.text("pyproject.toml")):
            self.setup.outcomes["pyproject.toml"] = "kept"
        else:
            self._create("icm.toml", template(f"{self._language}/settings.toml"))

    def add_memory(self) -> None:
        index, content = new_index(self._context, self._language)
        if existing := main_index(self._context):
            index = existing.path
        self._create(index, content)
        # No CLAUDE.md: it would stop Claude Code from reading any AGENTS.md below it.
        if not any(f.is_root and not f.is_private for f in self._context.of_kind("layer")):
            self._create("AGENTS.md", _ROOT_LAYER[self._language].format(index))

    def add_skills(self) -> None:
        agents = self._context.settings.agents
        # A generator that writes the agents' skills would delete any that it does not know.
        sources = [f for f in (".rulesync/skills", ".ruler/skills") if self._snapshot.resolve(f)]
        for name in SKILLS:
            text = template(f"{self._language}/{name}.md")
            if sources:
                self._create(f"{sources[0]}/{name}/SKILL.md", text)
                continue
            if not agents or "claude" in agents:
                self._create(f".claude/skills/{name}/SKILL.md", text)
            if agents != ("claude",):
                # Only Claude Code has this key, and the Agent Skills validator rejects it.
                portable = re.sub(r"(?m)^disallowed-tools:.*\n", "", text)
                self._create(f".agents/skills/{name}/SKILL.md", portable)

    def add_hook(self, path: str) -> None:
        draft = open_draft(self._snapshot, path)
        if not githook.add_hook(path, draft, self._source):
            self.setup.outcomes[path] = "kept"
            return
        self.contents[path] = draft.content
        self.setup.outcomes[path] = "updated" if is_taken(self._snapshot, path) else "created"
        if githook.COMMAND.encode() in draft.content and not shutil.which("icm"):
            self.setup.notes.append(f"Put icm on your PATH: {path} skips the check without it.")

    def add_workflows(self, *, bot: bool, wheel: bool, coder: Coder | None) -> None:
        git, notes = self._snapshot.git, self.setup.notes
        remote = (git and git.ask("config", "remote.origin.url")) or ""
        if not bot and re.search(r"[/@.](?:gitlab|bitbucket|dev\.azure)\.", remote):
            notes.append("In CI, run `icm lint --base origin/TARGET` on a full clone.")
            return
        packed = f".github/icm/{wheel_name()}"
        if not self._source.requirement and is_taken(self._snapshot, packed):
            wheel = True
        source = Source() if wheel else self._source
        requirement = f"./{packed}" if wheel else source.requirement
        if not requirement:
            if not is_taken(self._snapshot, TRIAGE_WORKFLOW if bot else WORKFLOW):
                notes.append(
                    "No workflow was written, since CI cannot reach this copy of icm. Say where it "
                    "can with `--source URL`, or commit a copy with `--wheel`."
                )
            return
        if self._create(WORKFLOW, check_workflow(source, requirement)) and source.needs_token:
            notes.append(
                f"{source.repository} does not answer without credentials. Add the Actions secret "
                f"{TOKEN_SECRET}: a token that can read it."
            )
            if not source.commit:
                notes.append(f"CI will install its newest commit. To pin one, edit {WORKFLOW}.")
        if bot and source.needs_token:
            notes.append("The bot's check job may hold no token: add it with `--bot --wheel`.")
        elif bot:
            self._add_bot(requirement, coder)
        if wheel:
            self._add_wheel(packed)

    def _add_wheel(self, packed: str) -> None:
        notes = self.setup.notes
        if self._create(packed, pack_wheel()):
            notes.append(f"CI installs {packed}, a copy of this icm. Commit it with the rest.")
            if "check-added-large-files" in self._snapshot.text(precommit.CONFIG):
                notes.append("That one commit needs `SKIP=check-added-large-files`.")

    def _add_bot(self, requirement: str, coder: Coder | None) -> None:
        def read(path: str) -> bytes | None:
            return self.contents.get(path) or self._snapshot.read(path)

        is_new = not is_taken(self._snapshot, TRIAGE_WORKFLOW)
        if coder and not is_new:
            raise IcmError(
                f"{TRIAGE_WORKFLOW} exists", "delete it to have it written for that coder"
            )
        for path, content in (bot_settings(read, coder) if is_new else {}).items():
            self.contents[self._snapshot.follow(path) or path] = content
            self.setup.outcomes[path] = "updated" if is_taken(self._snapshot, path) else "created"
        settings = load_settings(read).triage
        for path, text in bot_files(requirement, settings).items():
            self._create(path, text)
        if is_new or "run: icm-triage check" in self._snapshot.text(TRIAGE_WORKFLOW):
            self.setup.notes.append(steps_left(settings))
        else:
            self.setup.notes.append(
                f"{TRIAGE_WORKFLOW} has no `check` job. For that and for pull requests, delete it "
                "and icm-guard.yml, and run `icm init --bot` again."
            )

    def _create(self, path: str, content: str | bytes) -> bool:
        # Two folders of skills are often one, through a symlink.
        real = self._snapshot.follow(path) or path
        if real in self.contents:
            return False
        if is_taken(self._snapshot, path):
            self.setup.outcomes[path] = "kept"
            return False
        if leads_outside(self._snapshot, path):
            self.setup.notes.append(f"{path} was left out: a symlink leads out of the repository.")
            return False
        self.contents[real] = content.encode() if isinstance(content, str) else content
        self.setup.outcomes[real] = "created"
        return True
