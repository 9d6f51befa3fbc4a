"""Finding many whole words in a snapshot's code at once."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from icm.repository.code import Words, is_code, stands_whole
from icm.repository.memo import Memo
from icm.repository.record import address
from icm.repository.snapshot import Snapshot

_MOST_REMEMBERED_WORDS = 100_000


class WordSearch(Words):
    """Looks for many words in one pass over a file, five times as fast as `Words`."""

    def __init__(self, words: Iterable[str]) -> None:
        self._words = list(words)
        try:
            from ahocorasick_rs import BytesAhoCorasick, Implementation
        except ImportError:  # it has no wheel for the newest Python
            super().__init__(self._words)
            self._automaton = None
        else:
            encoded = [word.encode() for word in self._words]
            self._automaton = BytesAhoCorasick(encoded, implementation=Implementation.DFA)

    def found_in(self, content: bytes | None) -> set[str]:
        if not content:
            return set()
        if self._automaton is None:
            return super().found_in(content)
        return {
            self._words[index]
            for index, start, end in self._automaton.find_matches_as_indexes(content, True)
            if stands_whole(content, start, end)
        }


class _Knowledge(Struct):
    """Facts about blobs, which hold in any snapshot."""

    holder: dict[str, str] = {}
    absent: set[str] = set()
    searched: set[str] = set()
    """The blobs that hold none of the absent words."""


def find_words(
    snapshot: Snapshot, words: Iterable[str], where: Callable[[str], bool] = is_code
) -> set[str]:
    """The words that stand whole in some file that `where` chooses by its path.

    Each call with a word that no run has asked for reads all those files, so ask for many at once.
    """
    holders = find_holders(snapshot, set(words) - {""}, where)
    if test := address(where):
        snapshot.record.words.setdefault(test, {}).update(holders)
    else:
        snapshot.record.every_content = True
    return {word for word, path in holders.items() if path}


def find_holders(
    snapshot: Snapshot, words: set[str], where: Callable[[str], bool]
) -> dict[str, str]:
    """Each word with one file that has it, or with "". Unrecorded."""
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
        self._memo = Memo(snapshot.cache, f"words {address(where)} {snapshot.on_disk}", _Knowledge)
        known = (self._memo.get("") if address(where) else None) or _Knowledge()
        is_full = len(known.holder) + len(known.absent) > _MOST_REMEMBERED_WORDS
        self._known = _Knowledge() if is_full else known
        listed = snapshot.listing.files
        files = snapshot.listing.index.matching(where, ())
        files = [path for path in files if path not in snapshot.links]
        self._by_blob = {listed[path]: path for path in files if listed[path]}
        self._edited = [path for path in files if not listed[path]]
        self._answers: dict[str, str] = {}

    def find(self, words: set[str]) -> dict[str, str]:
        if new := words - self._answers.keys():
            holders = ((word, self._known.holder.get(word, "")) for word in new)
            found = {word: self._by_blob[blob] for word, blob in holders if blob in self._by_blob}
            found |= _search(self._snapshot, self._edited, new - found.keys())
            found |= self._in_blobs(new - found.keys())
            self._answers |= dict.fromkeys(new, "") | found
        return {word: self._answers[word] for word in words}

    def _in_blobs(self, words: set[str]) -> dict[str, str]:
        snapshot, known, by_blob = self._snapshot, self._known, self._by_blob
        if not words or (words <= known.absent and by_blob.keys() <= known.searched):
            return {}
        unsearched = [path for blob, path in by_blob.items() if blob not in known.searched]
        searched = [path for blob, path in by_blob.items() if blob in known.searched]
        found = _search(snapshot, unsearched, words | known.absent)
        found |= _search(snapshot, searched, words - known.absent - found.keys())
        wanted = {word: found[word] for word in words & found.keys()}
        if lacking := next(filter(self._where, sorted(snapshot.not_downloaded)), None):
            return dict.fromkeys(words, lacking) | wanted  # any of them may be there
        known.holder |= {word: snapshot.listing.files[path] for word, path in found.items()}
        known.absent, known.searched = (known.absent | words) - found.keys(), set(by_blob)
        self._memo.put("", known)
        self._memo.save()
        return wanted


def _search(snapshot: Snapshot, files: list[str], words: set[str]) -> dict[str, str]:
    found: dict[str, str] = {}
    if not (files and words):
        return found
    search, pending, repeats = WordSearch(words), set(words), 0
    for path, content in snapshot.scan(files):
        hits = search.found_in(content)
        found |= dict.fromkeys(hits & pending, path)
        pending -= hits
        if not pending:
            break
        # Words already found keep matching; drop them once that costs more than a new automaton.
        repeats += len(hits)
        if repeats > len(pending) // 8 + 20:
            search, repeats = WordSearch(pending), 0
    return found
