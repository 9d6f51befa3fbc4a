"""The context's own text, as a bridge from the words of a task to paths and names in the code.

`- Relatório de entregas: see DeliveryReport in reports/view.sql` leads a Portuguese issue to
English identifiers.
"""

import re
from collections.abc import Iterator

from msgspec import Struct

from icm.bundle.scope.files import FileIndex
from icm.bundle.scope.kinds import is_program
from icm.bundle.search.matches import Matches, leaders, relative
from icm.bundle.search.query import Query
from icm.bundle.search.terms import split_words
from icm.context.model import Context, ContextFile
from icm.text.language import detect_language

_MOST_PASSAGES = 5
_SHARE_OF_BEST = 0.6
_DEFINITION_WORDS = 8
_BORROWED_WEIGHT = 0.6
_CODE = re.compile(r"`([^`\n]{2,60})`|\b([A-Za-z][a-z]{1,30}(?:[A-Z_][a-z]{1,30}){1,8})\b")


class _Passage(Struct, gc=False):
    file: ContextFile
    first_line: int
    last_line: int
    text: str


def expand_query_from_context(context: Context, query: Query, index: FileIndex) -> dict[str, float]:
    """Gives a Portuguese query the code's words. Returns the paths that its passages name."""
    is_foreign = query.language != "en"
    passages = list(_passages(context, with_prose=is_foreign))
    matches = Matches(query, enumerate(passage.text for passage in passages))
    shares = relative(matches.scores())
    best = [
        (passages[at], shares[at], matches.terms_at(at))
        for at in leaders(shares, _MOST_PASSAGES)
        if shares[at] >= _SHARE_OF_BEST and query.is_significant_match(matches.terms_at(at))
    ]
    in_code = {
        term
        for form, term in query.forms().items()
        if any(map(is_program, index.by_text.holders(form)))
    }
    pointed: dict[str, float] = {}
    for passage, share, terms in best:
        for reference in passage.file.references:
            is_here = passage.first_line <= reference.line <= passage.last_line
            if is_here and (path := context.locator.find(passage.file, reference)):
                pointed.setdefault(path, share)
        # A word that the code has needs no bridge, and one would only lead away from it.
        if is_foreign and not in_code.issuperset(terms) and _is_bilingual(passage, query):
            query.add_names(_names_in(passage.text), _BORROWED_WEIGHT * share)
    return pointed


def _passages(context: Context, *, with_prose: bool) -> Iterator[_Passage]:
    for file in context.of_kind("layer", "memory"):
        if file.is_private:
            continue
        referring = {reference.block for reference in file.document.references}
        for at, block in enumerate(file.document.blocks):
            if not (with_prose or at in referring) or block.kind in ("code", "comment"):
                continue
            if block.kind == "table":
                for line, cells in enumerate(block.rows[1:], block.line + 2):
                    yield _Passage(file, line, line, " | ".join(cells))
            elif file.holds(block.line):
                yield _Passage(file, block.line, block.end_line, block.text)


def _is_bilingual(passage: _Passage, query: Query) -> bool:
    """English prose that matched by translation or cognate has no new words to offer."""
    is_quoting = any(map(query.has_word, split_words(passage.text)))
    return is_quoting or detect_language(passage.file.text) == query.language


def _names_in(text: str) -> list[str]:
    """Identifiers; or all of a line as short as a glossary's, such as `fatura: invoice`."""
    if len(text.split()) <= _DEFINITION_WORDS:
        return [text]
    return [quoted or bare for quoted, bare in _CODE.findall(text) if "/" not in quoted]
