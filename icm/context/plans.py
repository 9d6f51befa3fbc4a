"""Reads a plan's list of affected files: list items, table rows or a heading for each file."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator

from msgspec import Struct

from icm.context.document import Block, Document
from icm.context.model import Context
from icm.repository import paths
from icm.repository.members import Members
from icm.text.language import fold
from icm.text.words.context_files import (
    BEFORE_NEW,
    FILE,
    FILES_HEADING,
    NEW,
    NO_REASON,
    OTHER_FILES_HEADING,
)
from icm.text.words.sentences import AND

_NEW, _FILE = NEW.regex, FILE.regex
NEW_MARK = rf"(?i)[(\[](?:{BEFORE_NEW.regex} )?{_NEW}(?: {_FILE})?[)\],;]"
_NEW_AFTER = rf"{NEW_MARK}|^\W*+(?:{_NEW} {_FILE}|{_FILE} {_NEW}|{_NEW}(?= ?(?:[^\w ]|$)))"
_FILE_NAME = r"(?<!^e)(?<!^i)(?<=\w)\.[A-Za-z]\w{0,9}$"  # not "e.g" or "i.e"
_WORD = re.compile(r"`([^`]++)`|\[`?([^\[\]`]++)`?\]\([^()]*+\)|([^\s`|]++)")
_JOINERS = {"", "&", "+", "->", "→", *AND.set}
_MOST_LEADING_WORDS = 2


class AffectedFile(Struct, frozen=True):
    """An entry of a plan's list."""

    path: str
    line: int
    is_new: bool
    has_reason: bool


def affected_files(plan: Document, exists: Callable[[str], object]) -> list[AffectedFile]:
    """The entries under a title such as "Affected files", or else any that a path leads."""

    def could_be_path(word: str, is_leading_code: bool) -> bool:
        return bool(is_leading_code or exists(word) or re.search(_FILE_NAME, word))

    def must_be_path(word: str, _: bool) -> bool:
        return bool(exists(word) or ("/" in word and re.search(_FILE_NAME, word)))

    titled = list(_entries(plan, _under_files_title(plan), could_be_path))
    return titled or list(_entries(plan, range(len(plan.blocks)), must_be_path))


def files_of(path: str, context: Context) -> list[str]:
    """The files that an entry stands for: those of a folder or a glob, or one to create."""
    real = context.snapshot.follow(paths.join("", path) or path) or path
    return Members([real]).files(context.snapshot) or [real]


def plain_path(written: str) -> str:
    """A written path without its line number, its symbol or a mark for the root."""
    path = re.split(r"::|:\d|#", unicodedata.normalize("NFC", written), maxsplit=1)[0]
    return path.replace("\\", "/").removeprefix("./").strip("/")


def _under_files_title(plan: Document) -> Iterator[int]:
    """The blocks under a heading about files, or under a short label such as `**Files:**`."""
    level = None
    for index, block in enumerate(plan.blocks):
        is_label = block.kind == "paragraph" and block.parent < 0 and len(block.text) < 60
        if block.kind == "heading" and level is not None and block.level <= level:
            level = None
        if level is not None:
            yield index
        elif (block.kind == "heading" or is_label) and _names_files(block.text):
            level = block.level if block.kind == "heading" else 6
        if level == 6 and is_label and not _names_files(block.text):
            level = None


def _names_files(title: str) -> bool:
    title = fold(title)
    is_other = OTHER_FILES_HEADING.pattern.search(title)
    return bool(FILES_HEADING.pattern.search(title)) and not is_other


def _entries(
    plan: Document, indexes: Iterable[int], is_path: Callable[[str, bool], bool]
) -> Iterator[AffectedFile]:
    covered: set[int] = set()  # entries, and the blocks that stand under one as its reason
    for index in indexes:
        block = plan.blocks[index]
        if block.parent in covered or block.section in covered:
            covered.add(index)
            continue
        for line, text in _candidates(block):
            before, named, after = _split(text, is_path)
            is_new = re.search(rf"(?i)\b{_NEW}\b", before) or re.search(_NEW_AFTER, after)
            words = re.findall(r"[^\W\d_]+", re.sub(_NEW_AFTER, "", after).lower())
            has_reason = not NO_REASON.set.issuperset(words) or _has_detail(plan, index)
            for path in named:
                covered.add(index)
                yield AffectedFile(path, line, bool(is_new), has_reason)


def _candidates(block: Block) -> Iterator[tuple[int, str]]:
    if block.kind in ("item", "heading"):
        yield block.line, re.sub(r"^\[[ xX]\]|^\d+[.)] ", "", block.text)
    elif block.kind == "table":
        for offset, row in enumerate(block.rows[1:], 2):
            yield block.line + offset, f"| {' | '.join(row)} |"


def _split(text: str, is_path: Callable[[str, bool], bool]) -> tuple[str, list[str], str]:
    """The run of paths that leads an entry, with the words before and after it."""
    named: list[str] = []
    start = end = 0
    for count, word in enumerate(_WORD.finditer(text)):
        quoted = word[1] or word[2]
        bare = quoted or word[3].strip("*,;:()").rstrip(".")
        # An unquoted word such as "docs" is prose even when a folder has that name.
        is_prose = not quoted and bare.islower() and bare.isalpha()
        path = "" if is_prose or "://" in bare else plain_path(bare)
        if path and is_path(path, bool(quoted) and count == 0):
            start, end = start if named else word.start(), word.end()
            named.append(path)
        elif bare.lower() not in _JOINERS and (named or count >= _MOST_LEADING_WORDS):
            break
        if named and word[0].endswith(":"):
            break
    return text[:start], named, text[end:]


def _has_detail(plan: Document, index: int) -> bool:
    following = plan.blocks[index + 1 : index + 2]
    return any(b.kind != "heading" and index in (b.parent, b.section) for b in following)
