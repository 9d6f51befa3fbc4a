"""A thread as a list of statements, each with who made it and what it names."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from icm.text.backticks import CODE_SPAN
from icm.text.clauses import Part, Sentence, read_sentences
from icm.text.language import fold
from icm.text.stance import Stance
from icm.text.words import Words
from icm.text.words.stance import DENIAL
from icm.trackers.thread import Comment, Thread
from triage.classify.messages import part_asked_for
from triage.classify.words import CHOICE, DICTATION, FIRST, OVERRIDE, SECOND, THIRD, UNFILLED, YES

_LINK = r"\]\([^()\s]*\)|https?://\S+"
_BARE_NAME = (
    r"(?<![\w./-])(?!(?i:ci/cd)\b)"
    r"(?:[\w.-]*+/[\w./-]*\w|[\w-]*+(?:\.[A-Za-z][\w-]*+)+"  # a path or a dotted name
    r"|\w+(?=\()|[A-Za-z]+_\w+|CODEOWNERS|[A-Z][a-z]+file"
    r"|(?!Git[HL]|\w+(?:Script|OS|SQL|CI|PI)\b)[A-Z]?[a-z]+[A-Z]\w+)"  # camel case, but no product
)
_NAME = re.compile(rf"{CODE_SPAN}|{_BARE_NAME}")
_FILE = re.compile(
    r"(?:[\w.-]*/)*(?:[\w-][\w.-]*\.[a-zA-Z][a-z0-9]{0,6}|\.[a-z][\w.-]+|[A-Z]\w+file)"
)


@dataclass
class Statement:
    """The title and the body are post 0, and the comments follow."""

    sentence: Sentence
    post: int = 0
    author: str = ""
    is_outsider: bool = False  # neither the author nor one of the team
    is_title: bool = False
    index: int = 0  # in the thread

    @cached_property
    def words(self) -> str:
        return plain_words(self.sentence.text)

    @property
    def is_prose(self) -> bool:
        sentence = self.sentence
        return not (sentence.is_pasted or sentence.is_heading or sentence.part is Part.SETUP)

    @property
    def is_request(self) -> bool:
        return any(clause.stance is Stance.REQUESTED for clause in self.sentence.clauses)

    @property
    def is_in_scope(self) -> bool:
        return any(clause.stance.is_in_scope for clause in self.sentence.clauses)

    @cached_property
    def names(self) -> list[str]:
        """The paths and pieces of code in it, but for those that it cites or rules out."""
        clauses = [clause for clause in self.sentence.clauses if clause.stance.is_in_scope]
        return [name for clause in clauses for name in names_in(clause.text)]

    def says(self, words: Words) -> bool:
        return words.pattern.search(self.words) is not None


def read_thread(thread: Thread) -> list[Statement]:
    """Without unfilled lines of a template, and without what tries to dictate the verdict."""
    title = re.sub(r"^\W*\[[^\]]*\]:?", "", thread.title)
    found = [Statement(each, author=thread.author, is_title=True) for each in read_sentences(title)]
    found += (Statement(each, author=thread.author) for each in read_sentences(thread.body))
    for post, comment in enumerate(thread.comments, 1):
        is_outsider = comment.is_outsider and comment.author != thread.author
        found += (Statement(each, post, comment.author, is_outsider) for each in _reply(comment))
    meant = [each for each in found if each.sentence.is_pasted or _is_meant(each)]
    for index, statement in enumerate(meant):
        statement.index = index
    return meant


def plain_words(text: str) -> str:
    """Folded, with `CODE` for each path and piece of code, so that their words are no cues."""
    pieces = _NAME.split(re.sub(_LINK, " ", text).replace("’", "'"))
    return "CODE".join(map(fold, pieces)).strip()


def names_in(text: str) -> list[str]:
    """A code span is one name, followed by the paths inside it."""
    names: list[str] = []
    for written in _NAME.findall(re.sub(_LINK, " ", text)):
        name = written.strip("` ")
        may_hold_paths = name != written and not re.search("[@~]", name)
        inside = re.findall(_BARE_NAME, name) if may_hold_paths else []
        names += dict.fromkeys([name, *filter(is_file_name, inside)])
    return [name for name in names if name.lower() not in ("e.g", "i.e", "p.ex")]


def is_file_name(name: str) -> bool:
    return len(name) < 300 and _FILE.fullmatch(name) is not None


def _is_meant(statement: Statement) -> bool:
    is_unfilled = UNFILLED.pattern.match(statement.words.strip("_*[(<"))
    return not (is_unfilled or statement.says(DICTATION) or statement.says(OVERRIDE))


def _reply(comment: Comment) -> Iterator[Sentence]:
    """A reply to the triage is read with its question, and "the second one" as what it picks."""
    if choice := _chosen(comment):
        yield from read_sentences(f"`{choice}`")
    part = part_asked_for(comment.answers[0]) if len(comment.answers) == 1 else Part.OTHER
    for sentence in read_sentences(comment.body):
        if sentence.part is Part.OTHER and not CHOICE.pattern.search(fold(sentence.text)):
            sentence.part = part
        yield sentence


def _chosen(comment: Comment) -> str:
    offers = [found for question in comment.answers if (found := re.findall(CODE_SPAN, question))]
    words = fold(comment.body)
    if len(offers) != 1 or len(words.split()) > 8 or DENIAL.pattern.match(words):
        return ""
    options = [option.strip("`") for option in offers[0]]
    if len(options) == 1:
        return options[0] if YES.pattern.match(words) else ""
    ordinals = (each.pattern.search(words) for each in (FIRST, SECOND, THIRD))
    picked = [option for option, is_picked in zip(options, ordinals, strict=False) if is_picked]
    return picked[0] if len(picked) == 1 else ""
