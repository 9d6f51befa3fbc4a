"""What a thread gives towards being ready: an outcome to check, and a way to check it."""

import re
from collections.abc import Collection, Sequence

from msgspec import Struct

from icm.text.clauses import Part
from icm.text.words.issues import STEPS_HEADING
from triage.classify.place import is_test
from triage.classify.reading import Statement, is_file_name
from triage.classify.words import (
    CHECK,
    CONCRETE,
    CRASH,
    DEFERRAL,
    EXPECTATION,
    FAULT,
    NOT_REPRODUCED,
    ONESELF,
    PROOF,
    SHOULD,
    TYPO,
    VAGUE,
)

_LONGEST_EVIDENCE = 150
_MOST_WORDS_OF_A_NOTE = 12
_FEWEST_WORDS_OF_AN_ORDER = 4
_CRASH = re.compile(
    r"Traceback \(most|\b\w+(?:Error|Exception)(?:: |$)|panicked at|^panic: |[Ss]egmentation fault"
    r"|(?i:^\W*(?:an )?error\b)"
)
_MESSAGE = re.compile(r"(?:E |Caused by: )?[\w.]+(?:Error|Exception): ")
_CODE = re.compile(r"^(?:>>> |In \[|[$%] )|\w\(.*\)|\w ?= ?\S|^(?:- )?[a-z][\w-]*:(?: |$)")
_CALL_WITH_VALUES = re.compile(r"\w\([^)]*[\d\"'\[(]|^-?\d+ ?[-+*/%]")
_COMMAND = re.compile(
    r"`(?:make|\w*test) |`[a-z./][\w./-]* [^`]{0,200}(?:[-./:\"']|test|lint|build|check|run|verify)"
)
_LINK_TO_LINES = re.compile(r"/blob/\S{1,300}#L\d")
_TRACE_LINE = re.compile(r"^(?:at |File |Traceback|\d+: )")


class Readiness(Struct):
    """Each field is the statement that supplies it."""

    outcome: Statement | None
    validation: Statement | None
    example: Statement | None
    """Code or steps to run, which can become the test."""
    crash: Statement | None
    fault: Statement | None
    """Says that code which the thread shows or names misbehaves."""
    contract: Statement | None
    """Is its own check: it corrects a typo, or says what a symbol or some lines must do."""


def assess(statements: Sequence[Statement], symbols: Collection[str]) -> Readiness:
    """`symbols` are the names in the thread that the repository defines."""
    told = [each for each in statements if each.sentence.part not in (Part.SETUP, Part.ASIDE)]
    prose = [each for each in told if each.is_prose and not each.says(DEFERRAL)]
    pasted = [each for each in reversed(statements) if each.sentence.is_pasted]
    examples = list(filter(_is_example, told))
    if any(each.says(NOT_REPRODUCED) for each in prose):
        examples = []
    errors = [each for each in pasted if _CRASH.search(each.sentence.text[:300])]
    crash = max(errors, key=lambda each: bool(_MESSAGE.match(each.sentence.text)), default=None)
    if examples and not crash:
        crash = next((each for each in prose if each.says(CRASH)), None)
    has_files = any(is_file_name(n) and not is_test(n) for each in prose for n in each.names)
    checks = (each for each in prose if _is_validation(each, has_files, is_last=each is prose[-1]))
    validation = next(checks, None)

    wishes = [each for each in prose if _is_wish(each)]
    is_undecided = any(_is_labelled_result(each) and not _is_wish(each) for each in prose)
    outcomes = [each for each in wishes if _is_checkable(each) or (examples and not is_undecided)]
    outcomes += (each for each in pasted if each.sentence.part is Part.EXPECTED)
    is_vague = any(each.says(VAGUE) for each in prose)
    if validation and not outcomes and not is_vague:
        # With a test to hold it, a detailed order or a given value will do.
        outcomes = [each for each in wishes if _is_detailed(each) and each is not validation]
        outcomes += (each for each in prose if each.says(CONCRETE) and not each.is_title)

    has_code = any(each.sentence.is_pasted or each.names for each in examples)
    faults = [each for each in prose if each.says(FAULT) and not each.says(VAGUE)]
    claims = [*wishes, *(each for each in faults if len(each.names) > 1)]
    contracts = [each for each in claims if _is_specific(each, symbols)]
    if any(each.says(TYPO) for each in prose):
        contracts += outcomes
    if any(_LINK_TO_LINES.search(each.sentence.text) for each in prose):
        contracts += [*wishes, *faults]  # whoever links to the lines at fault has shown the fault
    return Readiness(
        max(outcomes, key=_clarity, default=None),
        validation,
        next(iter(examples), None),
        crash,
        faults[0] if faults and has_code and not is_undecided else None,
        max(contracts, key=_clarity, default=None),
    )


def reads_as_outcome(statement: Statement) -> bool:
    """Whether it can be quoted as one: it is specific, and needs nothing around it."""
    has_value = statement.says(CONCRETE)
    is_stated = statement.says(SHOULD) or (statement.sentence.part is Part.EXPECTED and has_value)
    is_specific = has_value or bool(statement.names) or statement.is_title
    is_an_error = _CRASH.search(statement.sentence.text) is not None
    return is_stated and is_specific and _stands_alone(statement) and not is_an_error


def reads_as_validation(statement: Statement) -> bool:
    is_stated = statement.sentence.part is Part.VALIDATION or statement.is_request
    is_brief = 1 < len(statement.words.split()) <= _MOST_WORDS_OF_A_NOTE
    return (is_stated or is_brief) and _stands_alone(statement) and not statement.says(ONESELF)


def _stands_alone(statement: Statement) -> bool:
    text = statement.sentence.text
    return (
        statement.is_prose and len(text) <= _LONGEST_EVIDENCE and not text.endswith((":", "?", ","))
    )


def _is_specific(claim: Statement, symbols: Collection[str]) -> bool:
    is_told = len(claim.words.split()) > _FEWEST_WORDS_OF_AN_ORDER or len(claim.names) > 1
    return is_told and not claim.says(VAGUE) and any(name in symbols for name in claim.names)


def _is_example(statement: Statement) -> bool:
    sentence = statement.sentence
    if sentence.is_pasted:
        line = sentence.text[:300]
        is_code = _CODE.search(line) and not _TRACE_LINE.match(line) and not _CRASH.search(line)
        return sentence.part is Part.STEPS or bool(is_code)
    if sentence.part is Part.STEPS and statement.is_prose:
        return len(sentence.text.split()) > 2 or bool(statement.names)
    if statement.says(STEPS_HEADING) and any(" " in name for name in statement.names):
        return True  # "It reproduces with `make demo`"
    return any(_CALL_WITH_VALUES.search(name) for name in statement.names)


def _is_wish(statement: Statement) -> bool:
    """Whether it says how things should be, in more than vague words."""
    is_exact = re.search(r"\d", statement.words) or len(statement.names) > 1
    if statement.says(VAGUE) and not is_exact:
        return False
    return _is_labelled_result(statement) or statement.is_request or statement.says(EXPECTATION)


def _is_labelled_result(statement: Statement) -> bool:
    return statement.sentence.part in (Part.EXPECTED, Part.VALIDATION)


def _is_checkable(wish: Statement) -> bool:
    """A value, or a piece of code that is not merely the place."""
    if wish.words.endswith("?"):
        return False
    has_code = any(not is_file_name(name) and not is_test(name) for name in wish.names)
    is_stated = _is_labelled_result(wish) or (wish.is_title and wish.says(SHOULD))
    is_worded = is_stated and len(wish.words.split()) > 2
    return wish.says(CONCRETE) or has_code or is_worded


def _is_detailed(wish: Statement) -> bool:
    return not wish.is_title and len(wish.words.split()) >= _FEWEST_WORDS_OF_AN_ORDER


def _clarity(statement: Statement) -> tuple[bool, ...]:
    """Which of the outcomes reads best as one."""
    return (
        statement.sentence.part is Part.EXPECTED,
        reads_as_outcome(statement),
        statement.says(SHOULD),
        statement.says(CONCRETE) or bool(statement.names),
    )


def _is_validation(statement: Statement, has_files: bool, *, is_last: bool) -> bool:
    if statement.sentence.part is Part.VALIDATION:
        is_worded = len(statement.words.split()) > 2 and not statement.says(VAGUE)
        return is_worded or bool(statement.names)
    if statement.is_title or statement.says(NOT_REPRODUCED):
        return False
    if _COMMAND.search(statement.sentence.text) and (is_last or statement.says(PROOF)):
        return True
    # A test that is only said to fail is the fault, not its check.
    is_the_fault = statement.says(CRASH) and not (has_files or statement.is_request)
    return statement.says(CHECK) or (any(map(is_test, statement.names)) and not is_the_fault)
