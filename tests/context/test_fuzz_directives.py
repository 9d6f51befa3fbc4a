"""Any directive, trailer or memory index is read without a crash, and its places are true."""

import os

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from icm.api import Workspace
from icm.context.documents import parse_document
from icm.rules.waivers import read_waivers
from tests.support.lint import run

EXAMPLES = int(os.environ.get("TEST_FUZZ_EXAMPLES", 400))
WITH_A_REPOSITORY = settings(
    max_examples=EXAMPLES // 20, suppress_health_check=[HealthCheck.function_scoped_fixture]
)


def texts(*pieces, most=14):
    return st.lists(st.sampled_from(pieces), max_size=most).map("".join)


words = texts(
    *"   `\"“”',/.*?[]{}()\\é\u00a0\t",
    *[" in ", " also ", " added ", " except ", " -- ", "\n  ", "``", "**/", "../"],
    *["src", "src/a.py", "*.py", "`x(`", "`src`", "{a,b}", "[!a-", "(?i)"],
)
actions = st.sampled_from(["when", "when added", "forbid", "forbid-pattern", "together"])
rules = st.builds("- Never do it. (#1) <!-- icm: {} {} -->\n".format, actions, words)


@settings(max_examples=EXAMPLES)
@given(rules)
def test_each_word_of_a_directive_is_where_it_says(text):
    document = parse_document(text)
    for constraint in (found for rule in document.rules for found in rule.constraints):
        for word in (word for part in constraint.parts.values() for word in part):
            rest = " ".join(document.lines[word.line - 1 :])[word.column - 1 :]
            assert "".join(rest.split()).startswith("".join(word.text.split()))


@WITH_A_REPOSITORY
@given(st.lists(rules, min_size=8, max_size=8))
def test_any_directives_judge_a_change(repo, written):
    repo.commit({"AGENTS.md": "".join(written), "src/a.py": "", "src/b.py": ""})
    repo.stage({"src/a.py": "x(é)\n"})
    assert run(repo).status in (0, 1)
    assert run(repo, "--staged", "--format", "markdown").status in (0, 1)


@settings(max_examples=EXAMPLES)
@given(texts("Allowed:", "Uncoupled: ", "src/a.py", " why", *" \n\r`*[]{}\\/.,-é"))
def test_a_trailer_that_names_no_part_of_a_path_waives_nothing(message):
    for waiver in read_waivers(message):
        assert "\n" not in waiver.text
        assert not waiver.names(["lib/b.py"]) or set(waiver.text) & set("*./\\{[,")


noise = texts(*" |[]()*_`:—<>\\é\u00a0", "]]", "[[", "Label", "](x)", "- ", "1. ", "## ", most=6)


@WITH_A_REPOSITORY
@given(noise, st.sampled_from(["[A](a.md)", "`a.md`", "[[a]]", "a.md", "<a.md>"]), noise)
def test_a_fact_is_listed_or_reported_and_a_new_one_is_always_listed(repo, before, link, after):
    repo.write({"memory/MEMORY.md": f"{before}{link}{after}\n", "memory/a.md": "# A\n\nTwice.\n"})
    (repo.root / "memory/b.md").unlink(missing_ok=True)
    workspace = Workspace(repo.root)
    workspace.add_fact("B", "a retry")
    facts = {fact.path: fact.entry for fact in workspace.context().facts}
    assert facts["memory/b.md"].hook == "a retry"
    orphans = [f.path for f in workspace.lint().findings if f.rule == "memory-orphan"]
    assert orphans == ([] if facts["memory/a.md"] else ["memory/a.md"])
