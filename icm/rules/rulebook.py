"""What each rule and fact governs, and what it demands of a change there.

A rulebook is plain data that needs no context and no library once it is read, so it can be cached.
"""

from __future__ import annotations

from collections.abc import Collection

from icm.light_typing import TYPE_CHECKING, NamedTuple
from icm.repository.members import Members

if TYPE_CHECKING:
    from typing import Literal


class Coupling(NamedTuple):
    """A change to any of `when` needs a change to each of `also`. In a set, the two are equal."""

    when: Members
    also: Members
    added: bool = False
    """Only a new file in `when` counts."""
    edited: bool = False
    """Only an edit counts: the set is a glob's files, and may gain or lose one."""
    excepted: Members = Members()
    globbed: Members = Members()
    """`also` as it is written, if a glob in it stands for files."""

    @property
    def is_set(self) -> bool:
        return self.when == self.also

    def applies_to(self, path: str) -> bool:
        return self.when.covers(path) and not self.excepted.covers(path)

    def triggers(
        self, changed: Collection[str], added: Collection[str] = (), removed: Collection[str] = ()
    ) -> list[str]:
        """The changed files that call for the others. `changed` includes the added and removed."""
        found = list(filter(self.applies_to, changed))
        if self.added:
            return [path for path in found if path in added]
        if self.edited:
            return [path for path in found if path not in added and path not in removed]
        return found


class Ban(NamedTuple):
    """Text of which a change may not add more."""

    text: str
    is_pattern: bool
    paths: Members
    excepted: Members = Members()

    @property
    def in_words(self) -> str:
        """What a pattern matched is never repeated, since it may be a secret."""
        from icm.text.backticks import code_span

        return f"{'text that matches ' if self.is_pattern else ''}{code_span(self.text)}"

    def applies_to(self, path: str) -> bool:
        return self.paths.covers(path) and not self.excepted.covers(path)


class PathBan(NamedTuple):
    """Files that no change may add or edit. They need not exist."""

    paths: Members
    excepted: Members = Members()
    only_tools: bool = False
    """Only an agent's edit tools may not write them. A generator or a release may."""

    @property
    def in_words(self) -> str:
        return "may not be edited by hand" if self.only_tools else "may not be added or edited"

    def applies_to(self, path: str) -> bool:
        return self.paths.covers(path) and not self.excepted.covers(path)


class CommandBan(NamedTuple):
    """A program that an agent may not run with some words."""

    text: str
    """The command as the rule writes it."""
    program: str
    words: tuple[str, ...]
    unless: tuple[str, ...] = ()
    """Words of which any one makes the command harmless."""
    asks: bool = False
    """The person is asked, and may allow it."""

    @property
    def in_words(self) -> str:
        from icm.text.backticks import code_span

        unless = " or ".join(map(code_span, self.unless))
        return code_span(self.text) + (f" without {unless}" if unless else "")

    def may_be_in(self, line: str) -> bool:
        """Whether a line holds the command's words. Short flags may be merged, so are skipped."""
        words = (word for word in self.words if not word.startswith("-") or word.startswith("--"))
        lowered = line.lower()
        return self.program in lowered and all(word.lower() in lowered for word in words)


class Governing(NamedTuple):
    """A rule or a fact, with the paths that it governs."""

    kind: Literal["rule", "fact"]
    path: str
    line: int
    end_line: int
    column: int
    text: str
    """A rule without its citations and directives; a fact's title and summary line."""
    incidents: tuple[str, ...]
    decisions: tuple[str, ...]
    governs: Members
    is_specific: bool
    """It names its paths or was given them, and does not merely take its layer's."""
    is_private: bool
    """It is written in a developer's own local file."""
    couplings: tuple[Coupling, ...] = ()
    bans: tuple[Ban, ...] = ()
    barred: tuple[PathBan, ...] = ()
    commands: tuple[CommandBan, ...] = ()
    until: str = ""
    """The rule's last day, or the issue whose closing ends it."""

    @property
    def is_judged(self) -> bool:
        """Whether a commit can break the rule."""
        return bool(self.couplings or self.bans or any(not ban.only_tools for ban in self.barred))

    @property
    def is_hooked(self) -> bool:
        """Whether the rule has a demand that only the agent hook can hold."""
        return bool(self.commands or any(ban.only_tools for ban in self.barred))

    @property
    def cited(self) -> bool:
        return bool(self.incidents or self.decisions)


class Rulebook(NamedTuple):
    """A context's rules and facts, in the order of their files."""

    entries: list[Governing]
    context_files: frozenset[str] = frozenset()
    """Layers, facts, skills and prompts. A file that one of these imports or names is not one."""
    rule_pages: frozenset[str] = frozenset()
    """Other pages that hold rules, and so may quote forbidden text: imports and READMEs."""
    earlier: list[Governing] | None = None
    """The entries before the change that is being judged, if they may differ."""

    def since(self, *before: Rulebook) -> Rulebook:
        """With the earlier rules too, or deleting a rule would be a way around it."""
        return Rulebook(
            self.entries,
            self.context_files.union(*(side.context_files for side in before)),
            self.rule_pages.union(*(side.rule_pages for side in before)),
            [entry for side in before for entry in side.entries],
        )

    def governing(self, files: Collection[str]) -> list[Governing]:
        """The rules and facts that govern any of these files, which need not exist."""
        places = {entry.governs for entry in self.entries}
        reached = {members for members in places if any(map(members.covers, files))}
        return [entry for entry in self.entries if entry.governs in reached]

    @property
    def couplings(self) -> list[tuple[Governing, Coupling]]:
        return [(entry, coupling) for entry in self.entries for coupling in entry.couplings]

    @property
    def bans(self) -> list[tuple[Governing, Ban]]:
        return [(entry, ban) for entry in self.entries for ban in entry.bans]

    def barring(self, path: str) -> list[tuple[Governing, PathBan]]:
        """The rules by which an agent's edit tools may not write a file."""
        return [
            (rule, ban)
            for rule in self.entries
            for ban in rule.barred
            if ban.applies_to(path) and (ban.only_tools or path != rule.path)
        ]

    def exempts(self, path: str, rule: Governing, ban: Ban) -> bool:
        """Whether a file may quote a ban's text, as context and the rule's post-mortem do."""
        if path in self.context_files or path in (rule.path, *rule.incidents, *rule.decisions):
            return True
        return path in self.rule_pages and path not in ban.paths
