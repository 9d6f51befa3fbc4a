"""Registering `icm hook` in the agents' own settings."""

import json
import re
import shutil
from pathlib import Path
from typing import Any

from icm.agents.json_settings import parse_settings, with_item, with_value
from icm.agents.profile import Profile
from icm.context.model import Context
from icm.edit.draft import Draft
from icm.edit.editing import is_taken, leads_outside, open_draft, save, save_at
from icm.errors import IcmError
from icm.repository.snapshot import Snapshot
from icm.setup.init import Setup
from icm.text.listing import in_words

_WITHOUT_A_SIGN = ("claude", "codex")
_PROGRAM = "icm-toolkit"  # PowerShell takes `icm` for its own Invoke-Command


def agents_to_hook(context: Context) -> list[str]:
    """The agents that the settings name, or else those that the repository or this machine has."""
    hookable = [agent for agent, profile in context.profiles.items() if profile.hook_events]
    chosen = [agent for agent in hookable if agent in context.agents]
    if context.settings.agents:
        return chosen
    if chosen in ([], ["codex"]):  # Claude Code reads a lone AGENTS.md too
        chosen = list(_WITHOUT_A_SIGN)
    return [agent for agent in hookable if agent in chosen or shutil.which(agent)]


def agents_with_hook(context: Context) -> list[str]:
    return [
        agent
        for agent, profile in context.profiles.items()
        if profile.hook_settings and _runs_hook(context.snapshot.text(profile.hook_settings), agent)
    ]


def add_agent_hooks(context: Context, setup: Setup, *, add: bool, for_user: bool) -> None:
    """Bring the entries that exist up to date, and with `add` register the other agents too."""
    wanted = agents_with_hook(context)
    if add or (for_user and not wanted):
        wanted += agents_to_hook(context)
    profiles = {agent: each for agent, each in context.profiles.items() if agent in wanted}
    has_written = _register_in(context.snapshot, profiles, setup)
    if add or has_written or for_user:
        _cover_subfolders(profiles, setup, for_user)
    if add and not profiles:
        setup.notes.append("None of the agents in the `agents` setting has hooks that icm knows.")
    elif profiles and not shutil.which(_PROGRAM):
        setup.notes.append(f"Put {_PROGRAM} on your PATH: the agent hook does nothing without it.")


def _register_in(snapshot: Snapshot, profiles: dict[str, Profile], setup: Setup) -> bool:
    """Whether any settings were written. Those that cannot be read are left, with a note."""
    contents = {}
    for agent, profile in profiles.items():
        path = profile.hook_settings
        try:
            if leads_outside(snapshot, path):
                raise ValueError("a symlink leads out of the repository")
            content = _registered(open_draft(snapshot, path), agent, profile)
        except (IcmError, ValueError) as error:
            reason = error.message if isinstance(error, IcmError) else error
            setup.notes.append(
                f"{path} was left alone, so {profile.title} has no agent hook: {reason}."
            )
            continue
        if content is None:
            setup.outcomes.setdefault(path, "kept")
            continue
        contents[path] = content
        setup.outcomes[path] = "updated" if is_taken(snapshot, path) else "created"
        if profile.hook_advice:
            setup.notes.append(profile.hook_advice)
    save(snapshot, contents)
    ignored = [p for p in contents if p not in snapshot.files and snapshot.is_ignored(p)]
    if ignored:
        setup.notes.append(
            f"git ignores {in_words(ignored)}, so teammates get no agent hook there."
        )
    return bool(contents)


def _cover_subfolders(profiles: dict[str, Profile], setup: Setup, for_user: bool) -> None:
    """Register the hook in the person's own settings, or say which agents need that."""
    uncovered = []
    for agent, profile in profiles.items():
        if not profile.user_hook_settings():
            continue
        location = Path(profile.user_hook_settings()).resolve()
        try:
            old = location.read_bytes() if location.exists() else b""
            content = _registered(Draft(old), agent, profile, " --user")
        except (OSError, ValueError) as error:
            setup.notes.append(f"{location} was left alone: {error}.")
            continue
        if content and for_user:
            setup.outcomes[str(location)] = "updated" if location.exists() else "created"
            save_at({location: content})
        elif content:
            uncovered.append(profile.title)
    if uncovered:
        setup.notes.append(
            f"A session of {in_words(uncovered, conjunction='or')} that starts in a subfolder runs "
            "no agent hook, until that person has run `icm init --user-hooks` once."
        )


def _registered(draft: Draft, agent: str, profile: Profile, flags: str = "") -> bytes | None:
    """The settings with the hook on each event and tool; None if they have that already."""
    old = "\n".join(draft.lines)
    new = old if old.strip() else profile.empty_hook_settings
    # This line means the same in sh and in PowerShell, and lets the agent go on without icm.
    line = f"{_PROGRAM} hook {agent}{flags}; exit 0"
    for released in (f"icm hook {agent} || exit 0", f"icm hook {agent} || echo {{}}"):
        new = new.replace(json.dumps(released), json.dumps(line))
    # A team that has changed the line, say to run it through uv, gets its own on new events too.
    lines = re.findall(r'"command"\s*:\s*("(?:[^"\\\n]|\\.)*")', json.dumps(parse_settings(new)))
    line = next((json.loads(each) for each in lines if _runs_hook(each, agent)), line)
    for event, matcher in profile.hook_events.items():
        new = _with_hook_on(new, event, matcher, agent, profile, line)
    if new == old:
        return None
    if draft.lines:
        draft.replace(1, len(draft.lines), new.split("\n"))
    else:
        draft.insert(0, new.split("\n"))
    return draft.content


def _with_hook_on(
    text: str, event: str, matcher: str, agent: str, profile: Profile, line: str
) -> str:
    """The settings with the hook on one event, for each tool in the matcher."""
    entries = _entries(text, event)
    ours = {at: entry for at, entry in enumerate(entries) if _runs_hook(json.dumps(entry), agent)}
    if not ours:
        return with_item(text, ("hooks", event), profile.hook_entry(line, matcher))
    matched = {tool for entry in ours.values() for tool in entry.get("matcher", "").split("|")}
    missing = [tool for tool in matcher.split("|") if tool and tool not in matched]
    if not missing or not matched.isdisjoint(("", "*", ".*")):
        return text
    for at, entry in ours.items():
        if len(entry.get("hooks", ())) <= 1:  # no other hook shares the matcher
            tools = sorted([*entry["matcher"].split("|"), *missing])
            return with_value(text, ("hooks", event, at, "matcher"), "|".join(tools))
    return with_item(text, ("hooks", event), profile.hook_entry(line, "|".join(missing)))


def _entries(text: str, event: str) -> list[dict[str, Any]]:
    settings = parse_settings(text)
    hooks = settings.get("hooks") if isinstance(settings, dict) else None
    entries = hooks.get(event, []) if isinstance(hooks, dict) else []
    if not isinstance(entries, list) or not all(map(_is_entry, entries)):
        raise ValueError(f"`hooks.{event}` is not a list of hooks")
    return entries


def _is_entry(entry: object) -> bool:
    if not isinstance(entry, dict):
        return False
    return isinstance(entry.get("matcher", ""), str) and isinstance(entry.get("hooks", []), list)


def _runs_hook(text: str, agent: str) -> bool:
    return f"icm hook {agent}" in text or f"{_PROGRAM} hook {agent}" in text
