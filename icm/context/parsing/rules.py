"""A document's rules: the blocks that make up each one, and its citations."""

from collections import defaultdict

from icm.context.document import Block, Citation, Rule
from icm.context.parsing.judging import RuleDetector
from icm.context.parsing.scanned import Scanned


def find_rules(blocks: list[Block], scanned: dict[int, Scanned]) -> list[Rule]:
    return _RuleFinder(blocks, scanned).find()


class _RuleFinder:
    def __init__(self, blocks: list[Block], scanned: dict[int, Scanned]) -> None:
        self.blocks = blocks
        self.scanned = scanned
        self.children: dict[int, list[int]] = defaultdict(list)
        for index, block in enumerate(blocks):
            self.children[block.parent].append(index)
        self.detector = RuleDetector(blocks, scanned)
        self.headings: list[int] = []
        self.rules: list[Rule] = []

    def find(self) -> list[Rule]:
        self._walk(self.children[-1], [])
        return self.rules

    def _walk(self, siblings: list[int], handed_down: list[Citation]) -> None:
        position, list_citations = 0, list[Citation]()
        while position < len(siblings):
            index = siblings[position]
            block = self.blocks[index]
            taken = 1
            if block.kind == "heading":
                self.headings = [h for h in self.headings if self.blocks[h].level < block.level]
                self.headings.append(index)
            if block.kind not in ("item", "table"):
                list_citations = []
            if block.kind in ("paragraph", "item", "table"):
                introduced = self._introduced(siblings, position)
                comments = self._comments(siblings, position, len(introduced))
                parts = [index, *comments, *self._descendants([index, *introduced]), *introduced]
                nested = introduced or self.children.get(index, [])
                if self.detector.is_rule(index, nested, comments):
                    self._add(index, parts, handed_down + list_citations)
                    taken += len(introduced)
                else:
                    own = [c for i in (index, *comments) for c in self.scanned[i].citations]
                    self._walk(self.children.get(index, []), handed_down + list_citations + own)
                    list_citations = own if introduced else list_citations
            position += taken

    def _introduced(self, siblings: list[int], position: int) -> list[int]:
        """The list, table or snippet that a paragraph ending in a colon leads into."""
        index = siblings[position]
        lead = self.scanned[index]
        if self.blocks[index].kind != "paragraph":
            return []
        if not (lead.leads_in or lead.declares_a_set):
            return []
        end = position + 1
        while end < len(siblings) and self.blocks[siblings[end]].kind == "item":
            end += 1
        following = siblings[position + 1 : max(end, position + 2)]
        return [i for i in following if self.blocks[i].kind in ("item", "table", "code")]

    def _comments(self, siblings: list[int], position: int, introduced: int) -> list[int]:
        """A block's comments. One on its own line goes with the block it touches, or the next."""

        def kind(at: int) -> str:
            return self.blocks[siblings[at]].kind if 0 <= at < len(siblings) else ""

        def touches_previous(at: int) -> bool:
            return self.blocks[siblings[at] - 1].end_line + 1 == self.blocks[siblings[at]].line

        def follows_its_block(at: int) -> bool:
            if self.scanned[siblings[at]].declares_a_set:
                return at > 0 and touches_previous(at) and kind(at - 1) == "paragraph"
            if kind(at + 1) in ("", "heading"):
                return True
            if kind(at - 1) == "item" == kind(at + 1):
                return False
            return kind(at - 1) in ("heading", "paragraph", "item", "table") and (
                touches_previous(at) or not touches_previous(at + 1)
            )

        found = []
        if kind(position - 1) == "comment" and not follows_its_block(position - 1):
            found.append(siblings[position - 1])
        after = position + introduced + 1
        if kind(after) == "comment" and follows_its_block(after):
            found.append(siblings[after])
        return found

    def _descendants(self, indexes: list[int]) -> list[int]:
        found = [child for index in indexes for child in self.children.get(index, [])]
        return found + self._descendants(found) if found else []

    def _add(self, index: int, parts: list[int], handed_down: list[Citation]) -> None:
        block = self.blocks[index]
        written = [self.scanned[i] for i in sorted(set(parts)) if i in self.scanned]
        self.rules.append(
            Rule(
                text=" ".join(filter(None, (part.text for part in written))),
                line=block.line,
                end_line=max(self.blocks[i].end_line for i in parts),
                column=block.column,
                block=index,
                heading=self.scanned[self.headings[-1]].text if self.headings else "",
                citations=[citation for part in written for citation in part.citations],
                inherited=handed_down + self._heading_citations(),
                constraints=[found for part in written for found in part.constraints],
                is_clear=self.detector.is_clear(index) or any(part.constraints for part in written),
            )
        )

    def _heading_citations(self) -> list[Citation]:
        found = []
        for index in self.headings:
            found += self.scanned[index].citations
            below = self.blocks[index + 1 : index + 2]
            if below and below[0].kind == "comment":
                if below[0].line == self.blocks[index].end_line + 1:
                    found += self.scanned[index + 1].citations
        return found
