"""When a context file came to hold a piece of text, through moves from file to file."""

from collections.abc import Iterable
from itertools import takewhile

from msgspec import Struct

from icm.repository import paths
from icm.repository.code import has_word
from icm.repository.history.history import History, Version
from icm.repository.history.renames import path_words

Mention = tuple[str, str]
"""A file, and text that it holds now."""

_MOST_SOURCES = 12


class Writing(Struct, array_like=True):
    """The step that wrote a piece of text, and the versions that have held it since."""

    age: int = 0
    commit: str = ""
    versions: list[Version] = []
    """The file's replaced versions that held the text, newest first."""

    def before(self, age: int) -> Version | None:
        """The version that held the text just before that step; None if it is today's."""
        return next((version for version in reversed(self.versions) if version.age <= age), None)


def find_writings(history: History, mentions: Iterable[Mention]) -> dict[Mention, Writing]:
    """Find the step that wrote each mention. Only what the commits show is cached."""
    found = {mention: Writing() for mention in mentions}
    if not (found and history.start_commit):
        return found
    firsts = _in_edited_files(history, found)
    committed = {mention: mention for mention in found if mention not in firsts}
    for mention, version in _holders(history, firsts).items():
        found[mention].versions.append(version)
        committed[mention] = version.path, mention[1]
    memo = history.memo("writings", Writing)
    keys = {mention: f"{history.key} {mention}" for mention in committed.values()}
    unknown = [mention for mention, key in keys.items() if memo.get(key) is None]
    for mention, writing in _in_commits(history, unknown).items():
        memo.put(keys[mention], writing)
    for mention, source in committed.items():
        older = memo.get(keys[source])
        assert older
        found[mention] = Writing(older.age, older.commit, found[mention].versions + older.versions)
    return found


def written_now(history: History, mentions: Iterable[Mention]) -> set[Mention]:
    """The mentions that the uncommitted step wrote."""
    edited = _in_edited_files(history, mentions)
    return edited.keys() - _holders(history, edited).keys()


def _in_edited_files(history: History, mentions: Iterable[Mention]) -> dict[Mention, Version]:
    edited = {version.path: version for version in history.step(0)}
    return {mention: edited[mention[0]] for mention in mentions if mention[0] in edited}


def _in_commits(history: History, mentions: list[Mention]) -> dict[Mention, Writing]:
    """Follow all mentions back through the commits, one file a round, with two calls to git."""
    found = {mention: Writing(age=1) for mention in mentions}
    places = {mention: (mention[0], 0) for mention in mentions}
    while places:
        versions = {place: list(history.versions(*place)) for place in set(places.values())}
        contents = dict(history.contents(v.blob for listed in versions.values() for v in listed))
        arrivals = {}
        for mention, place in places.items():
            text, listed = mention[1].encode(), versions[place]
            held = list(takewhile(lambda v: has_word(contents.get(v.blob, b""), text), listed))  # noqa: B023
            found[mention].versions += held
            if len(held) < len(listed):
                arrivals[mention] = listed[len(held)]
            # With no step that wrote it, the text is as old as all that was read.
            found[mention].age = listed[len(held)].age if mention in arrivals else history.depth
        sources = _holders(history, arrivals)
        places = {mention: (source.path, source.age) for mention, source in sources.items()}
        for mention, source in sources.items():
            found[mention].versions.append(source)
    for writing in found.values():
        writing.commit = history.commit(writing.age)
    return found


def _holders(history: History, changed: dict[Mention, Version]) -> dict[Mention, Version]:
    """Which file held each text just before the step that changed its file: that one or another."""
    pages = {age: _pages(history, age) for age in {version.age for version in changed.values()}}
    sources = {v: _sources(history, v, pages[v.age]) for v in set(changed.values())}
    contents = dict(history.contents(v.blob for listed in sources.values() for v in listed))
    found = {}
    for mention, version in changed.items():
        text = mention[1].encode()
        for source in sources[version]:
            if has_word(contents.get(source.blob, b""), text):
                found[mention] = source
                break
    return found


def _pages(history: History, age: int) -> list[Version]:
    return [v for v in history.step(age) if v.blob and v.path.endswith((".md", ".mdc"))]


def _sources(history: History, version: Version, pages: list[Version]) -> list[Version]:
    """Where text may come from: its own file, pages that the step changed, and layers beside it."""
    name, parent = paths.name(version.path), history.commit(version.age + 1)
    names = (name, "AGENTS.md", "CLAUDE.md")
    words = path_words(version.path)

    def unlikeness(page: Version) -> tuple[bool, int, bool]:
        shared = len(words & path_words(page.path))
        return paths.name(page.path) not in names[1:], -shared, bool(page.next_blob)

    pages = sorted(pages, key=unlikeness)
    folder = version.path.removesuffix(name)
    beside = [folder + other for other in names]
    copied = [Version(version.age, path, f"{parent}:./{path}", "") for path in beside if parent]
    return [version, *pages[:_MOST_SOURCES], *copied]
