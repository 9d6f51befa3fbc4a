import json
import os
from pathlib import Path

import jsonschema
import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from icm.errors import IcmError
from icm.trackers.human import clean_text
from icm.trackers.jira.document import JiraNode
from icm.trackers.jira.from_document import document_to_markdown
from icm.trackers.jira.from_wiki import wiki_to_markdown
from icm.trackers.jira.to_document import markdown_to_document
from icm.trackers.jira.to_wiki import document_to_wiki

MARKDOWN = """\
## Approach

Use **bold**, ~~old~~ and [a link](https://acme.test/a_b), with --flag {code} [~admin] a | b.
A second line.

- `api/__init__.py`: why
  - `src/*.{ts,js}`

1. First

> Quoted

| a | b |
| --- | --- |
| `x` | y \\| z |

---

```sql
select * from a -- {noformat}
```"""


def soup(pieces):
    return st.lists(st.sampled_from(pieces.split("¦")) | st.text(max_size=2), max_size=25).map(
        "".join
    )


MARKDOWN_SOUP = soup("\n¦\n\n¦- ¦1. ¦0. ¦> ¦# ¦  ¦`¦```¦*¦**¦~~¦[¦](u)¦![¦]()¦|¦|-|\n¦---¦<b>¦a")
WIKI_SOUP = soup(
    "\n¦* ¦## ¦h2. ¦bq. ¦{code}¦{code:a|b=c}¦{quote}¦{{¦}}¦{*}¦*¦-¦[¦|¦||¦]¦!¦\\¦&#0;¦a"
)


def text(value, *marks):
    return JiraNode("text", text=value, marks=[JiraNode(mark) for mark in marks])


def test_markdown_survives_both_formats():
    document = markdown_to_document(MARKDOWN)
    assert document_to_markdown(document) == MARKDOWN
    assert wiki_to_markdown(document_to_wiki(document)) == MARKDOWN


def test_text_cannot_become_a_macro_or_a_mention():
    wiki = document_to_wiki(
        markdown_to_document("{html} [~admin] !a.png!\n```\n{noformat}{x}\n```")
    )
    assert wiki == "\\{html\\} \\[\\~admin\\] \\!a.png\\!\n\n\\{noformat\\}\\{x\\}"


@pytest.mark.parametrize(
    ("wiki", "markdown"),
    [
        ("h3. Steps\r\n# one\r\n#* inner\r\nmore", "### Steps\n\n1. one\n   - inner\n     more"),
        ("see {code:java|title=A}int *a* = 1;{code} ok", "see\n\n```java\nint *a* = 1;\n```\n\nok"),
        ("{noformat}\nnever closed ```", "````\nnever closed ```\n````"),
        ("{quote}said\n{code}x{code}{quote}", "> said\n>\n> ```\n> x\n> ```"),
        ("{panel:title=Goal}{color:red}fast{color}{panel}", "**Goal**\n\nfast"),
        (
            "{{{}a.py{}}} {*}b{*}c [~ana] !d.png|thumbnail!",
            "`a.py` **b**c @ana (attachment: d.png)",
        ),
        (
            "||a||\n|[x|https://acme.test]|b|",
            "| a |  |\n| --- | --- |\n| [x](https://acme.test) | b |",
        ),
        (
            "src/*.py or lib/*.js, ls -a -l, a[0], C:\\temp",
            "src/*.py or lib/*.js, ls -a -l, a[0], C:\\temp",
        ),
    ],
)
def test_wiki_markup(wiki, markdown):
    assert wiki_to_markdown(wiki) == markdown


def test_clouds_own_nodes():
    inline = [
        JiraNode("mention", attrs={"id": "1", "text": "@Reporter"}),
        text(" see api/"),
        text("__init__.py ", "textColor"),
        text("now ", "strong"),
        JiraNode("date", attrs={"timestamp": "1772445600000"}),
    ]
    tasks = [JiraNode("taskItem", [text("Check")], attrs={"state": "DONE"})]
    blocks = [
        JiraNode("panel", [JiraNode("paragraph", inline)]),
        JiraNode("taskList", tasks),
        JiraNode("mediaSingle", [JiraNode("media", attrs={"alt": "screen.png"})]),
        JiraNode("somethingNew", [JiraNode("paragraph", [text("kept")])]),
    ]
    assert document_to_markdown(JiraNode("doc", blocks)) == (
        "> @Reporter see api/__init__.py **now** 2026-03-02\n\n"
        "- [x] Check\n\n(attachment: screen.png)\n\nkept"
    )


@pytest.mark.parametrize("typed", ["<!-- shown -->", "<a title='shown'>", "[ERROR]: shown"])
def test_what_jira_shows_is_not_taken_for_hidden_markup(typed):
    assert "shown" in clean_text(wiki_to_markdown(typed))
    assert "shown" in clean_text(document_to_markdown(JiraNode("paragraph", [text(typed)])))


def test_a_document_past_the_depth_limit_is_refused():
    node = text("deep")
    for _ in range(150):
        node = JiraNode("blockquote", [node])
    with pytest.raises(IcmError, match="100 levels"):
        document_to_markdown(node)


@settings(max_examples=300)
@given(WIKI_SOUP)
def test_no_wiki_text_swallows_the_paragraph_after_it(wiki):
    assert "last words" in wiki_to_markdown(f"{wiki}\n\nlast words")


@settings(max_examples=300)
@given(MARKDOWN_SOUP)
def test_no_markdown_loses_its_first_words_on_the_way_to_jira_and_back(markdown):
    document = markdown_to_document(f"first words\n\n{markdown}")
    assert document_to_markdown(document).startswith("first words")
    assert wiki_to_markdown(document_to_wiki(document)).startswith("first words")


KINDS = "heading codeBlock table orderedList taskList listItem expand media date mention text new"
ATTRIBUTES = st.dictionaries(
    st.sampled_from(["level", "order", "timestamp", "text", "language", "state"]),
    st.none() | st.integers() | st.text(max_size=3) | st.just([1]),
)
NODES = st.recursive(
    st.builds(text, st.text(max_size=4), st.sampled_from(["code", "link", "em"])),
    lambda inner: st.builds(
        lambda kind, content, attrs: JiraNode(kind, content, attrs=attrs),
        st.sampled_from(KINDS.split()),
        st.lists(inner, max_size=3),
        ATTRIBUTES,
    ),
)


@settings(max_examples=200)
@given(NODES)
def test_a_malformed_document_keeps_its_other_text(node):
    assert document_to_markdown(JiraNode("doc", [node, text("last words")])).endswith("last words")


@pytest.fixture(scope="module")
def published_schema():
    if not (folder := os.environ.get("TEST_NODE_MODULES")):
        pytest.skip("TEST_NODE_MODULES does not lead to @atlaskit/adf-schema")
    path = Path(folder, "@atlaskit/adf-schema/dist/json-schema/v1/full.json")
    return jsonschema.Draft4Validator(json.loads(path.read_bytes()))


@settings(max_examples=150)
@given(markdown=st.just(MARKDOWN) | MARKDOWN_SOUP)
def test_every_document_fits_atlassians_schema(published_schema, markdown):
    published_schema.validate(msgspec.to_builtins(markdown_to_document(markdown)))
