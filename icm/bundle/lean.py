"""What an agent loads by itself: a lean bundle leaves it out, and `--explain` compares with it."""

from icm.bundle.scope.infer import Scope
from icm.context.loading import load
from icm.context.model import Context


def loaded_at_start(context: Context, agent: str | None) -> set[str]:
    """The files that this agent, or each one in use, has whole when it starts at the root."""
    each = [_loaded_whole(context, name) for name in _agents(context, agent)]
    return set.intersection(*each)


def unaided_tokens(context: Context, agent: str | None, scope: Scope, left_out: set[str]) -> int:
    """The context that this agent, or the first in use, loads to work on the paths in scope."""
    name, *_ = _agents(context, agent)
    places = ["", *(entry.path for entry in scope.entries)]
    tokens = {file.path: file.tokens for at in places for file in load(context, name, at).files}
    return sum(count for path, count in tokens.items() if path not in left_out)


def _agents(context: Context, agent: str | None) -> tuple[str, ...]:
    return (agent,) if agent else context.agents or ("codex",)


def _loaded_whole(context: Context, agent: str) -> set[str]:
    """Not a file that the agent's own limit cuts short: the bundle must still bring the rest."""
    profile, whole, total = context.profiles[agent], set(), 0
    for file in load(context, agent, "").unprompted:
        text = file.document.text
        total += len(text.encode())
        if total <= (profile.most_bytes or total):
            if len(text) <= (profile.most_characters or len(text)):
                whole.add(file.path)
    return whole
