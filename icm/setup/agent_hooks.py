"""Registering `icm hook` in the agents' own settings."""

import json
import shutil

from icm.agents.json_settings import parse_settings, with_item
from icm.agents.profile import Profile
from icm.context.model import Context
from icm.edit.editing import is_taken, leads_outside, open_draft, save
from icm.errors import IcmError
from icm.repository.snapshot import Snapshot
from icm.setup.init import Setup

_WITHOUT_A_SIGN = ("claude", "codex")


def agents_to_hook(context: Context) -> list[str]:
    """Those that the settings name, or else those that the repository uses or this machine has."""
    hookable = [agent for agent, profile in context.profiles.items() if profile.hook_events]
    chosen = [agent for agent in hookable if agent in context.agents]
    if context.settings.agents:
        return chosen
    if chosen in ([], ["codex"]):  # Claude Code reads a lone AGENTS.md too
        chosen = list(_WITHOUT_A_SIGN)
    return [agent for agent in hookable if agent in chosen or shutil.which(agent)]


def agents_with_hook(context: Context) -> set[str]:
    return {
        agent
        for agent, profile in context.profiles.items()
        if profile.hook_settings and _command(agent) in context.snapshot.text(profile.hook_settings)
    }


def add_agent_hooks(context: Context, agents: list[str], setup: Setup) -> None:
    """Settings that cannot be read are left as they are, with a note."""
    snapshot, contents = context.snapshot, {}
    has_hook = agents_with_hook(context)
    for agent in agents:
        profile = context.profiles[agent]
        path, lender = profile.hook_settings, profile.runs_hooks_of
        if lender in has_hook and agent not in has_hook:
            lent = context.profiles[lender].hook_settings
            setup.notes.append(f"{profile.title} runs the hooks in {lent}, so it needs none.")
            continue
        try:
            content = _registered(snapshot, agent, profile)
        except (IcmError, ValueError) as error:
            reason = error.message if isinstance(error, IcmError) else error
            setup.notes.append(f"{path} was left alone, so {profile.title} has no hook: {reason}.")
            continue
        has_hook.add(agent)
        if content is None:
            setup.outcomes.setdefault(path, "kept")
            continue
        contents[path] = content
        setup.outcomes[path] = "updated" if is_taken(snapshot, path) else "created"
        if profile.hook_advice:
            setup.notes.append(profile.hook_advice)
    save(snapshot, contents)
    if ignored := [p for p in contents if p not in snapshot.files and snapshot.is_ignored(p)]:
        setup.notes.append(f"git ignores {' and '.join(ignored)}, so teammates get no hook there.")
    if not agents:
        setup.notes.append("None of the agents in the `agents` setting has hooks that icm knows.")
    elif not shutil.which("icm"):
        setup.notes.append("Put icm on your PATH: the agents' hooks do nothing without it.")


def _command(agent: str) -> str:
    return f"icm hook {agent}"


def _registered(snapshot: Snapshot, agent: str, profile: Profile) -> bytes | None:
    """The settings with the hook on each event that lacks it; None if none does."""
    if leads_outside(snapshot, profile.hook_settings):
        raise ValueError("a symlink leads out of the repository")
    draft = open_draft(snapshot, profile.hook_settings)
    old = "\n".join(draft.lines)
    new = old if old.strip() else profile.empty_hook_settings
    command = f"{_command(agent)} || {profile.hook_fallback}"
    for event, matcher in profile.hook_events.items():
        settings = parse_settings(new)
        hooks = settings.get("hooks") if isinstance(settings, dict) else None
        present = hooks.get(event, []) if isinstance(hooks, dict) else []
        if not isinstance(present, list):
            raise ValueError(f"`hooks.{event}` is not a list")
        if _command(agent) not in json.dumps(present):
            new = with_item(new, ("hooks", event), profile.hook_entry(command, matcher))
    if new == old:
        return None
    if draft.lines:
        draft.replace(1, len(draft.lines), new.split("\n"))
    else:
        draft.insert(0, new.split("\n"))
    return draft.content
