"""One pass over every reference, shared by the `dead-*` checks and `doubtful-reference`.

Each reference that does not resolve is first asked of history: did it resolve when it was written?
In a change, history is the one step from the base.
"""

from collections import Counter
from collections.abc import Collection, Iterator
from itertools import groupby
from weakref import WeakKeyDictionary

from icm.context.document import Claim, Reference
from icm.context.model import Context, ContextFile
from icm.context.names import LAYER_NAMES
from icm.lint.caching.reuse import per_file_with_repository
from icm.lint.changes.change import Change
from icm.lint.finding import Finding
from icm.lint.references.anchors import missing_fragment
from icm.lint.references.commands import missing_script
from icm.lint.references.drawn import missing_entries
from icm.lint.references.facts import missing_fact_paths
from icm.lint.references.imports import is_import, skipped_import
from icm.lint.references.lookup import is_out_of_sight, missing_meaning
from icm.lint.references.missing_path import MissingLink, MissingPath
from icm.lint.references.records import is_current
from icm.lint.references.sources import may_make_paths
from icm.lint.references.suspect import Suspect, doubted, unproved
from icm.repository.globs import Glob
from icm.repository.history.history import History
from icm.repository.history.mentions import find_writings
from icm.repository.words import find_words

_found = WeakKeyDictionary[Context | Change, list[Finding]]()


def dead_references(subject: Context | Change, check: str = "") -> list[Finding]:
    """The findings of a context, or those that a change brings in, for one check or for all."""
    if subject not in _found:
        _found[subject] = _in_change(subject) if isinstance(subject, Change) else _in_all(subject)
    return [finding for finding in _found[subject] if check in ("", finding.rule)]


def is_ignored(context: Context, text: str) -> bool:
    return any(Glob(glob).matches(text.strip("/")) for glob in context.settings.ignore_references)


def _in_all(context: Context) -> list[Finding]:
    def judge(paths: set[str]) -> list[Finding]:
        return _judge(context, paths, context.snapshot.history, None)

    return [*per_file_with_repository([context], judge, "dead"), *_broken_symlinks(context)]


def _in_change(change: Change) -> list[Finding]:
    """The findings that a change brings in. In a merge, they are new to every parent."""
    after = change.after

    def judge(paths: set[str]) -> list[Finding]:
        first, *others = (
            _judge(after, paths, History(after.snapshot, side.snapshot), side)
            for side in change.before
        )
        places = [{(f.path, f.line, f.column) for f in findings} for findings in others]
        return [f for f in first if all((f.path, f.line, f.column) in each for each in places)]

    new = per_file_with_repository([after, *change.before], judge, "dead")
    old = {finding.path for before in change.before for finding in _broken_symlinks(before)}
    return new + [finding for finding in _broken_symlinks(after) if finding.path not in old]


def _broken_symlinks(context: Context) -> Iterator[Finding]:
    for path in context.broken_links:
        if not is_out_of_sight(context.snapshot, path):
            target = context.snapshot.follow(path)
            yield Finding(
                rule="dead-link",
                path=path,
                message=f"this symlink leads to `{target}`, which does not exist",
                help="point it at the file's new place, or remove it",
            )


def _judge(
    context: Context, paths: set[str], history: History, before: Context | None
) -> list[Finding]:
    files = [file for file in context.files.values() if file.path in paths]
    found_here = _suspects(context, files, history)
    suspects = [s for s in found_here if not is_ignored(context, s.reference.text)]
    removed = _by_history(history, suspects)
    others = [s for s in suspects if s not in removed and not s.is_loosely_there]
    if before:
        others = _newly_missing(others, paths, before)
    absent = _by_absence(history, others)
    _doubt_borrowed_text(context, suspects, absent)
    findings = []
    for suspect, finding in _weighed_by_code(context, removed | absent):
        if finding.rule != "doubtful-reference":
            findings.append(finding if suspect.is_proof(finding) else unproved(finding))
        elif suspect.file.is_live:
            findings.append(finding)
    return findings


def _by_history(history: History, suspects: list[Suspect]) -> dict[Suspect, Finding]:
    """Findings for the references that resolved when they were written."""
    mentions = {s: (s.file.path, s.reference.text) for s in suspects if s.needs_history(history)}
    writings = find_writings(history, mentions.values())
    found = {s: s.by_history(history, writings[mention]) for s, mention in mentions.items()}
    return {suspect: finding for suspect, finding in found.items() if finding}


def _by_absence(history: History, suspects: list[Suspect]) -> dict[Suspect, Finding]:
    """Findings for the references that never resolved."""
    found = {suspect: suspect.by_absence(history) for suspect in suspects}
    return {s: finding for s, finding in found.items() if finding and not s.is_out_of_sight}


def _doubt_borrowed_text(
    context: Context, suspects: list[Suspect], absent: dict[Suspect, Finding]
) -> None:
    """Rule files are copied between projects: doubt one that names more than was ever here."""
    for path, group in groupby(sorted(absent, key=_line), lambda suspect: suspect.file.path):
        file, missing = context.files[path], [s for s in group if s.reference.form != "link"]
        never_here = {suspect.reference.text for suspect in missing}
        if len(never_here) < 2 or any(mount.name in LAYER_NAMES for mount in file.mounts):
            continue
        commands = {found.text for found in file.references if found.form == "command"}
        failing = {suspect.reference.text for suspect in suspects if suspect.file is file}
        if len(never_here) > len({*context.named_paths(file), *(commands - failing)}):
            for suspect in missing:
                doubted(absent[suspect])


def _weighed_by_code(
    context: Context, found: dict[Suspect, Finding]
) -> Iterator[tuple[Suspect, Finding]]:
    """Drop or doubt the findings whose path the program holds as a string, and so may make."""
    strings = [text for s in found for text in (*s.dropped_if_in_code, *s.doubted_if_in_code)]
    in_code = find_words(context.snapshot, strings, may_make_paths)
    for suspect, finding in found.items():
        if in_code.isdisjoint(suspect.dropped_if_in_code):
            is_doubted = not in_code.isdisjoint(suspect.doubted_if_in_code)
            yield suspect, doubted(finding) if is_doubted else finding


def _newly_missing(suspects: list[Suspect], paths: set[str], before: Context) -> list[Suspect]:
    """The suspects that were not missing before the change, wherever their text has moved."""
    texts = {suspect.reference.text for suspect in suspects}
    base = before.snapshot
    files = [file for file in before.files.values() if file.path in paths]
    # A change that only points to an old page has not written that page's references.
    guides = {suspect.file.path for suspect in suspects if suspect.file.kind == "guide"}
    for path in sorted(guides - before.files.keys()):
        if path in base.files:
            files.append(ContextFile(path, "guide", before.documents.peek(path)))
    found = _suspects(before, files, History(base, base), texts)
    old = [
        suspect for suspect in found if not (suspect.is_loosely_there or suspect.is_out_of_sight)
    ]
    allowance, lines = Counter(s.reference.text for s in old), set(map(_line, old))
    new = []
    # Of several alike, those on a line that was already there are the old ones.
    for suspect in sorted(suspects, key=lambda suspect: _line(suspect) not in lines):
        allowance[suspect.reference.text] -= 1
        if allowance[suspect.reference.text] < 0:
            new.append(suspect)
    return new


def _line(suspect: Suspect) -> tuple[str, str]:
    return suspect.file.path, suspect.file.document.lines[suspect.reference.line - 1]


def _suspects(
    context: Context,
    files: list[ContextFile],
    history: History,
    texts: Collection[str] | None = None,
) -> Iterator[Suspect]:
    for file in files:
        yield from missing_fact_paths(context, file)
        references = [found for found in file.document.references if is_current(file, found.line)]
        wanted = [found for found in references if texts is None or found.text in texts]
        yield from filter(None, (_suspect(context, file, r) for r in wanted if r.form != "tree"))
        trees = {found.block for found in wanted if found.form == "tree"}
        entries = (found for found in references if found.form == "tree" and found.block in trees)
        for _, tree in groupby(entries, lambda entry: entry.block):
            yield from missing_entries(context, history, file, list(tree))


def _suspect(context: Context, file: ContextFile, reference: Reference) -> Suspect | None:
    if reference.claim == Claim.NONE:
        return None
    if reference.form == "command":
        return missing_script(context, file, reference)
    if reference.form == "import" and (skipped := skipped_import(context, file, reference)):
        return skipped
    if reference.form == "wiki" and _is_a_page(context, reference):
        return None
    path = context.locator.exact(file, reference) if reference.target else file.path
    if path is not None:
        return missing_fragment(context, file, reference, path)
    if not (meaning := missing_meaning(context, file, reference)):
        return None
    is_followed = reference.form == "link" or is_import(context, file, reference)
    return (MissingLink if is_followed else MissingPath)(context, file, reference, meaning)


def _is_a_page(context: Context, link: Reference) -> bool:
    """Whether a wiki link names a page in any folder, or a fact by its frontmatter's `name`."""
    names = (context.documents.peek(fact.path).field("name") for fact in context.facts)
    return bool(context.locator.ending_in(link.target)) or link.text in names
