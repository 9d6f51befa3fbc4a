"""Names that the code once defined: where, until when, and what took their place."""

import re
from collections import Counter
from collections.abc import Callable, Iterable

from msgspec import Struct

from icm.repository.code import has_word
from icm.repository.git import decoded
from icm.repository.history.mentions import Writing
from icm.repository.history.removals import History, Version, when
from icm.repository.history.renames import moved_in
from icm.repository.words import WordSearch

_MOST_HOPS = 5
_LONGEST_LINE = 300
_MOST_BODY_LINES = 5
_WORD = r"[\w:-]*\w"


class Sought(Struct, frozen=True):
    """A name that the code lacks now, and how to know its definition."""

    name: str
    pattern: str
    """Matches a line that defines it, in which `__it__` stands for the name."""
    where: Callable[[str], bool]
    """Chooses by its path a file that could define it."""


class Loss(Struct, frozen=True):
    """The file that defined a name, and the commit in which it stopped."""

    path: str
    age: int
    commit: str
    renamed_to: str = ""
    is_certain: bool = False
    """The new name has the same body."""

    def __str__(self) -> str:
        if self.is_certain:
            return f"`{self.path}` renamed it to `{self.renamed_to}` {when(self.commit)}"
        return f"`{self.path}` lost it {when(self.commit)}"


def find_definers(history: History, asked: list[tuple[Sought, Writing]]) -> list[str]:
    """For each name, the file that defined it when the text was written, or "".

    The name is in no file now, so only the files that have changed since are read. The answer is
    a fact about one commit, and is remembered for good.
    """
    memo = history.memo("definers", str)
    keys = [f"{writing.commit} {sought.name} {sought.pattern[:20]}" for sought, writing in asked]
    unknown = {key: ask for key, ask in zip(keys, asked, strict=True) if memo.get(key) is None}
    groups = {(writing.age, sought.where) for sought, writing in unknown.values()}
    then = {age: history.left_by(age) for age in {age for age, _ in groups}}
    versions = {(age, where): [v for v in then[age] if where(v.path)] for age, where in groups}
    # In order of age, git finds each version among the deltas that it has just unpacked.
    ordered = sorted({v for listed in versions.values() for v in listed}, key=lambda v: v.age)
    lines = _lines_holding(history, ordered, {sought.name for sought, _ in unknown.values()})
    for key, (sought, writing) in unknown.items():
        holding = lines.get(sought.name, {})
        holders = (v for v in versions[writing.age, sought.where] if v.blob in holding)
        definers = (v.path for v in holders if _defines(sought, holding[v.blob]))
        memo.put(key, next(definers, ""))
    return [memo.get(key) or "" for key in keys]


def find_loss(history: History, age: int, path: str, name: str) -> Loss:
    """Follow a name from the file that held it after the step of that age."""
    loss = Loss(path, 0, "")
    for _ in range(_MOST_HOPS):
        versions = history.since(age, path)
        contents = dict(history.contents(version.blob for version in versions))
        held = [v for v in versions if has_word(contents.get(v.blob, b""), name.encode())]
        if not held:
            break
        last, age = held[0], held[0].age
        if not last.next_blob:
            move = moved_in(history, age, path)
            path = move.to if move.is_certain else ""
        new = _content_after(history, age, path) if path else b""
        renamed = _new_name(name, decoded(contents[last.blob]), decoded(new))
        loss = Loss(last.path, age, history.commit(age), *renamed)
        if not has_word(new, name.encode()):
            break
    return loss


def _content_after(history: History, age: int, path: str) -> bytes:
    if not age:
        return history.snapshot.read(path) or b""
    return next(history.contents([f"{history.commit(age)}:./{path}"]), ("", b""))[1]


def _lines_holding(
    history: History, versions: list[Version], names: set[str]
) -> dict[str, dict[str, list[str]]]:
    """By name and then by blob."""
    found: dict[str, dict[str, list[str]]] = {}
    if versions:
        search = WordSearch(names)
        for blob, content in history.contents(version.blob for version in versions):
            for name in search.found_in(content):
                lines = (line for line in decoded(content).splitlines() if name in line)
                found.setdefault(name, {})[blob] = [x for x in lines if len(x) < _LONGEST_LINE]
    return found


def _defines(sought: Sought, lines: Iterable[str]) -> bool:
    return any(re.search(sought.pattern, line.replace(sought.name, "__it__")) for line in lines)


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
    """The first lines that are indented below one."""
    indent = len(lines[row]) - len(lines[row].lstrip())
    body = []
    for line in lines[row + 1 : row + 1 + _MOST_BODY_LINES]:
        if len(line) - len(line.lstrip()) <= indent:
            break
        body.append(line)
    return body
