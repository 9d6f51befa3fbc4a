"""What the words around a reference say of it. They are read only when it does not resolve."""

import re
from functools import cache, cached_property, lru_cache

from icm.context.document import Block, Document, Reference, Symbol
from icm.context.parsing.inline import CODE, Inline
from icm.text.language import detect_language, fold
from icm.text.sentences import split_sentences
from icm.text.words import Words
from icm.text.words.references import (
    ELSEWHERE,
    EXAMPLE,
    EXAMPLE_HEADING,
    GONE_AFTER,
    GONE_BEFORE,
    IF_IT_EXISTS,
    JOINS_A_LIST,
    NEW_HOME,
    RULED_OUT,
    TO_BE_MADE,
    UNSURE,
)
from icm.text.words.stance import DENIAL

_REACH = 300
"""How many characters are read on each side."""
_NAME = re.compile(rf"{CODE}+|\]\([^()]*\)|\b[\w-]++(?:/[\w./-]++|(?<=\w\w)\.\w[\w.]*+)")
_MARKED_WRONG = re.compile(r"❌|^(?:[^~]*~~[^~]*~~)*[^~]*~~[^~]*$")
_REST_OF_LIST = rf"(?:\W++{JOINS_A_LIST.regex}\b)*"
_GONE_AFTER = rf"{_REST_OF_LIST}(?:\W++\w++){{0,3}}?\W+{GONE_AFTER.regex}"
_UNREAD_SCRIPTS = "[\u0400-\u06ff\u3040-\u9fff\uac00-\ud7af\u1100-\u11ff]"


class Wording:
    """The sentence of one mention, folded, with each other name in it as one non-word character."""

    def __init__(self, document: Document, mention: Reference | Symbol) -> None:
        self._document, self._block = document, document.blocks[mention.block]
        head, tail = self._around(mention)
        self._before = _clauses(re.sub(r"\[[^\[\]]*\]\($|`+ ?$", "", head))[-1]
        following = _clauses(re.sub(r"^ ?`+|^\)", "", tail))
        # In a table, the next cells describe the first.
        self._after = " " + " ".join(following[: 3 if self._block.kind == "table" else 1])

    @property
    def says_gone(self) -> bool:
        """Whether the sentence says that the thing is gone. In "renamed A to B", only A is."""
        if self._follows(GONE_BEFORE, 3) and not self._follows(NEW_HOME, 1):
            return True
        after = re.sub(r"\([^()]*\)", "", self._after)
        is_struck = _MARKED_WRONG.search(self._before)
        return bool(is_struck or any(re.match(_GONE_AFTER, text) for text in (self._after, after)))

    @property
    def rules_out(self) -> bool:
        """Whether the sentence is like "never use A", which holds even if A is gone."""
        return bool(_closing(self._denial, 0).search(self._before)) or self._follows(RULED_OUT, 2)

    @property
    def is_conditional(self) -> bool:
        return IF_IT_EXISTS.pattern.search(self._sentence) is not None

    @property
    def has_a_denial(self) -> bool:
        """Whether the sentence denies something, other than as "Never edit A" forbids an act."""
        denial = re.search(rf"\b{self._denial}\b", self._sentence)
        return denial is not None and self._sentence[: denial.start()].count(" ") > 1

    @property
    def denies(self) -> bool:
        """Whether the thing is said to be gone, ruled out, optional, or another project's."""
        is_unsure = self.is_conditional or UNSURE.pattern.search(self._sentence)
        if is_unsure or self.says_gone or self.rules_out:
            return True
        return ELSEWHERE.pattern.search(f"{self._sentence} | {self._setting}") is not None

    @property
    def is_example(self) -> bool:
        is_under_one = EXAMPLE_HEADING.pattern.search(self._setting)
        return bool(is_under_one or EXAMPLE.pattern.search(self._before))

    @property
    def is_to_be_made(self) -> bool:
        return self._follows(TO_BE_MADE, 7)

    @property
    def is_plain(self) -> bool:
        """Whether the sentence names the thing as one that is there."""
        return not (self.is_to_be_made or self.denies or self.is_example)

    @property
    def is_readable(self) -> bool:
        """False in another script, whose words for "removed" or "example" icm does not know."""
        text = f"{self._sentence} {self._setting}"
        return text.isascii() or not re.search(_UNREAD_SCRIPTS, text)

    @cached_property
    def _denial(self) -> str:
        """The denials of the document's own language: in Portuguese, "no" means "in the"."""
        return DENIAL.only(_language(self._document.text[:2000])).regex

    @cached_property
    def _sentence(self) -> str:
        return f"{self._before} {CODE}{self._after}"

    @cached_property
    def _setting(self) -> str:
        """What introduces the block: its heading, its lead-in, a table's header."""
        blocks, block = self._document.blocks, self._block
        parts = [blocks[block.section].text] if block.section >= 0 else []
        if block.kind == "table":
            parts += block.rows[0][:10]
        lead_in = blocks[block.lead_in].text[-_REACH:] if block.lead_in >= 0 else ""
        if lead_in.rstrip("*_").endswith(":") or block.kind == "code":
            parts.append(split_sentences(lead_in)[-1])
        return _plain(" | ".join(part[:_REACH] for part in parts))

    def _follows(self, words: Words, reach: int) -> bool:
        return _closing(words.regex, reach).search(self._before) is not None

    def _around(self, mention: Reference | Symbol) -> tuple[str, str]:
        block, lines, row = self._block, self._document.lines, mention.line - 1
        start = mention.column - 1
        end = start + len(written(mention))
        head, tail = lines[row][max(start - _REACH, 0) : start], lines[row][end : end + _REACH]
        if block.kind == "code":
            # A comment speaks of the lines below it, up to an empty one.
            above = reversed(lines[max(block.line - 1, row - 5) : row + 1])
            comments = (x for x in above if x.lstrip().startswith(("#", "//")) or not x.strip())
            comment = next(comments, "")
            return head if comment is lines[row] else comment[:_REACH], tail
        if block.kind != "table":
            head = " ".join([*lines[max(block.line - 1, row - 3) : row], head])[-_REACH:]
            tail = " ".join([tail, *lines[row + 1 : min(row + 3, block.end_line)]])[:_REACH]
        if head.count("`") % 2 and (closed := tail.find("`")) >= 0:  # inside a longer code span
            head, tail = head[: head.rfind("`")], tail[closed + 1 :]
        return head, tail


def written(mention: Reference | Symbol) -> str:
    return mention.name if isinstance(mention, Symbol) else mention.text


_language = lru_cache(maxsize=8)(detect_language)


@cache
def _closing(words: str, reach: int) -> re.Pattern[str]:
    """One of the words, at most `reach` other words before the mention or the list it is in."""
    return re.compile(rf"\b{words}(?:\W++\w++){{0,{reach}}}?{_REST_OF_LIST}\W*$")


def _clauses(text: str) -> list[str]:
    return [part for s in split_sentences(_plain(text)) for part in re.split(r";\s|\|", s)]


def _plain(text: str) -> str:
    prose = Inline(Block("paragraph", 1, 1, 1, text), [text]).prose
    return " ".join(fold(_NAME.sub(CODE, prose)).replace("’", "'").split())
