"""The sentences of an issue or a comment: what is pasted, what each is under, and its stance."""

import re
from collections.abc import Iterator
from enum import Enum, auto

from msgspec import Struct

from icm.text.backticks import CODE_SPAN
from icm.text.language import fold
from icm.text.sentences import split_sentences
from icm.text.stance import Stance, stances
from icm.text.words.issues import (
    ASIDE_HEADING,
    CITING_HEADING,
    EXPECTED_HEADING,
    QUESTIONS_HEADING,
    SETUP_HEADING,
    STEPS_HEADING,
    VALIDATION_HEADING,
)

_FENCE = re.compile(r"[ \t>]*(?:[-*+] +|\d+[.)] +)?(`{3,}(?!.*`)|~{3,})")
# Opens a session at a prompt or a stack trace, which runs to the next empty line.
_OUTPUT = re.compile(
    r"\s*(?:>>> |(?:In |Out) ?\[\d*\]:|\$ \w|Traceback \(most|File \".*\", line \d"
    r"|at [\w.$<>/ ]+\(.*\)$|at \S+:\d+|thread '.*' panicked|Exception in thread|panic: )"
)
# Code that was pasted with no fence.
_STATEMENT = re.compile(r"[\w.]+ ?= ?[\w.]+\(.*\);?|from [\w.]+ import .+|def \w+\(.*\):")
_ITEM = re.compile(r"\s*(?:[-*+]|\d{1,3}[.)])\s")
_HEADING = re.compile(r" {0,3}#{1,6} |\*\*[^*]+\*\*:?$|(?:[^-*+]|\*\*).{0,60}:\**$")
_LABEL = re.compile(r"([^\W\d][^:`.,]{1,40}): ")
_SHORTEST_WRAPPED_LINE = 60
_MOST_WORDS_OF_A_LABEL = 4


class Part(Enum):
    """What a heading, or a label such as `Expected:`, says that the text under it is."""

    OTHER = auto()
    STEPS = auto()
    EXPECTED = auto()
    VALIDATION = auto()
    QUESTIONS = auto()
    ASIDE = auto()
    SETUP = auto()


class Clause(Struct):
    """A part of a sentence that has one stance."""

    text: str
    stance: Stance
    is_pasted: bool = False
    """Code, output, a quotation, or a form's account of the reporter's machine."""


class Sentence(Struct):
    """A sentence without its label, a heading, or one pasted line."""

    text: str
    clauses: list[Clause]
    part: Part = Part.OTHER
    is_pasted: bool = False
    is_heading: bool = False


class _Section(Struct, frozen=True):
    """What the nearest heading or label says of the lines below it."""

    stance: Stance = Stance.NAMED
    part: Part = Part.OTHER
    is_under_label: bool = False
    """A heading holds until the next one; a label such as `Do not touch:` for one list."""


def read_clauses(text: str) -> Iterator[Clause]:
    for sentence in read_sentences(text):
        yield from sentence.clauses


def read_sentences(text: str) -> Iterator[Sentence]:
    """A heading such as "Out of scope" gives its stance to the clauses below it."""
    section, has_content = _Section(), False
    for line, is_pasted in _lines(text):
        if not line:
            if section.is_under_label and has_content:
                section = _Section()
            continue
        has_content = is_pasted or not _HEADING.match(line)
        if is_pasted:
            clause = Clause(line, section.stance, is_pasted=True)
            yield Sentence(line, [clause], section.part, is_pasted=True)
        elif has_content:
            yield from _sentences(line, section.stance, section.part)
        else:
            section, sentences = _read_heading(line, section)
            yield from sentences


def _read_heading(line: str, above: _Section) -> tuple[_Section, list[Sentence]]:
    """The section that a heading, a label or a lead-in opens, and the line's own sentences."""
    title = line.strip("#*: ")
    is_marked, length = line.startswith(("#", "**")), len(title.split())
    is_heading = is_marked or length <= _MOST_WORDS_OF_A_LABEL
    named = _part_named(title) if is_marked or length <= 2 * _MOST_WORDS_OF_A_LABEL else Part.OTHER
    stance = _heading_stance(title)
    if is_marked or above.is_under_label or named is not Part.OTHER or above.part is Part.SETUP:
        section = _Section(stance, named, is_under_label=not is_marked)
    else:  # A sentence that ends in a colon leads into its list, and stays under its heading.
        section = _Section(stance, above.part, is_under_label=stance is not Stance.NAMED)
    sentences = list(_sentences(title if is_heading else line, Stance.NAMED, section.part))
    for sentence in sentences:
        sentence.is_heading = is_heading and (is_marked or named is not Part.OTHER)
    return section, sentences


def _fenced_lines(text: str) -> Iterator[tuple[str, bool]]:
    """Each line, and whether it belongs to a code fence. The fence's own marks are left out."""
    fence = ""
    for line in text.split("\n"):
        mark = _FENCE.match(line)
        if not fence:
            fence = mark[1] if mark else ""
            yield ("", True) if mark else (line, False)
        elif line.rstrip().endswith(fence) or (mark and mark[1].startswith(fence)):
            fence = ""
            yield line.strip().strip("`~"), True
        else:
            yield line, True


def _lines(text: str) -> list[tuple[str, bool]]:
    """Each line, and whether it is pasted. Lines that were only wrapped are joined."""
    lines: list[tuple[str, bool]] = [("", False)]
    in_output = in_list = is_wrapped = False
    for written, is_fenced in _fenced_lines(text):
        line = " ".join(written.split())
        if is_fenced:
            lines.append((line, True))
            continue
        last, was_pasted = lines[-1]
        in_output = bool(line and (in_output or _OUTPUT.match(written[:500])))
        is_indented = written.startswith(("    ", "\t"))
        if line and not is_indented:
            in_list = bool(_ITEM.match(written))
        is_code = is_indented and not in_list and (was_pasted or not last)
        if in_output or is_code or _is_quotation_or_statement(line):
            lines.append((line, True))
        elif is_wrapped and not was_pasted and line[:1].islower():
            lines[-1] = (f"{last} {line}", False)
        else:
            lines.append((line, False))
        is_wrapped = len(line) >= _SHORTEST_WRAPPED_LINE and line[-1] not in ".!?:"
    return [(line, is_pasted) for line, is_pasted in lines if line or not is_pasted]


def _is_quotation_or_statement(line: str) -> bool:
    return line.startswith(">") or bool(_STATEMENT.fullmatch(line[:300]))


def _sentences(line: str, section: Stance, part: Part) -> Iterator[Sentence]:
    """A label holds for the rest of its line."""
    line = re.sub(r"^(?:[-*+] |\d{1,3}[.)] )?(?:\[[ xX]\] )?", "", line)
    line = re.sub(rf"({CODE_SPAN})|(?<![\w)])\*\*|\*\*(?![\w(-])", r"\1", line)
    for text in split_sentences(line):
        label = _LABEL.match(text)
        named = _part_named(label[1]) if label else Part.OTHER
        start = 0
        if label and named is not Part.OTHER:
            part, start = named, label.end()
        clauses = [
            Clause(piece, _within(section, stance), part is Part.SETUP)
            for piece, stance in stances(text)
        ]
        yield Sentence(text[start:], clauses, part)


def _within(section: Stance, stance: Stance) -> Stance:
    return section if stance.is_in_scope and section is not Stance.NAMED else stance


def _part_named(title: str) -> Part:
    words = fold(title)
    for part, names in (
        (Part.EXPECTED, EXPECTED_HEADING),
        (Part.STEPS, STEPS_HEADING),
        (Part.VALIDATION, VALIDATION_HEADING),
        (Part.QUESTIONS, QUESTIONS_HEADING),
        (Part.ASIDE, ASIDE_HEADING),
        (Part.SETUP, SETUP_HEADING),
    ):
        if names.pattern.search(words):
            return part
    return Part.OTHER


def _heading_stance(title: str) -> Stance:
    if re.fullmatch(rf"\W*{CITING_HEADING.regex}\W*", fold(title)):
        return Stance.CITED
    *_, (_, stance) = stances(title)
    return Stance.NAMED if stance.is_in_scope else stance
