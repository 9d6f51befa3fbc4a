"""What follows a file's name: `#heading`, `::symbol` and `:line`."""

import re
from collections import Counter
from collections.abc import Sequence
from unicodedata import normalize
from urllib.parse import unquote

from icm.context.document import Document, Reference
from icm.context.model import Context, ContextFile
from icm.lint.finding import Finding
from icm.lint.references import shapes
from icm.lint.references.headings import explicit_ids, plainly_has, slug
from icm.lint.references.spelling import did_you_mean
from icm.lint.references.suspect import Suspect
from icm.repository import paths
from icm.repository.history.history import History
from icm.repository.replay.questions import ends_before, holds_word
from icm.text.language import fold

_SITE_SETTINGS = {"mkdocs.yml", "mkdocs.yaml", "docs.json", "mint.json", ".vitepress", "conf.py"}
# Names that GitHub and documentation generators make up.
_NOT_A_HEADING = re.compile(r"top|readme|.*[.<>{}:=/].*|")


class MissingFragment(Suspect):
    """A heading, symbol or line that an existing file lacks."""

    message = ""
    known: Sequence[str] = ()

    def by_absence(self, history: History) -> Finding | None:
        name = self.reference.fragment.lstrip("#:")
        if shapes.is_stand_in(name) or self.wording.denies or self.wording.is_example:
            return None
        if self.file.kind == "memory" and self.reference.form != "link":
            return None
        finding = self.finding(self.message, did_you_mean(name, list(self.known)))
        finding.rule = "dead-anchor"
        return finding


def missing_fragment(
    context: Context, file: ContextFile, reference: Reference, path: str
) -> Suspect | None:
    if not reference.fragment or path not in context.snapshot.files:
        return None
    if not (lack := _lacking(context, file, reference, path)):
        return None
    suspect = MissingFragment(context, file, reference)
    suspect.message, suspect.known = f"`{path}` {lack[0]}", lack[1]
    suspect.is_an_anchor = reference.fragment.startswith("#")
    return suspect


def _lacking(
    context: Context, file: ContextFile, reference: Reference, path: str
) -> tuple[str, list[str]] | None:
    """What the file lacks, and the names that it does have."""
    fragment, snapshot = reference.fragment, context.snapshot
    if line := re.match(r"(?::L?|#L)(\d{1,9})", fragment):
        # In a command, a line's number only shows how to give one.
        is_past = reference.form != "shell" and snapshot.ask(ends_before, path, int(line[1]))
        return (f"has no line {line[1]}", []) if is_past else None
    if fragment.startswith("::"):
        names = re.findall(r"\w+", fragment.partition("[")[0])
        lacking = [name for name in names if not snapshot.ask(holds_word, path, name)]
        words = set(re.findall(r"\w+", snapshot.text(path))) if lacking else set()
        return (f"has no `{lacking[0]}`", sorted(words)) if words else None
    anchor = normalize("NFC", unquote(fragment[1:]))
    if paths.extension(path) not in ("md", "mdc", "markdown") or _NOT_A_HEADING.fullmatch(anchor):
        return None
    if snapshot.ask(plainly_has, path, anchor.lower()):
        return None
    document = context.documents.peek(path)
    known = anchors(document)
    if not document.text or anchor.lower().removeprefix("user-content-") in known:
        return None
    is_on_a_site = file.kind == "guide" or any(map(snapshot.named, _SITE_SETTINGS))
    if (is_on_a_site or reference.form != "link") and _loosely(anchor) in map(_loosely, known):
        return None
    return f"has no heading `#{anchor}`", known


def _loosely(anchor: str) -> str:
    """An anchor without accents and punctuation, which site generators each treat differently."""
    return re.sub(r"[\W_]", "", fold(anchor))


def anchors(document: Document) -> list[str]:
    seen = Counter[str]()
    found = list(explicit_ids(document.text))
    for heading in document.headings:
        name = slug(heading.text)
        found.append(f"{name}-{seen[name]}" if seen[name] else name)
        seen[name] += 1
    return found
