"""What the package's folders hold, so that a new check, agent or command is one new file."""

import os
from functools import cache

REMOVED_CHECKS = ("misplaced-rule", "rule-reversed")
"""Checks of earlier releases, which stored settings may still name."""


@cache
def modules_in(folder: str) -> list[str]:
    """The public modules of a folder such as `lint/checks`, without importing any."""
    found = os.listdir(os.path.join(os.path.dirname(__file__), folder))
    return sorted(name[:-3] for name in found if name.endswith(".py") and name[0] != "_")


def check_names() -> list[str]:
    return [name.replace("_", "-") for name in modules_in("lint/checks")]


def agent_names() -> list[str]:
    return modules_in("agents/profiles")
