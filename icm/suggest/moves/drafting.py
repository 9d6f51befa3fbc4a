"""The files as they would be once sections have moved."""

import json
from textwrap import shorten
from urllib.parse import quote

from icm.context.citing import language_of
from icm.context.document import Block, Document
from icm.context.documents import parse_document
from icm.context.model import Context, ContextFile
from icm.context.outline import Outline, Section, Span, holds, plain_title
from icm.edit.draft import Draft
from icm.edit.editing import open_draft
from icm.edit.markdown import escaped
from icm.edit.memory import list_fact, main_index, new_index
from icm.lint.references.anchors import slug
from icm.repository import paths
from icm.suggest.moves.links import Origin, Relinker
from icm.suggest.moves.plan import Move, Plan
from icm.suggest.moves.removals import Removal
from icm.text.backticks import code_span
from icm.text.language import Language

# They state a fact. An order would be a rule, and one with no incident.
_POINTERS: dict[Language, dict[str, str]] = {
    "en": {"rules": "The rules for this work are in {}", "details": "The details are in {}"},
    "pt": {"rules": "As regras deste trabalho estão em {}", "details": "Os detalhes estão em {}"},
}
_MOST_SUBJECTS_NAMED = 5
_LONGEST_LIST = 90
_LONGEST_HOOK = 120


class Drafter:
    """Carries out plans in memory. Each line remembers where it came from, for its links' sake."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._drafts: dict[str, Draft] = {}
        self._origins: dict[str, list[Origin | None]] = {}
        self._facts: list[tuple[ContextFile, Move]] = []

    def draft(self, plans: list[Plan]) -> dict[str, bytes]:
        # A layer may both give and receive, so all giving comes first, while its lines hold still.
        for plan in plans:
            self._take_out(plan)
        for plan in plans:
            for move in plan.moves:
                self._put_in(plan.file, move)
        Relinker(self._context, self._drafts, self._origins).relink()
        self._list_facts()
        return {path: draft.content for path, draft in self._drafts.items()}

    def pointer(self, file: ContextFile, move: Move) -> str:
        """The line that stays behind."""
        target = self._index_path() if move.place == "memory" else move.to
        label = paths.name(target)
        if move.place != "page" or any(mount.path != file.path for mount in file.mounts[:1]):
            label = target  # an agent that came by a symlink or an import reads from the root
        link = _link(code_span(label), target, file.path)
        has_rules = any(holds(move.section.span, (rule.line, rule.line)) for rule in file.rules)
        sentences = _POINTERS[language_of(file.document, self._context)]
        sentence = sentences["rules" if has_rules else "details"].format(link)
        subjects = _subjects(file.document, move.section)
        listed = escaped(shorten(subjects, _LONGEST_LIST, placeholder="…"), also="[]<")
        if len(listed) > 1 and _only_points(f"{sentence} ({listed})."):
            return f"{sentence} ({listed})."
        return f"{sentence}."

    def _take_out(self, plan: Plan) -> None:
        file = plan.file
        edits: dict[Span, list[str]] = {span: [] for span in self._removed(file, plan)}
        for move in plan.moves:
            edits[move.section.span] = ["", self.pointer(file, move), ""]
        for removal in plan.removals:
            if removal.needs_import:
                self._import_original(file, removal, edits)
        draft, origins = self._open(file.path), self._origins[file.path]
        for (first, last), lines in sorted(edits.items(), reverse=True):
            # One blank line is left where there would be two, and none at the end.
            is_blank_above = first == 1 or not draft.lines[first - 2].strip()
            is_blank_below = last == len(draft.lines) or not draft.lines[last].strip()
            if lines:
                lines = lines[int(is_blank_above) : len(lines) - int(is_blank_below)]
            elif is_blank_above and is_blank_below and first > 1:
                first -= 1
            draft.replace(first, last, lines)
            origins[first - 1 : last] = [None] * len(lines)

    def _removed(self, file: ContextFile, plan: Plan) -> list[Span]:
        """With each heading that has nothing left under it, unless something links to it."""
        spans = [span for removal in plan.removals for span in removal.spans]
        passages = Outline(self._context, file).passages if spans else []
        for heading in file.document.headings[1:]:
            whole = heading.line, heading.end_line
            inside = [passage for passage in passages if holds(whole, passage)]
            titles = [h.text for h in file.document.headings if holds(whole, (h.line, h.line))]
            is_emptied = inside and all(passage in spans for passage in inside)
            if is_emptied and not any(self._context.mentions(f"#{slug(t)})") for t in titles):
                spans = [
                    *(span for span in spans if not holds(whole, span)),
                    (heading.line, inside[-1][1]),
                ]
        return spans

    def _import_original(
        self, file: ContextFile, removal: Removal, edits: dict[Span, list[str]]
    ) -> None:
        assert removal.original
        written = paths.relative(removal.original, paths.parent(file.path)).replace(" ", "\\ ")
        first = min(span for span in edits if holds(span, removal.spans[0]))
        edits[first] = ["", f"@{written}", ""]

    def _put_in(self, file: ContextFile, move: Move) -> None:
        draft, origins = self._open(move.to), self._origins[move.to]
        opening = _frontmatter(file, move.section) if move.place == "page" else []
        if draft.lines and draft.lines[-1].strip():
            opening.append("")
        numbers = _lines_to_copy(file.document, move)
        copied = [file.document.lines[number - 1] if number else "" for number in numbers]
        if move.place == "memory":
            copied[0] = f"# {' '.join(move.section.headings[-1].text.split())}"
            self._facts.append((file, move))
        draft.insert(len(draft.lines), opening + copied)
        origins += [None] * len(opening)
        origins += [Origin(file.path, number) if number else None for number in numbers]
        for path, content in move.companions.items():
            self._drafts[path] = Draft(content)

    def _list_facts(self) -> None:
        if not self._facts:
            return
        context, path = self._context, self._index_path()
        index = main_index(context)
        if index is None:
            self._drafts[path] = Draft(new_index(context, language_of(None, context))[1])
        draft = self._open(path)
        for file, move in self._facts:
            hook = _hook(file.document, move.section)
            link = _link(escaped(move.section.title, also="[]"), move.to, path)
            document = parse_document(draft.content.decode("utf-8-sig").replace("\r\n", "\n"))
            list_fact(draft, document, document.entries, link, escaped(hook))

    def _index_path(self) -> str:
        index = main_index(self._context)
        if index:
            return index.path
        return new_index(self._context, language_of(None, self._context))[0]

    def _open(self, path: str) -> Draft:
        if path not in self._drafts:
            draft = self._drafts[path] = open_draft(self._context.snapshot, path)
            self._origins[path] = [Origin(path, n) for n in range(1, len(draft.lines) + 1)]
        return self._drafts[path]


def _only_points(pointer: str) -> bool:
    """It is no rule, and names nothing but its target."""
    parsed = parse_document(pointer)
    return not (parsed.rules or parsed.symbols or parsed.citations or parsed.references[1:])


def _link(label: str, target: str, file: str) -> str:
    return f"[{label}]({quote(paths.relative(target, paths.parent(file)))})"


def _frontmatter(file: ContextFile, section: Section) -> list[str]:
    """`icm bundle` picks a page by its description. The paths keep a scoped file's rules scoped."""
    description = f"{section.title}, {_subjects(file.document, section)}".removesuffix(", ")
    lines = [f"description: {json.dumps(description, ensure_ascii=False)}"]
    if all(mount.globs for mount in file.mounts):
        globs = dict.fromkeys(glob for mount in file.mounts for glob in mount.globs)
        lines.append(f"paths: {json.dumps(list(globs), ensure_ascii=False)}")
    return ["---", *lines, "---", ""]


def _lines_to_copy(document: Document, move: Move) -> list[int]:
    """The numbers of a section's lines, below those of its headings; 0 is a blank line."""
    section, own = move.section, move.section.headings[-1]
    numbers = [own.line]
    if move.place != "memory":
        headings = _needed_headings(document, section)
        numbers = [n for one in headings for n in (*_lines_of(document, one, section), 0)][:-1]
    if section.line > own.end_line + 1:
        numbers.append(0)
    return [*numbers, *range(section.line, section.end_line + 1)]


def _needed_headings(document: Document, section: Section) -> list[Block]:
    """The headings above decide what is a rule and may cite it. The file's title seldom does."""
    title, *others = section.headings
    lines = _lines_of(document, title, section)
    is_cited = any(citation.line in lines for citation in document.citations)
    return others if others and title.level == 1 and not is_cited else list(section.headings)


def _lines_of(document: Document, heading: Block, section: Section) -> range:
    """With a comment directly below it, unless that is part of the section."""
    below = next((block for block in document.blocks if block.line == heading.end_line + 1), None)
    if below and below.kind == "comment" and below.line < section.line:
        return range(heading.line, below.end_line + 1)
    return range(heading.line, heading.end_line + 1)


def _subjects(document: Document, section: Section) -> str:
    """The titles of its first subsections."""
    inside = [h for h in document.headings if holds(section.span, (h.line, h.line))]
    titles = [plain_title(h.text) for h in inside if h.level == inside[0].level]
    return ", ".join(titles[:_MOST_SUBJECTS_NAMED])


def _hook(document: Document, section: Section) -> str:
    first = next(b for b in document.blocks if b.line >= section.line and b.kind != "comment")
    text = _subjects(document, section) or plain_title(first.text)
    return shorten(text, _LONGEST_HOOK, placeholder="…")
