"""What a layer could lose with no loss: exact copies, and tours of what the code shows."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct, structs

from icm.agents.profile import SHARED_FILE
from icm.context.copies import copied_share
from icm.context.model import Context, ContextFile
from icm.context.outline import Outline, Span, holds, overlap
from icm.lint.checks.derivable import is_telling, listings
from icm.repository import paths

_FEWEST_WORDS_OF_A_COPIED_RULE = 4
_FEWEST_WORDS_OF_A_COPIED_SECTION = 12
_SHARE_OF_A_TWIN = 0.8


class Removal(Struct, frozen=True):
    """Passages to delete."""

    spans: list[Span]
    reason: Literal["copy", "tour"]
    original: str | None = None
    """For a copy, the file that says the same."""
    needs_import: bool = False
    """Some agent that reads the copy does not load the original yet."""

    def outside(self, span: Span) -> "Removal | None":
        spans = [own for own in self.spans if not holds(span, own)]
        return structs.replace(self, spans=spans) if spans else None


def readers_of(context: Context, file: ContextFile) -> set[str]:
    return {agent for mount in file.mounts for agent in mount.readers if agent in context.agents}


def copies(context: Context, file: ContextFile, outline: Outline) -> Iterator[Removal]:
    """One removal for each file that this one repeats, however many passages that is."""
    left = [span for span in outline.passages if _may_go(outline, span)]
    for original, needs_import in _originals(context, file):
        known = _first_places(original, Outline(context, original))
        is_elsewhere = paths.parent(original.path) != paths.parent(file.path)
        copied = [
            span
            for span in left
            if (first := known.get(_said(file, span))) is not None
            and (original is not file or first < span[0])
            and not (is_elsewhere and "](" in _said(file, span))  # its links lead elsewhere
        ]
        if original is file or copied_share(original.text, file.text) < _SHARE_OF_A_TWIN:
            copied = [span for span in copied if _stands_alone(file, outline, span, copied)]
        if copied:
            yield Removal(copied, "copy", original.path, needs_import)
            left = [span for span in left if span not in copied]


def tours(context: Context, file: ContextFile, outline: Outline) -> Iterator[Removal]:
    """The listings that the `derivable` check reports, with the line that introduces each."""
    document = file.document
    for _, blocks, _ in listings(context, file):
        if any(is_telling(line) for block in blocks for line in block.text.splitlines()):
            continue  # its few notes are knowledge, so it may only move
        listed = {block.line for block in blocks}
        spans = []
        for span in outline.passages:
            inside = [block for block in document.blocks if holds(span, (block.line, block.line))]
            rest = [block for block in inside if block.line not in listed]
            if len(rest) == len(inside) or outline.rules_in(span) or not _may_go(outline, span):
                continue
            if not rest or (rest == inside[:1] and _is_a_mere_lead_in(rest[0].text)):
                spans.append(span)
            elif all(block.line not in listed or block.kind != "item" for block in inside):
                spans += [(b.line, b.end_line) for b in inside if b.line in listed and b.parent < 0]
        if spans:
            yield Removal(spans, "tour")


def _is_a_mere_lead_in(text: str) -> bool:
    return text.rstrip("*_ ").endswith(":") and ". " not in text


def _originals(context: Context, file: ContextFile) -> Iterator[tuple[ContextFile, bool]]:
    """The layers that its agents load along with it, or could by an import; and then itself."""
    readers = readers_of(context, file)
    for other in context.of_kind("layer"):
        if other is file or other.is_private or other.excerpts or not readers:
            continue
        if not any(m.always and paths.is_within(file.folder, m.folder) for m in other.mounts):
            continue
        # Of two files in one folder, only one may give way to the other.
        is_shared = _is_shared(other) and not _is_shared(file)
        if other.folder == file.folder and not is_shared:
            continue
        lacking = readers - readers_of(context, other)
        if not lacking:
            yield other, False
        elif other.folder == file.folder and lacking <= set(context.importers(file)):
            if copied_share(other.text, file.text) >= _SHARE_OF_A_TWIN:
                yield other, True
    yield file, False


def _is_shared(file: ContextFile) -> bool:
    return any(paths.name(mount.path) == SHARED_FILE and not mount.depth for mount in file.mounts)


def _may_go(outline: Outline, span: Span) -> bool:
    """A heading's citation is not in the words that are compared, so it would be lost."""
    return not outline.is_fixed(span) and not any(r.inherited for r in outline.rules_in(span))


def _stands_alone(file: ContextFile, outline: Outline, span: Span, copied: list[Span]) -> bool:
    """A whole section or a whole rule. A step or a snippet belongs to its own procedure."""
    for section in outline.sections:
        if section.is_whole and holds(section.span, span):
            is_long = len(_said(file, section.span).split()) >= _FEWEST_WORDS_OF_A_COPIED_SECTION
            if is_long and all(
                one in copied for one in outline.passages if overlap(one, section.span)
            ):
                return True
    text = _said(file, span)
    is_rule = [(rule.line, rule.end_line) for rule in outline.rules_in(span)] == [span]
    return is_rule and not text[0].isdigit() and len(text.split()) > _FEWEST_WORDS_OF_A_COPIED_RULE


def _first_places(file: ContextFile, outline: Outline) -> dict[str, int]:
    """Each passage's words, with the first line that says them."""
    live = (span for span in outline.passages if not file.document.read_only_at(span[0]))
    return {_said(file, span): span[0] for span in reversed(list(live))}


def _said(file: ContextFile, span: Span) -> str:
    return " ".join(file.document.excerpt(*span).split())
