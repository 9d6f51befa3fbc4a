"""Whether a piece of English or Portuguese tells its reader what to do, and how plainly."""

import re
from collections.abc import Iterator
from enum import IntEnum, auto

from msgspec import Struct

from icm.context.parsing.inline import CODE
from icm.context.parsing.verbs import english_verbs, portuguese_verbs
from icm.text.language import fold
from icm.text.words.instructions import (
    ALWAYS_OR_NEVER,
    ARTICLES,
    BEFOREHAND,
    BINDING_VERBS,
    BINDS_A_VERB,
    COMMANDING_VERBS,
    CONDITION_OPENER,
    CONTRASTS,
    COPULAS,
    DECISION_HEADER,
    DUTY,
    NOT_VERBS,
    OBJECT_STARTS,
    OPERATING_VERBS,
    ORDER_OPENER,
    POINTING,
    RELATIVE_PRONOUNS,
    ROUTING_HEADER,
    RULING_OUT,
    SENTENCE_FILLERS,
    TIMING,
    VERBS_ALSO_NOUNS,
)
from icm.text.words.sentences import STOP_WORDS

_CLAUSE_BREAK = re.compile(r"[.!?;:](?=[\s*_]|$)|\s[-–—]{1,2}\s|[—→]|\*\*\s(?=[A-Z])")
_WORD = re.compile(rf"[a-z][a-z'/-]*|{CODE}+|\d+")
_LABELLED_CODE = re.compile(
    rf"[^{CODE}.]{{0,60}}(?::[*_]*|[-–—→]) +{CODE}+[^{CODE}]{{0,3}}(?:\(.*\))?"
)


class Force(IntEnum):
    """How a clause directs its reader, from the weakest way to the strongest."""

    POSSIBLE = auto()  # "Mark classes final", "No semicolons": only the surroundings can tell
    HOW_TO = auto()  # "Run `x` to build"
    ORDER = auto()  # "Keep prices in cents"
    DUTY = auto()  # "Prices must be in cents", or an order that rules out: "Use cents, not floats"
    BINDING = auto()  # "Never store a float"


class Direction(Struct):
    """One clause that directs the reader."""

    force: Force
    words_before: int


def directions(prose: str) -> Iterator[Direction]:
    """The clauses that direct the reader, in prose whose code spans are filled in."""
    prose = prose[:2000].strip()
    is_listing = is_command_listing(prose)
    # After `name` — or **Name**:, a bare verb says what the thing does.
    describes_a_thing = prose.lstrip("*_[").startswith(CODE)
    words_before = 0
    marks = [*_CLAUSE_BREAK.findall(prose), ""]
    for index, written in enumerate(_CLAUSE_BREAK.split(prose)):
        clause = fold(written).replace("’", "'")
        words = _WORD.findall(clause)
        force = _force(clause, words) if words else None
        if force and force < Force.BINDING and words[0] not in COMMANDING_VERBS.set:
            if describes_a_thing and index == 1:
                force = None
            elif force < Force.DUTY and (is_listing or (marks[index] == ":" and len(words) < 4)):
                # The label of a command or a value: "Write strategy: sequential".
                force = None if force is Force.HOW_TO else Force.POSSIBLE
        if force:
            yield Direction(force, words_before)
        words_before += len(words)


def is_command_listing(prose: str) -> bool:
    """Whether the prose only labels a command, as in "Run the tests: CODE"."""
    return _LABELLED_CODE.fullmatch(prose[:300]) is not None


def is_decision_table(header: list[str]) -> bool:
    words = fold(" | ".join(header)).replace("’", "'")
    return bool(DECISION_HEADER.pattern.search(words)) and not is_routing_table(header)


def is_routing_table(header: list[str]) -> bool:
    return ROUTING_HEADER.pattern.search(fold(" | ".join(header))) is not None


def _force(clause: str, words: list[str]) -> Force | None:
    found = [_opening_force(words)]
    if CONDITION_OPENER.pattern.match(" ".join(words[:2])):
        parts = clause.split(",")[1:]
        found += [_opening_force(_WORD.findall(part), after_condition=True) for part in parts]
    # "The files that must survive" names a thing, and asks for nothing.
    for duty in DUTY.pattern.finditer(clause):
        subject = _WORD.findall(clause[: duty.start()])[-1:]
        if RELATIVE_PRONOUNS.set.isdisjoint(subject):
            # With no subject, "must be positive" is as often a note on a field.
            found.append(Force.DUTY if subject or duty[0] != "must" else Force.HOW_TO)
    force = max(filter(None, found), default=None)
    if force in (Force.HOW_TO, Force.ORDER) and RULING_OUT.pattern.search(clause):
        return Force.DUTY
    if force is Force.HOW_TO and TIMING.pattern.search(clause):
        return Force.ORDER
    return force


def _opening_force(words: list[str], *, after_condition: bool = False) -> Force | None:
    while words and words[0] in SENTENCE_FILLERS.set:
        words = words[1:]
    if len(words) < 2:
        return None
    first, second = words[:2]
    if first in ALWAYS_OR_NEVER.set:
        # "never returns null" describes; "never return null" commands.
        is_order = not re.search(r"(?:[^s]s|ed|\w{3}ing)$", second) or second in english_verbs()
        return Force.BINDING if is_order else None
    if first in BINDING_VERBS.set or (first, second) == ("do", "not"):
        return Force.BINDING
    if ORDER_OPENER.pattern.match(f"{first} {second}"):
        return Force.ORDER
    if first in BINDS_A_VERB.set:
        return _force_before_verb(first, second)
    if first == "no":
        return Force.ORDER if second.startswith(CODE) and len(words) < 12 else Force.POSSIBLE
    if POINTING.pattern.match(f"{first} {second}"):
        # "See the guide" only points; "Read the guide before you edit" asks.
        return Force.ORDER if BEFOREHAND.pattern.search(" ".join(words)) else None
    if not _is_imperative(words, after_condition=after_condition):
        return Force.POSSIBLE if _may_open_with_verb(words) else None
    return Force.HOW_TO if first in OPERATING_VERBS.set else Force.ORDER


def _force_before_verb(first: str, second: str) -> Force | None:
    """The force of a word such as "don't" or "não", which binds only if a verb follows."""
    verbs = english_verbs() if first in BINDS_A_VERB.only("en").set else portuguese_verbs()
    if second in verbs or (first == "nao" and re.search(r"\w\w[aei]r$", second)):
        return Force.BINDING
    return Force.POSSIBLE if _could_be_verb(second) else None


def _may_open_with_verb(words: list[str]) -> bool:
    first, second = words[:2]
    if not COPULAS.set.isdisjoint(words[1:4]):
        return False  # the first word is the subject
    has_object = second in ARTICLES.only("pt").set and first.endswith(("a", "e", "r"))
    return first in english_verbs() or (has_object and _could_be_verb(first))


def _is_imperative(words: list[str], *, after_condition: bool) -> bool:
    first, second = words[:2]
    has_object = second in OBJECT_STARTS.set
    if first == "use" and second in ("case", "cases", "for"):
        return False
    if not has_object and not COPULAS.set.isdisjoint(words[1:4]):
        return first in COMMANDING_VERBS.set
    if first in VERBS_ALSO_NOUNS.set and not (after_condition and len(words) > 4):
        is_sentence = len(words) > 4 and not CONTRASTS.set.isdisjoint(words[2:])
        return has_object or second.startswith(CODE) or is_sentence
    if first in english_verbs() or first in portuguese_verbs():
        return True
    return second in ARTICLES.only("en").set and _could_be_verb(first)


def _could_be_verb(word: str) -> bool:
    is_other = word in STOP_WORDS.set or word in NOT_VERBS.set
    return word.isalpha() and not is_other and not re.search(r"(?:[^s]s|ed|\w{3}ing|ly)$", word)
