import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from icm.rules.patterns import Pattern

PATTERNS = [r"\beval\(", r"(^|\s)a", r"x\s*$", r"[^a]b", r"a\s", r"\s+b", r"(?i)AÇÃO\b", r"a.*?b"]
PIECES = ["eval(", " ", "\n", "\t", "a", "b", "x", "ação", "é"]


@given(st.sampled_from(PATTERNS), st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_each_line_is_matched_by_itself(pattern, text):
    expected, start = [], 0
    for line in text.split("\n"):
        expected += [(start + m.start(), start + m.end()) for m in re.finditer(pattern, line)]
        start += len(line) + 1
    assert Pattern(pattern).spans(text) == expected


@pytest.mark.parametrize(
    ("pattern", "text", "found"),
    [
        (r"\Qa.b(\E", "axb( a.b(", "a.b("),
        (r"caf\x{e9}", "um café", "café"),
        (r"\Aimport\z", "x\nimport\n", "import"),
        (r"\pL+\(", "1 ação(", "ação("),
        (r"[[:digit:]]{2}", "a123", "12"),
        (r"(?U)a.b(?iU:C)", "a-bc", "a-bc"),
        (r"if {", "if {", "if {"),
        (r"\(?=", "a (=", "(="),
    ],
)
def test_the_notations_of_re2(pattern, text, found):
    assert [text[start:end] for start, end in Pattern(pattern).spans(text)] == [found]


@pytest.mark.parametrize("pattern", ["a(?=b)", "(?<!a)b", r"(a)\1", "a*", "(a"])
def test_what_cannot_be_used_is_refused(pattern):
    with pytest.raises(ValueError):
        Pattern(pattern)


def test_a_pattern_that_backtracks_still_gives_its_verdict():
    assert Pattern("(a|aa)+$").spans(f"{'a' * 200}!\nb aa\n") == [(202, 206)]
