"""Finding many whole words in a snapshot's code at once."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from msgspec import Struct, msgpack

from icm.repository.code import is_code, stands_whole
from icm.repository.listing import Packed
from icm.repository.replay.record import address

if TYPE_CHECKING:
    from icm.repository.contents import Contents
    from icm.repository.snapshot import Snapshot

_MOST_CACHED_WORDS = 100_000
_FEWEST_FILES_ON_CORES = 20_000


class WordSearch:
    """Looks for many words in one pass over a file, many times as fast as `Words`."""

    def __init__(self, words: Iterable[str]) -> None:
        import hyperscan

        self._words = list(words)
        self.matches = 0
        """How often a word's letters were met, whole or not. Each costs about a microsecond."""
        encoded = [word.encode() for word in self._words]
        self._lengths = list(map(len, encoded))
        self._database = hyperscan.Database()
        self._database.compile(encoded, ids=list(range(len(encoded))), literal=True)

    def found_in(self, content: bytes | None) -> set[str]:
        found = set[int]()

        def note(index: int, _start: int, end: int, _flags: int, _context: object) -> None:
            self.matches += 1
            if index not in found and stands_whole(text, end - self._lengths[index], end):
                found.add(index)

        text = content or b""
        self._database.scan(text, note)
        return {self._words[index] for index in found}


class _Knowledge(Struct):
    """The cached results of earlier searches."""

    holders: dict[str, tuple[str, str]] = {}
    """For each word, the path and blob of a file that held it."""
    absent: set[str] = set()
    searched: Packed = (b"", b"")
    """The listing whose blobs hold none of the absent words."""


def find_words(
    snapshot: Snapshot, words: Iterable[str], where: Callable[[str], bool] = is_code
) -> set[str]:
    """The words that stand whole in some file that `where` chooses by its path.

    Each call with a word that no run has asked for reads all those files, so ask for many at once.
    """
    wanted = set(words) - {""}
    if (test := address(where)) is None:
        snapshot.record.every_content = True
    holders = snapshot.record.words.setdefault(test, {}) if test and wanted else {}
    holders |= find_holders(snapshot, wanted - holders.keys(), where)
    return {word for word in wanted if holders[word]}


def find_holders(
    snapshot: Snapshot, words: set[str], where: Callable[[str], bool]
) -> dict[str, str]:
    """For each word, one file that has it, or "". The search is not recorded."""
    if not words:
        return {}
    if where not in snapshot.searches:
        snapshot.searches[where] = _Files(snapshot, where)
    files: _Files = snapshot.searches[where]
    return files.find(words)


class _Files:
    """The files that one test chooses, and what is known of their words."""

    def __init__(self, snapshot: Snapshot, where: Callable[[str], bool]) -> None:
        self._snapshot = snapshot.view()
        self._where = where
        # A filter, such as git-crypt's, puts on disk other bytes than the blob's.
        self._key = f"words {address(where)} {snapshot.on_disk}"
        stored = snapshot.cache.read(self._key) if address(where) else None
        known = msgpack.decode(stored, type=_Knowledge) if stored else _Knowledge()
        is_full = len(known.holders) + len(known.absent) > _MOST_CACHED_WORDS
        self._known = _Knowledge() if is_full else known
        self._answers: dict[str, str] = {}

    def find(self, words: set[str]) -> dict[str, str]:
        if new := words - self._answers.keys():
            listing, holders = self._snapshot.listing, self._known.holders
            held = ((word, *holders[word]) for word in new if word in holders)
            found = {word: path for word, path, blob in held if listing.files.get(path) == blob}
            found |= self._search(sorted(listing.new_to_git), new - found.keys())
            found |= self._in_blobs(new - found.keys())
            self._answers |= dict.fromkeys(new, "") | found
        return {word: self._answers[word] for word in words}

    def _in_blobs(self, words: set[str]) -> dict[str, str]:
        listing, known = self._snapshot.listing, self._known
        if not words:
            return {}
        changed = listing.changed_since(known.searched).edited
        unsearched = sorted(path for path in changed if listing.files.get(path))
        if words <= known.absent and not unsearched:
            return {}
        found = self._search(unsearched, words | known.absent)
        new = words - known.absent - found.keys()
        if new and not changed.issuperset(listing.files):
            chosen = listing.index.matching(self._where, ())
            found |= self._search((path for path in chosen if path not in changed), new)
        wanted = {word: found[word] for word in words & found.keys()}
        unreadable = sorted(filter(self._where, self._snapshot.not_downloaded))
        if unreadable:
            return dict.fromkeys(words, unreadable[0]) | wanted  # any word may be in that file
        known.holders |= {word: (path, listing.files[path]) for word, path in found.items()}
        known.absent, known.searched = (known.absent | words) - found.keys(), listing.packed
        self._snapshot.cache.write(self._key, msgpack.encode(known))
        return wanted

    def _search(self, files: Iterable[str], words: set[str]) -> dict[str, str]:
        if not words:
            return {}
        contents, links = self._snapshot.contents, self._snapshot.links
        chosen = [path for path in files if path not in links and self._where(path)]
        if len(chosen) < _FEWEST_FILES_ON_CORES or not contents.are_on_disk(chosen):
            return _first_holders(contents, chosen, words)
        from icm.parallel import map_on_cores, usable_cores

        cores, found = usable_cores(), dict[str, str]()
        shares = [(contents.detached(), chosen[at::cores], words) for at in range(cores)]
        for holders, has_failed in map_on_cores(_search_share, shares):
            found |= holders
            contents.has_failed |= has_failed
        return found


def _search_share(share: tuple[Contents, list[str], set[str]]) -> tuple[dict[str, str], bool]:
    contents, files, words = share
    return _first_holders(contents, files, words), contents.has_failed


def _first_holders(contents: Contents, files: list[str], words: set[str]) -> dict[str, str]:
    found: dict[str, str] = {}
    search, pending = None, set(words)
    for path, content in contents.scan_for_words(files):
        search = search or WordSearch(pending)
        if hits := search.found_in(content) & pending:
            found |= dict.fromkeys(hits, path)
            pending -= hits
            if not pending:
                break
        # Words already found keep matching; drop them once that costs more than a new search.
        if search.matches > 20 * len(pending) + 500:
            search = None
    return found
