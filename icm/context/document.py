"""What one Markdown file says. A document depends on its bytes alone, so it can be cached.

Lines and columns start at 1 and count characters of the text without its BOM.
"""

import re
from bisect import bisect_left, bisect_right
from enum import IntEnum
from functools import cached_property
from typing import Literal

from msgspec import Struct


class Node(Struct, array_like=True, gc=False):
    """A part of a document, stored compactly in the cache."""


class Block(Node):
    """A heading, paragraph, list item, table, snippet or comment."""

    kind: Literal["heading", "paragraph", "item", "table", "code", "comment"]
    line: int
    end_line: int
    """An item's own text ends here; what is nested in it follows as other blocks."""
    column: int
    text: str
    """Without list markers, heading marks or fences."""
    section: int = -1
    """The index of the heading that this block stands under."""
    parent: int = -1
    """The index of the list item that this block is nested in."""
    level: int = 0
    """A heading's level, or an item's depth."""
    info: str = ""
    """A code block's language, or an item's marker."""
    rows: list[list[str]] = []
    """A table's cells; the first row is its header."""
    lead_in: int = -1
    """The index of the text that leads into this block, or into the list that it is an item of:
    the paragraph just above, or else the item that it opens. Comments between do not count."""


class Heading(Node):
    """A heading and the extent of its section."""

    text: str
    level: int
    line: int
    end_line: int
    """The last line of its section, subsections included."""


class Citation(Node):
    """One REF that the text gives as a reason."""

    ref: str
    kind: Literal["issue", "key", "url", "commit", "file", "none"]
    line: int
    column: int
    explicit: bool
    """Written with the word `incident`, and not only implied by a number or a link."""
    is_decision: bool = False
    """Written with the word `decision`: a convention that no incident caused."""


class Word(Node):
    """A path or a text in a directive, without its quotes."""

    text: str
    line: int
    column: int
    is_quoted: bool


CONSTRAINT_KEYWORDS = {
    "together": (),
    "when": ("added", "also", "except"),
    "until": (),
    "forbid": ("in", "except"),
    "forbid-pattern": ("in", "except"),
    "forbid-path": ("except",),
    "forbid-edit": ("except",),
    "forbid-command": ("unless", "ask"),
}
"""Each directive that stands on a rule, with the words that start its parts."""


class Constraint(Node):
    """A directive that makes a rule checkable, such as a coupling or forbidden text."""

    action: str
    line: int
    column: int
    parts: dict[str, list[Word]] = {}
    """The words after the action and after each keyword, such as `also` or `in`."""


class Rule(Node):
    """One of the team's instructions, with the list or table that spells it out."""

    text: str
    """The rule's words on one line, without citations and comments."""
    line: int
    end_line: int
    column: int
    block: int
    heading: str
    citations: list[Citation]
    inherited: list[Citation]
    """The citations of the headings and lead-ins above the rule."""
    constraints: list[Constraint]
    is_clear: bool
    """The rule plainly instructs, unlike a warning under "Gotchas" or an aside."""

    @property
    def cited(self) -> bool:
        """Whether the rule cites an incident. A decision is counted apart."""
        return bool(self.incidents)

    @property
    def incidents(self) -> tuple[str, ...]:
        """The rule's own incidents, or else its section's."""
        return self._refs(decisions=False)

    @property
    def decisions(self) -> tuple[str, ...]:
        return self._refs(decisions=True)

    def _refs(self, *, decisions: bool) -> tuple[str, ...]:
        own = [citation for citation in self.citations if citation.kind != "none"]
        valid = own or [citation for citation in self.inherited if citation.kind != "none"]
        return tuple(dict.fromkeys(c.ref for c in valid if c.is_decision == decisions))


class Claim(IntEnum):
    """How firmly the text says that a thing exists."""

    NONE = 0
    """An example, a thing to create, or one said to be gone or elsewhere."""
    WEAK = 1
    """A path may be meant, but only history can show that."""
    PLAIN = 2
    """Named as something that is there."""


class Reference(Node):
    """A path, link, import or command that the text names."""

    form: Literal["link", "import", "code", "word", "tree", "shell", "command", "comment", "wiki"]
    text: str
    """The reference as written."""
    target: str
    """The path without its decoration; for a tree entry, with the folders drawn above it."""
    line: int
    column: int
    block: int
    claim: Claim
    """The claim that the reference's form makes; the sentence around it may lower this."""
    fragment: str = ""
    """`#anchor`, `::symbol` or `:line`."""
    workdir: str = ""
    """Each `cd` earlier in the snippet, one to a line."""
    workdir_is_near: bool = False
    """The last `cd` is in the same stanza, so it surely still holds."""


SymbolKind = Literal["code", "flag", "subcommand", "word"]
"""A `word` may be a tool, a package, a skill or a slash command."""


class Symbol(Node):
    """A name in a code span or a shell snippet."""

    name: str
    text: str
    """The code span that holds the name; for a subcommand, its program."""
    line: int
    column: int
    block: int
    kind: SymbolKind = "code"


class Directive(Node):
    """An `<!-- icm: … -->` comment."""

    action: str
    arguments: list[str]
    line: int
    column: int
    first_line: int
    last_line: int
    """The lines of the block that the comment stands in or before."""

    @property
    def number(self) -> int | None:
        """The arguments as a number, which may be written 5000, 5,000, 5.000 or 5_000."""
        digits = "".join(self.arguments).replace("_", "").replace(".", "")
        return int(digits) if digits.isdecimal() and len(digits) < 10 else None


class Entry(Node):
    """A list item that starts with a link: in a memory index, the line of one fact."""

    title: str
    target: str
    hook: str
    line: int
    end_line: int
    column: int


class ReadOnly(Node):
    """Lines that icm does not write in, since a tool rewrites them or they record the past."""

    kind: Literal["generated file", "generated block", "history"]
    line: int
    end_line: int

    @property
    def description(self) -> str:
        return "an archive or a change log" if self.kind == "history" else f"a {self.kind}"


class Frontmatter(Node):
    """The YAML at the top of a file."""

    fields: dict[str, str | list[str]] = {}
    """Top-level keys; a nested table adds `TABLE.KEY` for each of its own."""
    lines: dict[str, int] = {}
    end_line: int = 0
    error: str = ""
    """Why the frontmatter is not valid YAML. The fields were then read line by line."""
    needs_only_quotes: bool = False
    """The YAML would be valid with quotes around some values, which lenient readers add."""

    def text(self, key: str) -> str:
        value = self.fields.get(key, "")
        return value if isinstance(value, str) else ", ".join(value)

    def values(self, key: str) -> list[str]:
        """A list, which may also be written on one line with commas."""
        value = self.fields.get(key, "")
        if isinstance(value, str):
            is_bracketed = value.startswith("[") and value.endswith("]")
            value = _split_outside_braces(value[1:-1] if is_bracketed else value)
        return [text for part in value if (text := part.strip().strip("'\""))]


def _split_outside_braces(text: str) -> list[str]:
    """Split at commas, except those inside braces, which belong to a glob."""
    parts, start, depth = [], 0, 0
    for mark in re.finditer(r"[{},]", text):
        if mark[0] != ",":
            depth = depth + 1 if mark[0] == "{" else max(depth - 1, 0)
        elif not depth:
            parts.append(text[start : mark.start()])
            start = mark.end()
    return [*parts, text[start:]]


class Document(Struct, array_like=True, dict=True):
    """A parsed file."""

    text: str
    """The file's text, with `\\n` line ends and no BOM."""
    tokens: int = 0
    frontmatter: Frontmatter | None = None
    blocks: list[Block] = []
    headings: list[Heading] = []
    rules: list[Rule] = []
    citations: list[Citation] = []
    references: list[Reference] = []
    symbols: list[Symbol] = []
    directives: list[Directive] = []
    entries: list[Entry] = []
    read_only: list[ReadOnly] = []
    problem: str = ""
    """Why the file could not be read; its text is then empty."""
    lacks_rules: bool = False
    """Rules were not looked for, as in a file that is no layer. `Documents.rules` finds them."""

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    @property
    def body(self) -> str:
        """The text below the frontmatter."""
        skipped = self.frontmatter.end_line if self.frontmatter else 0
        return "".join(self.text.split("\n", skipped)[skipped:])

    def references_in(self, rule: Rule) -> list[Reference]:
        start = bisect_left(self.references, rule.line, key=lambda found: found.line)
        end = bisect_right(self.references, rule.end_line, key=lambda found: found.line)
        return self.references[start:end]

    def read_only_at(self, line: int) -> ReadOnly | None:
        return next((part for part in self.read_only if part.line <= line <= part.end_line), None)

    def excerpt(self, first_line: int, last_line: int) -> str:
        return "\n".join(self.lines[first_line - 1 : last_line])

    def field(self, key: str) -> str:
        return self.frontmatter.text(key) if self.frontmatter else ""

    def values(self, key: str) -> list[str]:
        return self.frontmatter.values(key) if self.frontmatter else []
