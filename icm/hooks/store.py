"""Caching the briefing between calls, for as long as its recorded reads would give the same."""

from __future__ import annotations

import _pickle as pickle  # without the pure-Python twin that `pickle` also loads
import time

from icm.cache import Cache
from icm.hooks.briefing import Briefing
from icm.light_typing import NamedTuple
from icm.repository.replay.stamps import Stamps, stamp


class _Cached(NamedTuple):
    stamps: Stamps
    briefing: Briefing


def current_briefing(root: str, agent: str, start: str | None) -> Briefing:
    """The briefing for one agent. `start` is the one folder whose layers it loads, if so."""
    cache, key = Cache(root), f"briefing {agent} {start}"
    if stored := cache.read(key):
        cached: _Cached = pickle.loads(stored)
        if cached.stamps.are_valid(root):
            return cached.briefing

    from icm.repository.open import work_tree
    from icm.repository.replay import answers

    listed_at, snapshot = time.time(), work_tree(root)
    if pickled := answers.recall(snapshot, key):
        briefing: Briefing = pickle.loads(pickled)
    else:
        from icm.hooks.prepare import prepare_briefing

        briefing = prepare_briefing(snapshot, agent, start)
        answers.remember(snapshot, key, pickle.dumps(briefing))
    if stamps := stamp(snapshot, listed_at):
        cache.write(key, pickle.dumps(_Cached(stamps, briefing)))
    return briefing
