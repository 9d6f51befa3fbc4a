"""An inverted index in the cache, extended with whatever texts it has not seen."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Generic, TypeVar
from zlib import crc32

from msgspec import Raw, Struct, msgpack

from icm.cache import Cache
from icm.repository.memo import Memo

Key = TypeVar("Key")
Count = Callable[[Key, bytes], Counter[str]]

_SHARDS = 2048
_COUNT_BITS = 8
_MOST_COUNTED = 2**_COUNT_BITS - 1
_FEW_OUTDATED = 1000
_BYTES_FOR_ONE_CORE = 3_000_000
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
        read: Callable[[list[Key]], Iterable[tuple[Key, bytes]]],
        count: Count[Key],
    ) -> None:
        """`versions` has a string for each text that changes when it does. `read` may skip some.

        `count` gives a text's terms. It may run in another process, so it is at a module's top.
        """
        memo = Memo(cache, name, _Stored)
        stored = memo.get("") or _Stored()
        if len(stored.versions) > 2 * len(versions) + _FEW_OUTDATED:
            stored = _Stored()
        self._stored = stored
        known = set(stored.versions)
        unseen = {key: version for version, key in versions.items() if version not in known}
        texts = enumerate(read(list(unseen)) if unseen else (), len(stored.versions))
        if new := [(number, key, text) for number, (key, text) in texts]:
            stored.versions += (unseen[key] for _, key, _ in new)
            self._add(new, count)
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

    def _add(self, texts: list[tuple[int, Key, bytes]], count: Count[Key]) -> None:
        stored = self._stored
        if sum(len(text) for _, _, text in texts) > _BYTES_FOR_ONE_CORE:
            from icm.parallel import map_on_cores, usable_cores

            parts = [texts[start :: usable_cores()] for start in range(usable_cores())]
            indexed = map_on_cores(partial(_index, count), parts)
        else:
            indexed = [_index(count, texts)]
        sizes: dict[int, int] = {}
        shards: dict[int, dict[str, bytes]] = {}
        for part_sizes, part_shards in indexed:
            sizes |= part_sizes
            for at, added in part_shards.items():
                shard = shards[at] if at in shards else self._shard(at)
                both = {term: shard[term] + added[term] for term in shard.keys() & added.keys()}
                shards[at] = shard | added | both
        stored.sizes += (sizes[number] for number, _, _ in texts)
        stored.shards |= {at: Raw(msgpack.encode(shard)) for at, shard in shards.items()}

    def _shard(self, at: int) -> dict[str, bytes]:
        return _SHARD.decode(self._stored.shards[at]) if at in self._stored.shards else {}


def _index(
    count: Count[Key], texts: list[tuple[int, Key, bytes]]
) -> tuple[dict[int, int], dict[int, dict[str, bytes]]]:
    """Some numbered texts' sizes, and the shards of their terms."""
    sizes, rows = {}, defaultdict[str, "array[int]"](lambda: array("I"))
    for number, key, text in texts:
        terms, row = count(key, text), number << _COUNT_BITS
        sizes[number] = terms.total()
        for term, times in terms.items():
            rows[term].append(row + (times if times < _MOST_COUNTED else _MOST_COUNTED))
    shards = defaultdict[int, dict[str, bytes]](dict)
    for term, found in rows.items():
        shards[_shard_of(term)][term] = found.tobytes()
    return sizes, shards


def _shard_of(term: str) -> int:
    return crc32(term.encode(errors="replace")) % _SHARDS
