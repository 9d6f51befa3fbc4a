"""Finding many whole words in a snapshot's code at once."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from icm.repository.code import is_code, stands_whole
from icm.repository.memo import Memo
from icm.repository.record import address
from icm.repository.snapshot import Snapshot

_MOST_REMEMBERED_WORDS = 100_000


class WordSearch:
    """Looks for many words in one pass over a file."""

    def __init__(self, words: Iterable[str]) -> None:
        from ahocorasick_rs import BytesAhoCorasick, Implementation

        self.words = list(words)
        self._automaton = BytesAhoCorasick(
            [word.encode() for word in self.words], implementation=Implementation.DFA
        )

    def found_in(self, content: bytes) -> set[str]:
        return {
            self.words[index]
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
    """The words that stand whole in some file that `where` chooses by its path."""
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
    # A filter, such as git-crypt's, puts on disk other bytes than the blob's.
    memo = Memo(snapshot.cache, f"words {address(where)} {snapshot.on_disk}", _Knowledge)
    known = memo.get("") or _Knowledge()
    if len(known.holder) + len(known.absent) > _MOST_REMEMBERED_WORDS:
        known = _Knowledge()
    listed = snapshot.listing.files
    files = [path for path in filter(where, listed) if path not in snapshot.links]
    by_blob = {listed[path]: path for path in files if listed[path]}
    found = {w: by_blob[blob] for w in words if (blob := known.holder.get(w, "")) in by_blob}
    found |= _search(snapshot, [path for path in files if not listed[path]], words - found.keys())
    pending = words - found.keys()
    unsearched = [path for blob, path in by_blob.items() if blob not in known.searched]
    new_words = pending - known.absent
    if new_words or (pending and unsearched):
        discovered = _search(snapshot, unsearched, pending | known.absent)
        searched = [path for blob, path in by_blob.items() if blob in known.searched]
        discovered |= _search(snapshot, searched, new_words - discovered.keys())
        found |= {word: discovered[word] for word in pending & discovered.keys()}
        if lacking := next(filter(where, sorted(snapshot.not_downloaded)), None):
            return dict.fromkeys(pending, lacking) | found  # any of them may be there
        known.holder |= {word: listed[path] for word, path in discovered.items()}
        known.absent, known.searched = (known.absent | pending) - discovered.keys(), set(by_blob)
        memo.put("", known)
        memo.save()
    return dict.fromkeys(words, "") | found


def _search(snapshot: Snapshot, files: list[str], words: set[str]) -> dict[str, str]:
    found: dict[str, str] = {}
    if not (files and words):
        return found
    search, pending, repeats = WordSearch(words), set(words), 0
    for path, content in snapshot.scan(files):
        hits = search.found_in(content or b"")
        found |= dict.fromkeys(hits & pending, path)
        pending -= hits
        if not pending:
            break
        # Words already found keep matching; drop them once that costs more than a new automaton.
        repeats += len(hits)
        if repeats > len(pending) // 8 + 20:
            search, repeats = WordSearch(pending), 0
    return found
