"""Names that the code once defined: where, until when, and what took their place."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from msgspec import Struct

from icm.cache import digest
from icm.repository import paths
from icm.repository.code import has_word
from icm.repository.git import decoded
from icm.repository.history.history import History, Version, when
from icm.repository.history.renames import moved_in, path_words
from icm.repository.words import WordSearch

_MOST_HOPS = 5
_MOST_ALIKE = 15
_MOST_BUSY = 60
_LONGEST_LINE = 300
_MOST_BODY_LINES = 5
_WORD = r"[\w:-]*\w"


class Sought(Struct):
    """A name that the code lacks now, and how to know its definition."""

    name: str
    age: int
    """The age of the step that wrote the name in the context file."""
    commit: str
    """The commit that the step made."""
    folder: str
    """The folder that the context file is about."""
    where: Callable[[str], bool]
    """Whether the file at a path could define the name."""
    patterns: Sequence[tuple[Callable[[str], bool], str]]
    """A test of a file's path, and what a line there must match. `__it__` stands for the name."""


class Loss(Struct, frozen=True):
    """The file that defined a name, and the commit in which it stopped."""

    path: str
    age: int
    commit: str
    renamed_to: str = ""
    is_certain: bool = False
    """Whether the new name's definition has the same body."""

    def __str__(self) -> str:
        if self.is_certain:
            return f"`{self.path}` renamed it to `{self.renamed_to}` {when(self.commit)}"
        return f"`{self.path}` lost it {when(self.commit)}"


def find_definers(history: History, asked: list[Sought]) -> list[str]:
    """For each name, the file that defined it when the text was written, or "".

    The name is in no file now, so only a file that has changed since can have held it. To read
    them all would take seconds, so each name is looked for in the likeliest.
    The answer is a fact about one commit, and is cached.
    """
    memo = history.memo("definers", str)
    keys = [
        digest(s.commit, s.name, s.folder, *(pattern for _, pattern in s.patterns)) for s in asked
    ]
    known = [memo.get(key) if s.commit else None for key, s in zip(keys, asked, strict=True)]
    unknown = [at for at, answer in enumerate(known) if answer is None]
    found = _search(history, [asked[at] for at in unknown])
    for at, path in zip(unknown, found, strict=True):
        known[at] = memo.put(keys[at], path)
    return [path or "" for path in known]


def _search(history: History, asked: list[Sought]) -> list[str]:
    if not any(sought.age for sought in asked):
        return [""] * len(asked)
    changed = history.changed_since(max(sought.age for sought in asked))
    names = {sought.name for sought in asked}
    indexes = {where: _Index(history, changed, where, names) for where in {s.where for s in asked}}
    likeliest = [indexes[sought.where].likeliest(sought) for sought in asked]
    askers: dict[str, list[tuple[int, Version]]] = defaultdict(list)
    for position, versions in enumerate(likeliest):
        for version in versions:
            askers[version.blob].append((position, version))
    found = [""] * len(asked)
    # In order of age, git finds each version among the deltas that it has just unpacked.
    for blob, content in history.contents(sorted(askers, key=lambda b: askers[b][0][1].age)):
        for position, version in askers[blob]:
            if _defines(asked[position], version.path, content):
                found[position] = min(found[position] or version.path, version.path)
    return found


class _Index:
    """The files of one kind that have changed, by the words of their paths."""

    def __init__(
        self, history: History, changed: list[str], where: Callable[[str], bool], names: set[str]
    ) -> None:
        self._history = history
        self._files = set(filter(where, changed))
        self._by_word: dict[str, list[str]] = defaultdict(list)
        for path in self._files:
            for word in path_words(path):
                self._by_word[word].append(path)
        self._just_lost: dict[str, list[str]] = defaultdict(list)
        if edited := {v.blob: v.path for v in history.step(0) if v.path in self._files}:
            search = WordSearch(names)
            for blob, content in history.contents(edited):
                for name in search.found_in(content):
                    self._just_lost[name].append(edited[blob])
        self._busy: dict[tuple[int, str], list[Version]] = {}

    def likeliest(self, sought: Sought) -> list[Version]:
        """The files to search: those that just lost the name, are named like it, or lie nearby.

        Files that changed soonest after the text was written come first. Later commits then never
        push a file out, so an answer does not come and go.
        """
        found, place = [], (sought.age, sought.folder)
        alike = (self._by_word.get(word, ()) for word in path_words(sought.name))
        for files in (self._just_lost[sought.name], *alike):
            versions = (v for path in files for v in self._history.since(sought.age, path)[-1:])
            existing = sorted((v for v in versions if v.blob), key=lambda v: (-v.age, v.path))
            found += existing[:_MOST_ALIKE]
        if place not in self._busy:
            self._busy[place] = list(islice(self._first_changed(*place), _MOST_BUSY))
        return found + self._busy[place]

    def _first_changed(self, age: int, folder: str) -> Iterator[Version]:
        seen = set()
        for later in reversed(range(age)):
            for version in self._history.step(later):
                path = version.path
                if path.startswith(folder) and path in self._files and path not in seen:
                    seen.add(path)
                    if version.blob and paths.is_within(path, folder):
                        yield version


def find_loss(history: History, age: int, path: str, *spellings: str) -> Loss:
    """Follow a name from the file that held it after that step, in the first spelling held."""
    age_of_removal = history.removed.get(path, 0)
    loss = Loss(path, age_of_removal, history.commit(age_of_removal))
    for _ in range(_MOST_HOPS):
        versions = history.since(age, path)
        contents = dict(history.contents(version.blob for version in versions))
        first = contents.get(versions[-1].blob, b"") if versions else b""
        name = next((s for s in spellings if has_word(first, s.encode())), spellings[-1])
        held = [v for v in versions if has_word(contents.get(v.blob, b""), name.encode())]
        if not held:
            break
        last, age = held[0], held[0].age
        if not last.next_blob:
            move = moved_in(history, age, path)
            path = move.to if move.is_certain else ""
        new = history.content_after(age, path) if path else b""
        renamed = _new_name(name, decoded(contents[last.blob]), decoded(new))
        loss = Loss(last.path, age, history.commit(age), *renamed)
        if not has_word(new, name.encode()):
            break
    return loss


def _defines(sought: Sought, path: str, content: bytes) -> bool:
    if not has_word(content, sought.name.encode()):
        return False
    lines = (line[:_LONGEST_LINE] for line in decoded(content).splitlines() if sought.name in line)
    marked = [line.replace(sought.name, "__it__") for line in lines]
    patterns = [pattern for test, pattern in sought.patterns if test(path)]
    return any(re.search(pattern, line) for line in marked for pattern in patterns)


def _new_name(name: str, old: str, new: str) -> tuple[str, bool]:
    """A new word that stands where the name stood, and whether the lines below it are the same."""
    was, now = _stripped(old), _stripped(new)
    added = set(now) - set(was)
    votes, same_body = Counter[str](), set[str]()
    for row, line in enumerate(was):
        before, _, after = line.partition(name)
        if not has_word(line.encode(), name.encode()) or len(line) > _LONGEST_LINE:
            continue
        for other in added:
            word = other[len(before) : len(other) - len(after)]
            if other != before + word + after or not re.fullmatch(_WORD, word):
                continue
            if not has_word(old.encode(), word.encode()):
                votes[word] += 1
                body, at = _body(was, row), now.index(other)
                is_same = [x.replace(name, word) for x in body] == now[at + 1 : at + 1 + len(body)]
                if is_same and (body or after.strip(" :\"'(){")):
                    same_body.add(word)
    if len(same_body) == 1:
        return same_body.pop(), True
    return (votes.most_common(1)[0][0] if votes else ""), False


def _stripped(text: str) -> list[str]:
    return [line.rstrip(", \t") for line in text.splitlines() if line.strip()]


def _body(lines: list[str], row: int) -> list[str]:
    """The first lines that are indented below the line at `row`."""
    indent = len(lines[row]) - len(lines[row].lstrip())
    body = []
    for line in lines[row + 1 : row + 1 + _MOST_BODY_LINES]:
        if len(line) - len(line.lstrip()) <= indent:
            break
        body.append(line)
    return body
