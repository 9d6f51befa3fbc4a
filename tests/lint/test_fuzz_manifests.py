"""Any manifest gives plain names or none, and any shell line gives true places."""

import json
import os

from hypothesis import given, settings
from hypothesis import strategies as st

from icm.context.documents import parse_document
from icm.lint.references.manifests import RUNNERS, parse_manifest

EXAMPLES = int(os.environ.get("TEST_FUZZ_EXAMPLES", 400))
KEYS = ["scripts", "scripts-aliases", "dependencies", "bin", "name", "tasks", "includes", "aliases"]
values = st.recursive(
    st.sampled_from([None, 1, True, "ab", "a*", ""]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(KEYS), inner),
    max_leaves=8,
)
LINES = [*"\n\n\t :=[]{}\"'$()%*\\#@é", "include ", "import ", "[tasks.", "def ", "a", "&a ", "*a"]
SHELL = [
    *"\n\n   \"'\\$(){}<>|&;#=`é\t",
    *[
        "cd ",
        "src/a.py",
        "./run.sh",
        "npm run ",
        "make ",
        "--flag",
        "A_B=1 ",
        "<<EOF",
        "$ ",
        " && ",
    ],
]


def texts(pieces):
    return st.lists(st.sampled_from(pieces), max_size=25).map("".join)


@settings(max_examples=EXAMPLES)
@given(values.map(json.dumps) | texts(LINES))
def test_any_manifest_can_be_asked_for_a_script(text):
    for runner in RUNNERS:
        manifest = parse_manifest(runner, text)
        assert all(isinstance(name, str) for name in manifest.scripts + manifest.includes)
        assert manifest.defines("never-written") in (True, False)


@settings(max_examples=EXAMPLES)
@given(texts(SHELL))
def test_all_that_is_found_in_a_shell_block_is_where_it_says(script):
    document = parse_document(f"~~~sh\n{script}\n~~~\n")
    for found in document.references:
        assert document.lines[found.line - 1][found.column - 1 :].startswith(found.text)
    for symbol in document.symbols:
        assert symbol.name in document.lines[symbol.line - 1][symbol.column - 1 :]
