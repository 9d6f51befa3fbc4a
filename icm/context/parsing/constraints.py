"""The directives that make a rule checkable: `together`, `when`, `forbid` and `forbid-pattern`."""

import re
from collections.abc import Iterator

from icm.context.document import Constraint, Word
from icm.context.parsing.inline import Inline, Span
from icm.text.backticks import Backticks, span_text

_START = r"(?i)\s*icm\s*:\s*(together|when|until|forbid-pattern|forbid)(?![\w-])"
_WORD = re.compile(r"`+|[\"“](?P<quoted>[^\"“”]*)[\"”]|\S+")
_KEYWORDS = {
    "together": (),
    "until": (),
    "when": ("added", "also", "except"),
    "forbid": ("in", "except"),
    "forbid-pattern": ("in", "except"),
}


def find_constraints(inline: Inline) -> list[Constraint]:
    found = []
    for comment in inline.comments:
        if start := re.match(_START, comment.text):
            action = start[1].lower()
            constraint = Constraint(action, *inline.position(comment.start))
            part = action
            for word in _words(inline, comment, start.end()):
                if not word.is_quoted and word.text.lower() in _KEYWORDS[action]:
                    part = word.text.lower()
                    constraint.parts.setdefault(part, [])
                else:
                    constraint.parts.setdefault(part, []).append(word)
            found.append(constraint)
    return found


def _words(inline: Inline, comment: Span, position: int) -> Iterator[Word]:
    """What follows ` -- ` is a reason."""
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
