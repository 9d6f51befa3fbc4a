"""How a citation is written in a file."""

import re

from icm.context.document import Document
from icm.context.model import Context
from icm.repository.snapshot import Snapshot
from icm.text.language import Language, detect_language

_INCIDENT: dict[Language, str] = {"en": "incident", "pt": "incidente"}
_DECISION: dict[Language, str] = {"en": "decision", "pt": "decisão"}
_COMMITS_READ = 200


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
    written = f"{prose or ' '.join(roots)} {new_text}".strip()
    return detect_language(written or _readme_and_commits(context.snapshot))


def _readme_and_commits(snapshot: Snapshot) -> str:
    """The README and recent commit messages. Either alone may be a generator's English."""
    git = snapshot.git
    messages = git and git.ask("log", "--no-merges", "--format=%B", f"-{_COMMITS_READ}")
    return f"{messages or ''}\n{snapshot.text('README.md')}"
