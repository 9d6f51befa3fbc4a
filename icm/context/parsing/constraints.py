"""The directives that stand on a rule, such as `together` and `forbid`."""

import re
from collections.abc import Iterator

from icm.context.document import CONSTRAINT_KEYWORDS, Claim, Constraint, Reference, Word
from icm.context.parsing.inline import Inline, Span
from icm.repository.globs import at_any_depth
from icm.repository.members import Members
from icm.text.backticks import Backticks, span_text

_WORD = re.compile(r"`+|[\"“](?P<quoted>[^\"“”]*)[\"”]|\S+")
_START = rf"(?i)\s*icm\s*:\s*({'|'.join(CONSTRAINT_KEYWORDS)})(?![\w-])"


def find_constraints(inline: Inline) -> list[Constraint]:
    found = []
    for comment in inline.comments:
        if start := re.match(_START, comment.text):
            action = start[1].lower()
            constraint = Constraint(action, *inline.position(comment.start))
            part = action
            for word in _words(inline, comment, start.end()):
                if not word.is_quoted and word.text.lower() in CONSTRAINT_KEYWORDS[action]:
                    part = word.text.lower()
                    constraint.parts.setdefault(part, [])
                else:
                    constraint.parts.setdefault(part, []).append(word)
            found.append(constraint)
    return found


def disclaim_forbidden(references: list[Reference], constraints: list[Constraint]) -> None:
    """A rule that forbids a path names it, which is no claim that it exists."""
    words = (word for each in constraints for word in each.parts.get("forbid-path", ()))
    barred = Members(at_any_depth(word.text).strip("/") for word in words)
    for reference in references if barred else ():
        if barred.covers(reference.target.strip("/")):
            reference.claim = Claim.NONE


def _words(inline: Inline, comment: Span, position: int) -> Iterator[Word]:
    """A directive's words, up to the ` -- ` that starts its reason."""
    text, backticks = comment.text, Backticks(comment.text)
    while found := _WORD.search(text, position):
        at, position = found.span()
        closer = backticks.closer(at, position) if text[at] == "`" else None
        if closer is not None:
            content = text[position:closer]
            word = span_text(content)
            at, position = position + max(content.find(word), 0), closer + position - at
        elif found["quoted"] is not None:
            word, at = found["quoted"], at + 1
        elif found[0] in ("--", "—"):
            return
        elif not (word := found[0].rstrip(",")):
            continue
        yield Word(word, *inline.position(comment.at + at), is_quoted=at != found.start())
