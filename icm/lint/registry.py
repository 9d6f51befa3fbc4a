"""Finding the checks: each is the file in `checks/` that has its name."""

from functools import cache
from importlib import import_module

from icm.errors import IcmError
from icm.lint.check import Check
from icm.modules import check_names
from icm.settings import suggest


@cache
def load_check(name: str) -> Check:
    if name not in check_names():
        raise IcmError(f"there is no check `{name}`", suggest(name, check_names()))
    module = name.replace("-", "_")
    declared: Check = getattr(import_module(f"icm.lint.checks.{module}"), module)
    return declared


def all_checks() -> list[Check]:
    return [load_check(name) for name in check_names()]
