"""Whether a thread has the form of a task: a place in the code, an outcome and a check."""

import re
from collections.abc import Sequence
from itertools import filterfalse

from icm.bundle.scope.kinds import kind_of
from icm.bundle.scope.places import Places
from icm.text.clauses import Part
from icm.text.words.stance import ORDER
from triage.classify.reading import Statement, is_file_name
from triage.classify.words import CHECK, ONESELF, SHOULD, VAGUE, VALUE

_MOST_NAMES = 60
_MOST_DEFINITIONS = 3
_RESULTS = (Part.EXPECTED, Part.VALIDATION)
_CRASH = re.compile(r"Traceback \(most|\b\w+(?:Error|Exception)(?:: |$)|panicked at|^panic: ")
_CODE = re.compile(r"^(?:>>> |In \[|\$ )|\w\(.*\)|\w ?= ?\S")
_CALL_WITH_VALUES = re.compile(r"\w\([^)]*[\d\"'\[(]")
_TRACE_LINE = re.compile(r"^(?:at |File |Traceback|\d+: |#\d)")
_FRAME = re.compile(r"(?<![\w./-])([\w./-]+\.[a-z]{1,5})(?:\", line |:line |[:(])\d")


class Form:
    """The parts of a task that a thread gives. Without `places`, it is taken at its word."""

    def __init__(self, statements: Sequence[Statement], places: Places | None) -> None:
        prose = [each for each in statements if each.is_prose]
        names = list(dict.fromkeys(name for each in prose for name in each.names))[:_MOST_NAMES]
        self.files = [name for name in names if is_file_name(name) and not _is_test(name)]
        self.missing = [
            name for name in self.files if places and "/" in name and not places.resolve(name)
        ]
        examples = list(filter(_is_example, statements))
        site = _crash_site(statements, places)
        self.has_paste = any(each.sentence.is_pasted for each in statements)
        self.has_check = bool(examples) or any(map(_is_check, prose))
        self.has_outcome = _leads_to(site, examples, places) or any(map(_is_outcome, statements))
        named = _pointed_at(names, prose, places) if places else self.files
        self.place = list(dict.fromkeys([*site, *named]))
        if not self.place and not self.missing:
            self.place = _checked_in(prose)


def _crash_site(statements: Sequence[Statement], places: Places | None) -> list[str]:
    """The file in which a pasted stack trace ends, if the repository has it."""
    pasted = [each.sentence.text[:500] for each in statements if each.sentence.is_pasted]
    trace = pasted if any(map(_CRASH.search, pasted)) else []
    frames = [path for line in trace for path in _FRAME.findall(line)]
    # Python alone prints the innermost frame last.
    site = frames[-1:] if any(path.endswith(".py") for path in frames) else frames[:1]
    return places.resolve(site[0])[:1] if places and site else site


def _leads_to(site: list[str], examples: list[Statement], places: Places | None) -> bool:
    """Whether the examples call something that is defined where the crash is."""
    code = " ".join(each.sentence.text[:300] for each in examples[:_MOST_NAMES])
    called = re.findall(r"\b(\w+)\(", code) if site else []
    return any(places is None or site[0] in places.resolve(name) for name in called)


def _checked_in(prose: list[Statement]) -> list[str]:
    """The tests that are to hold the check. They lead to the place, even if still to write."""
    return [name for each in prose if each.says(CHECK) for name in each.names if _is_test(name)]


def _pointed_at(names: list[str], prose: list[Statement], places: Places) -> list[str]:
    """The files that a thread points at. Reporters also name their own files, and what they call.

    So a symbol or a bare file name counts only in the title or where it says what is wanted, and a
    file that does not exist only in an order.
    """
    wishes = [s for s in prose if s.is_title or s.sentence.part in _RESULTS or _is_wish(s)]
    wanted = {name for each in wishes for name in each.names}
    ordered = {name for each in wishes if each.says(ORDER) for name in each.names}
    found: list[str] = []
    for name in filterfalse(_is_test, names):
        paths = places.resolve(name)
        if len(paths) > _MOST_DEFINITIONS:
            continue
        if name in ordered:
            found += paths
        elif name in wanted or ("/" in name and paths == [name]):
            found += (path for path in paths if path in places.index and kind_of(path) == "source")
    return found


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
    if sentence.part in _RESULTS:
        return is_exact or len(statement.words.split()) > 2
    return is_exact and _is_wish(statement)


def _is_wish(statement: Statement) -> bool:
    """Whether it orders a change or says what should be."""
    is_caption = statement.is_title or ":" in statement.words  # as "OS: Fedora 27" is
    is_order = statement.is_request and (statement.says(ORDER) or not is_caption)
    is_account = statement.sentence.part is Part.STEPS or statement.says(ONESELF)
    return (is_order or statement.says(SHOULD)) and not is_account
