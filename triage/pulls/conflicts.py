"""Where two reviewers ask for things that cannot both be done, as far as words alone show."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations

from msgspec import Struct

from icm.text.language import fold
from icm.text.opposites import are_opposite
from icm.text.stance import denials
from icm.text.words import pattern, word_set
from icm.trackers.review import Feedback
from icm.trackers.thread import Comment, moment

_SUGGESTION = re.compile(r"```suggestion\n(.*?)```", re.DOTALL)
_CODE = re.compile(r"`([^`\n]+)`")
# Each list holds verbs that pick one thing for a line, so that two picks exclude each other.
_KINDS_OF_PICK = ("PICKS_A_NAME", "PICKS_A_WAY")


class Position(Struct, frozen=True):
    """What one reviewer last said in one place."""

    comment: Comment
    feedback: Feedback
    words: set[str]
    wanted: set[str]  # code spans
    refused: set[str]
    picks: dict[str, set[str]]  # the words of what is picked, by its kind


class Conflict(Struct, frozen=True):
    """Two positions, the earlier first."""

    first: Position
    second: Position

    @property
    def place(self) -> str:
        return self.first.feedback.place or self.second.feedback.place


def open_conflicts(requests: Sequence[Feedback]) -> Iterator[Conflict]:
    """Those that no later word has settled."""
    positions = [
        _position(comment, feedback)
        for feedback in requests
        for comment in {comment.author: comment for comment in feedback.comments}.values()
    ]
    positions.sort(key=lambda each: each.comment.created_at)
    for first, second in combinations(positions, 2):
        if first.comment.author != second.comment.author and _clash(first, second):
            if not _is_settled(conflict := Conflict(first, second), requests):
                yield conflict


def content_words(text: str) -> set[str]:
    return set(re.findall(r"\w+", fold(text))) - word_set("STOP_WORDS") - set("aeot")


def _position(comment: Comment, feedback: Feedback) -> Position:
    wanted, refused, picks = set[str](), set[str](), dict[str, set[str]]()
    for piece, is_denied in denials(_SUGGESTION.sub("", comment.body)):
        (refused if is_denied else wanted).update(_CODE.findall(piece))
        for kind in _KINDS_OF_PICK:
            if not is_denied and (verb := pattern(kind).search(words := fold(piece))):
                picks[kind] = content_words(words[verb.end() :]) - content_words(feedback.code)
    if suggested := _SUGGESTION.findall(comment.body):
        picks["suggestion"] = {"".join(suggested)}
    said = content_words(comment.body)
    return Position(comment, feedback, said, wanted - refused, refused - wanted, picks)


def _clash(first: Position, second: Position) -> bool:
    """What is said of one line is compared with what is said of that line or of the whole."""
    here, there = first.feedback.place, second.feedback.place
    if here and there and here != there:
        return False
    if first.wanted & second.refused or second.wanted & first.refused:
        return True
    one, other = first.comment.body, second.comment.body
    if first.words & second.words:
        if are_opposite(one, other) or _keeps_what_goes(one, other) or _keeps_what_goes(other, one):
            return True
    if not (here and there):
        return False
    is_reply = first.feedback is second.feedback and not one.endswith("?")
    if is_reply and pattern("DISAGREEING").search(fold(other)):
        return True
    return not pattern("ADDING").search(fold(other)) and any(
        words - second.picks[kind] and second.picks[kind] - words
        for kind, words in first.picks.items()
        if kind in second.picks
    )


def _keeps_what_goes(keeper: str, remover: str) -> bool:
    return bool(pattern("KEEPS").match(fold(keeper)) and pattern("REMOVES").match(fold(remover)))


def _is_settled(conflict: Conflict, requests: Sequence[Feedback]) -> bool:
    """By an answer to the bot's question, or by a later comment that names what sets one apart."""
    first, second = conflict.first, conflict.second
    telling = (first.words ^ second.words) | {fold(p.comment.author) for p in (first, second)}
    return any(
        comment.answers or telling & content_words(comment.body)
        for feedback in requests
        if feedback.place in ("", conflict.place)
        for comment in feedback.comments
        if moment(comment.created_at) > moment(second.comment.created_at)
    )
