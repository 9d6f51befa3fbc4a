"""What a change does to the files, as narrow questions that are noted in the record."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

from icm.repository.code import Words, has_word, is_code
from icm.repository.contents import MOST_FILE_BYTES
from icm.repository.listing import ON_DISK
from icm.repository.replay.record import Call, address, at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypeVar

    from icm.repository.snapshot import Snapshot

    Answer = TypeVar("Answer")

_NEAR_FILES = 50
_FILES_IN_MEMORY = 200


class Diff:
    """A cached answer is valid while each question asked of the diff gets the same reply."""

    def __init__(self, before: Sequence[Snapshot], after: Snapshot) -> None:
        self.before = list(before)
        """One side, or one for each parent of a merge."""
        self.after = after

    def ask(self, function: Callable[..., Answer], *given: object) -> Answer:
        """`function(diff, *given)`, of which only the answer is depended on; as `Snapshot.ask`."""
        if (where := address(function)) is None:
            return function(self, *given)
        inner = Diff([side.view() for side in self.before], self.after.view())
        inner._changed = self._changed
        answer = function(inner, *given)
        # If the function asked only questions like this one, their replies validate its answer.
        has_looked = any(side.record.has_looked for side in (*inner.before, inner.after))
        grounds = None if has_looked else inner.after.record.changes
        self.after.record.changes[where, given] = answer, grounds
        return answer

    def confirms(self, changes: dict[Call, tuple[object, Any]]) -> bool:
        """Whether this change gives the cached answers. Those asked again are updated in place."""
        for (where, given), (answer, grounds) in changes.items():
            if grounds is None or not self.confirms(grounds):
                if self.ask(at(where), *given) != answer:
                    return False
                changes[where, given] = self.after.record.changes[where, given]
        return True

    @property
    def paths(self) -> list[str]:
        """The paths that differ from every earlier side, in order. Every change alters these."""
        return self.ask(_paths)

    @property
    def is_empty(self) -> bool:
        return self.ask(_is_empty)

    def within(self, members: Iterable[str]) -> list[str]:
        """The changed paths that are, lie in or match one of these files, folders and globs."""
        return self.ask(_within, tuple(members))

    def may_hold(self, members: Iterable[str], text: str) -> bool:
        """False if the bytes of the changed files in those members show that none has the text."""
        return self.ask(_may_hold, tuple(members), text)

    def lost_words(self, words: Iterable[str], where: Callable[[str], bool] = is_code) -> set[str]:
        """The words that a changed file held on every earlier side, and that no file holds now."""
        if test := address(where):
            return set(self.ask(_lost_words, frozenset(words), test))
        return set(_lost_from(self, frozenset(words), where))

    @cached_property
    def _changed(self) -> list[str]:
        return sorted(set.intersection(*(_differing(side, self.after) for side in self.before)))


def _differing(old: Snapshot, new: Snapshot) -> set[str]:
    was, now = old.listing.files, new.listing.files
    found = {path for path, _ in was.items() ^ now.items()}
    # A file that git has not hashed may only have been touched, or checked out with CRLF.
    unsure = [path for path in found if path in was and now.get(path) == ON_DISK]
    for path, content in old.contents.scan(unsure):
        written = next(new.contents.scan([path]))[1]
        if written is not None and len(written) > MOST_FILE_BYTES:
            content, written = old.contents.whole(path), new.contents.whole(path)
        if written is not None and content in (written, written.replace(b"\r\n", b"\n")):
            found.remove(path)
    return found | {path for path, _ in old.listing.pins.items() ^ new.listing.pins.items()}


def _paths(diff: Diff) -> list[str]:
    diff.after.record.every_content = True
    return diff._changed


def _is_empty(diff: Diff) -> bool:
    return not diff.paths


def _within(diff: Diff, members: tuple[str, ...]) -> list[str]:
    from icm.repository.members import Members

    return Members(members).among(diff.paths)


def _may_hold(diff: Diff, members: tuple[str, ...], text: str) -> bool:
    files = [path for path in _within(diff, members) if path in diff.after.files]
    for path, content in diff.after.stream(files):
        if content is None or text.encode() in content or not text.isascii():
            return True
        # Wide encodings and notebooks spell the text otherwise, and a large file is read in part.
        if b"\0" in content or path.endswith(".ipynb") or len(content) > MOST_FILE_BYTES:
            return True
    return False


def _lost_words(diff: Diff, words: frozenset[str], where: str) -> frozenset[str]:
    return _lost_from(diff, words, at(where))


def _lost_from(diff: Diff, words: frozenset[str], where: Callable[[str], bool]) -> frozenset[str]:
    for before in diff.before:
        edited = [path for path in diff.paths if words and where(path) and path in before.files]
        if not edited:
            return frozenset()
        sought, held = Words(words), {}
        for start in range(0, len(edited), _FILES_IN_MEMORY):
            batch = edited[start : start + _FILES_IN_MEMORY]
            now = dict(diff.after.stream(path for path in batch if path in diff.after.files))
            for path, old in before.stream(batch):
                held[path] = _lost_between(old or b"", now.get(path) or b"", sought)
        words = frozenset[str]().union(*held.values())
    if not words:
        return words
    return _held_nowhere(diff, words, next(path for path in held if held[path]), where)


def _held_nowhere(
    diff: Diff, words: frozenset[str], loser: str, where: Callable[[str], bool]
) -> frozenset[str]:
    """The words that no file holds now. Most are still close to a file that lost one."""
    arrived = [path for path in diff.paths if path in diff.after.files and where(path)]
    near = _nearest(diff.after, loser, where)
    for _, content in diff.after.stream([*arrived[:_NEAR_FILES], *near]):
        words -= Words(words).found_in(content)
        if not words:
            return words
    from icm.repository.words import find_words  # only now is a library needed

    return words - find_words(diff.after, words, where)


def _lost_between(old: bytes, new: bytes, sought: Words) -> set[str]:
    """The words that only the old version holds. Each must stand on a line that is gone."""
    gone = b"\n".join(set(old.split(b"\n")).difference(new.split(b"\n")))
    return {word for word in sought.found_in(gone) if not has_word(new, word.encode())}


def _nearest(snapshot: Snapshot, path: str, where: Callable[[str], bool]) -> list[str]:
    """The files that are likeliest to share a word with `path`."""
    files = sorted(snapshot.files)
    middle = bisect_left(files, path)
    near = range(max(middle - _NEAR_FILES, 0), min(middle + _NEAR_FILES, len(files)))
    return [files[at] for at in sorted(near, key=lambda at: abs(at - middle)) if where(files[at])]
