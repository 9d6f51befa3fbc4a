"""Keeping links true when lines move between files."""

import posixpath
import re
from collections import defaultdict
from urllib.parse import quote, unquote

from msgspec import Struct

from icm.context.document import Document, Reference
from icm.context.documents import MARKDOWN_EXTENSIONS, parse_document
from icm.context.model import Context, ContextFile
from icm.edit.draft import Draft
from icm.edit.editing import open_draft
from icm.lint.references.anchors import anchors
from icm.repository import paths, roles

_FAR_DOWN = "/_" * 20
"""Stands for the root, so that a link which climbs out of the repository keeps its `..`."""


class Origin(Struct, frozen=True):
    """Where a line stood before the edit."""

    path: str
    line: int


class Relinker:
    """Rewrites the links in moved lines, and the links from anywhere to moved headings."""

    def __init__(
        self, context: Context, drafts: dict[str, Draft], origins: dict[str, list[Origin | None]]
    ) -> None:
        self._context = context
        self._drafts = drafts
        self._origins = origins
        self._documents = {path: _parsed(drafts[path]) for path in origins}
        now: dict[Origin | None, dict[str, str]] = defaultdict(dict)
        for path, document in self._documents.items():
            for line, anchor in _anchors(document):
                now[origins[path][line - 1]][path] = anchor
        self._headings = {
            (path, anchor): now[Origin(path, line)]
            for path in origins
            if path in context.files
            for line, anchor in _anchors(context.files[path].document)
        }
        """By old file and anchor: each file that has the heading now, with its new anchor."""

    def relink(self) -> None:
        for path, document in self._documents.items():
            self._rewrite(path, document, self._drafts[path], self._origins[path])
        for path in self._linking_in():
            draft = open_draft(self._context.snapshot, path)
            before = draft.content
            origins = [Origin(path, n) for n in range(1, len(draft.lines) + 1)]
            self._rewrite(path, _parsed(draft), draft, list(origins))
            if draft.content != before:
                self._drafts[path] = draft

    def _linking_in(self) -> list[str]:
        """The other Markdown files that may link to a heading that moved."""
        moved = [
            anchor for (path, anchor), now in self._headings.items() if now.get(path) != anchor
        ]
        if not moved:
            return []
        snapshot = self._context.snapshot
        pages = (p for p in snapshot.files if paths.extension(p) in MARKDOWN_EXTENSIONS)
        others = [
            path
            for path in pages
            if path not in self._drafts
            and path not in snapshot.links
            and not roles.is_change_log(path)
        ]
        sought = [f"#{spelling}".encode() for a in moved for spelling in {a, quote(a)}]
        return sorted(
            path
            for path, content in snapshot.stream(others)
            if content and b".md#" in content and any(anchor in content for anchor in sought)
        )

    def _rewrite(
        self, path: str, document: Document, draft: Draft, origins: list[Origin | None]
    ) -> None:
        links = [found for found in document.references if found.form == "link"]
        for link in sorted(links, key=lambda found: (found.line, found.column), reverse=True):
            origin, line, start = (
                origins[link.line - 1],
                draft.lines[link.line - 1],
                link.column - 1,
            )
            is_record = origin and origin.path == path and document.read_only_at(link.line)
            if origin and not is_record and line.startswith(link.text, start):
                address = self._address(link, origin.path, path)
                draft.lines[link.line - 1] = line[:start] + address + line[start + len(link.text) :]

    def _address(self, link: Reference, was_in: str, is_in: str) -> str:
        """What a link that was written in one file must say in another."""
        target = self._target(link, was_in)
        if target is None:
            return link.text
        real = self._context.snapshot.follow(target) or target
        if now := self._headings.get((real, unquote(link.fragment[1:]).lower())):
            home = is_in if is_in in now and real == was_in else real if real in now else min(now)
            if (home, now[home], was_in) != (real, unquote(link.fragment[1:]).lower(), is_in):
                return f"{'' if home == is_in else _relative(home, is_in)}#{now[home]}"
        if was_in == is_in or link.text.startswith(("/", "mdc:", "#")):
            return link.text
        written, tail = re.split(r"(?=[#?]|:\d|$)", link.text, maxsplit=1)
        return _relative(target, is_in) + ("/" if written.endswith("/") else "") + tail

    def _target(self, link: Reference, was_in: str) -> str | None:
        """A dead link is carried over too, so that it names the same missing file."""
        if not link.target:
            return was_in
        snapshot = self._context.snapshot
        beside = paths.join(
            "" if link.target[0] == "/" else paths.parent(was_in), link.target.lstrip("/")
        )
        if beside is not None and snapshot.resolve(beside) is not None:
            return beside
        file = self._context.files.get(was_in) or ContextFile(was_in, "guide", Document(""))
        found = self._context.locator.exact(file, link)
        if found is None and beside is None:  # it climbs out, as `../../issues` does on GitHub
            return posixpath.normpath(posixpath.join(paths.parent(was_in), link.target))
        return beside if found is None else found


def _relative(target: str, file: str) -> str:
    address = posixpath.relpath(f"{_FAR_DOWN}/{target}", f"{_FAR_DOWN}/{paths.parent(file)}")
    return re.sub(r"[\s()<>#?%\"]", lambda found: quote(found[0]), address)


def _anchors(document: Document) -> list[tuple[int, str]]:
    """Each anchor with its line: those written as an id, and then the headings'."""
    names = anchors(document)
    split = len(names) - len(document.headings)
    found = []
    for name in names[:split]:
        written = re.compile(rf"""["'#]{re.escape(name)}["' }}]""", re.IGNORECASE)
        found += [(n, name) for n, line in enumerate(document.lines, 1) if written.search(line)][:1]
    return found + [
        (h.line, name) for h, name in zip(document.headings, names[split:], strict=True)
    ]


def _parsed(draft: Draft) -> Document:
    return parse_document("\n".join(draft.lines))
