"""Naming several things in a sentence."""

from collections.abc import Iterable


def in_words(items: Iterable[str], most: int | None = None, conjunction: str = "and") -> str:
    """`a, b and c`; or `a, b and 3 more` when there are more items than `most`."""
    named = list(items)
    if most is not None and len(named) > most:
        named[most:] = [f"{len(named) - most:,} more"]
    if len(named) < 2:
        return "".join(named)
    return f"{', '.join(named[:-1])} {conjunction} {named[-1]}"
