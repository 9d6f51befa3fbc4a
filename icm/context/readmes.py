"""Module READMEs as layers: whole if a layer links to them, or else by their rules sections."""

import re
from collections.abc import Iterator

from icm.context.document import Document
from icm.context.model import Context, ContextFile, Mount
from icm.context.wording import names_rules
from icm.repository import paths
from icm.repository.memo import Memo
from icm.repository.snapshot import Snapshot

_HEADING = re.compile(r"^ {0,3}#{1,6} (.{1,200})|^(.{1,200})\n {0,3}(?:==|--)", re.M)


def readme_layers(context: Context, readmes: list[str]) -> Iterator[ContextFile]:
    linked = {
        context.locator.exact(file, reference)
        for file in context.of_kind("layer")
        for reference in file.document.references
        if reference.form == "link" and "readme" in reference.target.lower()
    }
    with_rules = context.snapshot.ask(_with_rules_headings, tuple(readmes))
    for path in (path for path in readmes if path in linked or path in with_rules):
        document = context.documents.get(path)
        sections = [] if path in linked else _rules_sections(document)
        if sections or path in linked or document.problem:
            mount = Mount(path, "readme", paths.parent(path))
            yield ContextFile(path, "layer", document, [mount], excerpts=sections)


def count_excerpts(snapshot: Snapshot, files: list[ContextFile]) -> None:
    """Set the tokens of the files of which only some sections count."""
    known = Memo(snapshot.cache, "excerpt tokens", int)
    keys = {file.path: f"{snapshot.content_id(file.path)} {file.excerpts}" for file in files}
    if uncounted := [file for file in files if known.get(keys[file.path]) is None]:
        from icm.context.tokens import count_each

        for file, tokens in zip(uncounted, count_each([f.text for f in uncounted]), strict=True):
            known.put(keys[file.path], tokens)
        known.save()
    for file in files:
        file.tokens = known.get(keys[file.path]) or 0


def _with_rules_headings(snapshot: Snapshot, readmes: tuple[str, ...]) -> set[str]:
    """The READMEs with a heading about rules, found without parsing them."""
    known = Memo(snapshot.cache, "readmes", bool)
    ids = {path: snapshot.content_id(path) for path in readmes}
    unknown = [path for path in readmes if known.get(ids[path]) is None]
    snapshot.preload(unknown)
    for path in (path for path in unknown if snapshot.read(path) is not None):
        headings = (found[1] or found[2] for found in _HEADING.finditer(_glance(snapshot, path)))
        known.put(ids[path], any(names_rules(heading, strictly=True) for heading in headings))
    known.save()
    return {path for path in readmes if known.get(ids[path])}


def _glance(snapshot: Snapshot, path: str) -> str:
    """Enough of a README to see its headings, so that one in another encoding gets reported."""
    text = snapshot.text(path)
    if "\ufffd" in text:
        text += (snapshot.read(path) or b"").decode("latin-1")
    return text.replace("\0", "")


def _rules_sections(document: Document) -> list[tuple[int, int]]:
    sections: list[tuple[int, int]] = []
    for heading in document.headings:
        is_title = heading.level == 1 and heading is document.headings[0]
        is_inside_one = bool(sections) and heading.line <= sections[-1][1]
        if not (is_title or is_inside_one) and names_rules(heading.text, strictly=True):
            sections.append((heading.line, heading.end_line))
    return sections
