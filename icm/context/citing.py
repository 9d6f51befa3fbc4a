"""How a citation is written in a file."""

import re

from icm.context.document import Document
from icm.context.model import Context
from icm.text.language import Language, detect_language

_INCIDENT: dict[Language, str] = {"en": "incident", "pt": "incidente"}
_DECISION: dict[Language, str] = {"en": "decision", "pt": "decisão"}


def citation(ref: str, language: Language, *, is_decision: bool = False) -> str:
    word = (_DECISION if is_decision else _INCIDENT)[language]
    needs_quoting = re.search(r"[\s,;<>()]", ref)
    return f"({word}: {f'`{ref}`' if needs_quoting else ref})"


def language_of(document: Document | None, context: Context, new_text: str = "") -> Language:
    """The language of a file's citations, or else of its prose. A new file follows the root."""
    prose = document.text if document and document.blocks else ""
    if used := re.search(r"(?:\(|<!-- ?)incident(e?):", prose):
        return "pt" if used[1] else "en"
    roots = (file.text for file in context.of_kind("layer") if file.is_root)
    return detect_language(f"{prose or ' '.join(roots)} {new_text}")
