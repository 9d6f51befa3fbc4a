"""What each rule and fact governs, and what it demands of a change there.

A rulebook is plain data that needs no context once it is read, so it can be cached.
Wherever it holds paths, each is a file, a folder ("" is the root) or a glob.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from icm.context.names import layer_of
from icm.repository.globs import covers


class Coupling(Struct, frozen=True):
    """A change to any of `when` needs a change to each of `also`. In a set, the two are equal."""

    when: tuple[str, ...]
    also: tuple[str, ...]
    added: bool = False
    """Only a new file in `when` counts."""
    edited: bool = False
    """Only an edit counts: the set is a glob's files, and may gain or lose one."""
    excepted: tuple[str, ...] = ()

    @property
    def is_set(self) -> bool:
        return self.when == self.also

    def triggers(
        self, changed: Iterable[str], added: Collection[str] = (), removed: Collection[str] = ()
    ) -> list[str]:
        """The changed files that call for the others. `changed` includes the added and removed."""
        return [
            path
            for path in changed
            if covers(self.when, path)
            and not covers(self.excepted, path)
            and (path in added or not self.added)
            and not (self.edited and (path in added or path in removed))
        ]

    def untouched(self, changed: Collection[str]) -> list[str]:
        """The members of `also` in which no file changed."""
        return [m for m in self.also if not any(covers([m], path) for path in changed)]


class Ban(Struct, frozen=True):
    """Text that an added line may not hold."""

    text: str
    is_pattern: bool
    paths: tuple[str, ...]
    excepted: tuple[str, ...] = ()

    def applies_to(self, path: str) -> bool:
        return covers(self.paths, path) and not covers(self.excepted, path)

    def span_in(self, line: str) -> tuple[int, int] | None:
        if self.is_pattern:
            return compile_pattern(self.text)(line)
        start = line.find(self.text)
        return (start, start + len(self.text)) if start >= 0 else None


class Governing(Struct, frozen=True):
    """A rule or a fact, with the paths that it governs."""

    kind: Literal["rule", "fact"]
    path: str
    line: int
    end_line: int
    column: int
    text: str
    """A rule without its citations and directives; a fact's title and hook."""
    incidents: tuple[str, ...]
    decisions: tuple[str, ...]
    governs: tuple[str, ...]
    is_specific: bool
    """It names its paths or was given them, and does not merely take its layer's."""
    is_private: bool
    """It stands in a developer's own local file."""
    couplings: tuple[Coupling, ...] = ()
    bans: tuple[Ban, ...] = ()

    @property
    def cited(self) -> bool:
        return bool(self.incidents or self.decisions)


class MissingPartners(Struct, frozen=True):
    """A coupling that a change keeps only in part."""

    rule: Governing
    coupling: Coupling
    touched: list[str]
    """The changed files that call for the others."""
    missing: list[str]


class ForbiddenText(Struct, frozen=True):
    """A place where added text breaks a rule."""

    rule: Governing
    ban: Ban
    path: str
    line: int
    column: int
    text: str
    """What matched."""


class Rulebook(Struct, frozen=True):
    """A context's rules and facts, in the order of their files."""

    entries: list[Governing]
    context_files: frozenset[str]

    def governing(self, files: Collection[str]) -> list[Governing]:
        """The rules and facts that govern any of these files, which need not exist."""
        answers: dict[tuple[str, ...], bool] = {}
        for entry in self.entries:
            if entry.governs not in answers:
                answers[entry.governs] = any(covers(entry.governs, path) for path in files)
        return [entry for entry in self.entries if answers[entry.governs]]

    @property
    def couplings(self) -> list[tuple[Governing, Coupling]]:
        return [(entry, coupling) for entry in self.entries for coupling in entry.couplings]

    def missing_partners(
        self, changed: Collection[str], added: Collection[str] = (), removed: Collection[str] = ()
    ) -> list[MissingPartners]:
        """What else must change with these files. `changed` includes the added and removed."""
        found = []
        for rule, coupling in self.couplings:
            # A context file that merely lies in a coupled folder is no part of the coupling.
            named = coupling.when + coupling.also
            files = [path for path in changed if path in named or path not in self.context_files]
            touched = coupling.triggers(files, added, removed)
            if touched and (missing := coupling.untouched(files)):
                found.append(MissingPartners(rule, coupling, touched, missing))
        return found

    def bans_on(self, path: str) -> list[tuple[Governing, Ban]]:
        """Context files are exempt, and so is a rule's own post-mortem: they quote the text."""
        if path in self.context_files or layer_of(path):
            return []
        return [
            (entry, ban)
            for entry in self.entries
            for ban in entry.bans
            if ban.applies_to(path) and path not in entry.incidents + entry.decisions
        ]

    def forbidden_text(self, path: str, new: str, old: str = "") -> list[ForbiddenText]:
        """What `new` adds to `old` that is forbidden in `path`: whole files or an edit's parts."""
        bans = self.bans_on(path)
        if not bans:
            return []
        return [
            ForbiddenText(rule, ban, path, number, span[0] + 1, line[span[0] : span[1]])
            for number, line in added_lines(old, new)
            for rule, ban in bans
            if (span := ban.span_in(line))
        ]


@lru_cache(maxsize=256)
def compile_pattern(pattern: str) -> Callable[[str], tuple[int, int] | None]:
    """A linear-time search for an RE2 pattern. Raises ValueError if it is not one."""
    import re2

    options = re2.Options()
    options.log_errors = False
    try:
        compiled = re2.compile(pattern, options)
    except re2.error as error:
        reason = error.args[0]
        raise ValueError(reason.decode() if isinstance(reason, bytes) else reason) from None
    if compiled.search(""):
        raise ValueError("it matches an empty line")

    def search(line: str) -> tuple[int, int] | None:
        # RE2 reads UTF-8, which a lone surrogate from a JSON event is not.
        found = compiled.search(line.encode(errors="replace").decode())
        return found.span() if found else None

    return search


def added_lines(old: str, new: str) -> Iterator[tuple[int, str]]:
    """A line that only moved or was indented is not added. Of equal lines, the later are."""
    known = Counter(line.strip() for line in old.removeprefix("\ufeff").split("\n"))
    for number, line in enumerate(new.removeprefix("\ufeff").split("\n"), 1):
        known[line.strip()] -= 1
        if known[line.strip()] < 0:
            yield number, line.removesuffix("\r")
