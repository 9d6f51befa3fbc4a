"""The versions of icm's dependencies that are installed here, for the bot's jobs to install too."""

import re
from importlib.metadata import Distribution, PackageNotFoundError, distribution

from icm.setup.install import DISTRIBUTION

_HEADER = "# The bot's jobs hold tokens, so they install exactly these versions.\n"
_REQUIREMENT = re.compile(r"(?P<name>[\w.-]+)\s*(?:\[(?P<extras>[^\]]*)\])?")
_EXTRA = re.compile(r"""extra\s*==\s*["']([^"']+)""")


def constraints() -> str:
    """A pip constraints file."""
    pins: dict[str, str] = {}
    seen: set[tuple[str, str]] = set()
    waiting = [(distribution(DISTRIBUTION), "")]
    while waiting:
        package, extra = waiting.pop()
        for line in package.requires or ():
            needed, only_for = _REQUIREMENT.match(line), _EXTRA.findall(line)
            if not needed or extra not in (only_for or [""]):
                continue
            try:
                found = distribution(needed["name"])
            except PackageNotFoundError:  # it is for another platform
                continue
            name = re.sub(r"[-_.]+", "-", found.name).lower()
            pins[name] = _pin(name, found)
            for each in ["", *re.findall(r"[\w.-]+", needed["extras"] or "")]:
                if (name, each) not in seen:
                    seen.add((name, each))
                    waiting.append((found, each))
    return _HEADER + "".join(f"{pins[name]}\n" for name in sorted(pins))


def _pin(name: str, package: Distribution) -> str:
    """A version that needs a newer Python than icm does is pinned only where it can install."""
    floor = re.search(
        r">=\s*3\.(\d+)((?:\.\d+)?)", "".join(package.metadata.get_all("Requires-Python", []))
    )
    pin = f"{name}=={package.version.partition('+')[0]}"
    if floor and (int(floor[1]), floor[2]) > (11, ".0"):
        return f"{pin} ; python_full_version >= '3.{floor[1]}{floor[2]}'"
    return pin
