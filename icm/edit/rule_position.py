"""Where in a file a new rule is written."""

import re

from icm.context.document import Block, Document
from icm.context.wording import names_rules
from icm.edit.draft import Draft
from icm.edit.markdown import list_end, list_item
from icm.text.language import Language, fold

_HEADINGS: dict[Language, str] = {"en": "## Rules", "pt": "## Regras"}
# Not the rules of one subject, as in "Testing rules" or "Regras de segurança".
_GENERAL = r"^(?!\W*test).*rules|regras(?! de )"


def insert_rule(draft: Draft, document: Document, text: str, language: Language) -> int:
    """Put the rule at the end of the file's general list of rules. Returns its last line."""
    section = _general_section(document)
    if section is None:
        lines = [_HEADINGS[language], "", *list_item(text, document, None)]
        return draft.insert_apart(_end_of_live_text(draft, document), lines)
    heading = document.blocks[section]
    inside = [
        block
        for block in document.blocks
        if block.section == section and block.kind != "heading" and block.parent < 0
        if not document.read_only_at(block.line)
    ]
    items = [b for b in inside if b.kind == "item" and _is_in_open_list(document, b)]
    if items:
        end, lines = list_end(document, items[-1]), list_item(text, document, items[-1])
        draft.insert(end, lines)
        return end + len(lines)
    if any(block.kind == "item" or _may_lead_in(block) for block in inside):
        # Below a lead-in the rule would be read as one of its items, so it goes above them all.
        inside = [b for b in inside[:1] if b.kind == "comment" and b.line == heading.end_line + 1]
    end = max(block.end_line for block in [heading, *inside])
    return draft.insert_apart(end, list_item(text, document, None))


def _general_section(document: Document) -> int | None:
    """The block of the outermost and shortest Rules heading. One under "Testing" is narrower."""
    found = []
    for at, block in enumerate(document.blocks):
        if block.kind != "heading" or not names_rules(block.text, strictly=True):
            continue
        is_nested = any(
            h.level > 1 and h.line < block.line <= h.end_line for h in document.headings
        )
        is_general = re.search(_GENERAL, fold(block.text)) and not is_nested
        if is_general and not document.read_only_at(block.line):
            words = block.text.partition("(")[0].split()
            found.append((block.level, len(words), at))
    return min(found)[-1] if found else None


def _is_in_open_list(document: Document, item: Block) -> bool:
    """Whether the item's list can take any rule, unlike one under "Never do these:"."""
    if any(rule.line < item.line <= rule.end_line for rule in document.rules):
        return False
    return item.lead_in < 0 or not _may_lead_in(document.blocks[item.lead_in])


def _may_lead_in(block: Block) -> bool:
    """Whether a paragraph may introduce a list: it has a denial, or no closing full stop."""
    if block.kind != "paragraph":
        return False
    from icm.context.parsing.citations import without_citations
    from icm.text.stance import denials

    text = without_citations(block.text).strip()[-200:]
    return not text.endswith(".") or any(is_denied for _, is_denied in denials(text))


def _end_of_live_text(draft: Draft, document: Document) -> int:
    """The end of the file, or the line above an archive that would take in a new section."""
    for heading in document.headings:
        part = document.read_only_at(heading.line)
        if part and part.kind == "history" and heading.level == 1:
            if heading.end_line >= len(draft.lines):
                return heading.line - 1
    return len(draft.lines)
