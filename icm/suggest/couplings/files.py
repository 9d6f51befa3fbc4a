"""What today's files show of a coupling."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable
from posixpath import commonpath
from typing import Literal

from icm.repository import paths, roles
from icm.repository.code import is_code
from icm.repository.snapshot import Snapshot
from icm.suggest.couplings.timeline import Trigger, families_of

# Files that take their name from their folder.
_INDEX_NAMES = ("index", "__init__", "mod", "main", "lib", "page", "route", "readme", "skill")
_IMPORT = re.compile(
    r"^[ \t]*(?:pub(?:\(\w+\))? )?(?:#?import|#include|from|use|using|mod|require\w*)\b.*"
    r"|\b(?:from|require\() ?['\"].*|^\t(?:\w+ )?\"[\w./-]+\"$",
    re.MULTILINE,
)


class Files:
    """A snapshot's files, as members of couplings."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._families: dict[str, list[str]] = defaultdict(list)
        for path in sorted(snapshot.files):
            for glob in families_of(path):
                self._families[glob].append(path)
        self._imports: dict[str, set[str]] = {}
        self._letters: dict[str, str] = {}

    def preload(self, wanted: Iterable[str]) -> None:
        self._snapshot.preload(wanted)

    def members(self, trigger: Trigger) -> list[str]:
        return self._families[trigger.pattern] if trigger.added else [trigger.pattern]

    def written(self, trigger: Trigger, partners: Container[str] = ()) -> str:
        """The narrowest way to write the pattern that matches the same files, partners aside."""
        _, is_deep, name = trigger.pattern.partition("/**/")
        if not (trigger.added and is_deep):
            return trigger.pattern
        members = [path for path in self.members(trigger) if path not in partners]
        members = members or self.members(trigger)
        folders = set(map(paths.parent, members))
        common = commonpath(list(folders))
        if len(folders) == 1:
            return f"{common}/{name}"
        namesakes = f"{common}/*/{paths.name(members[0])}"
        return namesakes if self._families.get(namesakes) == members else f"{common}/**/{name}"

    def glob_for(self, files: list[str]) -> str | None:
        """A glob that matches the files given and no other."""
        globs = (glob for glob in families_of(files[0]) if self._families[glob] == sorted(files))
        return next((self.written(Trigger(glob, added=True)) for glob in globs), None)

    def are_few_of_many(self, files: list[str]) -> bool:
        """Whether the files are a small part of one family, which only a sweep brings together."""
        folder = paths.parent(files[0])
        for glob in families_of(files[0]):
            family = self._families[glob]
            if "**" in glob:
                family = [path for path in family if paths.parent(path) == folder]
            if len(family) > 2 * len(files) and set(files) <= set(family):
                return True
        return False

    def are_some_of_the_pages(self, files: list[str]) -> bool:
        """Whether the files hold only some of a row of pages, such as half of the translations."""
        pages = set(filter(roles.is_prose, files))
        families = {glob for page in pages for glob in families_of(page) if "**" not in glob}
        likes = [set(self._families[glob]) for glob in families]
        for folder in set(map(paths.parent, pages)):
            likes.append(set(filter(roles.is_prose, self._snapshot.children(folder))))
        return any(len(like & pages) > 1 and not like <= pages for like in likes)

    def is_generated(self, path: str) -> bool:
        content = self._snapshot.read(path) or b""
        return b"\0" in content or roles.is_generated(path, content)

    def listing(self, path: str, members: list[str]) -> Literal["all", "some", "none"]:
        """How many of the members a file names, as a registry does, give or take a tenth."""
        others = [member for member in members if member != path and not needs_no_rule(member)]
        omitted = sum(self.omits(path, member, others) for member in others)
        leeway = (len(others) + 5) // 10
        if len(others) < 3 or len(others) - omitted <= leeway:
            return "none"
        return "all" if omitted <= leeway else "some"

    def lists(self, path: str, members: list[str]) -> bool:
        return self.listing(path, members) == "all"

    def omits(self, path: str, member: str, family: list[str]) -> bool:
        """Whether a file that lists a family leaves out that member."""
        if path not in self._letters:
            self._letters[path] = letters(self._snapshot.text(path))
        name, text = letters(subject(member, family)), self._letters[path]
        # A name as short as `de` is part of many words.
        is_named = name in text and (len(name) > 3 or re.search(rf"\W{re.escape(name)}\W", text))
        return not (is_named or needs_no_rule(member))

    def shows_link(self, one: str, other: str) -> bool:
        """Whether someone who reads one file is led to the other: a neighbour, or an import."""
        if paths.parent(one) == paths.parent(other):
            return paths.extension(one) == paths.extension(other)
        return self._imports_file(one, other) or self._imports_file(other, one)

    def _imports_file(self, importer: str, imported: str) -> bool:
        if not (is_code(importer) and is_code(imported)):
            return False
        if importer not in self._imports:
            lines = _IMPORT.findall(self._snapshot.text(importer))
            self._imports[importer] = set(re.findall(r"[\w+-]+", " ".join(lines)))
        # Go imports folders.
        name = paths.name(paths.parent(imported)) if imported.endswith(".go") else subject(imported)
        return name in self._imports[importer]


def needs_no_rule(path: str) -> bool:
    """Everybody knows to update tests and lock files, and a dated page ends with its project."""
    is_dated = roles.is_prose(path) and re.search(r"20\d\d-\d\d", path) is not None
    return is_dated or roles.is_test(path) or roles.is_lock_file(path) or roles.is_change_log(path)


def are_one_unit(files: list[str]) -> bool:
    """Whether the files are a header and its source, which the compiler keeps together."""
    has_header = any(paths.extension(path) in ("h", "hh", "hpp") for path in files)
    return has_header and len({stem(path).partition("+")[0] for path in files}) == 1


def is_index(path: str) -> bool:
    return stem(path).lower() in _INDEX_NAMES


def stem(path: str) -> str:
    return paths.name(path).lstrip(".").partition(".")[0]


def subject(path: str, family: list[str] | None = None) -> str:
    """The name by which other files know this one."""
    has_namesakes = family and paths.name(family[0]) == paths.name(family[-1])
    if (is_index(path) or has_namesakes) and paths.parent(path):
        return paths.name(paths.parent(path))
    return stem(path)


def letters(text: str) -> str:
    """Fold a name, so that `user-list`, `user_list` and `UserList` compare equal."""
    return text.lower().replace("_", "").replace("-", "")
