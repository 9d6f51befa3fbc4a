"""Which blocks are rules, and which citations each one has."""

import re
from collections import defaultdict

from msgspec import Struct

from icm.context.document import Block, Citation, Constraint, Rule
from icm.context.parsing import instructions
from icm.context.parsing.inline import CODE, Inline
from icm.context.wording import names_rules

_LIST_LEAD = re.compile(r":[*_\s]*$")
_ANNOUNCES = re.compile(r"(?i)\b(?:following|these|below|follows|seguintes?|abaixo|estas|estes)\b")


class Scanned(Struct):
    """A block that holds text, with what was found in it."""

    inline: Inline
    citations: list[Citation]
    citation_spans: list[tuple[int, int]]
    constraints: list[Constraint]

    @property
    def prose(self) -> str:
        targets = [(link.at - 1, link.end) for link in self.inline.links]
        prose = self.inline.without(self.citation_spans + targets, self.inline.prose)
        return " ".join(re.sub(f"{CODE}+", CODE, prose).split())

    @property
    def text(self) -> str:
        comments = [(comment.start, comment.end) for comment in self.inline.comments]
        text = self.inline.without(self.citation_spans + comments, self.inline.source, "\0")
        text = " ".join(re.sub(r"\n[ \t]*>", " ", text).split())
        return re.sub(r" ?\0+", "", text).strip()


def find_rules(blocks: list[Block], scanned: dict[int, Scanned]) -> list[Rule]:
    return _RuleFinder(blocks, scanned).find()


class _RuleFinder:
    def __init__(self, blocks: list[Block], scanned: dict[int, Scanned]) -> None:
        self.blocks = blocks
        self.scanned = scanned
        self.children: dict[int, list[int]] = defaultdict(list)
        for index, block in enumerate(blocks):
            self.children[block.parent].append(index)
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
                if self._is_rule(index, introduced, comments):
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
        is_set = any(constraint.action == "together" for constraint in lead.constraints)
        if not (_LIST_LEAD.search(lead.prose[-20:]) or is_set):
            return []
        end = position + 1
        while end < len(siblings) and self.blocks[siblings[end]].kind == "item":
            end += 1
        following = siblings[position + 1 : max(end, position + 2)]
        return [i for i in following if self.blocks[i].kind in ("item", "table", "code")]

    def _comments(self, siblings: list[int], position: int, introduced: int) -> list[int]:
        """A comment on its own line belongs to the block that it touches, or else to the next."""

        def kind(at: int) -> str:
            return self.blocks[siblings[at]].kind if 0 <= at < len(siblings) else ""

        def touches_previous(at: int) -> bool:
            return self.blocks[siblings[at] - 1].end_line + 1 == self.blocks[siblings[at]].line

        def follows_its_block(at: int) -> bool:
            if any(c.action == "together" for c in self.scanned[siblings[at]].constraints):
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

    def _is_rule(self, index: int, introduced: list[int], comments: list[int]) -> bool:
        block, scanned = self.blocks[index], self.scanned[index]
        if not block.text:  # an item that opens with a fence or another list
            return False
        nested = introduced or self.children.get(index, [])
        marks = [index, *comments, *(i for i in nested if self.blocks[i].kind == "comment")]
        if any(self.scanned[i].constraints for i in marks):
            return True
        declared = any(c.explicit for i in marks for c in self.scanned[i].citations)
        under_rules = self._under_rules()
        if block.kind == "table":
            header = block.rows[0]
            listed = under_rules and not instructions.is_routing_table(header)
            return declared or listed or instructions.is_decision_table(header)
        prose = scanned.prose
        items = [self.scanned[i].prose for i in nested if self.blocks[i].kind == "item"]
        if items and (_LIST_LEAD.search(prose[-20:]) or len(prose.split()) <= 4):
            # A lead-in is the rule when its items are only its details.
            if sum(map(instructions.is_instruction, items)) * 2 >= len(items):
                return False
            if not instructions.is_instruction(prose) and not declared:
                return under_rules and len(prose.split()) > 6 and not _ANNOUNCES.search(prose)
            are_names = all(len(item.split()) < 4 for item in items)
            return declared or are_names or not (under_rules and _ANNOUNCES.search(prose))
        if introduced and self.blocks[introduced[0]].kind == "code" and not declared:
            # "Run the tests:" above a snippet is a command list.
            return len(prose.split()) > 7 and instructions.is_instruction(prose)
        if declared or (under_rules and block.kind == "item" and self._stands_alone(index)):
            return True
        return instructions.is_instruction(prose)

    def _stands_alone(self, index: int) -> bool:
        """Even under a rules heading, a bare name or an item of "Use it for:" is no rule."""
        prose = self.scanned[index].prose
        if len(prose.split()) > 6:
            return True
        lead = self.blocks[index].lead_in
        lead_in = self.blocks[lead].text if lead >= 0 else ""
        is_introduced = _LIST_LEAD.search(lead_in[-20:]) and not _ANNOUNCES.search(lead_in)
        return not is_introduced and len(prose.replace(CODE, " ").split()) > 1

    def _under_rules(self) -> bool:
        # A title such as "Project rules" names the file, not what each section holds.
        outer = [index for index in self.headings[-2:-1] if self.blocks[index].level > 1]
        sections = outer + self.headings[-1:]
        return any(names_rules(self.blocks[h].text[:200]) for h in sections)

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
