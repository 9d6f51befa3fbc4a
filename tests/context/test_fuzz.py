"""Any text compiles and lints, and every position points at what it says."""

import os

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from icm.context.documents import parse_document
from icm.context.parsing.shell import RUNNERS
from icm.lint.references.invocations import parse_invocation
from icm.lint.references.manifests import parse_manifest
from tests.support.lint import run

MARKS = "\n\n\n\n    `[]()<>#*_|\\@/.:,\"'{}~-\t$&;=%é\u0301\u2028\x0c\x00"
PHRASES = (
    "- !1. !> !## !\n\n!\n```\n!\n```sh\n!\n---\n!|-|-|\n!├── !│   !-->! icm: together "
    "! icm: ignore ! icm: budget 9!(incident: !#12!](!src/!a.py!../!docs/a.md!**/!::!mdc:"
    "!@docs/a.md!{a,b}!`src/b.py`!Never use !Rules!Inputs!e.g. !cd src && !npm run !make "
    '!yarn workspace !--filter !-C !paths: !`old_name()`!- [Fact](a.md) — !"A" through "B"'
    "![[!]]!#[[file:!// !--dry-run!A_B!:12!&amp;!uv run !tox -e !Go 1.2!tasks:![tasks.!include "
)
PIECES = [*MARKS, "<!--", *PHRASES.split("!")]
texts = st.lists(st.sampled_from(PIECES), max_size=40).map("".join)
EXAMPLES = int(os.environ.get("TEST_FUZZ_EXAMPLES", 400))


@settings(max_examples=EXAMPLES)
@given(texts)
def test_every_position_is_exact(text):
    document = parse_document(text)
    for found in document.references:
        from_there = "\n".join(document.lines[found.line - 1 :])[found.column - 1 :]
        assert from_there.replace("\n", " ").startswith(found.text.replace("\n", " "))
    for name in document.symbols:
        assert document.lines[name.line - 1].startswith(name.name, name.column - 1)
    for rule in document.rules:
        assert 1 <= rule.line <= rule.end_line <= len(document.lines)


@settings(max_examples=EXAMPLES)
@given(st.sampled_from(RUNNERS), texts)
def test_a_command_names_a_script_that_is_in_it_or_none(runner, rest):
    call = parse_invocation(f"{runner} {rest}")
    unquoted = rest.translate(str.maketrans("", "", "\"'\\"))
    assert call is None or all(script in unquoted for script in call.scripts)
    assert all(isinstance(script, str) for script in parse_manifest(runner, rest).scripts)


@settings(max_examples=EXAMPLES // 10, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(texts, st.sampled_from(["text", "markdown", "sarif"]))
def test_any_context_lints(repo, text, form):
    text = text.replace("\0", "")
    names = ["CLAUDE.md", "memory/MEMORY.md", ".cursor/rules/a.mdc", "stages/01-a/CONTEXT.md"]
    others = {"src/a.py": "", "docs/a.md": "# A\n", "package.json": "{}", "Makefile": text}
    repo.stage({**dict.fromkeys([*names, "a/SKILL.md", ".gitignore"], text), **others})
    assert run(repo, "--format", form).status in (0, 1)
    assert run(repo, "--staged", "--format", form).status in (0, 1)
