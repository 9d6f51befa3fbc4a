"""What people's comments owe to the bot's: the text they quote, and the questions they answer."""

import re
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from icm.trackers.markers import TRIAGE_TAG, is_icm_comment
from icm.trackers.sealed import unseal
from icm.trackers.thread import Comment

_QUOTE_MARKS = re.compile(r"(?>(?: {0,3}>)+)\s*")
_BULLET = re.compile(r"\s*(?:[-*+]|\d+\.)\s+")
_REACTION = re.compile(r"(?>(?:[+-]1+|:[\w+-]+:|\W)*)")
# Fewer could be anyone's, such as the `> test` that npm prints.
_TELLING_WORDS = 3
_WORD = re.compile(r"[^\W_]+")


class _Judgement(Struct):
    questions: tuple[str, ...] = ()


class _Record(Struct):
    judgement: _Judgement | None = None


class Dialogue:
    """Takes a thread's comments in order, once they are clean."""

    def __init__(self, opening: str) -> None:
        self._people = [_words(opening)]
        self._bot: dict[str, None] = {}  # the words of each distinct comment
        self._asked: dict[str, str] = {}  # every question so far, by its words
        self._open: tuple[str, ...] = ()  # the last triage's
        self._answered: tuple[str, ...] = ()

    def bot_said(self, comment: Comment, shown: str) -> None:
        # Anyone can type a marker.
        if comment.is_outsider and not comment.is_bot:
            return
        self._bot[_words(shown)] = None
        if TRIAGE_TAG in shown.partition("\n")[0]:
            self._open = _questions(comment.body, shown)
            self._asked |= {_words(question): question for question in self._open}

    def reply(self, comment: Comment) -> Comment:
        """The comment without its quotes of the bot, and with the questions that it answers."""
        body, quoted = self._without_quotes(comment.body)
        self._people.append(_words(body))
        if _REACTION.fullmatch(body):
            return replace(comment, body=body)
        answers = quoted or comment.answers
        if not answers and self._open != self._answered:
            answers = self._open
        self._answered = answers or self._answered
        return replace(comment, body=body, answers=answers)

    def _without_quotes(self, body: str) -> tuple[str, tuple[str, ...]]:
        """What is left, and the questions that were quoted."""
        if ">" not in body:
            return body, ()
        runs = groupby(body.split("\n"), key=lambda line: bool(_QUOTE_MARKS.match(line)))
        parts = [(is_quote, list(lines)) for is_quote, lines in runs]
        asking = [found for is_quote, lines in parts if is_quote and (found := self._quoted(lines))]
        kept: list[str] = []
        for is_quote, lines in parts:
            kept += self._rest_of(lines, keeps_questions=len(asking) > 1) if is_quote else lines
        questions = dict.fromkeys(question for found in asking for question in found)
        return "\n".join(kept).strip("\n"), tuple(questions)

    def _quoted(self, lines: list[str]) -> list[str]:
        words = [text for line in lines if (text := _words(line)).strip()]
        return [
            question
            for asked, question in self._asked.items()
            if any(text in asked and 2 * len(text) > len(asked) for text in words)
        ]

    def _rest_of(self, quote: list[str], *, keeps_questions: bool) -> list[str]:
        """Where answers stand between the questions, only their order says which is which."""
        is_whole_comment = is_icm_comment(_QUOTE_MARKS.sub("", "\n".join(quote)))
        bots = filter(self._is_the_bots, quote)
        most_words = max((len(_words(line).split()) for line in bots), default=0)
        if most_words < _TELLING_WORDS and not (is_whole_comment or self._quoted(quote)):
            return quote
        rest = [
            line
            for line in quote
            if (keeps_questions and self._quoted([line]))
            or not (is_whole_comment or self._is_the_bots(line))
        ]
        return rest if _words("".join(rest)).strip() else []

    def _is_the_bots(self, line: str) -> bool:
        """The bot quotes people too, and those words stay theirs."""
        words = _words(line)
        if not words.strip() or not any(words in said for said in self._bot):
            return False
        return not any(words in said for said in self._people)


def _questions(body: str, shown: str) -> tuple[str, ...]:
    """Only those on show. A copy that has lost its hidden state is read by its question marks."""
    record, is_sealed = unseal(body, _Record)
    lines = [_BULLET.sub("", line, 1) for line in shown.split("\n") if _BULLET.match(line)]
    if record and record.judgement and is_sealed:
        asked = set(map(_words, record.judgement.questions))
        return tuple(line for line in lines if _words(line) in asked)
    lines = lines or shown.partition(TRIAGE_TAG)[2].split("\n")
    return tuple(line.strip() for line in lines if "?" in line)


def _words(text: str) -> str:
    """A quote is made from the page as it is shown, so its markup differs from the source."""
    return f" {' '.join(_WORD.findall(text.casefold()))} "
