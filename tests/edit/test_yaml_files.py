"""Adding to YAML in any style keeps what was there, or is refused with what to add by hand."""

import os
from contextlib import suppress

import yaml
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from icm.edit.draft import Draft
from icm.edit.yaml_files import add_to_yaml
from icm.errors import IcmError

EXAMPLES = int(os.environ.get("TEST_FUZZ_EXAMPLES", 400))
ITEM = {"name": "icm", "run": "if a; then b: 'c'; fi"}
values = st.recursive(
    st.sampled_from([None, 1, "", "é 😀", "two\nlines\n", "# no comment", "a long text " * 9]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from("ab"), inner),
    max_leaves=4,
)
PIECES = [
    *"\n\n\n  [],{}#|>'\"\t\x85\u2028",
    "repos:",
    "- ",
    "a: ",
    "&x ",
    "*x",
    "<<: ",
    "---",
    "...",
]


@settings(max_examples=EXAMPLES)
@given(
    st.fixed_dictionaries({}, optional={"a": values, "repos": st.lists(values), "z": values}),
    st.sampled_from([None, False, True]),
    st.sampled_from([2, 4]),
    st.sampled_from(["\n", "\r\n"]),
)
def test_an_item_is_added_to_a_file_in_any_style(config, flow, indent, newline):
    assume(not flow or config.get("repos") != [])  # `{repos: []}` is refused
    text = yaml.dump(config, default_flow_style=flow, indent=indent, allow_unicode=True)
    draft = Draft(f"# Hooks\n{text}# The end\n".replace("\n", newline).encode())
    add_to_yaml("it", draft, ["repos"], [ITEM])
    assert yaml.safe_load(draft.content) == config | {"repos": [*config.get("repos", []), ITEM]}
    assert {"# Hooks", "# The end"} <= set(draft.content.decode().split(newline))


@settings(max_examples=EXAMPLES)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_other_text_gains_the_item_or_a_clear_error(text):
    draft = Draft(text.encode())
    with suppress(IcmError):
        add_to_yaml("it", draft, ["repos"], [ITEM])
        assert yaml.safe_load(draft.content)["repos"][-1] == ITEM
