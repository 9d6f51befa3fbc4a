from hypothesis import given
from hypothesis import strategies as st

from icm.context.documents import parse_document
from icm.edit.editing import Draft
from icm.edit.markdown import escaped, list_item

WRAPPED = parse_document(f"- {'word ' * 14}\n  end\n")
PIECES = [*"`\\[]()#>-*+|~ ", "```", "<!--", "-->", "icm: budget 1", "@a.md", "1.", " long word "]
typed = st.lists(st.sampled_from(PIECES), max_size=40).map(lambda p: " ".join("".join(p).split()))


@given(typed.filter(bool))
def test_any_typed_line_is_one_cited_item_and_nothing_more(text):
    lines = list_item(f"{escaped(text)} (incident: #7)", WRAPPED, None)
    document = parse_document("\n".join(lines))
    assert [block.kind for block in document.blocks] == ["item"]
    assert [citation.ref for citation in document.citations] == ["#7"]
    assert document.directives == []
    assert [found for found in document.references if found.form == "import"] == []


@given(st.text("a\r\n\ufeff\u2028é"))
def test_a_draft_gives_back_the_bytes_that_it_was_given(text):
    assert Draft(text.encode()).content == text.encode()
