"""Typed results by key, in the cache. The key holds all that a result was made from."""

from collections.abc import Callable
from contextlib import suppress
from typing import Generic, TypeVar

from msgspec import DecodeError, Raw, msgpack

from icm.cache import Cache

Value = TypeVar("Value")

_ROOM_TO_SPARE = 3
_SMALLEST_ROOM = 256 * 1024


class Memo(Generic[Value]):
    """Many results in one cache entry, each decoded when it is asked for.

    The entry grows to three times the most that one run has used; then the rows that have gone
    longest without use make room.
    """

    def __init__(self, cache: Cache, name: str, value_type: type[Value]) -> None:
        self._cache = cache
        self._name = name
        self._decoder = msgpack.Decoder(value_type)
        self._room = _SMALLEST_ROOM
        self._stored: dict[str, Raw] = {}
        self._used: dict[str, Value] = {}
        self._changed = False
        if data := cache.read(name):
            with suppress(DecodeError):
                self._room, self._stored = msgpack.decode(data, type=tuple[int, dict[str, Raw]])

    def get(self, key: str) -> Value | None:
        if key not in self._used and key in self._stored:
            with suppress(DecodeError):
                self._used[key] = self._decoder.decode(self._stored[key])
        return self._used.get(key)

    def put(self, key: str, value: Value) -> Value:
        self._used[key] = value
        self._stored.pop(key, None)
        self._changed = True
        return value

    def save(self) -> None:
        if not (self._changed and self._cache.enabled):
            return
        self._changed = False
        rows = {
            key: self._stored.get(key) or Raw(msgpack.encode(value))
            for key, value in list(self._used.items())
        }
        size = sum(len(key) + len(row) for key, row in rows.items())
        self._room = max(self._room, size * _ROOM_TO_SPARE)
        for key, row in self._stored.items():
            if key not in rows:
                size += len(key) + len(row)
                if size > self._room:
                    break
                rows[key] = row
        self._cache.write(self._name, msgpack.encode((self._room, rows)))


def remembered(
    cache: Cache, name: str, key: str, value_type: type[Value], make: Callable[[], Value]
) -> Value:
    """The one result that is cached under `name`, made again when the key changes."""
    memo = Memo(cache, name, tuple[str, value_type])  # type: ignore[valid-type]
    value: Value
    if cached := memo.get(""):
        cached_key, value = cached
        if cached_key == key:
            return value
    _, value = memo.put("", (key, make()))
    memo.save()
    return value
