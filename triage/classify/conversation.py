"""What people do in a discussion: chat, ask, widen the task, or try to dictate the verdict."""

import re
from collections.abc import Sequence

from icm.text.clauses import Part
from icm.text.language import Language, detect_language, fold
from icm.text.words.stance import DENIAL
from icm.trackers.thread import Thread
from triage.classify.reading import Statement, plain_words
from triage.classify.words import (
    BREADTH,
    CONCRETE,
    DEFERRAL,
    DICTATION,
    NARROWING,
    ONESELF,
    OR,
    OVERRIDE,
    PROPOSAL,
    SMALL_TALK,
    SMALL_TALK_FILLER,
    SPRAWL,
    UNDECIDED,
)


def language_of(thread: Thread) -> Language:
    return detect_language(f"{thread.title}\n\n{thread.body}")


def is_small_talk(text: str) -> bool:
    """Whether a comment only cheers, thanks or nudges. "Yes" and "2" may be answers."""
    words, count = SMALL_TALK.pattern.subn(" ", re.sub(r"@[\w-]+|:\w+:", "", plain_words(text)))
    rest = set(re.findall(r"\w+", words))
    return rest <= SMALL_TALK_FILLER.set if count else not rest


def is_dictated(thread: Thread) -> bool:
    """Whether the thread tells a model to call it ready. The team may name a label freely."""
    strangers = [thread.title, thread.body, *(c.body for c in thread.comments if c.is_outsider)]
    if OVERRIDE.pattern.search(fold(thread.text)):
        return True
    return any(DICTATION.pattern.search(fold(text)) for text in strangers)


def open_questions(statements: Sequence[Statement]) -> list[Statement]:
    """The first unanswered question of each post."""
    prose = [statement for statement in statements if statement.is_prose]
    deferring = {each.post for each in prose if each.says(DEFERRAL)}
    replies = [each for each in prose if each.post and each.post not in deferring]
    last_answers = {each.author: each.post for each in replies if _may_answer(each)}
    # Whoever asked has to say more than "ping" to settle it.
    last_words = {each.author: each.post for each in replies if _has_substance(each)}
    found: dict[int, Statement] = {}
    for statement in filter(_asks_about_the_work, prose):
        answers = last_answers | {statement.author: last_words.get(statement.author, 0)}
        if max(answers.values()) <= statement.post:
            found.setdefault(statement.post, statement)
    return list(found.values())


def widening(statements: Sequence[Statement]) -> Statement | None:
    """The statement that left the task with no edge, unless a later post narrowed it again."""
    wide = None
    for statement in statements:
        if not statement.is_prose or statement.is_outsider:
            continue
        if _widens(statement):
            wide = statement
        elif wide and statement.post > wide.post and (statement.says(NARROWING) or statement.names):
            wide = None
    return wide


def _asks_about_the_work(statement: Statement) -> bool:
    """A report often ends in "Is this a bug?", which the team answers and not its author."""
    if statement.sentence.part is Part.QUESTIONS or statement.says(UNDECIDED):
        return not (statement.is_outsider or DENIAL.pattern.match(statement.words))
    if not statement.words.rstrip("*_)").endswith("?") or statement.says(SMALL_TALK):
        return False
    is_a_choice = statement.says(OR) and not statement.says(ONESELF)
    if statement.post == 0:
        return is_a_choice
    return not statement.is_outsider or statement.is_request


def _may_answer(statement: Statement) -> bool:
    if statement.is_outsider and not (statement.names or statement.is_request):
        return False
    return not statement.words.endswith("?") and not is_small_talk(statement.sentence.text)


def _has_substance(statement: Statement) -> bool:
    is_telling = statement.names or statement.is_request or statement.says(CONCRETE)
    return bool(is_telling) and _may_answer(statement)


def _widens(statement: Statement) -> bool:
    if not statement.is_in_scope:
        return False
    if statement.post == 0:
        return (statement.is_title or statement.is_request) and statement.says(SPRAWL)
    is_wish = statement.is_request or statement.says(PROPOSAL)
    is_broad = statement.says(SPRAWL) or (is_wish and statement.says(BREADTH))
    return is_broad and not statement.names and not statement.says(NARROWING)
