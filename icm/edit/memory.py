"""Recording a fact: one file, and one entry in the index."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import count
from typing import Any
from urllib.parse import quote

from msgspec import Struct

from icm.context.citing import language_of
from icm.context.document import Document, Entry
from icm.context.model import Context, ContextFile
from icm.context.names import INDEX_NAME
from icm.edit.draft import Draft
from icm.edit.editing import is_taken, open_draft, save
from icm.edit.markdown import checked, escaped, list_end, list_item, one_line
from icm.edit.review import review
from icm.edit.yaml_files import add_to_yaml
from icm.errors import IcmError
from icm.repository import paths
from icm.text.language import Language, fold

_FOLDERS: dict[Language, str] = {"en": "memory", "pt": "memoria"}
_TITLES: dict[Language, str] = {"en": "Memory", "pt": "Memória"}
_LONGEST_NAME = 60
# Devices on Windows, and names that a disk blind to letter case would take for context files.
_RESERVED_NAME = re.compile(
    r"con|prn|aux|nul|(?:com|lpt)\d|memory|agents|claude|gemini|context|readme|skill"
)


class NewFact(Struct):
    """A fact that was recorded."""

    path: str
    index: str
    files: dict[str, bytes]
    """What to write, the fact before its index. Empty if this very fact is recorded already."""
    notes: list[str] = []


def add_fact(
    context: Context, title: str, hook: str, body: str, ref: str | None, about: list[str]
) -> NewFact:
    title, hook = one_line(title, "the title"), one_line(hook, "the summary line")
    body = checked(body, "the fact")
    fact = _drafted(context, title, hook, body, _links(context, ref, about))
    if fact.files:
        fact.notes = review(context, fact.files).notes
        save(context.snapshot, fact.files)
    return fact


def main_index(context: Context) -> ContextFile | None:
    """The index that serves the whole repository."""
    shared = [f for f in context.of_kind("index") if f.is_live and not (f.is_private or f.folder)]
    return max(shared, key=lambda file: len(file.document.entries), default=None)


def new_index(context: Context, language: Language) -> tuple[str, bytes]:
    """A new index's path and text: in `memory/`, unless that holds code or git ignores it."""
    snapshot, folder = context.snapshot, _FOLDERS[language]
    files = [path for path in (folder, *snapshot.under(folder)) if path in snapshot.files]
    has_code = any(not path.endswith((".md", "/.gitkeep")) for path in files)
    if folder not in snapshot.links and (has_code or snapshot.is_ignored(f"{folder}/{INDEX_NAME}")):
        folder = f".icm/{folder}"
    return f"{folder}/{INDEX_NAME}", f"# {_TITLES[language]}\n".encode()


def _open_index(context: Context, language: Language) -> tuple[str, Document, Draft]:
    """The main index's path, document and draft. It is a new one if there is none."""
    index = main_index(context)
    if index is None:
        path, content = new_index(context, language)
        if is_taken(context.snapshot, path):
            raise IcmError(f"{path} is ignored or excluded", "let git and icm see it")
        return path, Document(""), Draft(content)
    if index.document.problem:
        raise IcmError(f"{index.path} {index.document.problem}", "mend it first")
    if any(part.kind == "generated file" for part in index.document.read_only):
        raise IcmError(f"{index.path} is a generated file", "add the fact to its source")
    return index.path, index.document, open_draft(context.snapshot, index.path)


def _drafted(context: Context, title: str, hook: str, body: str, links: dict[str, Any]) -> NewFact:
    language = language_of(None, context, f"{title} {hook} {body}")
    index_path, document, draft = _open_index(context, language)
    label, hook = escaped(title, also="[]\\"), escaped(hook)
    body = body.strip("\n").rstrip() or hook
    text = f"{body}\n" if body.startswith(("# ", "---\n")) else f"# {label}\n\n{body}\n"
    text = _with_frontmatter(text, links)
    facts = [fact for fact in context.facts if fact.index == index_path and fact.entry]
    for fact in facts:
        if fact.entry and fact.entry.hook == hook and context.files[fact.path].text == text:
            return NewFact(fact.path, index_path, {})

    folders = Counter(paths.parent(fact.path) for fact in facts)
    home = paths.parent(index_path)
    folder = max(folders, key=folders.__getitem__, default=home or _FOLDERS[language])
    path = _free_path(context, folder, title)
    link = f"[{label}]({quote(paths.relative(path, home))})"
    _list_fact(draft, document, [fact.entry for fact in facts if fact.entry], link, hook)
    return NewFact(path, index_path, {path: text.encode(), index_path: draft.content})


def _links(context: Context, ref: str | None, about: list[str]) -> dict[str, Any]:
    for path in about:
        if context.locator.existing(path) is None:
            raise IcmError(f"{path} is not in the repository, or git ignores it", "check the path")
    links = {"incident": ref, "paths": [path or "." for path in about]}
    return {key: value for key, value in links.items() if value}


def _with_frontmatter(text: str, fields: dict[str, Any]) -> str:
    if not fields:
        return text
    own = re.match(r"---\n(.*?\n)---\n+", text, re.DOTALL)
    frontmatter = Draft(own[1].encode() if own else b"")
    add_to_yaml("the fact's frontmatter", frontmatter, [], fields)
    return f"---\n{frontmatter.content.decode()}---\n\n{text[own.end() if own else 0 :]}"


def _list_fact(draft: Draft, index: Document, entries: list[Entry], link: str, hook: str) -> None:
    """Add the entry where the others are: in their table, or in their list."""
    # A second-level index has entries too, on lines of its own.
    lines = {e.line for e in entries if e.target in index.excerpt(e.line, e.end_line)}
    holders = [
        block
        for block in index.blocks
        if block.kind in ("item", "table")
        and block.parent < 0
        and not index.read_only_at(block.line)
        and not lines.isdisjoint(range(block.line, block.end_line + 1))
    ]
    if not holders:
        end = len(draft.lines)
        while (part := index.read_only_at(end)) and part.kind == "history":
            end = part.line - 1
        draft.insert_apart(end, list_item(f"{link} — {hook}", index, None))
        return
    last = holders[-1]
    if last.kind == "item":
        draft.insert(list_end(index, last), list_item(f"{link} — {hook}", index, last))
    else:
        draft.insert(last.end_line, [_table_row(last.rows[-1], link, hook)])


def _table_row(above: Sequence[str], link: str, hook: str) -> str:
    """A row with the link in the column of the one above, and the summary in its longest other."""
    cells = [""] * len(above)
    linked = next((at for at, cell in enumerate(above) if ".md" in cell), 0)
    others = [at for at in range(len(above)) if at != linked]
    cells[linked] = link if others else f"{link} — {hook}"
    if others:
        cells[max(others, key=lambda at: len(above[at]))] = hook
    row = " | ".join(cell.replace("|", "\\|") for cell in cells)
    return f"| {row} |"


def _free_path(context: Context, folder: str, title: str) -> str:
    name = "-".join(re.findall(r"[a-z0-9]+", fold(title)))[:_LONGEST_NAME].rstrip("-") or "fact"
    numbers = count(2 if _RESERVED_NAME.fullmatch(name) else 1)
    choices = (f"{folder}/{name}{f'-{n}' if n > 1 else ''}.md".lstrip("/") for n in numbers)
    return next(path for path in choices if not is_taken(context.snapshot, path))
