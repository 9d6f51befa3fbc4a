"""An inverted index in the cache, extended with whatever texts it has not seen."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from typing import Generic, TypeVar
from zlib import crc32

from msgspec import Raw, Struct, msgpack

from icm.cache import Cache
from icm.repository.memo import Memo

Key = TypeVar("Key")

_SHARDS = 2048
_COUNT_BITS = 8
_MOST_COUNTED = 2**_COUNT_BITS - 1
_FEW_OUTDATED = 1000
_SHARD = msgpack.Decoder(dict[str, bytes])


class _Stored(Struct, array_like=True):
    """Texts are numbered in the order in which they were added."""

    versions: list[str] = []
    sizes: list[int] = []
    shards: dict[int, Raw] = {}
    """For each term, its texts' numbers, with its count in the low bits. Decoded on demand."""


class TermIndex(Generic[Key]):
    """Which texts hold a term. A search costs as much as its matches."""

    def __init__(
        self,
        cache: Cache,
        name: str,
        versions: Mapping[str, Key],
        read: Callable[[list[Key]], Iterable[tuple[Key, Counter[str]]]],
    ) -> None:
        """`versions` has a string for each text that changes when it does. `read` may skip some."""
        memo = Memo(cache, name, _Stored)
        stored = memo.get("") or _Stored()
        if len(stored.versions) > 2 * len(versions) + _FEW_OUTDATED:
            stored = _Stored()
        self._stored = stored
        known = set(stored.versions)
        unseen = {key: version for version, key in versions.items() if version not in known}
        if unseen and self._add((unseen[key], terms) for key, terms in read(list(unseen))):
            memo.put("", stored)
            memo.save()
        self._keys = list(map(versions.get, stored.versions))
        numbered = zip(self._keys, stored.sizes, strict=True)
        self.sizes = {key: size for key, size in numbered if key is not None}
        """How many terms each text has."""

    def holders(self, term: str) -> dict[Key, int]:
        """The texts that hold a term, with how often, in no set order."""
        keys, rows = self._keys, array("I", self._shard(_shard_of(term)).get(term, b""))
        return {
            key: row & _MOST_COUNTED
            for row in rows
            if (key := keys[row >> _COUNT_BITS]) is not None
        }

    def _add(self, texts: Iterable[tuple[str, Counter[str]]]) -> bool:
        stored = self._stored
        rows: dict[str, array[int]] = defaultdict(lambda: array("I"))
        before = len(stored.versions)
        for version, terms in texts:
            number = len(stored.versions) << _COUNT_BITS
            stored.versions.append(version)
            stored.sizes.append(terms.total())
            for term, count in terms.items():
                rows[term].append(number + (count if count < _MOST_COUNTED else _MOST_COUNTED))
        shards: dict[int, dict[str, bytes]] = {}
        for term, added in rows.items():
            if (at := _shard_of(term)) not in shards:
                shards[at] = self._shard(at)
            shards[at][term] = shards[at].get(term, b"") + added.tobytes()
        stored.shards |= {at: Raw(msgpack.encode(shard)) for at, shard in shards.items()}
        return len(stored.versions) > before

    def _shard(self, at: int) -> dict[str, bytes]:
        return _SHARD.decode(self._stored.shards[at]) if at in self._stored.shards else {}


def _shard_of(term: str) -> int:
    return crc32(term.encode(errors="replace")) % _SHARDS
