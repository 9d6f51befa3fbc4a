"""Adding a rule to the layer where it belongs."""

import re

from msgspec import Struct

from icm.context.citing import citation, language_of
from icm.context.document import Document, Rule
from icm.context.documents import parse_document
from icm.context.model import Context, ContextFile
from icm.context.names import generator_of
from icm.context.parsing.pathlike import split_path
from icm.edit.directives import Demands, directives, existing_path, spelling
from icm.edit.editing import open_draft, save
from icm.edit.markdown import escaped, one_line
from icm.edit.placement import VENDOR_NAMES, Placement, place_rule
from icm.edit.review import LintedEdit, review
from icm.edit.rule_position import insert_rule
from icm.errors import IcmError
from icm.repository import paths
from icm.repository.globs import fixed_folder, is_glob
from icm.rules.directives import bare_files
from icm.text.language import folded_words

_LISTED_PATHS = re.compile(r" \((`[^`]+`(?:, `[^`]+`)*)\)\.?$")


class NewRule(Struct):
    """What `icm rule add` wrote, and the size of the file that it went to."""

    path: str
    line: int
    created: list[str]
    tokens: int
    budget: int
    notes: list[str]


def add_rule(
    context: Context, text: str, ref: str, demands: Demands, *, is_decision: bool, layer: str | None
) -> NewRule:
    text = escaped(re.sub(r"^[-*+] ", "", one_line(text, "the rule")))
    named = _named_in(context, text)
    demands = demands.checked(context, named)
    covered = list(dict.fromkeys(demands.paths + demands.when + demands.also))
    covered += (_layer_above(context, path) for path in demands.barred)
    place = _chosen(context, layer) if layer else place_rule(context, covered)
    existing = context.files.get(place.path) or ContextFile(place.path, "layer", Document(""))
    document = existing.document
    if document.lacks_rules:
        document = parse_document(document.text)
    if document.problem:
        raise IcmError(f"{place.path} {document.problem}", "mend it first")

    if demands.together or not (demands.forbid or demands.forbid_patterns):
        # A rule that names no path governs its layer's folder.
        implied = named if named or demands.together else [paths.parent(place.path)]
        unnamed = [path for path in demands.paths if path and path not in implied]
        text = _with_paths(text, [_as_a_path(context, existing, path) for path in unnamed])
    language = language_of(document, context, text)
    marks = [citation(ref, language, is_decision=is_decision)]
    marks += directives(context, existing, demands, _named_in(context, text))
    draft = open_draft(context.snapshot, place.path)
    last_line = insert_rule(draft, document, " ".join([text, *marks]), language)
    contents = {place.path: draft.content, **place.companions}
    outcome = review(context, contents)
    file, rule = _accepted(outcome, place.path, last_line)
    save(context.snapshot, contents)

    created = [path for path in contents if path not in context.snapshot.files]
    notes = outcome.notes + _unread_by(outcome.after, file)
    if tool := generator_of(file.path):
        notes.append(f"agents will see the rule once you run {tool} again")
    return NewRule(
        file.path, rule.line, created, file.tokens, outcome.after.budget(file) or 0, notes
    )


def _layer_above(context: Context, barred: str) -> str:
    """The nearest folder with a layer, outside a forbidden path: a generator may empty that."""
    inside = fixed_folder(barred) if is_glob(barred) else barred
    above = paths.ancestors(paths.parent(inside))
    return next((folder for folder in above if folder in context.mounts_by_folder), "")


def _named_in(context: Context, text: str) -> list[str]:
    file = ContextFile("AGENTS.md", "layer", parse_document(text))
    return [*context.named_paths(file), *bare_files(context, file, text)]


def _chosen(context: Context, path: str) -> Placement:
    file = context.files.get(existing_path(context, path))
    if not file or file.kind != "layer" or file.is_borrowed:
        raise IcmError(f"{path} is not one of this project's layers", "`icm map` lists them")
    return Placement(file.path)


def _with_paths(text: str, unnamed: list[str]) -> str:
    """Append paths to the rule's text, where the agent reads them and lint checks them."""
    if not (listed := ", ".join(f"`{path}`" for path in unnamed)):
        return text
    return f"{text} ({listed})"


def _as_a_path(context: Context, file: ContextFile, path: str) -> str:
    """Spell a path so that it is read as one: `web/`, since `web` alone is a word."""
    if (written := spelling(context, file, path)) != path or split_path(path):
        return written
    return f"{path}/" if path in context.snapshot.folders else f"./{path}"


def _accepted(outcome: LintedEdit, path: str, last_line: int) -> tuple[ContextFile, Rule]:
    """The new rule as icm will read it, unless something forbids writing it."""
    file = outcome.after.files.get(path)
    rule = file and next((r for r in file.rules if r.line <= last_line <= r.end_line), None)
    if not file or not rule:
        raise IcmError(
            f"the text would not be read as a rule in {path}",
            "look for an unclosed code fence or comment there, or choose a file with --layer",
        )
    if part := file.document.read_only_at(rule.line):
        raise IcmError(
            f"the rule would stand in {part.description}, in {path}",
            "add it to that file's source, or choose another file with --layer",
        )
    _refuse_a_copy(outcome.after, file, rule)
    errors = [found for found in outcome.findings if found.severity == "error"]
    if errors:
        where = "" if errors[0].path == path else f"with it, in {errors[0].path}, "
        raise IcmError(f"the rule was not added: {where}{errors[0].message}", errors[0].help)
    return file, rule


def _refuse_a_copy(context: Context, file: ContextFile, rule: Rule) -> None:
    """Raise if the rule's own layer, or one above or below it, says the same."""
    for other in context.of_kind("layer"):
        if paths.is_within(file.folder, other.folder) or paths.is_within(other.folder, file.folder):
            for old in other.rules:
                is_live = not other.document.read_only_at(old.line)
                if old is not rule and is_live and _repeats(rule, old):
                    place = f"{other.path}:{old.line}"
                    raise IcmError(f"{place} has this rule already", "edit that one")


def _repeats(new: Rule, old: Rule) -> bool:
    """Whether two rules have the same words, and the new one lists no further path."""
    (new_words, new_paths), (old_words, old_paths) = _parts(new), _parts(old)
    return new_words == old_words and (not old_paths or new_paths <= old_paths)


def _parts(rule: Rule) -> tuple[list[str], set[str]]:
    text, *listed = _LISTED_PATHS.split(rule.text)
    return folded_words(text), set(listed[0].split(", ") if listed else ())


def _unread_by(context: Context, file: ContextFile) -> list[str]:
    """A note for each agent that reads its own file beside the layer, and so misses it."""
    readers = {mount.family for mount in file.mounts}
    return [
        f"{other.path} does not import {paths.name(file.path)}, so its agent will miss the rule"
        f"\n  help: add `@{paths.relative(file.path, paths.parent(other.path))}` to it"
        for other, mount in context.mounts_by_folder.get(file.folder, ())
        if paths.name(other.path) in VENDOR_NAMES
        and mount.family not in readers
        and not mount.depth
    ]
