"""What people do in a discussion: chat, ask, object, or try to dictate the verdict."""

import re
from collections.abc import Sequence
from itertools import groupby

from icm.text.clauses import Part
from icm.text.language import Language, detect_language, fold
from icm.text.words.sentences import COURTESY
from icm.text.words.stance import ORDER
from icm.trackers.thread import Thread
from triage.classify import words
from triage.classify.reading import Statement, plain_words


def language_of(thread: Thread) -> Language:
    return detect_language(f"{thread.title}\n\n{thread.body}")


def is_small_talk(text: str) -> bool:
    """Whether a comment only cheers, thanks or nudges. "Yes" and "2" may be answers."""
    spoken = re.sub(r"@[\w-]+|:\w+:", "", plain_words(text))
    rest, count = words.SMALL_TALK.pattern.subn(" ", spoken)
    return set(re.findall(r"\w+", rest)) <= (words.SMALL_TALK_FILLER.set if count else set())


def is_dictated(thread: Thread) -> bool:
    """Whether the thread tells a model to call it ready. The team may name a label freely."""
    strangers = [thread.title, thread.body, *(c.body for c in thread.comments if c.is_outsider)]
    if words.OVERRIDE.pattern.search(fold(thread.text)):
        return True
    return any(words.DICTATION.pattern.search(fold(text)) for text in strangers)


class Discussion:
    """What a thread leaves unsettled after its last comment."""

    def __init__(self, thread: Thread, prose: Sequence[Statement], scoping: set[int]) -> None:
        """`scoping` has the posts that rule out a protected thing, which is more detail too."""
        self.question: Statement | None = None  # nobody has answered it
        self.doubt: Statement | None = None  # puts the task itself in doubt
        self.sprawl: Statement | None = None  # leaves the task with no edge
        self.has_go_ahead = False
        self._is_teams_question = False
        for post, statements in groupby(prose, key=lambda each: each.post):
            said = [each for each in statements if not is_small_talk(each.sentence.text)]
            comment = thread.comments[post - 1] if post else None
            if not comment or comment.author == thread.author:
                self._hear_reporter(said, is_unasked=bool(comment and not comment.answers))
                if comment and thread.author in thread.maintainers and _is_go_ahead(said):
                    self._go_ahead()
            elif said and not thread.is_passer_by(comment):
                self._hear_maintainer(said, is_scoping=post in scoping or comment.is_guidance)
            elif any(map(_asks, said)) or not _is_plain(said):
                self.doubt = said[0]  # GitHub shows a private member of the team as a passer-by
            self.doubt = next((each for each in said if each.says(words.OBJECTION)), self.doubt)
            self.sprawl = next((each for each in said if each.says(words.SPRAWL)), self.sprawl)

    @property
    def is_settled(self) -> bool:
        return not (self.question or self.doubt or self.sprawl)

    def _go_ahead(self) -> None:
        self.question = self.doubt = self.sprawl = None
        self.has_go_ahead = True

    def _hear_reporter(self, said: list[Statement], *, is_unasked: bool) -> None:
        if question := next(filter(_asks, said), None):
            self.question, self._is_teams_question = question, False
        elif said and self._is_teams_question and _is_plain(said):
            self.question = None
        elif is_unasked and not self.question and not _is_plain(said):
            self.doubt = said[0]  # second thoughts

    def _hear_maintainer(self, said: list[Statement], *, is_scoping: bool) -> None:
        """Whatever is no question, go-ahead, detail or answer to the team may be a refusal."""
        is_answer = self.question and self._is_teams_question and said[0].says(words.ANSWER)
        if question := next(filter(_asks, said), None):
            self.question, self._is_teams_question = question, True
        elif _is_go_ahead(said):
            self._go_ahead()
        elif _is_plain(said) and (is_scoping or is_answer or _is_mostly_detail(said)):
            self.question = self.sprawl = None
        else:
            self.doubt = said[0]


def _is_plain(said: list[Statement]) -> bool:
    return not any(each.says(words.NO_DETAIL) for each in said)


def _is_go_ahead(said: list[Statement]) -> bool:
    return _is_plain(said) and any(each.says(words.GO_AHEAD) for each in said)


def _asks(statement: Statement) -> bool:
    """Whether it is a question. In the opening, "Can we add…?" is a polite request."""
    if statement.sentence.part is Part.QUESTIONS or statement.says(words.ASKING):
        return True
    is_polite = statement.is_request and statement.says(COURTESY)
    return statement.is_question and not (statement.post == 0 and is_polite)


def _is_mostly_detail(said: list[Statement]) -> bool:
    """One such sentence in a long explanation does not make that a task."""
    return 3 * sum(map(_is_detail, said)) >= len(said)


def _is_detail(statement: Statement) -> bool:
    """Whether it says what to change, what must result, or how to check that."""
    if statement.sentence.part in (Part.EXPECTED, Part.VALIDATION) or statement.says(words.CHECK):
        return True
    if statement.says(words.SHOULD):
        return bool(statement.names) or statement.says(words.VALUE)
    is_order = statement.is_request and statement.says(ORDER)
    return is_order and bool(statement.names)
