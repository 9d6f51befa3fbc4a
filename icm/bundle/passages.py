"""A layer cut into passages that can be sent alone, or left out, without changing their meaning."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping

from msgspec import Struct

from icm.context.document import Block, Rule
from icm.context.model import ContextFile
from icm.text.stance import denials

_SHORTEST_REPEAT = 30


class Passage(Struct, frozen=True):
    """A paragraph, a snippet, a table, or a list item with all that is nested in it."""

    lines: frozenset[int]
    frame: frozenset[int]
    """The lines of the headings and the lead-in, without which the passage may be misread."""
    section: int
    text: str
    words: str
    """A key that is equal for passages that read the same; "" if one may never be left out."""
    above: tuple[str, ...]
    """The words of the passage's heading and lead-in."""

    def says_the_same_as(self, other: "Passage") -> bool:
        """Under "Never do these", the same words say the opposite."""
        return self.words == other.words and self._is_denied() == other._is_denied()

    def _is_denied(self) -> bool:
        return any(is_denied for words in self.above for _, is_denied in denials(f"{words} x"))


class Passages:
    """The passages of one file, in order."""

    def __init__(self, file: ContextFile) -> None:
        self._document = document = file.document
        self._led: dict[int, list[int]] = defaultdict(list)
        self._nested: dict[int, list[int]] = defaultdict(list)
        for at, block in enumerate(document.blocks):
            if block.parent >= 0:
                self._nested[block.parent].append(at)
            elif self._lead_in(block):
                self._led[block.lead_in].append(at)
        self.all = [
            self._passage(at, block)
            for at, block in enumerate(document.blocks)
            if block.parent < 0 and block.kind not in ("heading", "comment")
            if at not in self._led and file.holds(block.line)
        ]

    def lines_of(self, rule: Rule) -> frozenset[int]:
        """The rule, with its frame and whatever it leads into."""
        block = self._document.blocks[rule.block]
        if block.kind == "table":
            own = {block.line, block.line + 1, *range(rule.line, rule.end_line + 1)}
            return self._frame(block) | own
        return self._frame(block).union(*map(self._lines, [rule.block, *self._led[rule.block]]))

    def repeated(self, lines: Collection[int], said: Mapping[str, Passage]) -> set[int]:
        """The lines of passages that were said already, and of frames left with nothing."""
        shown = [passage for passage in self.all if any(line in lines for line in passage.lines)]
        repeats = [
            passage
            for passage in shown
            if passage.words in said and passage.says_the_same_as(said[passage.words])
        ]
        needed = {line for passage in set(shown) - set(repeats) for line in passage.frame}
        return {line for passage in repeats for line in passage.lines | passage.frame} - needed

    def _passage(self, at: int, block: Block) -> Passage:
        document, lines = self._document, self._lines(at)
        text = document.excerpt(min(lines), max(lines))
        lead_in = self._lead_in(block)
        above = tuple(each.text for each in (self._heading(block), lead_in) if each)
        words = " ".join(re.sub(r"^\s*[-*+] ", "", text).split())
        # A step keeps its place in a procedure, and a short line leans on its neighbours.
        if block.info[:1].isdigit() or len(words) < _SHORTEST_REPEAT:
            words = ""
        elif block.kind in ("code", "table"):
            words = f"{above} {words}"
        return Passage(lines, self._frame(block), block.section, text, words, above)

    def _lines(self, at: int) -> frozenset[int]:
        first = self._document.blocks[at].line
        while self._nested[at]:
            at = self._nested[at][-1]
        return frozenset(range(first, self._document.blocks[at].end_line + 1))

    def _frame(self, block: Block) -> frozenset[int]:
        blocks, above = self._document.blocks, []
        while block.parent >= 0:
            above.append(block := blocks[block.parent])
        if lead_in := self._lead_in(block):
            above.append(lead_in)
        headings = (h.line for h in self._document.headings if h.line < block.line <= h.end_line)
        return frozenset(headings).union(*(range(b.line, b.end_line + 1) for b in above))

    def _lead_in(self, block: Block) -> Block | None:
        is_led = block.lead_in >= 0 and block.kind in ("item", "code", "table")
        return self._document.blocks[block.lead_in] if is_led else None

    def _heading(self, block: Block) -> Block | None:
        return self._document.blocks[block.section] if block.section >= 0 else None


def text_of(file: ContextFile, lines: Collection[int]) -> str:
    """The text of some lines, with a blank one wherever others were skipped."""
    rows: list[str] = []
    for line in sorted(lines):
        row = file.document.lines[line - 1]
        is_after_gap = line - 1 not in lines
        if is_after_gap and rows and rows[-1].strip():
            rows.append("")
        if row.strip() or not is_after_gap:
            rows.append(row)
    return "\n".join(rows).strip("\n")
