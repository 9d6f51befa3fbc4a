"""Finding the profiles: each is the file in `profiles/` that has the agent's name."""

from importlib import import_module

from icm.agents.profile import Profile
from icm.errors import IcmError
from icm.modules import agent_names
from icm.settings import suggest


def _profiles() -> dict[str, type[Profile]]:
    found = [(n, import_module(f"icm.agents.profiles.{n}").PROFILE) for n in agent_names()]
    return dict(sorted(found, key=lambda pair: pair[1].order))


PROFILES = _profiles()


def check_agent(agent: str | None) -> None:
    if agent is not None and agent not in PROFILES:
        raise IcmError(f"unknown agent `{agent}`", suggest(agent, list(PROFILES)))
