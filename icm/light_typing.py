"""The names from `typing` that a silent call of the agent hook needs, without its slow import.

A module that uses `NamedTuple` must have `from __future__ import annotations`.
"""

from collections import namedtuple

__all__ = ["TYPE_CHECKING", "Any", "NamedTuple"]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NamedTuple
else:

    class _FromAnnotations(type):
        def __new__(cls, name, _bases, body):
            fields = list(body["__annotations__"])
            defaults = [body.pop(field) for field in fields if field in body]
            base = namedtuple(name, fields, defaults=defaults)
            return type(name, (base,), body | {"__slots__": ()})

    Any = object
    NamedTuple = type.__new__(_FromAnnotations, "NamedTuple", (), {})
