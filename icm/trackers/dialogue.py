"""Removes quotes of the bot from people's comments, and finds the questions that they answer."""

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
# A quote of fewer words could be anyone's, such as the `> test` that npm prints.
_TELLING_WORDS = 3
_WORD = re.compile(r"[^\W_]+")


class _Judgement(Struct):
    questions: tuple[str, ...] = ()


class _Record(Struct):
    judgement: _Judgement | None = None


class Dialogue:
    """The bot's exchange with people. Give it a thread's clean comments in order."""

    def __init__(self, opening: str) -> None:
        self._people = [_words(opening)]
        self._bot: dict[str, None] = {}  # the words of each distinct comment
        self._asked: dict[str, str] = {}  # every question so far, by its words
        self._open: tuple[str, ...] = ()  # the last triage's questions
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
        """The body without its quotes of the bot, and the questions that it quoted."""
        if ">" not in body:
            return body, ()
        runs = groupby(body.split("\n"), key=lambda line: bool(_QUOTE_MARKS.match(line)))
        parts = [(is_quote, list(lines)) for is_quote, lines in runs]
        quotes = [lines for is_quote, lines in parts if is_quote]
        asking = list(filter(None, map(self._quoted, quotes)))
        kept: list[str] = []
        for is_quote, lines in parts:
            kept += self._rest_of(lines, keeps_questions=len(asking) > 1) if is_quote else lines
        questions = dict.fromkeys(question for found in asking for question in found)
        return "\n".join(kept).strip("\n"), tuple(questions)

    def _quoted(self, lines: list[str]) -> list[str]:
        """The bot's questions of which one of these lines repeats more than half."""
        words = [text for text in map(_words, lines) if text.strip()]
        return [
            question
            for asked, question in self._asked.items()
            if any(text in asked and 2 * len(text) > len(asked) for text in words)
        ]

    def _rest_of(self, quote: list[str], *, keeps_questions: bool) -> list[str]:
        """A quote less the bot's lines. Several quoted questions stay, to tell answers apart."""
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
        """Whether the bot wrote this line first. Words that it quoted from people stay theirs."""
        words = _words(line)
        if not words.strip() or not any(words in said for said in self._bot):
            return False
        return not any(words in said for said in self._people)


def _questions(body: str, shown: str) -> tuple[str, ...]:
    """A triage comment's visible questions. Without its hidden state, the lines with `?`."""
    record, is_sealed = unseal(body, _Record)
    lines = [_BULLET.sub("", line, 1) for line in shown.split("\n") if _BULLET.match(line)]
    if record and record.judgement and is_sealed:
        asked = set(map(_words, record.judgement.questions))
        return tuple(line for line in lines if _words(line) in asked)
    lines = lines or shown.partition(TRIAGE_TAG)[2].split("\n")
    return tuple(line.strip() for line in lines if "?" in line)


def _words(text: str) -> str:
    """The text's bare words, since a quote is copied from the page and has other markup."""
    return f" {' '.join(_WORD.findall(text.casefold()))} "
