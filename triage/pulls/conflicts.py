"""Where two reviewers ask for things that cannot both be done, as far as words alone show."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations

from msgspec import Struct

from icm.text.language import fold
from icm.text.stance import denials
from icm.text.words import pattern
from icm.trackers.review import Feedback
from icm.trackers.thread import Comment, moment

# A suggested change, a code span, a number, or a name that is written as code.
_TERM = re.compile(r"```suggestion\n(.*?)```|`([^`\n]+)`|\b(\d+(?:\.\d+)?|\w+_\w+)\b", re.DOTALL)


class Position(Struct, frozen=True):
    """What one reviewer last asked for in one place."""

    comment: Comment
    place: str
    wanted: frozenset[str]
    refused: frozenset[str]
    proposed: frozenset[str]  # the wanted names and values that the code does not have yet


class Conflict(Struct, frozen=True):
    """Two positions, the earlier first."""

    first: Position
    second: Position


def open_conflicts(requests: Sequence[Feedback]) -> Iterator[Conflict]:
    """Those that no later word has settled."""
    positions = sorted(_positions(requests), key=lambda each: each.comment.created_at)
    found = (
        Conflict(first, second)
        for first, second in _rivals(positions)
        if first.comment.author != second.comment.author and _clash(first, second)
    )
    return (conflict for conflict in found if not _is_settled(conflict, requests))


def _positions(requests: Sequence[Feedback]) -> Iterator[Position]:
    for feedback in requests:
        for comment in {comment.author: comment for comment in feedback.comments}.values():
            wanted, refused = set[str](), set[str]()
            for piece, is_denied in denials(comment.body):
                (refused if is_denied else wanted).update(_terms(piece))
            wanted |= {text.strip() for text, _, _ in _TERM.findall(comment.body) if text}
            proposed = frozenset(term for term in wanted if term not in feedback.code)
            yield Position(
                comment,
                feedback.place,
                frozenset(wanted - refused),
                frozenset(refused - wanted),
                proposed - refused,
            )


def _rivals(positions: list[Position]) -> Iterator[tuple[Position, Position]]:
    """Pairs that speak of one line, or of which one speaks of the whole change."""
    for first, second in combinations(positions, 2):
        if first.place == second.place or not (first.place and second.place):
            yield first, second


def _clash(first: Position, second: Position) -> bool:
    if first.wanted & second.refused or second.wanted & first.refused:
        return True
    if not first.place or first.place != second.place or _adds_to(second.comment):
        return False
    return bool(first.proposed and second.proposed) and first.proposed.isdisjoint(second.proposed)


def _is_settled(conflict: Conflict, requests: Sequence[Feedback]) -> bool:
    """By an answer to the bot's question, or by a later comment that picks one side."""
    first, second = conflict.first, conflict.second
    sides = [each.wanted | each.refused | {each.comment.author} for each in (first, second)]
    for feedback in requests:
        for comment in feedback.comments:
            is_later = moment(comment.created_at) > moment(second.comment.created_at)
            if not is_later or feedback.place not in ("", first.place):
                continue
            named = _terms(comment.body) | set(re.findall(r"[\w-]+", comment.body))
            if comment.answers or named & (sides[0] | sides[1]):
                return True
    return False


def _adds_to(comment: Comment) -> bool:
    return bool(pattern("ADDING").search(fold(comment.body)))


def _terms(text: str) -> set[str]:
    return {"".join(groups).strip() for groups in _TERM.findall(text)}
