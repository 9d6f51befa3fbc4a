"""A thread as a list of statements, each with the post that it is in and the code that it names."""

import re
from dataclasses import dataclass
from functools import cached_property

from icm.text.backticks import CODE_SPAN
from icm.text.clauses import Part, Sentence, read_sentences
from icm.text.language import fold
from icm.text.stance import Stance
from icm.text.words import Words
from icm.trackers.thread import Comment, Thread
from triage.classify.messages import part_asked_for
from triage.classify.words import DICTATION, FIRST, NO_DETAIL, OVERRIDE, SECOND, UNFILLED, YES

_LINK = r"\]\([^()\s]*\)|https?://\S+"
_BARE_NAME = (
    r"(?<![\w./-])(?!(?i:ci/cd|n/a|e\.g|i\.e|p\.ex)\b)"
    r"(?:[\w.-]*+/[\w./-]*\w|[\w-]*+(?:\.[A-Za-z][\w-]*+)+"  # a path or a dotted name
    r"|\w+(?=\()|[A-Za-z]+_\w+|CODEOWNERS|[A-Z][a-z]+file"
    r"|(?!Git[HL]|\w+(?:Script|OS|SQL|CI|PI)\b)[A-Z]?[a-z]+[A-Z]\w+)"  # camel case, but no product
)
_NAME = re.compile(rf"{CODE_SPAN}|{_BARE_NAME}")
_FILE = re.compile(
    r"(?:[\w.-]*/)*(?:[\w-][\w.-]*\.[a-zA-Z][a-z0-9]{0,6}|\.[a-z][\w.-]+|[A-Z]\w+file)"
)
_MOST_WORDS_OF_A_CHOICE = 4


@dataclass
class Statement:
    """One sentence. The title and the body are post 0, and the comments follow."""

    sentence: Sentence
    post: int = 0
    is_title: bool = False
    is_by_passer_by: bool = False

    @cached_property
    def words(self) -> str:
        return plain_words(self.sentence.text)

    @property
    def is_prose(self) -> bool:
        """Whether it speaks of the task: it is no paste, heading, workaround or version list."""
        sentence = self.sentence
        is_aside = sentence.part in (Part.SETUP, Part.ASIDE)
        return not (sentence.is_pasted or sentence.is_heading or is_aside)

    @property
    def is_request(self) -> bool:
        return any(clause.stance is Stance.REQUESTED for clause in self.sentence.clauses)

    @property
    def is_question(self) -> bool:
        return self.words.rstrip("*_)!").endswith("?")

    @cached_property
    def names(self) -> list[str]:
        """The paths and pieces of code in it, but for those that it cites or rules out."""
        clauses = [clause for clause in self.sentence.clauses if clause.stance.is_in_scope]
        return [name for clause in clauses for name in names_in(clause.text)]

    def says(self, words: Words) -> bool:
        return words.pattern.search(self.words) is not None


def read_thread(thread: Thread) -> list[Statement]:
    """The statements, less a template's unfilled lines and what tries to dictate the verdict."""
    title = re.sub(r"^\W*\[([^\]]*)\]:?", r"\1 -", thread.title)
    found = [Statement(each, is_title=True) for each in read_sentences(title)]
    found += (Statement(each) for each in read_sentences(thread.body))
    for post, comment in enumerate(thread.comments, 1):
        is_passer_by = thread.is_passer_by(comment)
        found += (Statement(each, post, is_by_passer_by=is_passer_by) for each in _reply(comment))
    return list(filter(_is_meant, found))


def plain_words(text: str) -> str:
    """Folded text, with `CODE` for each path and piece of code, so that their words are no cues."""
    pieces = _NAME.split(re.sub(_LINK, " ", text).replace("’", "'"))
    return "CODE".join(map(fold, pieces)).strip()


def names_in(text: str) -> list[str]:
    """The paths and pieces of code in a text. A code span is followed by the paths inside it."""
    names: list[str] = []
    for written in _NAME.findall(re.sub(_LINK, " ", text)):
        name = written.strip("` ")
        may_hold_paths = name != written and not re.search("[@~]", name)
        inside = re.findall(_BARE_NAME, name) if may_hold_paths else []
        names += dict.fromkeys([name, *filter(is_file_name, inside)])
    return names


def is_file_name(name: str) -> bool:
    return len(name) < 300 and _FILE.fullmatch(name) is not None


def _is_meant(statement: Statement) -> bool:
    is_unfilled = UNFILLED.pattern.match(statement.words.strip("_*[(<"))
    return not (is_unfilled or statement.says(DICTATION) or statement.says(OVERRIDE))


def _reply(comment: Comment) -> list[Sentence]:
    """A comment, read with the triage's question: "the second one" is the file that it picks."""
    words = fold(comment.body)
    if len(words.split()) <= _MOST_WORDS_OF_A_CHOICE:
        offered = re.findall(CODE_SPAN, " ".join(comment.answers))
        picks = zip(offered, [YES] if len(offered) == 1 else [FIRST, SECOND], strict=False)
        chosen = [f"Change {option}." for option, pick in picks if pick.pattern.match(words)]
        return list(read_sentences(chosen[0] if chosen else comment.body))
    sentences = list(read_sentences(comment.body))
    if len(comment.answers) == 1 and not NO_DETAIL.pattern.search(words):
        for sentence in sentences:
            if sentence.part is Part.OTHER:
                sentence.part = part_asked_for(comment.answers[0])
    return sentences
