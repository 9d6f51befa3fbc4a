"""Comparing two collections in which alike items may repeat."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import TypeVar

Item = TypeVar("Item")


def unpaired(
    items: Iterable[Item], others: Iterable[Item], key: Callable[[Item], object]
) -> list[Item]:
    """The items that are left once each of the others has taken the first one with its key."""
    available, left = Counter(map(key, others)), []
    for item in items:
        available[key(item)] -= 1
        if available[key(item)] < 0:
            left.append(item)
    return left
