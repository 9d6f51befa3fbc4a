"""Adding a rule to the layer where it belongs."""

import re
from collections.abc import Sequence

from msgspec import Struct

from icm.context.citing import citation, language_of
from icm.context.document import Document, Rule
from icm.context.documents import parse_document
from icm.context.model import Context, ContextFile
from icm.context.wording import names_rules
from icm.edit.draft import Draft
from icm.edit.editing import open_draft, save
from icm.edit.markdown import escaped, list_end, list_item, one_line
from icm.edit.placement import VENDOR_NAMES, Placement, place_rule
from icm.edit.review import Review, review
from icm.errors import IcmError
from icm.repository import paths
from icm.text.language import Language, fold, folded_words

_HEADINGS: dict[Language, str] = {"en": "## Rules", "pt": "## Regras"}
_LISTED_PATHS = re.compile(r" \((`[^`]+`(?:, `[^`]+`)*)\)\.?$")


class NewRule(Struct):
    path: str
    line: int
    created: list[str]
    tokens: int
    budget: int
    notes: list[str]


def add_rule(
    context: Context,
    text: str,
    ref: str,
    given: Sequence[str],
    *,
    together: bool,
    layer: str | None,
) -> NewRule:
    text = escaped(re.sub(r"^[-*+] ", "", one_line(text, "the rule")))
    covered = [_existing(context, path) for path in given]
    named = _named_in(context, text)
    if together:
        covered = list(dict.fromkeys(covered + named))
        if len(covered) < 2:
            raise IcmError("a coupled set needs two paths or more", "name each with --path")
    place = _chosen(context, layer) if layer else place_rule(context, covered)
    existing = context.files.get(place.path)
    document = existing.document if existing else Document("")
    if document.problem:
        raise IcmError(f"{place.path} {document.problem}", "mend it first")

    implied = named if together else [*named, paths.parent(place.path)]
    text = _with_paths(text, [path for path in covered if path not in implied])
    language = language_of(document, context, text)
    marks = [citation(ref, language), *["<!-- icm: together -->"] * together]
    draft = open_draft(context.snapshot, place.path)
    last_line = _insert(draft, document, " ".join([text, *marks]), language)
    contents = {place.path: draft.content, **place.companions}
    outcome = review(context, contents)
    file, rule = _accepted(outcome, place.path, last_line)
    save(context.snapshot, contents)

    created = [path for path in contents if path not in context.snapshot.files]
    notes = outcome.notes + _unread_by(outcome.after, file)
    return NewRule(
        file.path, rule.line, created, file.tokens, outcome.after.budget(file) or 0, notes
    )


def _existing(context: Context, path: str) -> str:
    if (found := context.locator.existing(path)) is not None:
        if "`" in found or "\n" in found:
            raise IcmError(f"a rule cannot name {found!r}", "name its folder instead")
        return found
    namesakes = context.locator.by_name.get(paths.name(path), [])
    remedy = f"did you mean {' or '.join(namesakes[:3])}?" if namesakes else "check the path"
    raise IcmError(f"{path} is not in the repository, or git ignores it", remedy)


def _named_in(context: Context, text: str) -> list[str]:
    return list(context.named_paths(ContextFile("AGENTS.md", "layer", parse_document(text))))


def _chosen(context: Context, path: str) -> Placement:
    file = context.files.get(_existing(context, path))
    if not file or file.kind != "layer":
        raise IcmError(f"{path} is not a layer", "`icm map` lists them")
    return Placement(file.path)


def _with_paths(text: str, unnamed: list[str]) -> str:
    """Paths go into the rule itself, where the agent reads them and lint keeps them true."""
    if not (listed := ", ".join(f"`{path}`" for path in unnamed if path)):
        return text
    return f"{text} ({listed})"


def _insert(draft: Draft, document: Document, text: str, language: Language) -> int:
    """Put the rule at the end of the file's list of rules. Returns its last line."""
    blocks = document.blocks
    headings = [
        at
        for at, block in enumerate(blocks)
        if block.kind == "heading" and names_rules(block.text, strictly=True)
    ]
    # "Test traps" lists rules too, but on a subject of its own.
    general = (at for at in headings if re.search(r"rules|regras", fold(blocks[at].text)))
    section = next(general, None)
    if section is None:
        lines = [_HEADINGS[language], "", *list_item(text, document, None)]
        return draft.insert_apart(len(draft.lines), lines)
    inside = [b for b in blocks if b.section == section and b.kind != "heading" and b.parent < 0]
    if not inside or inside[-1].kind != "item":
        end = max(b.end_line for b in [blocks[section], *inside])
        return draft.insert_apart(end, list_item(text, document, None))
    # Items below a lead-in such as "Change these together:" are details of that one rule.
    if any(rule.line < inside[-1].line <= rule.end_line for rule in document.rules):
        lines = [_HEADINGS[language].replace("##", "#" * min(blocks[section].level + 1, 6)), ""]
        end = list_end(document, inside[-1])
        return draft.insert_apart(end, lines + list_item(text, document, None))
    end, lines = list_end(document, inside[-1]), list_item(text, document, inside[-1])
    draft.insert(end, lines)
    return end + len(lines)


def _accepted(outcome: Review, path: str, last_line: int) -> tuple[ContextFile, Rule]:
    """The new rule as icm will read it, unless something forbids writing it."""
    file = outcome.after.files.get(path)
    rules = (r for r in file.rules if r.line <= last_line <= r.end_line) if file else ()
    if not file or not (rule := next(iter(rules), None)):
        raise IcmError(
            f"the text would not be read as a rule in {path}",
            "look for an unclosed code fence or comment there, or choose a file with --layer",
        )
    for other in outcome.after.of_kind("layer"):
        if paths.is_within(file.folder, other.folder) or paths.is_within(other.folder, file.folder):
            if twin := next((r for r in other.rules if r is not rule and _repeats(rule, r)), None):
                raise IcmError(f"{other.path}:{twin.line} has this rule already", "edit that one")
    if errors := [found for found in outcome.findings if found.severity == "error"]:
        where = "" if errors[0].path == path else f"with it, in {errors[0].path}, "
        raise IcmError(f"the rule was not added: {where}{errors[0].message}", errors[0].help)
    return file, rule


def _repeats(new: Rule, old: Rule) -> bool:
    """The same words, unless each copy lists paths and the new one adds to them."""
    (new_words, new_paths), (old_words, old_paths) = _parts(new), _parts(old)
    return new_words == old_words and (not old_paths or new_paths <= old_paths)


def _parts(rule: Rule) -> tuple[list[str], set[str]]:
    text, *listed = _LISTED_PATHS.split(rule.text)
    return folded_words(text), set(listed[0].split(", ") if listed else ())


def _unread_by(context: Context, file: ContextFile) -> list[str]:
    """An agent that has its own file beside the layer reads that one instead."""
    readers = {mount.family for mount in file.mounts}
    return [
        f"{other.path} does not import {paths.name(file.path)}, so its agent will miss the rule"
        f"\n  help: add `@{paths.relative(file.path, paths.parent(other.path))}` to it"
        for other, mount in context.mounts_by_folder.get(file.folder, ())
        if paths.name(other.path) in VENDOR_NAMES
        and mount.family not in readers
        and not mount.depth
    ]
