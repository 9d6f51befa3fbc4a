"""What a clause does with the things in it: asks to change them, rules them out or cites them."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import cache
from unicodedata import normalize

from icm.text.backticks import CODE_SPAN
from icm.text.language import detect_language, fold_aligned
from icm.text.sentences import split_sentences
from icm.text.words.sentences import AND, CLAUSE_OPENER, COURTESY, STOP_WORDS, WEAK_CLAUSE_OPENER
from icm.text.words.stance import (
    CHANGE_ANYTHING,
    CITES_ALL,
    CITES_NEXT,
    DENIAL,
    DENIAL_AFTER,
    EXCEPT,
    FORBIDS_ALL,
    FORBIDS_NEXT,
    FURTHER_DENIAL,
    NOT_A_VERB,
    OBLIGATION,
    ORDER,
    ORDER_SHAPE,
    PLACE_FIRST,
    RESTRAINT,
)

# Code, paths and file names, whose words are no cues.
_NAME = rf"{CODE_SPAN}|(?<![\w./-])[\w.-]*+/[\w./-]*\w|(?<![\w.-])[\w-]*+(?:\.[\w-]++)+"


class Stance(Enum):
    """`NAMED` is for a clause with no cue either way."""

    REQUESTED = auto()
    NAMED = auto()
    CITED = auto()
    FORBIDDEN = auto()

    @property
    def is_in_scope(self) -> bool:
        return self in (Stance.REQUESTED, Stance.NAMED)


def stances(text: str) -> Iterator[tuple[str, Stance]]:
    """A line or paragraph of a task, cut into pieces that each have one stance."""
    for clause, words in _clauses(text):
        exception = EXCEPT.pattern.search(words)
        end = exception.start() if exception else len(words)
        start, stance = _cue(words[:end])
        if start:
            yield clause[:start], _asked_or_named(words[:start])
        if exception and stance is Stance.FORBIDDEN:
            yield from ((clause[start:end], stance), (clause[end:], Stance.REQUESTED))
        elif exception and CHANGE_ANYTHING.pattern.search(words, 0, end):
            yield from ((clause[start:end], stance), (clause[end:], Stance.FORBIDDEN))
        else:
            yield clause[start:], stance


def denials(text: str) -> Iterator[tuple[str, bool]]:
    """Any statement, cut into pieces without the words that deny, and whether each is denied.

    "Use A, never B" gives ("Use A,", False) and ("B", True). A second denial cancels the first,
    so in "Never push without a review" the review is not denied.
    """
    # "no" denies in English, and means "in the" in Portuguese.
    language = detect_language(text)
    for clause, words in _clauses(text):
        verdict = DENIAL_AFTER.pattern.search(words)
        is_denied, start, end = verdict is not None, 0, verdict.start() if verdict else len(words)
        for denial in DENIAL.only(language).pattern.finditer(words, 0, end):
            if piece := clause[start : denial.start()].strip():
                yield piece, is_denied
            is_denied = not is_denied or bool(FURTHER_DENIAL.pattern.fullmatch(denial[0]))
            start = denial.end()
        if piece := clause[start:end].strip():
            yield piece, is_denied


def _clauses(text: str) -> Iterator[tuple[str, str]]:
    """Each clause as written, and folded with its names blanked out, at the same offsets."""
    for sentence in split_sentences(normalize("NFC", text)):
        words = re.sub(_NAME, lambda name: "_" * len(name[0]), fold_aligned(sentence))
        start = 0
        for gap in _clause_gap().finditer(words):
            if not gap["weak"] or _ends_clause(words[start : gap.start()], words, gap.end()):
                yield sentence[start : gap.start()], words[start : gap.start()]
                start = gap.end()
        yield sentence[start:], words[start:]


def _ends_clause(before: str, words: str, at: int) -> bool:
    """Whether a comma, colon or "and" ends a clause: before an order, or after "X stays"."""
    if PLACE_FIRST.pattern.fullmatch(before):
        return False
    if _is_order(words, at) or RESTRAINT.pattern.match(words, at):
        return True
    if not before.endswith(","):
        return False
    ban = FORBIDS_ALL.pattern.search(before[-80:-1])
    return ban is not None and ban.start() > 0 and ":" not in before


def _cue(words: str) -> tuple[int, Stance]:
    """The stance of a clause, and where it begins to hold."""
    cues = (
        (FORBIDS_ALL, Stance.FORBIDDEN, False),
        (FORBIDS_NEXT, Stance.FORBIDDEN, True),
        (CITES_ALL, Stance.CITED, False),
        (CITES_NEXT, Stance.CITED, True),
    )
    earliest, start, stance = len(words) + 1, 0, None
    for cue_words, cue_stance, governs_next in cues:
        cue = cue_words.pattern.search(words)
        if cue and cue.start() < earliest:
            earliest, stance = cue.start(), cue_stance
            start = earliest if governs_next else 0
    return start, stance or _asked_or_named(words)


def _asked_or_named(words: str) -> Stance:
    place = PLACE_FIRST.pattern.match(words)
    is_asked = _is_order(words, place.end() if place else 0) or OBLIGATION.pattern.search(words)
    return Stance.REQUESTED if is_asked else Stance.NAMED


def _is_order(words: str, at: int) -> bool:
    """Whether an order starts at that offset, judged by the first word's place and ending."""
    opening = _order().match(words, at)
    if not opening or not opening["verb"]:
        return opening is not None
    return not any(opening["verb"] in other.set for other in (STOP_WORDS, NOT_A_VERB))


@cache
def _order() -> re.Pattern[str]:
    lead = rf"(?:(?:{COURTESY.regex}|{AND.regex}|{CLAUSE_OPENER.regex}),? ){{0,3}}"
    shaped = rf"(?={ORDER_SHAPE.regex})(?P<verb>[a-z-]+)"
    return re.compile(rf"\W{{0,4}}{lead}(?:{ORDER.regex}(?![\w-])|{shaped})")


@cache
def _clause_gap() -> re.Pattern[str]:
    return re.compile(
        rf"(?<=[;)]) | [-–—] |—| (?={CLAUSE_OPENER.regex}\b)"
        rf"|(?<=,) (?={WEAK_CLAUSE_OPENER.regex}\b)|(?P<weak>(?<=[,:]) | {AND.regex} )"
    )
