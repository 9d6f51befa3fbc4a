"""The ways in which a rule cites its incident."""

import re
from collections.abc import Iterator

from icm.context.document import Citation
from icm.context.parsing.inline import Inline, Link
from icm.text.refs import ISSUE, KEY, RefKind, classify_ref
from icm.text.words.context_files import BEFORE_A_REF, COLOUR

_LABEL = (
    r"\s{0,9}(?:incident(?:es?|s)?|(?P<decision>decis(?:ions?|[aã]\u0303?o|[oõ]\u0303?es)))\s{0,9}:"
)
_IN_PARENTHESES = re.compile(
    rf"\({_LABEL}(?P<refs>(?>(?:[^()]|\([^()]{{0,500}}\)){{0,500}}))\)", re.I
)
_IN_COMMENT = re.compile(_LABEL, re.I)
_WHOLE_COMMENT = rf"(?i)<!--{_LABEL}[^>]{{0,500}}>"
_NUMBER = rf"(?:{ISSUE}|{KEY})"
_BARE = re.compile(rf"\((?:(?i:{BEFORE_A_REF.regex}):? )?({_NUMBER}(?:, ?{_NUMBER}){{0,9}})\)")
_INCIDENT_LINK = re.compile(
    rf"(?i)/(?:issues|pull|merge_requests)/\d|/(?:browse|issue)/{KEY}"
    r"|post-?_?mortem|(?:^|/)incident(?:e?s/|e?[-_]\d)"
)
_URL = re.compile(r"https?://[^\s<>()\[\]]+")
_WORD = re.compile(r"\[[^\[\]]*\]\(([^()\s]+)\)|`([^`]+)`|([^\s,;<>]+)")


def find_citations(inline: Inline) -> tuple[list[Citation], list[tuple[int, int]]]:
    """The citations of a block, and the spans that hold nothing but a citation."""
    citations: list[Citation] = []
    spans = []
    for comment in inline.comments:
        if label := _IN_COMMENT.match(comment.text):
            citations += _explicit(inline, label, comment.at + label.end(), comment.end - 3)
    if "(" in inline.prose:
        for found in _IN_PARENTHESES.finditer(inline.prose):
            if refs := _explicit(inline, found, *found.span("refs")):
                citations += refs
                spans.append(found.span())
        for found in _BARE.finditer(inline.prose):
            nearby = inline.prose[max(found.start() - 60, 0) : found.end() + 20]
            may_be_colour = len(found[1]) in (4, 7) and found[1][0] == "#"
            if may_be_colour and COLOUR.pattern.search(nearby.lower()):
                continue
            bare = [c for c in _refs(inline, *found.span(1), explicit=False) if c.kind != "none"]
            if bare:
                citations += bare
                spans.append(found.span())
    known = {citation.ref for citation in citations}
    for link in _addresses(inline):
        if link.target not in known and _INCIDENT_LINK.search(link.target):
            known.add(link.target)
            kind: RefKind = "url" if "://" in link.target else "file"
            citations.append(Citation(link.target, kind, *inline.position(link.at), explicit=False))
    return citations, spans


def without_citations(text: str) -> str:
    """Any text, less the citations that are written in parentheses or as a comment."""
    for form in (_IN_PARENTHESES, _BARE, _WHOLE_COMMENT):
        text = re.sub(form, "", text)
    return text


def _explicit(inline: Inline, label: re.Match[str], start: int, end: int) -> list[Citation]:
    """The REFs after a label. If none of the words is a REF, they are one broken citation."""
    if refs := [ref for ref in _refs(inline, start, end, explicit=True) if ref.kind != "none"]:
        for ref in refs:
            ref.is_decision = bool(label["decision"])
        named = [ref for ref in refs if ref.kind != "issue" or not ref.ref.isdigit()]
        return named or refs[:1]
    if label["decision"]:
        return []  # "(decision: keep it simple)" is ordinary prose
    written = inline.source[start:end]
    at = start + len(written) - len(written.lstrip())
    return [Citation(" ".join(written.split()), "none", *inline.position(at), explicit=True)]


def _refs(inline: Inline, start: int, end: int, *, explicit: bool) -> Iterator[Citation]:
    for index, word in enumerate(_WORD.finditer(inline.source, start, end)):
        group = word.lastindex or 0
        ref = word[group].rstrip(".:")
        kind = "none" if index and ref.isdigit() else classify_ref(ref)
        yield Citation(ref, kind, *inline.position(word.start(group)), explicit)


def _addresses(inline: Inline) -> Iterator[Link]:
    yield from inline.links
    if "://" in inline.prose:
        for found in _URL.finditer(inline.prose):
            yield Link(*found.span(), "", found[0].rstrip(".,;:"), found.start())
