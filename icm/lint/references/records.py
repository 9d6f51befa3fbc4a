"""Text that may record the past, or that a tool wrote, in which a missing name proves nothing."""

import re

from icm.context.document import Reference, Symbol
from icm.context.guides import is_record
from icm.context.model import ContextFile
from icm.lint.references.wording import written
from icm.repository import paths
from icm.text.sentences import split_sentences

_DATE = r"(?<![\w/.-])20\d\d[-/]\d\d[-/]\d\d(?![\w/-])"


def is_current(file: ContextFile, line: int) -> bool:
    """Whether a line is checked at all: it is not in an archive or a change log."""
    part = file.document.read_only_at(line)
    return file.holds(line) and not (part and part.kind == "history")


def is_instruction(file: ContextFile, mention: Reference | Symbol) -> bool:
    """Whether the team tells an agent, at this place, how the repository is today."""
    part = file.document.read_only_at(mention.line)
    if not file.is_live or (part and part.kind == "generated block"):
        return False
    is_imported = bool(file.mounts) and all(mount.depth for mount in file.mounts)
    if is_imported and is_record(paths.name(file.path)):
        return False
    return not _is_a_journal_entry(file, mention)


def _is_a_journal_entry(file: ContextFile, mention: Reference | Symbol) -> bool:
    """Whether a mention's item is ticked off, or it, its sentence or its opening has a date."""
    blocks = file.document.blocks
    block = blocks[mention.block]
    own = block.text if block.kind == "item" else file.document.lines[mention.line - 1]
    if block.kind == "paragraph":
        first, *others = split_sentences(block.text)
        own = " ".join([first, *(text for text in others if written(mention) in text)])
    above = [blocks[at].text for at in (block.parent, block.section) if at >= 0]
    if block.lead_in >= 0 and blocks[block.lead_in].text.rstrip("*_").endswith(":"):
        above.append(blocks[block.lead_in].text)
    # A citation's date is that of a rule's reason, and the rule still holds.
    texts = (re.sub(r"\((?:incident|decis)[^()]*\)", "", text) for text in (own, *above))
    return own.startswith(("[x]", "[X]")) or any(re.search(_DATE, text) for text in texts)
