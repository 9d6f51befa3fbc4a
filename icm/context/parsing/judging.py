"""Whether a block is a rule, and whether it is a clear one, by its words and its surroundings."""

from collections import defaultdict
from typing import NamedTuple

from icm.context.document import Block
from icm.context.parsing import instructions
from icm.context.parsing.inline import CODE
from icm.context.parsing.instructions import Force
from icm.context.parsing.scanned import Scanned
from icm.context.wording import names_rules
from icm.text.language import fold, folded_words
from icm.text.words.instructions import (
    ANNOUNCING,
    DESCRIBING_LEAD_IN,
    PRINCIPLES,
    PROCEDURE_TITLE,
    RULING_OUT,
    WARNINGS,
)

# The further into a text a clause stands, the more force it needs to make the text a rule.
_MOST_WORDS_BEFORE = {Force.HOW_TO: 6, Force.ORDER: 50, Force.DUTY: 80, Force.BINDING: 1000}
_MOST_WORDS_BEFORE_IF_CLEAR = {Force.DUTY: 16, Force.BINDING: 40}
_MOST_WORDS_OF_A_LABEL = 8
_MOST_WORDS_BEFORE_A_PLAIN_ORDER = 4


class _List(NamedTuple):
    """What the items of one list share."""

    section: int
    parent: int
    lead_in: int


class RuleDetector:
    """Tells which blocks of one document are rules. Blocks are given by their index."""

    def __init__(self, blocks: list[Block], scanned: dict[int, Scanned]) -> None:
        self.blocks = blocks
        self.scanned = scanned
        self._lists: dict[_List, list[int]] = defaultdict(list)
        self._shares: dict[tuple[_List, Force], float] = {}
        self._rule_sections: set[int] = set()
        outline: list[int] = []
        for index, block in enumerate(blocks):
            if block.kind == "item":
                self._lists[_List(block.section, block.parent, block.lead_in)].append(index)
            elif block.kind == "heading":
                outline = [above for above in outline if blocks[above].level < block.level]
                # A title such as "Project rules" names the file, not what each section holds.
                outer = [above for above in outline[-1:] if blocks[above].level > 1]
                if any(names_rules(blocks[at].text[:200]) for at in (index, *outer)):
                    self._rule_sections.add(index)
                outline.append(index)

    def is_rule(self, index: int, nested: list[int], comments: list[int]) -> bool:
        """Whether a block is a rule, given the blocks that it introduces and its comments."""
        block, scanned = self.blocks[index], self.scanned[index]
        if not block.text:  # an item that opens with a fence or another list
            return False
        marked = [self.scanned[i] for i in (index, *comments, *self._of_kind(nested, "comment"))]
        if any(part.constraints for part in marked):
            return True
        is_cited = any(citation.explicit for part in marked for citation in part.citations)
        if block.kind == "table":
            return is_cited or self._is_table_of_rules(index)
        items = [self.scanned[i] for i in self._of_kind(nested, "item")]
        if items and (scanned.leads_in or len(scanned.prose.split()) <= 4):
            return self._is_rule_with_details(index, items, is_cited=is_cited)
        return is_cited or self._reads_as_rule(index, nested)

    def _of_kind(self, indexes: list[int], kind: str) -> list[int]:
        return [index for index in indexes if self.blocks[index].kind == kind]

    def _is_table_of_rules(self, index: int) -> bool:
        header = self.blocks[index].rows[0]
        is_listed = self._is_under_rules(index) and not instructions.is_routing_table(header)
        return is_listed or instructions.is_decision_table(header)

    def _is_rule_with_details(self, index: int, items: list[Scanned], *, is_cited: bool) -> bool:
        """Whether a lead-in is the rule itself, and its items are only its details."""
        if sum(item.instructs for item in items) * 2 >= len(items):
            return False
        if is_cited:
            return True
        prose, under_rules = self.scanned[index].prose, self._is_under_rules(index)
        if not self._directs(index, _MOST_WORDS_BEFORE):
            return under_rules and len(prose.split()) > 6 and not _announces(prose)
        are_names = all(len(item.prose.split()) < 4 for item in items)
        return are_names or not (under_rules and _announces(prose))

    def _reads_as_rule(self, index: int, nested: list[int]) -> bool:
        """Whether an uncited paragraph or item is a rule, by its words and its place."""
        kind, directs = self.blocks[index].kind, self._directs(index, _MOST_WORDS_BEFORE)
        if kind == "paragraph" and self._of_kind(nested[:1], "code"):
            # "Run the tests:" above a snippet is a command list.
            return directs and len(self.scanned[index].prose.split()) > 7
        if kind == "item" and self._is_under_rules(index) and self._stands_alone(index):
            return True
        return directs or self._is_among_instructions(index)

    def _directs(self, index: int, most_words_before: dict[Force, int]) -> bool:
        """Whether a block directs the reader early enough in its text.

        A step of a procedure, or an item of what something does, needs more than a verb.
        """
        found = self.scanned[index].directions
        if self._is_described(index) or self._is_step(index):
            least = Force.BINDING if self._is_described(index) else Force.DUTY
            return any(d.force >= least and d.words_before <= _MOST_WORDS_OF_A_LABEL for d in found)
        return any(d.words_before <= most_words_before.get(d.force, -1) for d in found)

    def _is_among_instructions(self, index: int) -> bool:
        """Whether the rest of an item's list shows its doubtful first word to be a verb."""
        found = self.scanned[index].directions
        if self.blocks[index].kind != "item" or not found or self._is_step(index):
            return False
        if found[0].force is not Force.POSSIBLE or found[0].words_before > _MOST_WORDS_OF_A_LABEL:
            return False
        return self._share_of_list(index, Force.ORDER) >= 0.4 or self._has_principles_title(index)

    def _share_of_list(self, index: int, least: Force) -> float:
        """The share of the items in a block's list that direct with at least that force."""
        block = self.blocks[index]
        key = _List(block.section, block.parent, block.lead_in)
        if (key, least) not in self._shares:
            items = [self.scanned[item].directions for item in self._lists[key]]
            forceful = [any(d.force >= least for d in found) for found in items]
            self._shares[key, least] = sum(forceful) / len(forceful)
        return self._shares[key, least]

    def is_clear(self, index: int) -> bool:
        """Whether a rule plainly instructs, as opposed to warning or describing."""
        block = self.blocks[index]
        if block.kind == "table":
            if RULING_OUT.pattern.search(fold(" | ".join(block.rows[0]))):
                return True
            cells = (instructions.directions(cell) for row in block.rows[1:] for cell in row)
            return any(d.force is Force.BINDING and not d.words_before for c in cells for d in c)
        if self._directs(index, _MOST_WORDS_BEFORE_IF_CLEAR):
            return True
        found = self.scanned[index].directions
        if found and not found[0].words_before and self._is_declared_an_order(index):
            return True
        is_order = any(
            d.force is Force.ORDER and d.words_before <= _MOST_WORDS_BEFORE_A_PLAIN_ORDER
            for d in found
        )
        return is_order and not self._is_described(index) and not self._is_in_procedure(index)

    def _is_declared_an_order(self, index: int) -> bool:
        """Whether an item stands right under a heading such as "Rules", and not "Gotchas"."""
        block = self.blocks[index]
        heading = self.blocks[block.section].text[:200] if block.section >= 0 else ""
        is_listed = block.kind == "item" and block.parent < 0 and not self._is_described(index)
        return is_listed and names_rules(heading) and not WARNINGS.pattern.search(fold(heading))

    def _is_in_procedure(self, index: int) -> bool:
        """Whether a plain order here may be one move of a recipe."""
        block, following = self.blocks[index], self.blocks[index + 1 : index + 2]
        if following and following[0].kind == "code" and following[0].lead_in == index:
            return True
        if self._is_under_rules(index):
            return False
        heading = self.scanned.get(block.section)
        if heading and PROCEDURE_TITLE.pattern.search(fold(heading.prose[:200])):
            return True
        if block.kind == "item" and block.info[0].isdigit():
            return not self._has_principles_title(index)
        is_numbered_order = heading and heading.prose[:1].isdigit() and heading.instructs
        return bool(is_numbered_order) or self._is_step(index)

    def _is_step(self, index: int) -> bool:
        """Whether a block is part of a numbered list that is not one of rules or principles."""
        block = self.blocks[index]
        if block.kind != "item" or not block.info[0].isdigit():
            return block.parent >= 0 and self._is_step(block.parent)
        if self._is_under_rules(index) or self._has_principles_title(index):
            return False
        return self._share_of_list(index, Force.DUTY) < 0.5

    def _has_principles_title(self, index: int) -> bool:
        block = self.blocks[index]
        titles = [self.scanned[i].prose for i in (block.lead_in, block.section) if i >= 0]
        titles = [title.rstrip(".").rpartition(". ")[2][-200:] for title in titles]
        return any(names_rules(t) or PRINCIPLES.pattern.search(fold(t)) for t in titles)

    def _is_described(self, index: int) -> bool:
        """Whether a block is an item after words such as "This will:" or "Benefits:"."""
        block = self.blocks[index]
        if block.kind != "item" or block.lead_in < 0:
            return False
        lead_in = self.scanned[block.lead_in]
        if lead_in.instructs or not lead_in.leads_in:
            return False
        last_word = "".join(folded_words(lead_in.prose[-40:])[-1:])
        return DESCRIBING_LEAD_IN.pattern.fullmatch(last_word) is not None

    def _stands_alone(self, index: int) -> bool:
        """Whether an item is a whole statement, unlike a bare name or one of "Use it for:"."""
        prose = self.scanned[index].prose
        if len(prose.split()) > 6:
            return not self._is_described(index) or self._directs(index, _MOST_WORDS_BEFORE)
        lead = self.blocks[index].lead_in
        lead_in = self.scanned.get(lead)
        is_introduced = lead_in and lead_in.leads_in and not _announces(lead_in.prose)
        return not is_introduced and len(prose.replace(CODE, " ").split()) > 1

    def _is_under_rules(self, index: int) -> bool:
        return self.blocks[index].section in self._rule_sections


def _announces(text: str) -> bool:
    return ANNOUNCING.pattern.search(fold(text)) is not None
