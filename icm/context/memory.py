"""The facts that a MEMORY.md index lists, and those that it forgot."""

import re
from collections.abc import Iterator

from icm.context.document import Document, Entry, Reference
from icm.context.model import Context, ContextFile, Fact
from icm.context.names import INDEX_NAME, layer_of
from icm.context.parsing.pathlike import split_address
from icm.repository import paths
from icm.repository.snapshot import Snapshot
from icm.text.language import fold
from icm.text.words.context_files import MEMORY_FOLDERS

_MARKS = " \t\u00a0|*_:·–—-+>"
# A heading's marks, an item's number or a task's box.
_LINE_OPENING = r"^\s*(?:#+|\d+[.)]|[-*+] \[[ xX]\])\s"


def served_folder(index_path: str) -> str:
    """The folder that an index serves: `api` for `api/.claude/memory/`, all for `docs/memory/`."""
    segments = paths.parent(index_path).split("/")
    for position, segment in enumerate(segments):
        if segment.startswith(".") or segment in ("doc", "docs") or _is_memory_folder(segment):
            return "/".join(segments[:position])
    return paths.parent(index_path)


def entry_path(snapshot: Snapshot, index_path: str, entry: Entry) -> str | None:
    """The real file that an entry names."""
    target, _ = split_address(entry.target) or ("", "")
    for base in ("",) if target.startswith("/") else (paths.parent(index_path), ""):
        path = paths.join(base, target.lstrip("/"))
        if path and (real := snapshot.resolve(path)) in snapshot.files:
            return real
    return None


def read_facts(context: Context, index: ContextFile) -> Iterator[Fact]:
    listed = dict(_listed(context.snapshot, index.path, index.document))
    unlisted = list(_unlisted(context.snapshot, index.path, listed))
    # A fact may itself be an index, of one subject's facts.
    readers = list(listed)
    for reader in readers:
        if not unlisted:
            break
        inner = dict(_listed(context.snapshot, reader, context.documents.peek(reader)))
        found = [path for path in unlisted if path in inner]
        listed |= {path: inner[path] for path in found}
        readers += found
        if found:
            unlisted = [path for path in unlisted if path not in inner]
    yield from (Fact(path, index.path, entry) for path, entry in listed.items())
    yield from (Fact(path, index.path, None) for path in unlisted)


def _listed(snapshot: Snapshot, index_path: str, index: Document) -> Iterator[tuple[str, Entry]]:
    """The facts that an index lists: by items that open with a link, then by any other line."""
    seen = {index_path}
    for entry in index.entries:
        path = entry_path(snapshot, index_path, entry)
        if path and path.endswith(".md") and path not in seen:
            seen.add(path)
            yield path, entry
    plain_lines = {entry.line for entry in index.entries}
    for reference in index.references:
        if reference.form == "tree" or not reference.target.endswith(".md"):
            continue
        place = Entry("", reference.target, "", reference.line, reference.line, reference.column)
        path = entry_path(snapshot, index_path, place)
        if not path or path in seen:
            continue
        folder = paths.parent(path)
        is_in_memory = any(map(_is_memory_folder, paths.ancestors(folder)))
        # In a memory folder a name in capitals, such as `INC-42.md`, is a fact like any other.
        if _could_be_fact(path) or (is_in_memory and not _is_a_guide(path)):
            entry, opens_line = _entry_on_line(index, reference)
            is_with_facts = is_in_memory or folder == paths.parent(index_path)
            if is_with_facts or (opens_line and reference.line not in plain_lines):
                seen.add(path)
                yield path, entry


def _entry_on_line(index: Document, reference: Reference) -> tuple[Entry, bool]:
    """The entry that a reference and the rest of its line make, and whether it opens the line."""
    line, start = index.lines[reference.line - 1], reference.column - 1
    before, after = line[:start][-500:], line[start + len(reference.text) :][:500]
    title = ""
    if link := re.search(r"\[([^\[\]]*)\]\(<?$", before):
        title, before, after = link[1], before[: link.start()], after.partition(")")[2]
    elif alias := re.match(r"\\?\|([^\[\]]*)\]\]", after):  # [[name|Title]]
        title, after = alias[1], after[alias.end() :]
    before = re.sub(_LINE_OPENING, "", before).strip(f"{_MARKS}`[")
    cells = [cell.strip(_MARKS) for cell in f"{before}|{after.lstrip('`]')}".split("|")]
    hook = " — ".join(filter(None, cells))
    where = reference.line, reference.line, reference.column
    return Entry(title, reference.target, hook, *where), not before


def _unlisted(snapshot: Snapshot, index_path: str, listed: dict[str, Entry]) -> Iterator[str]:
    home, found = paths.parent(index_path), set()
    for folder in sorted({home, *map(paths.parent, listed)}):
        if _is_memory_folder(folder):
            notes = _notes(snapshot, snapshot.under(folder))
        elif folder == home:
            notes = _notes(snapshot, snapshot.children(folder))
            # Beside an index at the root, most notes must be facts for the rest to count as such.
            if 2 * sum(note in listed for note in notes) < len(notes):
                continue
        else:
            continue
        for path in notes:
            if path not in listed and path not in found and path not in snapshot.links:
                if not _has_own_index(path, index_path, snapshot):
                    found.add(path)
                    yield path


def _notes(snapshot: Snapshot, inside: list[str]) -> list[str]:
    return [path for path in inside if _could_be_fact(path) and path in snapshot.files]


def _has_own_index(path: str, index_path: str, snapshot: Snapshot) -> bool:
    indexes = (
        f"{folder}/{INDEX_NAME}".lstrip("/") for folder in paths.ancestors(paths.parent(path))
    )
    return next((i for i in indexes if i in snapshot.files), index_path) != index_path


def _is_memory_folder(folder: str) -> bool:
    words = fold(paths.name(folder)).replace("_", "-").strip(".-").split("-")
    return not MEMORY_FOLDERS.set.isdisjoint(words)


def _could_be_fact(path: str) -> bool:
    name = paths.name(path)
    # README.md, CHANGELOG.md and their like are in capitals.
    return name.endswith(".md") and not name[:-3].split(".")[0].isupper() and not layer_of(path)


def _is_a_guide(path: str) -> bool:
    return paths.name(path) in ("README.md", INDEX_NAME) or layer_of(path) is not None
