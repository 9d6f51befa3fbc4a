"""The Markdown pages that context sends an agent on to read."""

import re
from collections.abc import Iterator

from icm.context.model import Context, ContextFile
from icm.repository import paths
from icm.repository.extensions import MARKDOWN
from icm.text.words.context_files import RECORD_NAME

# A record says how things were or were meant to be, so what it names need not exist.
_RECORD = (
    rf"(?i)(?:^|[/_.-])(?:{RECORD_NAME.regex}|(?:19|20)\d\d-?\d\d)(?=$|[/_.-])"
    r"|(?:^|/)\d{3,}[-_]"
)


def is_record(path: str) -> bool:
    """Whether a page's path marks it as a change log, a plan, a decision or the like."""
    return re.search(_RECORD, path) is not None


def guides_of(context: Context, file: ContextFile) -> Iterator[str]:
    """The pages that a skill names in its own folder, or that a layer names anywhere."""
    cited = {citation.ref for citation in file.document.citations}
    for reference in file.references:
        is_page = paths.extension(reference.target) in MARKDOWN
        if not is_page or reference.form not in ("link", "code", "word") or reference.text in cited:
            continue
        path = context.locator.exact(file, reference)
        if path is None or path in context.files or path not in context.snapshot.files:
            continue
        home = paths.parent(file.path) if file.kind == "skill" else ""
        if paths.is_within(path, home) and not is_record(path[len(home) :]):
            yield path
