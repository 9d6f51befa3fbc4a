from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from icm.lint.render.tables import code, prose, table

MARKS = [
    "`",
    "``",
    "**",
    "*",
    "|",
    "\\",
    " ",
    "a",
    "@me",
    "#1",
    "<b>",
    "[x](y)",
    "&amp;",
    "\n",
    "_",
]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(MARKS), min_size=1).map("".join), st.sampled_from([code, prose]))
def test_any_text_stays_text_in_its_cell(text, cell):
    written = table("T", ("A", "B"), [(cell(text), "last")])[1]
    tokens = MarkdownIt("commonmark").enable("table").parse(written)
    *_, first, last = (token for token in tokens if token.type == "inline")
    assert last.content == "last"
    assert {child.type for child in first.children} <= {"text", "code_inline"}
    plain = "".join(child.content for child in first.children if child.type == "text")
    assert "@" not in plain and "#" not in plain


def test_ordinary_words_stay_readable():
    assert prose("**Never** call `a.b()` for @me.") == "Never call `a.b()` for `@me.`"
