"""Whether a thread has the form of a task: a place in the code, an outcome and a check."""

import re
from collections.abc import Sequence
from itertools import filterfalse

from msgspec import Struct

from icm.bundle.scope.kinds import kind_of
from icm.bundle.scope.places import Places
from icm.text.clauses import Part
from icm.text.words.stance import ORDER
from triage.classify.reading import Statement, is_file_name
from triage.classify.words import CHECK, ONESELF, SHOULD, VAGUE, VALUE

_MOST_NAMES = 60
_MOST_DEFINITIONS = 3
_LIKELY_ENOUGH = 0.5
_CRASH = re.compile(r"Traceback \(most|\b\w+(?:Error|Exception)(?:: |$)|panicked at|^panic: ")
_CODE = re.compile(r"^(?:>>> |In \[|\$ )|\w\(.*\)|\w ?= ?\S")
_CALL_WITH_VALUES = re.compile(r"\w\([^)]*[\d\"'\[(]")
_TRACE_LINE = re.compile(r"^(?:at |File |Traceback|\d+: |#\d)")
_FRAME = re.compile(r"(?<![\w./-])([\w./-]+\.[a-z]{1,5})(?:\", line |:line |[:(])\d")


class Place(Struct):
    """Where a thread puts the work."""

    named: list[str]  # the files that its prose leads to
    frames: list[str]  # the files that a pasted crash passes through
    missing: list[str] = []  # paths in a folder that the repository lacks


class Form:
    """The parts of a task that a thread gives. Without `places`, it is taken at its word."""

    def __init__(self, statements: Sequence[Statement], places: Places | None) -> None:
        prose = [each for each in statements if each.is_prose]
        names = list(dict.fromkeys(name for each in prose for name in each.names))[:_MOST_NAMES]
        written = list(filter(is_file_name, names))
        self.files = list(filterfalse(_is_test, written))
        frames = _frames(statements)
        found = _resolved(names, frames, prose, places) if places else Place(self.files, frames)
        has_example = any(map(_is_example, statements))
        self.has_check = has_example or any(map(_is_check, prose))
        self.has_outcome = bool(found.frames and has_example) or any(map(_is_outcome, statements))
        self.missing = found.missing
        self.place = list(dict.fromkeys([*found.named, *found.frames]))
        if not self.place and not self.missing:
            # The test that is to hold the check leads to the place, even one still to write.
            self.place = list(filter(_is_test, written))
            if (
                places
                and has_example
                and any(each.sentence.part is Part.EXPECTED for each in prose)
            ):
                self.place += (each.path for each in places.likely if each.chance >= _LIKELY_ENOUGH)


def _frames(statements: Sequence[Statement]) -> list[str]:
    pasted = [each.sentence.text[:500] for each in statements if each.sentence.is_pasted]
    trace = pasted if any(map(_CRASH.search, pasted)) else []
    return [path for line in trace for path in _FRAME.findall(line)][:_MOST_NAMES]


def _resolved(names: list[str], frames: list[str], prose: list[Statement], places: Places) -> Place:
    """Reporters also name their own manifest, so what is not source must be asked for."""
    asked = {name for each in prose if each.is_request for name in each.names}
    place = Place([], [path for frame in frames for path in places.resolve(frame)])
    for name in filterfalse(_is_test, names):
        paths = places.resolve(name)
        if not paths and "/" in name and is_file_name(name):
            place.missing.append(name)
        elif len(paths) <= _MOST_DEFINITIONS:
            place.named += (path for path in paths if name in asked or kind_of(path) == "source")
    return place


def _is_test(name: str) -> bool:
    return kind_of(name) == "test"


def _is_example(statement: Statement) -> bool:
    """Whether it is code or a step to run, which can become the test."""
    line = statement.sentence.text[:300]
    if statement.sentence.part is Part.STEPS and not statement.sentence.is_heading:
        return len(line.split()) > 2 or bool(statement.names)
    if statement.sentence.is_pasted:
        return bool(_CODE.search(line)) and not _TRACE_LINE.match(line) and not _CRASH.search(line)
    return any(_CALL_WITH_VALUES.search(name) for name in statement.names)


def _is_check(statement: Statement) -> bool:
    if statement.sentence.part is Part.VALIDATION and (statement.names or statement.says(VALUE)):
        return True
    return not statement.is_title and (statement.says(CHECK) or any(map(_is_test, statement.names)))


def _is_outcome(statement: Statement) -> bool:
    """Whether it says how things should be, with a value or a piece of code besides the place."""
    sentence = statement.sentence
    if sentence.is_pasted:
        return sentence.part is Part.EXPECTED
    if not statement.is_prose or statement.is_question or statement.says(VAGUE):
        return False
    is_exact = statement.says(VALUE) or not all(map(is_file_name, statement.names))
    if sentence.part in (Part.EXPECTED, Part.VALIDATION):
        return is_exact or len(statement.words.split()) > 2
    is_caption = statement.is_title or ":" in statement.words  # as "OS: Fedora 27" is
    is_order = statement.is_request and (statement.says(ORDER) or not is_caption)
    is_wish = is_order or statement.says(SHOULD)
    return is_exact and is_wish and sentence.part is not Part.STEPS and not statement.says(ONESELF)
